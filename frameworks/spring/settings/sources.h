#pragma once

#include <vector>

#include "model/document.h"
#include "model/infrastructure.h"
#include "model/loader.h"
#include "resolve/settings/sources.h"

// Spring's sources of properties.
namespace kafkalint {

/// Whether it is among the properties of Boot's Kafka module or of Cloud Stream.
bool IsUnderKafka(const Property& line);

/// What a workload gives a Spring application, from the highest precedence down: `--key=value` arguments,
/// SPRING_APPLICATION_JSON, `-Dkey=value` options, and variables.
std::vector<PropertySource> WorkloadSources(Loader& loader, const Workload& workload);

}  // namespace kafkalint
