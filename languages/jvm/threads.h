#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "model/trace.h"
#include "resolve/code/call.h"

// Where the JVM's libraries run the functions that they are given.
namespace kafkalint::jvm {

/// What a library's method or constructor of this name runs its argument in, if not in the caller's thread.
std::optional<Frame::Kind> ThreadStartedBy(std::string_view callee, const Datum& receiver);

/// Lets the arguments of a call to unseen code escape, and so runs the functions among them.
void HandOverArguments(Call& call);

std::span<const ApiRow> ThreadRows();

}  // namespace kafkalint::jvm
