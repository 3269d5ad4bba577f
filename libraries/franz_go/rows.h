#pragma once

#include <span>

#include "resolve/code/call.h"

namespace kafkalint::franz_go {

std::span<const ApiRow> Rows();

}  // namespace kafkalint::franz_go
