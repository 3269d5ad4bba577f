#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "resolve/code/call.h"

namespace kafkalint {

/// Maps, lists, texts and the environment. The rows have the JVM's names, and other languages call them by those.
std::vector<std::span<const ApiRow>> BuiltinRows();

/// Runs the call as the built-in operation that does the same.
Datum Builtin(Call& call, std::string_view type, std::string_view method);
/// Likewise, with another receiver and other arguments.
Datum Builtin(Call& call, std::string_view type, std::string_view method, Datum receiver, std::vector<Datum> arguments);

std::span<const ApiRow> MapRows();
std::span<const ApiRow> ListRows();
std::span<const ApiRow> TextRows();

}  // namespace kafkalint
