// Tasks, threads, variables, files, and the calls that change nothing.

#include <algorithm>
#include <array>

#include "languages/csharp/evaluator.h"
#include "languages/csharp/language.h"
#include "model/text.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/waits.h"

namespace kafkalint::csharp {
namespace {

using enum Effect::Kind;

/// A task keeps a failure until it is awaited.
Datum StartTask(Call& call) {
  call.run.Concurrently(
      call.span, [&] { call.run.Apply(call[0], {call[1]}, call.span); }, Frame::Kind::kPool,
      call.is_dropped ? Frame::Failure::kHidden : Frame::Failure::kPassesOn);
  return call.Unknown();
}

Datum NewThread(Call& call) {
  Datum thread = call.run.NewObject("Thread", call.span);
  call.run.Concurrently(call.span, [&] { call.run.Apply(call[0], {}, call.span); }, Frame::Kind::kThread);
  return thread;
}

Datum WaitForAll(Call& call) {
  for (const Datum& argument : call.arguments) {
    for (const Datum& task : ItemsOf(argument)) call.run.tracer().Await(task);
  }
  call.run.tracer().Note(kWaited, call.span);
  return call.Unknown();
}

Datum Wait(Call& call) {
  call.run.tracer().Note(kWaited, call.span);
  return {.value = call.Unknown().value, .result_of = call.run.tracer().Await(call.receiver)};
}

/// The continuation sees how the task ended.
Datum ContinueWith(Call& call) {
  ReturnUnknown(call);
  return WithCallback(call, call.receiver, call[0]);
}

Datum SleepOrLinger(Call& call) {
  const bool is_endless = call[0].value.Is("-1");
  if (is_endless) call.run.tracer().Note(kLingered, call.span);
  return is_endless ? call.Unknown() : Sleep(call, call[0], 1000);
}

Datum EachInParallel(Call& call) {
  const Datum body = call[call.size() - 1];
  call.run.ForEachItem(call[0], [&](const Datum& item) { call.run.Apply(body, {item}, call.span); }, call.span);
  return call.Unknown();
}

Datum NewLazy(Call& call) {
  Datum lazy = call.run.NewObject("Lazy", call.span);
  Datum value = call.Unknown();
  if (call[0].IsFunction()) call.run.Detached([&] { value = call.run.Apply(call[0], {}, call.span); });
  lazy.object->fields["Value"].datum = value;
  return lazy;
}

Datum Copied(Call& call) {
  const Object* original = call[0].object;
  if (original == nullptr || original->kind != Object::Kind::kInstance) return call.Unknown();
  Datum copy = Run(call).Blank(original->owner, call.span);
  for (const auto& [name, slot] : original->fields) copy.object->fields[name] = {slot.datum, copy.object->born};
  copy.object->incomplete = original->incomplete;
  copy.type = call[0].type;
  return copy;
}

/// Guards and serializers leave their arguments as they are, and a guard returns its first.
Datum CallOtherLibrary(Call& call) {
  if (call.name.starts_with("Guard.") || call.name.starts_with("Check.") || call.name.starts_with("Ensure."))
    return call[0];
  const std::string_view method = AfterLast(call.name, '.');
  const bool changes_nothing = method.starts_with("ThrowIf") || method.starts_with("Serialize") ||
                               method.ends_with("Exception") || call.name.starts_with("Validator.");
  return changes_nothing ? call.Unknown() : Datum{.unassigned = true};
}

Datum ReadVariable(Call& call) {
  Datum value = EnvironmentVariable(call, call[0]);
  const bool names_environment = call[0].value.Is("ASPNETCORE_ENVIRONMENT") || call[0].value.Is("DOTNET_ENVIRONMENT");
  const std::vector<std::string>& profiles = call.run.recorder().application().profiles;
  if (!names_environment || value.value.IsKnown()) return value;
  return profiles.empty() ? NullDatum(call.span) : KnownDatum(profiles[0], call.span);
}

constexpr auto kRuntimeRows = std::to_array<ApiRow>({
    {"::", "<local>",
     [](Call& call) {
       // It runs only where it is called.
       if (call[0].object != nullptr) call[0].object->touched = true;
       return call[0];
     }},
    {"::", "<default>", [](Call& call) { return Datum{.value = call.Unknown().value, .may_be_unset = true}; }},
    {"::", "<copy>", Copied},
    {"::", "<run now>", [](Call& call) { return call.run.Apply(call[0], {}, call.span); }},
    {"::", "Task.Run|Factory.StartNew|ThreadPool.QueueUserWorkItem|Task", StartTask},
    {"::", "Thread", NewThread},
    {"::", "ThreadStart|ParameterizedThreadStart|Action|Func|Task.FromResult|ValueTask.FromResult",
     ReturnFirstArgument},
    {"::", "Task.WhenAll|Task.WaitAll|Task.WhenAny|Task.WaitAny", WaitForAll},
    {"::", "Parallel.ForEach|Parallel.ForEachAsync", EachInParallel},
    {"String|Thread", "Wait|Join", Wait},
    {"String", "ContinueWith", ContinueWith},
    {"::", "sleep|Thread.Sleep", SleepOrLinger},
    {"=", "Timeout.Infinite|Timeout.InfiniteTimeSpan",
     [](Call& call) { return KnownDatum("-1", call.span, ValueType::kInt); }},
    {"::", "Console.ReadLine|Console.ReadKey|Console.Read", Wait},
    {"::", "File.ReadLines|File.ReadLinesAsync", NewInput},
    {"::", "Lazy", NewLazy},
    {"::", "Environment.GetEnvironmentVariable", ReadVariable},
    {"::", "Env.Load",
     [](Call& call) {
       LoadEnvironmentFile(call, call.size() > 0 ? call[0].value : Value::Known(".env"), true);
       return call.Unknown();
     }},
    {"::", "Path.Combine|Path.Join", [](Call& call) { return JoinedPath(call, call.arguments); }},
    {"::", "*", CallOtherLibrary},
});

}  // namespace

std::span<const ApiRow> RuntimeRows() { return kRuntimeRows; }

}  // namespace kafkalint::csharp
