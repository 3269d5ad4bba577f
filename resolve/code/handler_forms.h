#pragma once

#include "model/code.h"
#include "model/trace.h"

// What the code that runs after a failure does with it, by its form alone.
namespace kafkalint {

/// It at most prints, and then goes on.
bool Forgives(const Expr& code);
/// `cause` is the clause or the test that leads to the code. It is about a full queue, and the code only waits.
bool GivesUpOnFullQueue(const Expr& cause, const Expr& code);
/// As in `if message.error(): raise`, with no look at whether the error is fatal.
bool StopsOnAnyError(const Expr& branch);
Frame::Failure FailureIn(const Expr& attempt);
/// No way through a loop's body leads to its next round.
bool NeverRepeats(const Expr& body);

}  // namespace kafkalint
