#pragma once

#include <span>

#include "resolve/code/call.h"

namespace kafkalint::kafka_go {

std::span<const ApiRow> Rows();

}  // namespace kafkalint::kafka_go
