#pragma once

#include <vector>

#include "kafka/broker/image_start.h"
#include "resolve/platform/containers/launch.h"

namespace kafkalint {

/// The variables that are meant for a broker, and that neither its image nor the repository's scripts read.
std::vector<IgnoredVariable> FindIgnoredVariables(Loader& loader, const ContainerSpec& container,
                                                  const BrokerLaunch& launch);

}  // namespace kafkalint
