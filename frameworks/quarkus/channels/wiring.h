#pragma once

#include <vector>

#include "frameworks/quarkus/channels/channels.h"
#include "model/framework_facts.h"

namespace kafkalint::quarkus {

/// Where SmallRye cannot join the connectors and the code.
std::vector<UnwiredChannel> FindUnwiredChannels(Config& config, const Messaging& messaging);
/// The attributes with which the connector does not start a channel.
std::vector<RefusedProperty> FindRefusedAttributes(Config& config, const Messaging& messaging);

}  // namespace kafkalint::quarkus
