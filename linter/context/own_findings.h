#pragma once

#include "model/diagnostic.h"

namespace kafkalint {

class Workspace;

/// Moves a finding that is in a context to its first place in the project. False where it has none, or where the
/// project has no part in the fault.
bool BringHome(const Workspace& workspace, Diagnostic& finding);

}  // namespace kafkalint
