#pragma once

#include "resolve/code/call.h"
#include "resolve/code/program.h"

namespace kafkalint {

/// The method of this name whose parameters fit the arguments best. Of those that fit equally, the first.
MethodRef BestOverload(Program& program, ClassRef type, const Call& call);

}  // namespace kafkalint
