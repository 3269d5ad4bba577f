#pragma once

#include <deque>

#include "model/exported.h"
#include "model/module.h"
#include "model/system.h"

namespace kafkalint {

/// A module without files for each program of the facts files, so that workloads can be matched with it.
std::deque<Module> ExportedModules(const Exported& exported);

/// Adds the programs. One that a workload of another repository runs is added once for each such workload, with the
/// values that the workload's variables give.
void AddExportedPrograms(const Exported& exported, System& system);

}  // namespace kafkalint
