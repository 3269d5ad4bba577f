#pragma once

#include "resolve/platform/containers/container.h"
#include "resolve/platform/containers/launch.h"
#include "resolve/platform/inventory.h"

namespace kafkalint {

/// Adds the Connect worker that the container runs, if any, and tells its workload what the image's script is given.
void AddWorkerIn(ContainerSpec& container, const BrokerLaunch& launch, Inventory& inventory);

}  // namespace kafkalint
