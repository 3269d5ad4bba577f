#pragma once

#include <optional>
#include <vector>

#include "model/infrastructure.h"
#include "resolve/platform/containers/container.h"
#include "resolve/platform/containers/launch.h"

namespace kafkalint {

/// The settings that the broker would start with. Nothing where the container runs no broker: the same images also
/// serve for ZooKeeper and for tools.
std::optional<Broker> BrokerIn(Loader& loader, const ContainerSpec& container, const BrokerLaunch& launch);

/// Those of wurstmeister's KAFKA_CREATE_TOPICS or Debezium's CREATE_TOPICS,
/// "name:partitions:replicas[:cleanup.policy]".
std::vector<Topic> TopicsCreatedAtStart(const BrokerLaunch& launch);

}  // namespace kafkalint
