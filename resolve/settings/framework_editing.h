#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "kafka/library/known_key.h"
#include "model/version.h"
#include "resolve/settings/naming.h"

namespace kafkalint {

struct FrameworkVersions {
  std::optional<Version> framework;
  std::optional<Version> kafka;
};

struct Continuations {
  /// How many of the typed bytes each of them stands for.
  std::size_t replaced = 0;
  /// Named from there on.
  std::vector<KnownKey> keys;
};

/// What the editor and the fixes ask about the names in a framework's property files.
struct FrameworkEditing {
  /// The ways in which a name can go on. With `stepwise`, as YAML nests them, only up to the framework's next dot.
  Continuations (*continue_key)(std::string_view typed, const FrameworkVersions& versions, bool stepwise) = nullptr;
  /// The property with the values that it takes. Where its own type has none, those of the Kafka key that it sets.
  std::optional<KnownKey> (*values_of)(std::string_view name, const FrameworkVersions& versions) = nullptr;
  /// The framework's own property of this name. Nothing for a key inside a map that it passes on.
  std::optional<KnownKey> (*own_property)(std::string_view name, std::optional<Version> version) = nullptr;
  /// How many of the first elements are the framework's own words. A Kafka key may follow them.
  std::size_t (*own_elements)(const PropertyName& name) = nullptr;
};

}  // namespace kafkalint
