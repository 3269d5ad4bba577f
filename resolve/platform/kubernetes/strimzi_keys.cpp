#include "resolve/platform/kubernetes/strimzi_keys.h"

#include <algorithm>
#include <array>
#include <span>

#include "model/text.h"

namespace kafkalint {
namespace {

/// A release of the operator as one number: 0.45 is 45, and 1.2 is 102.
using StrimziRelease = int;

struct StrimziReleases {
  StrimziRelease oldest = 28;
  StrimziRelease newest = 102;
};

struct StrimziSupport {
  Version kafka;
  StrimziReleases releases;
};

/// From each release's kafka-versions.yaml.
constexpr auto kStrimziSupport = std::to_array<StrimziSupport>({
    {{3, 0}, {28, 29}},
    {{3, 1}, {28, 31}},
    {{3, 2}, {29, 33}},
    {{3, 3}, {32, 35}},
    {{3, 4}, {34, 37}},
    {{3, 5}, {36, 39}},
    {{3, 6}, {38, 42}},
    {{3, 7}, {40, 44}},
    {{3, 8}, {43, 45}},
    {{3, 9}, {45, 47}},
    {{4, 0}, {46, 50}},
    {{4, 1}, {48, 100}},
    {{4, 2}, {51, 102}},
    {{4, 3}, {101, 102}},
});

/// The start of some keys, or a whole key that is excepted from one.
struct StrimziKey {
  std::string_view text;
  /// The field of the resource that has its job.
  std::string_view field;
  StrimziRelease since = 0;
};

// From FORBIDDEN_PREFIXES and FORBIDDEN_PREFIX_EXCEPTIONS in the operator's `api` module. The operator compares them
// with the key in lower case, so its "zookeeper.clientCnxnSocket" never matches.
constexpr auto kBrokerPrefixes = std::to_array<StrimziKey>({
    {"broker.rack", "spec.kafka.rack"},
    {"listeners", "spec.kafka.listeners"},
    {"advertised.", "spec.kafka.listeners"},
    {"listener.", "spec.kafka.listeners"},
    {"sasl.", "spec.kafka.listeners"},
    {"ssl.", "spec.kafka.listeners"},
    {"port", "spec.kafka.listeners"},
    {"authorizer.", "spec.kafka.authorization"},
    {"super.user", "spec.kafka.authorization"},
    {"log.dir", "its storage"},
    {"broker."},
    {"host.name"},
    {"inter.broker.listener.name"},
    {"security."},
    {"password."},
    {"zookeeper.connect"},
    {"zookeeper.set.acl"},
    {"zookeeper.ssl"},
    {"cruise.control.metrics.topic"},
    {"cruise.control.metrics.reporter.bootstrap.servers"},
    {"node.id", "", 29},
    {"process.roles", "", 29},
    {"controller.", "", 29},
    {"metadata.log.dir", "its storage", 37},
    {"zookeeper.metadata.migration.enable", "", 40},
    {"client.quota.callback.static.kafka.admin.", "", 42},
    {"client.quota.callback.static.produce", "spec.kafka.quotas", 42},
    {"client.quota.callback.static.fetch", "spec.kafka.quotas", 42},
    {"client.quota.callback.static.storage.per.volume.limit.min.available.", "spec.kafka.quotas", 42},
    {"client.quota.callback.static.excluded.principal.name.list", "spec.kafka.quotas", 42},
    {"prometheus.metrics.reporter.", "spec.kafka.metricsConfig", 47},
    {"cordoned.log.dirs", "", 102},
});
constexpr auto kBrokerExceptions = std::to_array<StrimziKey>({
    {"zookeeper.connection.timeout.ms"},
    {"ssl.cipher.suites"},
    {"ssl.protocol"},
    {"ssl.enabled.protocols"},
    {"cruise.control.metrics.topic.num.partitions"},
    {"cruise.control.metrics.topic.replication.factor"},
    {"cruise.control.metrics.topic.retention.ms"},
    {"cruise.control.metrics.topic.auto.create.retries"},
    {"cruise.control.metrics.topic.auto.create.timeout.ms"},
    {"cruise.control.metrics.topic.min.insync.replicas"},
    {"controller.quorum.election.backoff.max.ms"},
    {"controller.quorum.election.timeout.ms"},
    {"controller.quorum.fetch.timeout.ms"},
    {"sasl.server.max.receive.size", "", 32},
    {"ssl.secure.random.implementation", "", 33},
    {"broker.session.timeout.ms", "", 48},
    {"broker.heartbeat.interval.ms", "", 48},
    {"controller.socket.timeout.ms", "", 48},
});
constexpr auto kConnectPrefixes = std::to_array<StrimziKey>({
    {"ssl.", "spec.tls"},
    {"sasl.", "spec.authentication"},
    {"security.", "spec.tls and spec.authentication"},
    {"bootstrap.servers", "spec.bootstrapServers"},
    {"listeners"},
    {"plugin.path"},
    {"rest."},
    {"consumer.interceptor.classes"},
    {"producer.interceptor.classes"},
    {"prometheus.metrics.reporter.", "spec.metricsConfig", 48},
    {"group.id", "spec.groupId", 100},
    {"config.storage.topic", "spec.configStorageTopic", 100},
    {"offset.storage.topic", "spec.offsetStorageTopic", 100},
    {"status.storage.topic", "spec.statusStorageTopic", 100},
});
/// The last is for the bridge's consumer alone.
constexpr auto kBridgePrefixes = std::to_array<StrimziKey>({
    {"ssl.", "spec.tls"},
    {"sasl.", "spec.authentication"},
    {"security.", "spec.tls and spec.authentication"},
    {"bootstrap.servers", "spec.bootstrapServers"},
    {"group.id"},
});
constexpr auto kClientExceptions = std::to_array<StrimziKey>(
    {{"ssl.endpoint.identification.algorithm"}, {"ssl.cipher.suites"}, {"ssl.protocol"}, {"ssl.enabled.protocols"}});
/// Whole keys. The operator also ignores `name`, and then sets it to the resource's name.
constexpr auto kConnectorKeys = std::to_array<StrimziKey>({{"connector.class", "spec.class"},
                                                           {"tasks.max", "spec.tasksMax"},
                                                           {"connector.plugin.version", "spec.version", 50}});

StrimziReleases ReleasesFor(const Manifest& manifest) {
  const Node& spec = manifest.Spec();
  const std::optional<Version> kafka = ParseVersion((spec["kafka"] ? spec["kafka"] : spec)["version"].text);
  StrimziReleases releases;
  if (kafka && manifest.Kind() != "KafkaConnector") {
    const auto* const row =
        std::ranges::find(kStrimziSupport, Version{kafka->major, kafka->minor}, &StrimziSupport::kafka);
    if (row != kStrimziSupport.end()) releases = row->releases;
  }
  // The API v1 came with 0.49, and 1.0 serves no other.
  if ((*manifest.root)["apiVersion"].text.ends_with("/v1")) {
    releases.oldest = std::max(releases.oldest, 49);
  } else {
    releases.newest = std::min(releases.newest, 51);
  }
  return releases;
}

/// Since 0.51, some limits can be set for each of the resource's listeners.
bool IsListenerLimit(std::string_view key, StrimziRelease release) {
  return release >= 51 && key.starts_with("listener.name.") &&
         (key.ends_with(".connections.max.reauth.ms") || key.ends_with(".max.connections") ||
          key.ends_with(".max.connection.creation.rate"));
}

const StrimziKey* Forbidding(StrimziConfig config, std::string_view key, StrimziRelease release) {
  std::span<const StrimziKey> forbidden = kBridgePrefixes;
  if (config == StrimziConfig::kBridgeClient) forbidden = forbidden.first(forbidden.size() - 1);
  if (config == StrimziConfig::kBroker) forbidden = kBrokerPrefixes;
  if (config == StrimziConfig::kConnect) forbidden = kConnectPrefixes;
  if (config == StrimziConfig::kConnector) forbidden = kConnectorKeys;
  std::span<const StrimziKey> exceptions = kClientExceptions;
  if (config == StrimziConfig::kBroker) exceptions = kBrokerExceptions;
  const auto excepts = [&](const StrimziKey& row) { return row.since <= release && row.text == key; };
  if (std::ranges::any_of(exceptions, excepts) || IsListenerLimit(key, release)) return nullptr;
  const std::string lower = Lower(key);
  const auto found = std::ranges::find_if(forbidden, [&](const StrimziKey& row) {
    return row.since <= release &&
           (config == StrimziConfig::kConnector ? lower == row.text : lower.starts_with(row.text));
  });
  return found == forbidden.end() ? nullptr : &*found;
}

}  // namespace

void WithholdForbidden(StrimziConfig config, const Manifest& manifest, const Settings& from_fields, Settings& settings,
                       std::vector<WithheldSetting>& withheld) {
  const StrimziReleases releases = ReleasesFor(manifest);
  std::vector<std::string> dropped;
  for (Setting& setting : settings) {
    const StrimziKey* at_first = Forbidding(config, setting.key, releases.oldest);
    const StrimziKey* at_last = Forbidding(config, setting.key, releases.newest);
    if (at_first != nullptr && at_last != nullptr) {
      const Setting* own = from_fields.Find(setting.key);
      if (own == nullptr || (own->value.IsKnown() && setting.value.IsKnown() && own->value.text != setting.value.text))
        withheld.push_back({setting, "Strimzi", manifest.Kind(), manifest.Name(), std::string(at_last->field)});
      dropped.push_back(setting.key);
    } else if (at_first != nullptr || at_last != nullptr) {
      setting.value = Value::Unknown({Cause::kChangedBy, "the operator"}, setting.value.span);
    }
  }
  for (const std::string& key : dropped) settings.Remove(key);
  settings.Overlay(from_fields);
}

}  // namespace kafkalint
