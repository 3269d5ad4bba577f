#pragma once

#include <optional>

#include "model/module.h"
#include "model/version.h"

namespace kafkalint {

/// The kafka-clients that a release of Boot manages; nothing for a release outside the catalog.
std::optional<Version> BootManagedKafka(Version boot);
/// The kafka-clients that goes with a release of spring-kafka, by the first Boot that manages it.
std::optional<Version> SpringKafkaManagedKafka(Version spring_kafka);
/// The release of spring-kafka that a module names, else the one that its Boot manages.
std::optional<Version> SpringKafkaVersion(const Module& module);

}  // namespace kafkalint
