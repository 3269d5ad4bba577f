#pragma once

#include <span>

#include "resolve/code/call.h"

namespace kafkalint::sarama {

std::span<const ApiRow> Rows();

}  // namespace kafkalint::sarama
