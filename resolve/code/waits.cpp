#include "resolve/code/waits.h"

#include <cstdlib>

#include "model/text.h"
#include "resolve/code/evaluator.h"

namespace kafkalint {
namespace {

using enum Effect::Kind;

constexpr double kLongestSleep = 1e15;

/// `get` and `join` are also methods of maps, holders and texts.
bool IsWait(const Call& call, std::string_view name) {
  if (name == "get" || name == "join") {
    const std::string_view type = AfterLast(call.receiver.type.name, '.');
    if (call.receiver.value.IsKnown() || type.starts_with("Atomic") || type == "Optional") return false;
    return call.size() == 0 || call[1].As("Enum") != nullptr || name == "join";
  }
  return name.starts_with("await") || name.starts_with("wait") || name.starts_with("Wait") ||
         IsAmong(name,
                 "result invokeAll joinAll block blockLast as_completed pthread_join input getchar pause sigwait "
                 "coroutineScope supervisorScope readln take acquire Acquire isDone done");
}

bool KeepsRunning(const Call& call, std::string_view name) {
  if (call.name == "asyncio.run" || name == "run_until_complete") return false;
  const std::string lower = Lower(name);
  const std::string_view word = lower;
  return word.starts_with("run") || word.starts_with("serve") || word.starts_with("listen") ||
         word.starts_with("start") || word.ends_with("_forever") || IsAmong(word, "mainloop execute launch bind");
}

}  // namespace

void NoteWait(const Call& call) {
  const Object* object = call.receiver.object;
  if (object != nullptr && (object->client || object->api == "Map" || object->api == "List")) return;
  if (call.size() > 0 && call.name == "get" && call.run.tracer().IsRecord(call.receiver)) return;
  const std::string_view name = AfterLast(call.name, '.');
  if (IsAmong(AfterLast(call.receiver.type.name, '.'), "HttpClient RestTemplate RestClient OkHttpClient") &&
      !Contains(name, "Async")) {
    call.run.tracer().Note(kBlocked, call.span);
  } else if (IsWait(call, name)) {
    call.run.tracer().Note(kWaited, call.span);
  } else if (KeepsRunning(call, name)) {
    call.run.tracer().Note(kLingered, call.span);
  }
}

Datum NewInput(Call& call) {
  Datum items = call.run.NewObject("Range", call.span);
  items.object->class_name = kInputRange;
  items.object->fields = {{"count", {call.Unknown()}}, {"item", {call.Unknown()}}};
  return items;
}

std::optional<std::int64_t> MillisOf(const Datum& length, double unit) {
  const bool is_duration = length.As("Duration") != nullptr;
  const Value& count = is_duration ? (*length.object)["millis"].value : length.value;
  char* end = nullptr;
  const double millis = std::strtod(count.text.c_str(), &end) * (is_duration ? 1 : unit / 1000);
  const bool is_known =
      count.IsKnown() && !count.text.empty() && *end == '\0' && unit > 0 && millis >= 0 && millis < kLongestSleep;
  return is_known ? std::optional(static_cast<std::int64_t>(millis)) : std::nullopt;
}

Datum Sleep(Call& call, const Datum& length, double unit) {
  Tracer& tracer = call.run.tracer();
  Effect& effect = tracer.EffectOf(tracer.Note(kSlept, call.span));
  effect.millis = std::max(effect.millis, MillisOf(length, unit));
  // A coroutine sleeps without its thread.
  effect.awaited = !call.name.starts_with("asyncio.") && call.name != "delay";
  return call.Unknown();
}

Datum BlockThread(Call& call) {
  call.run.tracer().Note(kBlocked, call.span);
  return {.unassigned = true};
}

}  // namespace kafkalint
