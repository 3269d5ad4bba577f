#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/client.h"

// Keys that no ConfigDef of Apache Kafka 2.0 or later defines, and that turn up in its settings all the same.
namespace kafkalint {

/// Whether a serializer, a plug-in, a Kafka tool or a vendor's broker reads the key.
bool IsPluginKey(Role role, std::string_view key);
/// The plug-in keys that are known by their whole name.
std::vector<std::string_view> PluginKeys(Role role);

}  // namespace kafkalint
