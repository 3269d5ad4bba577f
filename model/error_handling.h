#pragma once

#include <cstdint>

#include "model/span.h"

namespace kafkalint {

/// What a framework's container does when its listener throws.
struct ErrorHandling {
  /// What becomes of a record that fails every time.
  enum class Outcome : std::uint8_t {
    kUnknown,
    kSkipped,  ///< It is logged at most, and a commit passes it.
    kKept,     ///< It is tried for ever, or written to another topic, or the container stops.
  };

  Outcome outcome = Outcome::kUnknown;
  /// The handler that decides it. Not in source for the framework's default.
  Span span;
};

}  // namespace kafkalint
