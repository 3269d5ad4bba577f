#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "kafka/library/owner.h"

namespace kafkalint::java_client {

/// Why an owner has no use for a key. Each cause has its rule.
enum class Stray : std::uint8_t {
  kUnknown,
  kTooNew,
  kRemoved,
  kMisplaced,
};

/// Absent where Kafka, a known plug-in or the application's own code reads the setting, or where no user wrote its key.
std::optional<Stray> WhyStray(const Owner& owner, const Setting& setting);

/// The stretch of releases in which the owner's role, or a client inside a Streams client, has the key.
std::optional<ReleaseRange> LifetimeFor(const Owner& owner, std::string_view key);

/// A broker refuses a topic with a key that it lacks; everything else ignores such a key.
Consequence StrayConsequence(const Owner& owner);
/// "the producer ignores it", "the broker refuses the topic".
std::string StrayOutcome(const Owner& owner);

/// The owner itself where it has the key or a plug-in reads it, else the roles that have it.
Aim AimAt(const Owner& owner, std::string_view key);

/// The owner's key that this one is most likely a slip for.
std::optional<std::string> IntendedKey(const Owner& owner, std::string_view key);

}  // namespace kafkalint::java_client
