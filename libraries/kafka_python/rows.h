#pragma once

#include <span>

#include "resolve/code/call.h"

namespace kafkalint::kafka_python {

/// Those of both libraries.
std::span<const ApiRow> Rows();

}  // namespace kafkalint::kafka_python
