#pragma once

#include <cstdint>
#include <optional>

#include "model/trace.h"
#include "resolve/code/call.h"

// Calls that make a thread wait, or that keep a program running.
namespace kafkalint {

/// Traces a call to a library's function, if its name says that it does either.
void NoteWait(const Call& call);

/// An executor's `submit` keeps a failure in the future that it returns.
inline Frame::Failure FailureOfTask(std::string_view starter) {
  return starter == "submit" ? Frame::Failure::kHidden : Frame::Failure::kPassesOn;
}

/// What a loop walks that reads a file, a stream or a channel to its end.
Datum NewInput(Call& call);

/// Of a duration, or of a number of units that have so many microseconds each.
std::optional<std::int64_t> MillisOf(const Datum& length, double unit);

/// Traces a sleep. The unit is as for MillisOf.
Datum Sleep(Call& call, const Datum& length, double unit);

/// The row of a function that sleeps for its first argument.
template <std::int64_t kMicroseconds>
Datum SleepFor(Call& call) {
  return Sleep(call, call[0], kMicroseconds);
}

/// The row of a function that blocks on the network or on another process. The call is otherwise unknown.
Datum BlockThread(Call& call);

}  // namespace kafkalint
