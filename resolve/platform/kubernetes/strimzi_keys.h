#pragma once

#include <cstdint>
#include <vector>

#include "model/infrastructure.h"
#include "resolve/platform/kubernetes/manifests.h"

namespace kafkalint {

/// A `config` of a Strimzi resource. Each has its own list of keys that the operator does not pass on.
enum class StrimziConfig : std::uint8_t { kBroker, kConnect, kConnector, kBridgeClient, kBridgeConsumer };

/// Moves the lines that every possible release of the operator ignores to `withheld`. One that only some ignore
/// becomes unknown. The releases are told by the resource's API version and Kafka version.
/// Then adds `from_fields`, which the operator makes of the resource's own fields.
void WithholdForbidden(StrimziConfig config, const Manifest& manifest, const Settings& from_fields, Settings& settings,
                       std::vector<WithheldSetting>& withheld);

}  // namespace kafkalint
