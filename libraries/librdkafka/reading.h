#pragma once

#include <optional>

#include "kafka/refusal.h"
#include "libraries/librdkafka/library.h"
#include "libraries/librdkafka/properties.h"
#include "model/client.h"
#include "model/value.h"

namespace kafkalint::librdkafka {

/// What rd_kafka_conf_set makes of a value.
struct Reading {
  /// In plain form: a decimal number, "true" or "false", the library's own spelling of a word, or the default for an
  /// empty string. Unknown where it is refused or cannot be told.
  Value value;
  std::optional<Refusal> refusal;
  /// It is taken, but for something other than it looks like.
  std::optional<Refusal> misreading;
};

/// `value` is what the program hands to the wrapper, which makes text of it.
Reading ReadValue(const Property& property, const Value& value, Wrapper wrapper);

/// A known null where the property has no default.
Value DefaultOf(const Property& property);

}  // namespace kafkalint::librdkafka
