#pragma once

#include <deque>
#include <vector>

#include "model/loader.h"
#include "model/module.h"
#include "model/stated_facts.h"
#include "resolve/platform/inventory.h"

namespace kafkalint {

/// What a workload may run.
struct Candidates {
  const std::deque<Module>& modules;
  /// Those of facts files, which have only their names.
  const std::deque<Module>& exported;
  /// The name of the module at the project's root for other repositories.
  std::string_view repository;
};

/// Sets the module that each workload runs, by the best evidence there is: kafkalint.toml, its build context, its
/// image or its name, and last its being the only workload beside the only application.
void FindWorkloadModules(Loader& loader, const Candidates& candidates, const StatedFacts& stated,
                         std::vector<Deployed>& workloads);

}  // namespace kafkalint
