#pragma once

#include <cstdint>

#include "resolve/code/call.h"

// Calls that make a thread wait, or that keep a program running.
namespace kafkalint {

/// Traces a call to a library's function, if its name says that it does either.
void NoteWait(const Call& call);

/// Traces a sleep of `length` units, each of so many microseconds.
Datum Sleep(Call& call, const Datum& length, double unit);

/// The row of a function that sleeps for its first argument.
template <std::int64_t kMicroseconds>
Datum SleepFor(Call& call) {
  return Sleep(call, call[0], kMicroseconds);
}

/// The row of a function that blocks on the network or on another process. The call is otherwise unknown.
Datum BlockThread(Call& call);

}  // namespace kafkalint
