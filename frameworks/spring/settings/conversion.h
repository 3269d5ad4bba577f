#pragma once

#include <optional>
#include <string>

#include "frameworks/spring/catalog/boot_catalog.h"
#include "model/value.h"

namespace kafkalint {

struct Conversion {
  /// Absent where Boot binds nothing, as for an empty text, or refuses the value.
  std::optional<Value> value;
  /// Where Boot refuses it: what it would take, such as "a whole number".
  std::string expected;
};

/// As Boot's binder converts a value. A duration becomes milliseconds, a size bytes, and an enum its constant's name.
Conversion Convert(const Value& raw, const BootProperty& property);

}  // namespace kafkalint
