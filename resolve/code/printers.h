#pragma once

#include <string_view>

#include "model/code.h"

namespace kafkalint {

/// Whether a function of this name only shows its arguments.
bool IsPrinter(std::string_view name);

/// Whether the code does nothing but print.
bool OnlyPrints(const Expr& code);

}  // namespace kafkalint
