#pragma once

#include <cstdint>

#include "model/span.h"

namespace kafkalint {

/// One thing that the code does with a client. Rules on delivery read these, and never the code.
struct Effect {
  enum class Kind : std::uint8_t {
    kMade,
    kSubscribed,  ///< Or it assigns itself partitions.
    kPolled,      ///< A consumer asks for records, or a producer serves its delivery reports.
    kHandled,     ///< What a poll returned is passed to a function.
    kStored,      ///< An offset is marked for a later commit.
    kCommitted,
    kSent,
    kFlushed,
    kClosed,
    kHandedOn,  ///< Code that cannot be followed gets the client, and may do any of the above.
  };
  enum class Clause : std::uint8_t { kNone, kTry, kCatch, kFinally };

  /// Where the code stands when the effect happens, across calls.
  struct Context {
    /// Where its thread or task starts: a `main`, a function whose caller is unknown, or the call that spawns it.
    /// Not in source for a script's top level and for initialisers.
    Span thread;
    /// The innermost loop, if any.
    Span loop;
    /// The innermost `try` or `defer`, if any, and the part of it that runs.
    Span handler;
    Clause clause = Clause::kNone;
  };

  Kind kind = Kind::kMade;
  Span span;
  Context context;
  /// The call blocks until it is done, or the code waits for its result.
  bool awaited = false;
  /// Orders the effects of all the clients of one thread.
  std::uint32_t step = 0;
};

}  // namespace kafkalint
