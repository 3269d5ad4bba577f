#pragma once

#include "model/application.h"
#include "model/value.h"

namespace kafkalint {

class Workspace;

/// The variables with which a workload would change one of the program's values, in the form of model/exported.h.
Cause VariablesBehind(const Value& value, const Application& application, Workspace& workspace);

}  // namespace kafkalint
