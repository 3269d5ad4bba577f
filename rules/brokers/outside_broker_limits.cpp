#include <fmt/core.h>

#include <algorithm>

#include "kafka/broker/cluster_settings.h"
#include "kafka/catalog/effective.h"
#include "kafka/library/client_library.h"
#include "kafka/library/releases.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::outside_broker_limits {
namespace {

enum class Bound : std::uint8_t { kLeast, kMost };

void CheckBound(const Application& application, const Client& client, const Effective& value, Bound bound,
                std::string_view limit_key, std::string_view consequence, Findings& findings) {
  const Effective limit = ClusterValue(client.cluster, limit_key);
  if (!value.AsInteger() || !limit.AsInteger()) return;
  if (bound == Bound::kLeast ? value.AsInteger() >= limit.AsInteger() : value.AsInteger() <= limit.AsInteger()) return;
  Diagnostic& finding = findings.emplace_back(
      Diagnostic{.severity = Severity::kError,
                 .span = value.value.span,
                 .subject = std::string(value.key),
                 .message = fmt::format("{} is {} the broker's {}, so {}", Describe(value),
                                        bound == Bound::kLeast ? "below" : "above", Describe(limit), consequence),
                 .label = "the broker refuses this",
                 .help = fmt::format("set {} to at {} {}, or change {} on the broker", value.key,
                                     bound == Bound::kLeast ? "least" : "most", limit.value.text, limit_key),
                 .profiles = application.profiles});
  AddPlaces(finding.related, value.value, std::string(value.key));
  AddBrokerValue(finding.related, limit, client.cluster);
  if (value.IsDefault()) finding.related.push_back({client.span, "the client"});
}

/// A consumer that assigns itself partitions has no session.
bool JoinsGroup(const Application& application, const Client& client) {
  if (client.role == Role::kStreams) return true;
  const Setting* protocol = FindSetting(client, "group.protocol");
  if (client.role != Role::kConsumer || (protocol != nullptr && !protocol->value.Is("classic"))) return false;
  const auto is_own = [&](const Listener& listener) {
    return listener.client && &application.clients[*listener.client] == &client;
  };
  const bool has_group = FindSetting(client, "group.id") != nullptr;
  if (client.library->groups.subscribes_without_group && !has_group) return false;
  if (std::ranges::none_of(application.listeners, is_own)) return has_group;
  return std::ranges::any_of(application.listeners,
                             [&](const Listener& listener) { return is_own(listener) && !listener.assigns_manually; });
}

/// Streams takes its clients' keys bare or behind a prefix, and has defaults of its own for them.
Effective ValueOf(const Client& client, std::string_view key, std::string_view prefixed) {
  if (client.role != Role::kStreams) return EffectiveValue(client, key);
  const Setting* setting =
      client.settings.Find(prefixed) != nullptr ? client.settings.Find(prefixed) : client.settings.Find(key);
  return {.key = key, .value = setting != nullptr ? setting->value : Value(), .setting = setting};
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) {
      if (client.cluster == nullptr || client.usage == Usage::kUnused) continue;
      if (JoinsGroup(application, client)) {
        const Effective session = ValueOf(client, "session.timeout.ms", "consumer.session.timeout.ms");
        const std::string_view consequence = "the consumer cannot join its group";
        CheckBound(application, client, session, Bound::kLeast, "group.min.session.timeout.ms", consequence, findings);
        CheckBound(application, client, session, Bound::kMost, "group.max.session.timeout.ms", consequence, findings);
      }
      if (TransactionsOf(client)) {
        CheckBound(application, client, ValueOf(client, "transaction.timeout.ms", "producer.transaction.timeout.ms"),
                   Bound::kMost, "transaction.max.timeout.ms", "no transaction can start", findings);
      }
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "outside-broker-limits",
    .severity = Severity::kError,
    .summary = "A session or transaction timeout is one that the client's broker refuses.",
    .why =
        R"(The client accepts any timeout, and learns of the broker's bounds only when it joins its group or starts its
transactions. By default a session lasts from 6 seconds to 30 minutes, and a transaction at most 15 minutes.

It is reported only where the client's broker is in the repository or stated in `kafkalint.toml`.)",
    .exception =
        "org.apache.kafka.common.errors.InvalidSessionTimeoutException: The session timeout is not within the range "
        "allowed by the broker",
    .bad = R"(-- compose.yaml --
services:
  kafka:
    image: apache/kafka:3.9.1
    ports: ["9092:9092"]
-- consumer.properties --
bootstrap.servers=localhost:9092
group.id=billing
key.deserializer=org.apache.kafka.common.serialization.StringDeserializer
value.deserializer=org.apache.kafka.common.serialization.StringDeserializer
heartbeat.interval.ms=1000
session.timeout.ms=5000
)",
    .good = R"(-- consumer.properties --
bootstrap.servers=localhost:9092
group.id=billing
key.deserializer=org.apache.kafka.common.serialization.StringDeserializer
value.deserializer=org.apache.kafka.common.serialization.StringDeserializer
heartbeat.interval.ms=1000
session.timeout.ms=6000
)",
    .check = Check,
};

}  // namespace kafkalint::outside_broker_limits
