#pragma once

#include "model/diagnostic.h"

namespace kafkalint {

class Workspace;

/// Moves a finding that is in a context to its first place in the project. False where it has none, or where it is only
/// advice for the other repository.
bool BringHome(const Workspace& workspace, Diagnostic& finding);

}  // namespace kafkalint
