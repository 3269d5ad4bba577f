#pragma once

#include <deque>
#include <span>

#include "model/system.h"

// Ids are made of paths and names, so they stay the same when other parts of the repository change.
// A second workload or application with the same id gets "~2".

namespace kafkalint {

void NameWorkloads(std::deque<Workload>& workloads);

/// Gives each its id, and replaces its pointer to a workload with that workload's id. It is then plain data.
void Seal(std::span<Application> applications);

/// Points each application at its workload again, and names those that no module made.
void BindWorkloads(System& system);

}  // namespace kafkalint
