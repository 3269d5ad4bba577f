#include "languages/jvm/threads.h"

#include <algorithm>
#include <array>

#include "languages/jvm/evaluator.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/code/waits.h"

namespace kafkalint::jvm {
namespace {

bool IsExecutor(const Datum& receiver) {
  const std::string names = receiver.type.name + receiver.value.cause.name;
  return Contains(names, "Executor") || Contains(names, "Pool") || Contains(names, "Scheduler");
}

Datum SleepInUnit(Call& call) {
  const Datum millis = Builtin(call, "Enum", "toMillis");
  return Sleep(call, millis, 1000);
}

/// It returns when the coroutines that it started have ended.
Datum RunBlocking(Call& call) {
  Datum result = call.run.Apply(call[call.size() - 1], {}, call.span);
  call.run.tracer().Note(Effect::Kind::kWaited, call.span);
  return result;
}

constexpr auto kThreadRows = std::to_array<ApiRow>({
    {"Thread::", "sleep", SleepFor<1000>},
    {"::", "delay", SleepFor<1000>},
    {"Enum", "sleep", SleepInUnit},
    {"::", "runBlocking", RunBlocking},
});

}  // namespace

std::optional<Frame::Kind> ThreadStartedBy(std::string_view callee, const Datum& receiver) {
  if (IsAmong(AfterLast(callee, '.'), "Thread thread startVirtualThread")) return Frame::Kind::kThread;
  // Templates for transactions and retries have an `execute` too.
  if (callee == "execute") return IsExecutor(receiver) ? Frame::Kind::kPool : Frame::Kind::kCallback;
  const bool is_pooled =
      IsAmong(callee, "submit runAsync supplyAsync schedule scheduleAtFixedRate scheduleWithFixedDelay launch async");
  return is_pooled ? std::optional(Frame::Kind::kPool) : std::nullopt;
}

void HandOverArguments(Call& call) {
  Evaluator& run = call.run;
  const auto escape_all = [&] {
    for (const Datum& argument : call.arguments) run.Escape(argument, call.span);
  };
  const bool walks = call.name.starts_with("forEach") || IsAmong(call.name, "foreach onEach peek");
  if (walks && call.size() == 1 && call[0].IsFunction() && call.receiver.object == nullptr)
    return run.ForEachItem(call.receiver, [&](const Datum& item) { run.Apply(call[0], {item}, call.span); }, call.span);
  const bool repeats = walks || call.name.starts_with("flatMap") ||
                       IsAmong(call.name, "doOnNext scheduleAtFixedRate scheduleWithFixedDelay");
  const auto hand_over = [&] { repeats ? run.Repeatedly(call.Unknown().value, escape_all) : escape_all(); };
  const std::optional<Frame::Kind> thread =
      ThreadStartedBy(call.name == kConstructor ? std::string_view(call.receiver.type.name) : call.name, call.receiver);
  if (!thread) return hand_over();
  run.Concurrently(
      call.span,
      [&] {
        run.tracer().NotePassed(call.arguments, call.span);
        hand_over();
      },
      *thread, FailureOfTask(call.name));
}

std::span<const ApiRow> ThreadRows() { return kThreadRows; }

/// Servlets, the JDK's own server, JAX-RS and gRPC.
std::vector<Frame::Kind> JvmEvaluator::FramesOf(const Function& function, Caller caller) const {
  if (caller != Caller::kUnknown) return {};
  const auto is_of_request = [](const Variable& parameter) {
    return IsAmong(parameter.type.name, "HttpServletRequest HttpExchange StreamObserver");
  };
  const auto is_verb = [](const Annotation& annotation) {
    return IsAmong(annotation.name, "GET POST PUT PATCH DELETE");
  };
  const bool serves =
      std::ranges::any_of(function.parameters, is_of_request) || std::ranges::any_of(function.annotations, is_verb);
  return serves ? std::vector{Frame::Kind::kRequest} : std::vector<Frame::Kind>();
}

}  // namespace kafkalint::jvm
