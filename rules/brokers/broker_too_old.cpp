#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "kafka/broker/cluster_settings.h"
#include "kafka/catalog/catalog.h"
#include "kafka/library/client_library.h"
#include "kafka/library/releases.h"
#include "model/text.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::broker_too_old {
namespace {

/// The nearest cluster is only a guess.
bool IsCertain(Evidence evidence) { return IsFor(evidence) && evidence <= Evidence::kSameAddress; }

Version OldestRelease(const Client& client) {
  if (client.library.version) return *client.library.version;
  const std::vector<Version> releases =
      client.library->uses_config_def ? PossibleReleases(std::nullopt) : PossibleReleases(client);
  return releases.empty() ? Version() : releases.back();
}

std::vector<const Listener*> ListenersOf(const Application& application, const Client& client) {
  std::vector<const Listener*> listeners;
  for (const Listener& listener : application.listeners) {
    if (listener.client && &application.clients[*listener.client] == &client) listeners.push_back(&listener);
  }
  return listeners;
}

/// A consumer that assigns itself partitions sends none of the requests of a group.
bool JoinsGroup(const Application& application, const Client& consumer) {
  const std::vector<const Listener*> listeners = ListenersOf(application, consumer);
  if (listeners.empty()) return consumer.maker == &kFileMaker && FindSetting(consumer, "group.id") != nullptr;
  return std::ranges::any_of(listeners, [](const Listener* one) { return one->group && !one->assigns_manually; });
}

/// What the client asks for, as the subject of a sentence, and where.
std::optional<Place> Asked(const Application& application, const Client& client, const BrokerNeed& need) {
  if (need.kind == BrokerNeed::Kind::kAlways) {
    const std::string_view title = client.library->title.empty() ? client.library->name : client.library->title;
    return Place{client.cluster->span, fmt::format("{} {}", title, MinorRelease(OldestRelease(client)))};
  }
  if (need.kind == BrokerNeed::Kind::kShareGroup) {
    for (const Listener* listener : ListenersOf(application, client)) {
      if (listener->shares_partitions) return Place{listener->span, "a share group"};
    }
    return std::nullopt;
  }
  if (client.role != need.role || (client.role == Role::kConsumer && !JoinsGroup(application, client)))
    return std::nullopt;
  const Effective given = EffectiveValue(client, need.key);
  if (given.setting == nullptr || !given.value.span.InSource()) return std::nullopt;
  if (!need.value.empty()) {
    if (!given.Is(need.value)) return std::nullopt;
    return Place{given.value.span, fmt::format("{}={}", given.setting->key, need.value)};
  }
  if (given.value.certainty == Certainty::kUnknown || given.IsNull() || given.value.text.empty()) return std::nullopt;
  return Place{given.setting->key_span, given.setting->key};
}

/// Whether brokers of 3.7 to 3.9 are told to offer the consumer group protocol. Absent where that is not known.
std::optional<bool> OffersPreview(const Cluster& cluster) {
  const Effective protocols = ClusterValue(&cluster, "group.coordinator.rebalance.protocols");
  const auto has_new_coordinator = [](const Broker& broker) {
    return broker.settings.Find("group.coordinator.new.enable") != nullptr;
  };
  if (std::ranges::any_of(cluster.brokers, has_new_coordinator)) return true;
  return protocols.value.IsKnown() ? std::optional(ContainsIgnoreCase(protocols.value.text, "consumer")) : std::nullopt;
}

std::optional<Diagnostic> Judge(const Cluster& cluster, const BrokerNeed& need, const Place& asked) {
  const bool has_preview = need.preview && *cluster.version >= *need.preview;
  const std::optional<bool> offers = has_preview ? OffersPreview(cluster) : false;
  if (offers == true) return std::nullopt;
  const std::string_view proviso = offers ? "" : " unless the brokers turn its preview on";
  return Diagnostic{
      .severity = need.fails && offers ? Severity::kError : Severity::kWarning,
      .span = asked.span,
      .subject = need.kind == BrokerNeed::Kind::kSetting ? std::string(need.key) : asked.message,
      .message = fmt::format("{} needs brokers of {} or later and the cluster runs {}, so {}{}", asked.message,
                             MinorRelease(need.broker), MinorRelease(*cluster.version), need.outcome, proviso),
      .help = fmt::format("upgrade the brokers first; until then, {}", need.remedy),
      .related = {{cluster.span, "the cluster"}}};
}

void CheckClient(const Application& application, const Client& client, Findings& findings) {
  std::set<std::pair<BrokerNeed::Kind, std::string_view>> reported;
  for (const BrokerNeed& need : client.library->broker_needs) {
    if (*client.cluster->version >= need.broker || OldestRelease(client) < need.since) continue;
    const std::optional<Place> asked = Asked(application, client, need);
    std::optional<Diagnostic> finding = asked ? Judge(*client.cluster, need, *asked) : std::nullopt;
    if (!finding || !reported.emplace(need.kind, need.key).second) continue;
    finding->profiles = application.profiles;
    if (need.kind == BrokerNeed::Kind::kAlways) finding->related.push_back({client.span, "the client"});
    findings.push_back(std::move(*finding));
  }
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) {
      if (client.usage != Usage::kUnused && client.cluster != nullptr && client.cluster->version &&
          IsCertain(client.cluster_evidence))
        CheckClient(application, client, findings);
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "broker-too-old",
    .severity = Severity::kError,
    .summary = "A client, or a feature that it asks for, needs a newer broker than its own.",
    .why = R"(Clients and brokers agree on the versions of their requests, so most releases work together. These do not:

| The client | Needs | On an older broker | Shown by |
| --- | --- | --- | --- |
| Java, `group.protocol=consumer` | 4.0, or 3.7 with the preview on | Error | Test |
| Java, a share group | 4.1; 4.0 for a client of 4.0 | Error | Test |
| Streams, `group.protocol=streams` | 4.1 | Error | Test |
| Streams, `exactly_once_v2` or `exactly_once_beta` | 2.5 | Error | Test |
| Java, `group.instance.id` | 2.3 | Error | Test |
| Java, `compression.type=zstd` | 2.1 | Error | Test |
| Java, idempotence or transactions | 0.11 | Error | Kafka 0.11.0.0 added `InitProducerIdRequest` |
| Java 4.0 and later | 0.11 | Error | Kafka 4.0.0, `ProduceRequest.json` and `FetchRequest.json` |
| Java 4.0 and later | 2.1 | Warning: it is not supported, though plain sends and reads work | Test; Kafka 4.0.0, `docs/upgrade.html` |
| librdkafka, `group.protocol=consumer` | 4.0; before 2.10, also 3.7 with the preview on | Error | librdkafka 2.4.0 and 2.10.0, `rdkafka_request.c` |
| librdkafka, idempotence or transactions | 0.11 | Error | librdkafka 2.15.0, `rdkafka_idempotence.c` |
| librdkafka, `group.instance.id` | 2.3 | Warning: the id is ignored | librdkafka 2.15.0, `rdkafka_request.c` |
| librdkafka, `compression.type=zstd` | 2.1 | Warning: nothing is compressed | librdkafka 2.15.0, `rdkafka_msgset_writer.c` |

The preview is on where `group.coordinator.rebalance.protocols` lists `consumer`. The finding is a warning where the
brokers' settings are not known.

The brokers' version comes from an image's tag, an operator's resource or Terraform. Confluent Platform 7.6 is Kafka
3.6. For brokers that no file shows, give `broker` under `[versions]` in `kafkalint.toml`, together with `[cluster]`.

The rule is silent where that version is not known, and where the cluster is only the nearest one.)",
    .exception =
        "org.apache.kafka.common.errors.UnsupportedVersionException: The cluster does not support the new CONSUMER "
        "group protocol.",
    .bad = R"(-- compose.yaml --
services:
  kafka:
    image: apache/kafka:3.9.1
    ports: ["9092:9092"]
-- consumer.properties --
bootstrap.servers=localhost:9092
group.id=billing
group.protocol=consumer
key.deserializer=org.apache.kafka.common.serialization.StringDeserializer
value.deserializer=org.apache.kafka.common.serialization.StringDeserializer
)",
    .good = R"(-- consumer.properties --
bootstrap.servers=localhost:9092
group.id=billing
group.protocol=classic
key.deserializer=org.apache.kafka.common.serialization.StringDeserializer
value.deserializer=org.apache.kafka.common.serialization.StringDeserializer
)",
    .check = Check,
};

}  // namespace kafkalint::broker_too_old
