#pragma once

#include <span>

#include "resolve/code/call.h"

namespace kafkalint::kafkajs {

std::span<const ApiRow> Rows();

}  // namespace kafkalint::kafkajs
