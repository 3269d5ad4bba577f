#pragma once

#include <map>
#include <vector>

#include "frameworks/micronaut/settings/kafka_properties.h"
#include "model/application.h"
#include "resolve/settings/module_text.h"

namespace kafkalint::micronaut {

/// What the code has shown, against which the lines below `kafka` are judged.
struct PropertyUse {
  /// The groups and the ids that may choose a block, whichever conditions hold. A role is absent where code that is
  /// not understood may choose any.
  std::map<Role, std::vector<Value>> names;
  /// Micronaut Kafka is on the class path, and all the code that may use it was read.
  bool is_complete = false;
};

/// Adds the lines that bear on Kafka to the application's facts, with those that reach no client. Lines that only the
/// application reads leave the settings of Micronaut's clients.
void DescribeProperties(KafkaProperties& properties, const ModuleText& code,
                        std::span<const PropertySource* const> documents, const PropertyUse& use,
                        Application& application);

}  // namespace kafkalint::micronaut
