#pragma once

#include <deque>

#include "model/loader.h"
#include "model/module.h"
#include "model/stated_facts.h"
#include "model/system.h"

namespace kafkalint {

/// Adds the programs in Python, Go, C and C++, each once for each workload that runs it.
void ResolveImportedPrograms(Loader& loader, const std::deque<Module>& modules, const StatedFacts& stated,
                             System& system);

}  // namespace kafkalint
