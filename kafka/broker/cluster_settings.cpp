#include "kafka/broker/cluster_settings.h"

#include <cstdint>
#include <optional>
#include <utility>

#include "kafka/catalog/catalog.h"
#include "model/text.h"

namespace kafkalint {
namespace {

Value OwnOrDefault(const std::optional<Value>& own, const Cluster* cluster, std::string_view key) {
  return own && own->AsInteger() != -1 ? *own : ClusterValue(cluster, key).value;
}

/// In milliseconds. The broker takes the first of its three keys that is set.
Effective InheritedRetention(const Cluster* cluster) {
  constexpr std::pair<std::string_view, std::int64_t> kKeys[] = {
      {"log.retention.ms", 1}, {"log.retention.minutes", 60'000}, {"log.retention.hours", 3'600'000}};
  Effective effective;
  for (const auto& [key, unit] : kKeys) {
    effective = ClusterValue(cluster, key);
    if (effective.IsNull()) continue;
    const std::optional<std::int64_t> count = effective.AsInteger();
    if (count && *count < INT64_MAX / unit) effective.value.text = std::to_string(*count < 0 ? -1 : *count * unit);
    if (unit > 1) effective.key = "retention.ms";
    break;
  }
  return effective;
}

}  // namespace

bool HoldsPartitions(const Broker& broker) {
  const Setting* roles = broker.settings.Find("process.roles");
  return roles == nullptr || Trim(roles->value.text) != "controller";
}

Effective ClusterValue(const Cluster* cluster, std::string_view key) {
  if (cluster == nullptr) return {.key = key, .value = Value::Unknown({Cause::kNotFound, "the broker"})};
  std::optional<Effective> agreed;
  for (const Broker& broker : cluster->brokers) {
    // In KRaft it is the controller that fills in what a new topic leaves out, and either may be meant.
    const bool creates_topics = key == "num.partitions" || key == "default.replication.factor";
    const bool has_a_say = HoldsPartitions(broker) || (creates_topics && broker.settings.Find(key) != nullptr);
    if (!has_a_say) continue;
    Effective own = EffectiveValue(broker.settings, Role::kBroker, cluster->version, key);
    if (!own.value.IsKnown()) return own;
    if (agreed && agreed->value.text != own.value.text) {
      return {.key = key, .value = Value::Unknown({Cause::kBrokersDiffer, std::string(key)})};
    }
    if (!agreed) agreed = std::move(own);
  }
  return agreed.value_or(
      Effective{.key = key, .value = Value::Unknown({Cause::kNotFound, "the broker's configuration"})});
}

Effective TopicValue(const Topic& topic, const Cluster* cluster, std::string_view key) {
  if (topic.settings.Find(key) != nullptr || topic.settings.visibility() == Visibility::kOpen) {
    return EffectiveValue(topic.settings, Role::kTopic, std::nullopt, key);
  }
  if (key == "retention.ms") return InheritedRetention(cluster);
  return ClusterValue(cluster, BrokerKeyFor(key).value_or(key));
}

Value PartitionCount(const Topic& topic, const Cluster* cluster) {
  return OwnOrDefault(topic.partitions, cluster, "num.partitions");
}

Value ReplicationFactor(const Topic& topic, const Cluster* cluster) {
  return OwnOrDefault(topic.replication_factor, cluster, "default.replication.factor");
}

Effective AdvertisedListeners(const Broker& broker) {
  Effective advertised = EffectiveValue(broker.settings, Role::kBroker, std::nullopt, "advertised.listeners");
  return advertised.IsNull() ? EffectiveValue(broker.settings, Role::kBroker, std::nullopt, "listeners") : advertised;
}

}  // namespace kafkalint
