#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/version.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {

/// The Kafka property that a line outside Spring's Kafka prefixes would set, but for a slip in its prefix or letters
/// that only look like ASCII ones.
std::optional<std::string> MeantForKafka(std::string_view key, const PropertyName& name, std::optional<Version> boot);

/// The property that the key looks like, where characters outside ASCII make it another.
std::optional<std::string> PropertyThatItLooksLike(std::string_view key, std::optional<Version> boot);

}  // namespace kafkalint
