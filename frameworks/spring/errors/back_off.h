#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/error_handling.h"
#include "resolve/code/datum.h"

namespace kafkalint {

/// Waits in milliseconds, each the one before times `multiplier`. A default is a number that is not in source.
struct BackOff {
  Span span;
  Value first = Value::Number(0);
  Value multiplier = Value::Number(1);
  Value ceiling = Value::Number(Retry::kEndless);
  /// With the first one.
  Value attempts = Value::Number(Retry::kEndless);
  /// No wait starts once the earlier ones add up to this.
  Value time_limit = Value::Number(Retry::kEndless);
};

/// When the consumer polls while a record is retried.
enum class Polling : std::uint8_t { kNever, kBetweenAttempts, kThroughout };

/// Of a FixedBackOff or an ExponentialBackOff. Unknown for anything else.
BackOff ReadBackOffObject(const Datum& given);
/// Of Spring Retry's RetryTemplate.
BackOff ReadRetryTemplate(const Datum& given);
BackOff UnknownBackOff(Span span);

/// Works the waits out.
Retry RetryWith(std::string name, const BackOff& back_off, Polling polling, std::string_view polling_remedy);

}  // namespace kafkalint
