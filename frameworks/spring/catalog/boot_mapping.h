#pragma once

#include <span>
#include <string_view>

#include "model/client.h"

namespace kafkalint {

/// A property of Boot's, named from its section on, and the Kafka key that it sets.
struct BootMapping {
  std::string_view property;
  std::string_view key;
};

/// Directly under `spring.kafka`.
std::span<const BootMapping> CommonMappings();
/// Under `spring.kafka.producer` and its siblings.
std::span<const BootMapping> MappingsOf(Role role);
/// Under either.
std::span<const BootMapping> SslMappings();

}  // namespace kafkalint
