#pragma once

#include "languages/jvm/class_path.h"
#include "resolve/code/datum.h"

// What the text of a listener or a recoverer shows about failures.
namespace kafkalint::jvm {

/// The first thing in the method, or in those that it calls, that may throw and that no `catch` ends: a `throw`, a
/// parser, or a call to a repository or to a library's object. Nowhere if there is none.
Span FindFailure(ClassPath& program, const MethodRef& method);
/// The same, but only inside a loop.
Span FindFailureInLoop(ClassPath& program, const MethodRef& method);
/// Whether it is a lambda that does nothing but log what it is given.
bool OnlyLogs(const Datum& function);

}  // namespace kafkalint::jvm
