#include "languages/go/time_rows.h"

#include <array>

#include "kafka/library/durations.h"
#include "languages/go/structs.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/waits.h"

namespace kafkalint::go {
namespace {

template <std::int64_t kLength>
Datum UnitOfTime(Call& call) {
  return KnownDatum(std::to_string(kLength), call.span, ValueType::kLong);
}

Datum DurationFromText(Call& call) {
  Datum duration = call[0];
  const std::optional<std::int64_t> length = duration.IsScalar() ? ParseDuration(duration.value.text) : std::nullopt;
  if (!length) return call.Unknown();
  duration.value.text = std::to_string(*length);
  duration.value.type = ValueType::kLong;
  return WithoutError(call, duration);
}

constexpr auto kTimeRows = std::to_array<ApiRow>({
    {"=", "time.Nanosecond", UnitOfTime<1>},
    {"=", "time.Microsecond", UnitOfTime<kMicrosecond>},
    {"=", "time.Millisecond", UnitOfTime<kMillisecond>},
    {"=", "time.Second", UnitOfTime<kSecond>},
    {"=", "time.Minute", UnitOfTime<kMinute>},
    {"=", "time.Hour", UnitOfTime<kHour>},
    {"::", "time.Duration",
     [](Call& call) {
       return call[0].value.type == ValueType::kLong || call[0].value.type == ValueType::kInt ? call[0]
                                                                                              : call.Unknown();
     }},
    {"::", "time.ParseDuration", DurationFromText},
    {"::", "time.Sleep", [](Call& call) { return Sleep(call, call[0], 1.0 / kMicrosecond); }},
    {"::", "time.Tick|time.NewTicker",
     [](Call& call) {
       call.run.tracer().Note(Effect::Kind::kLingered, call.span);
       return call.Unknown();
     }},
});

}  // namespace

std::span<const ApiRow> TimeRows() { return kTimeRows; }

}  // namespace kafkalint::go
