#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/diagnostic.h"
#include "model/system.h"
#include "resolve/settings/framework_editing.h"

namespace kafkalint::micronaut {

extern const FrameworkEditing kEditing;

/// Adds the key to the block that the consumer reads.
std::optional<Change> AddConsumerSetting(const System& system, const Application& application, const Client& client,
                                         std::string_view key, std::string value);

}  // namespace kafkalint::micronaut
