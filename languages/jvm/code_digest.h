#pragma once

#include <cstddef>

#include "resolve/code/program.h"

namespace kafkalint::jvm {

/// See Listener::code_digest.
std::size_t CodeDigestOf(Program& program, const MethodRef& method);

}  // namespace kafkalint::jvm
