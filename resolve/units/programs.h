#pragma once

#include <deque>
#include <span>

#include "model/loader.h"
#include "model/module.h"
#include "model/stated_facts.h"
#include "resolve/module_applications.h"

namespace kafkalint {

/// The programs of the languages that have no build modules, each once for each workload that runs it.
ModuleApplications ResolveImportedPrograms(Loader& loader, const std::deque<Module>& modules, const StatedFacts& stated,
                                           std::span<const Workload* const> workloads);

}  // namespace kafkalint
