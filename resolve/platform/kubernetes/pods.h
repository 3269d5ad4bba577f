#pragma once

#include <vector>

#include "model/loader.h"
#include "model/stated_facts.h"
#include "resolve/platform/containers/container.h"
#include "resolve/platform/inventory.h"
#include "resolve/platform/kubernetes/manifests.h"

namespace kafkalint {

/// The containers of whatever runs any, with their autoscalers, ConfigMaps and KEDA triggers.
std::vector<ContainerSpec> ContainersOf(const std::vector<Manifest>& manifests, const ManifestIndex& index,
                                        const StatedFacts& stated);

/// Adds what containers of any environments are.
void AddContainers(Loader& loader, std::vector<ContainerSpec> containers, Inventory& inventory);

}  // namespace kafkalint
