#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/client.h"
#include "model/settings.h"
#include "model/value.h"
#include "model/version.h"

namespace kafkalint {

/// The value that Kafka works with for a key.
struct Effective {
  std::string_view key;
  /// Known text is trimmed, as Kafka trims it. A key with no value and no default is a known ValueType::kNull.
  /// Unknown where the key is absent from open settings, or where the possible releases differ on its default.
  Value value;
  /// Null where nothing sets the key.
  const Setting* setting = nullptr;

  bool IsDefault() const { return setting == nullptr && value.IsKnown(); }
  /// Known to have no value.
  bool IsNull() const { return value.IsKnown() && value.type == ValueType::kNull; }
  /// Known to have a value, whether or not the value itself is known.
  bool IsPresent() const { return (setting != nullptr || value.IsKnown()) && !IsNull(); }
  /// Compares in any letter case.
  bool Is(std::string_view word) const;
  std::optional<std::int64_t> AsInteger() const { return value.AsInteger(); }
  std::optional<double> AsNumber() const;
  std::optional<bool> AsBool() const { return value.AsBool(); }
};

/// For the Java client, topics and brokers. The result refers to `settings` and `key`.
Effective EffectiveValue(const Settings& settings, Role role, std::optional<Version> version, std::string_view key);
/// The line that sets a key, which is given by Java's or librdkafka's name for it. It may be written under an alias, or
/// as a keyword argument.
const Setting* FindSetting(const Client& client, std::string_view key);
/// The key is given as for FindSetting. A default of a library without a catalog is unknown.
Effective EffectiveValue(const Client& client, std::string_view key);
/// The same in one release of a library other than Java's.
Effective EffectiveValue(const Client& client, std::string_view key, Version release);

/// For a message: "linger.ms (20)", or "batch.size (16384, the default)". A secret is masked.
std::string Describe(const Effective& effective);

}  // namespace kafkalint
