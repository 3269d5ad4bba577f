#pragma once

#include <string_view>

#include "rules/support/guarantee.h"

namespace kafkalint {

/// "at-least-once"
std::string_view LevelName(Guarantee::Level level);
std::string_view Explain(Guarantee::Ground ground);

}  // namespace kafkalint
