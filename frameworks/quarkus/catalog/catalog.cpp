#include "frameworks/quarkus/catalog/catalog.h"

#include <algorithm>

#include "kafka/catalog/catalog.h"

namespace kafkalint::quarkus {
namespace {

struct Release {
  Version line;
  Version kafka;
  Version connector;
};

constexpr Release kReleases[] = {
#include "frameworks/quarkus/catalog/generated/releases.inc"
};

constexpr Attribute kOfConnector[] = {
#include "frameworks/quarkus/catalog/generated/attributes.inc"
};

constexpr Version kNewestConnector =
#include "frameworks/quarkus/catalog/generated/newest_connector.inc"
    ;

// No jar lists these. They are constants of smallrye-reactive-messaging-provider and of Quarkus.
constexpr Attribute kOfAnyChannel[] = {
    {"concurrency", Direction::kIncoming, "int", "1", {4, 11}},
    {"connector", Direction::kIncoming, "string"},
    {"connector", Direction::kOutgoing, "string"},
    {"enabled", Direction::kIncoming, "boolean", "true"},
    {"enabled", Direction::kOutgoing, "boolean", "true"},
    {"initially-paused", Direction::kIncoming, "boolean", "false"},
    {"initially-paused", Direction::kOutgoing, "boolean", "false"},
    {"pausable", Direction::kIncoming, "boolean", "false"},
    {"pausable", Direction::kOutgoing, "boolean", "false"},
    {"tls-configuration-name", Direction::kIncoming, "string"},
    {"tls-configuration-name", Direction::kOutgoing, "string"},
};

const Release* FindRelease(Version quarkus) {
  const auto* found = std::ranges::find(kReleases, Version{quarkus.major, quarkus.minor}, &Release::line);
  return found == std::end(kReleases) ? nullptr : found;
}

}  // namespace

std::span<const Attribute> ConnectorAttributes() { return kOfConnector; }

std::span<const Attribute> ChannelAttributes() { return kOfAnyChannel; }

const Attribute* FindAttribute(std::string_view name, Direction direction) {
  for (const std::span<const Attribute> attributes : {ConnectorAttributes(), ChannelAttributes()}) {
    for (const Attribute& each : attributes) {
      if (each.name == name && each.direction == direction) return &each;
    }
  }
  return nullptr;
}

bool IsReadBySmallRye(std::string_view key, Direction direction) {
  if (FindAttribute(key, direction) != nullptr || key == "type" || key.starts_with("pausable.")) return true;
  if (direction == Direction::kOutgoing) return key.starts_with("reply.");
  return key.starts_with("dead-letter-queue.") || key.starts_with("delayed-retry-topic.") ||
         key.starts_with("checkpoint.");
}

std::string_view StrategiesOf(std::string_view attribute) {
  if (attribute == "commit-strategy") return "throttled latest checkpoint ignore";
  return attribute == "failure-strategy" ? "fail ignore dead-letter-queue delayed-retry-topic" : "";
}

bool IsKafkaKey(std::string_view key) {
  return std::ranges::any_of(KeyHistory(key), [](const KeyDef& each) {
    return each.Serves(Role::kConsumer) || each.Serves(Role::kProducer) || each.Serves(Role::kAdmin);
  });
}

std::optional<Version> ManagedKafka(Version quarkus) {
  const Release* release = FindRelease(quarkus);
  return release != nullptr ? std::optional(release->kafka) : std::nullopt;
}

std::optional<Version> ManagedConnector(std::optional<Version> quarkus) {
  const Release* release = quarkus ? FindRelease(*quarkus) : nullptr;
  return release != nullptr ? std::optional(release->connector) : std::nullopt;
}

bool KnowsAllAttributes(std::optional<Version> quarkus) {
  const std::optional<Version> connector = ManagedConnector(quarkus);
  return connector && Version{connector->major, connector->minor} <= kNewestConnector;
}

}  // namespace kafkalint::quarkus
