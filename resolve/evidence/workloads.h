#pragma once

#include <deque>
#include <vector>

#include "model/loader.h"
#include "model/module.h"
#include "model/stated_facts.h"
#include "resolve/platform/inventory.h"

namespace kafkalint {

/// Sets the module that each workload runs, by the best evidence there is: kafkalint.toml, its build context, its
/// image or its name, and last its being the only workload beside the only application.
void FindWorkloadModules(Loader& loader, const std::deque<Module>& modules, const StatedFacts& stated,
                         std::vector<Deployed>& workloads);

}  // namespace kafkalint
