#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "model/client.h"
#include "model/version.h"

// What each release of Quarkus brings. scripts/generate-quarkus-catalog.py generates the tables.
namespace kafkalint::quarkus {

enum class Direction : std::uint8_t { kIncoming, kOutgoing };

inline constexpr Direction kDirections[] = {Direction::kIncoming, Direction::kOutgoing};

constexpr Direction Opposite(Direction direction) {
  return direction == Direction::kIncoming ? Direction::kOutgoing : Direction::kIncoming;
}
constexpr std::string_view NameOf(Direction direction) {
  return direction == Direction::kIncoming ? "incoming" : "outgoing";
}
constexpr Role RoleOf(Direction direction) {
  return direction == Direction::kIncoming ? Role::kConsumer : Role::kProducer;
}

/// A key of a channel that SmallRye reads. A few are Kafka's keys too.
struct Attribute {
  std::string_view name;
  Direction direction = Direction::kIncoming;
  std::string_view type;
  std::string_view default_text;
  /// The newest release of the connector that is known to lack it.
  Version lacked_by;
};

std::span<const Attribute> ConnectorAttributes();
/// Those that SmallRye reads of a channel of any connector.
std::span<const Attribute> ChannelAttributes();
/// In any release.
const Attribute* FindAttribute(std::string_view name, Direction direction);
/// Whether it is an attribute, or lies below one that takes further keys.
bool IsReadBySmallRye(std::string_view key, Direction direction);
/// The words that `commit-strategy` or `failure-strategy` takes, with spaces between them. Empty for any other.
std::string_view StrategiesOf(std::string_view attribute);
/// Whether a consumer, a producer or an admin client of any release has the key.
bool IsKafkaKey(std::string_view key);

/// Nothing for a release outside the catalog.
std::optional<Version> ManagedKafka(Version quarkus);
std::optional<Version> ManagedConnector(std::optional<Version> quarkus);
/// Whether the catalog has every attribute of the connector in this release.
bool KnowsAllAttributes(std::optional<Version> quarkus);

}  // namespace kafkalint::quarkus
