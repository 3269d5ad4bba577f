#pragma once

#include <optional>

#include "model/version.h"

namespace kafkalint {

/// The kafka-clients that a release of Boot manages; nothing for a release outside the catalog.
std::optional<Version> BootManagedKafka(Version boot);
/// The kafka-clients that goes with a release of spring-kafka, by the first Boot that manages it.
std::optional<Version> SpringKafkaManagedKafka(Version spring_kafka);

}  // namespace kafkalint
