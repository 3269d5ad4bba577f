#pragma once

#include <functional>
#include <optional>

#include "frameworks/quarkus/channels/channels.h"

namespace kafkalint::quarkus {

/// The map of the project's bean with this @Identifier, if it has one.
using NamedSettings = std::function<std::optional<Settings>(const std::string& name)>;

/// The map that Quarkus makes of `kafka.*` and of the application's name: the bean `default-kafka-broker`.
Settings SharedSettings(Config& config);
/// Adds the consumer or the producer of each of Kafka's channels that may be enabled.
void AddChannelClients(jvm::JvmEvaluator& run, Config& config, Messaging& messaging, const NamedSettings& named);

}  // namespace kafkalint::quarkus
