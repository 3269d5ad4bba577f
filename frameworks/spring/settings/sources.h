#pragma once

#include <vector>

#include "model/document.h"
#include "model/infrastructure.h"
#include "model/loader.h"
#include "resolve/settings/property_source.h"
#include "resolve/settings/relaxed_naming.h"

// Spring's sources of properties.
namespace kafkalint {

/// Whether it is among the properties of Boot's Kafka module or of Cloud Stream.
bool IsUnderKafka(const Property& line);

/// Flattens a document as Boot does: nested keys joined by dots, and list items as `key[0]`.
PropertySource FlattenDocument(const Node& root, Syntax syntax);

/// What a workload gives a Spring application, from the highest precedence down: `--key=value` arguments,
/// SPRING_APPLICATION_JSON, `-Dkey=value` options, and variables.
std::vector<PropertySource> WorkloadSources(Loader& loader, const Workload& workload);

}  // namespace kafkalint
