#pragma once

#include "frameworks/quarkus/beans/container.h"

namespace kafkalint::quarkus {

/// Adds the client and the topology that quarkus-kafka-streams starts for a bean of the type Topology.
void AddStreams(CdiContainer& container);

}  // namespace kafkalint::quarkus
