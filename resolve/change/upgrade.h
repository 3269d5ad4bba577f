#pragma once

#include "model/stated_facts.h"
#include "model/system.h"

namespace kafkalint {

/// Puts the project's clients and brokers on the releases of `--upgrade-to`. A framework's release decides how its
/// module is read, so that is raised earlier.
void RaiseVersions(const StatedFacts& stated, System& system);

}  // namespace kafkalint
