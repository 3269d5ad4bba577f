#pragma once

#include <deque>
#include <vector>

#include "model/module.h"
#include "model/system.h"
#include "resolve/resolve.h"

namespace kafkalint {

/// Adds the programs of all languages to a system that has its workloads. Returns the settings files that they load.
std::vector<FileId> ResolveModules(Loader& loader, std::deque<Module>& modules, const ResolveOptions& options,
                                   System& system);

}  // namespace kafkalint
