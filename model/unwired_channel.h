#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/span.h"

namespace kafkalint {

/// A function, binding or channel that is configured and never started.
struct UnwiredChannel {
  enum class Kind : std::uint8_t {
    kNoDefinition,     ///< Nothing says which functions to start. `written` is a key that was meant to, if any.
    kUnknownFunction,  ///< The definition has the name `written`, and no function does.
    kComposed,         ///< The definition `written` joins functions into one, where it was meant to list them.
    kNotInDefinition,  ///< The definition `written` leaves the function out.
    kUnknownBinding,   ///< No function has a binding called `written`.
    // Each of these is about the channel `written`.
    kBothDirections,      ///< It is configured as incoming and as outgoing.
    kNoConnector,         ///< It is configured without a connector.
    kNoUpstream,          ///< Code reads it, and nothing feeds it.
    kNoDownstream,        ///< Code writes to it, and nothing reads it.
    kNoCode,              ///< It is configured, and no code names it.
    kSeveralUpstreams,    ///< Several parts feed it, and its reader does not merge them.
    kSeveralDownstreams,  ///< Several parts read it, and its source does not broadcast.
  };
  /// A binding that the fault leaves unused.
  struct Idle {
    std::string binding;
    /// Its first line.
    Span line;
    /// Empty where it is not known.
    std::string topic;
    std::string function;
    Span function_span;
    bool is_input = true;
  };

  Kind kind = Kind::kNoDefinition;
  /// Where `written` stands.
  Span span;
  std::string written;
  /// What most likely belongs there. Empty where that cannot be told.
  std::string meant;
  std::vector<Idle> idle;
  /// The application does not start, and nothing out of view can mend that.
  bool is_fatal = false;
};

}  // namespace kafkalint
