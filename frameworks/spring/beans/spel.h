#pragma once

#include <string_view>

#include "model/code.h"

namespace kafkalint {

/// The part of Spring's expression language that configuration uses: literals, beans, properties, calls, `T(...)`,
/// inline lists, operators. Absent for anything else. Every node stands at `span`.
Expr ParseSpel(std::string_view text, Span span);

}  // namespace kafkalint
