#pragma once

#include "languages/jvm/class_path.h"
#include "resolve/code/datum.h"

// What the text of a listener or a recoverer shows about failures.
namespace kafkalint {

/// The first thing in a loop of the method, or of those that it calls, that may throw and that no `catch` ends: a
/// `throw`, a parser, or a call to a repository or to a library's object. Nowhere if there is none.
Span FindFailureInLoop(jvm::ClassPath& program, const MethodRef& method);
/// Whether it is a lambda that does nothing but log what it is given.
bool OnlyLogs(const Datum& function);
/// Whether the code may tell an error handler which record of a batch failed.
bool NamesFailedRecord(jvm::ClassPath& program);

}  // namespace kafkalint
