#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "rules/support/conflicts.h"
#include "rules/support/librdkafka/checks.h"
#include "rules/support/owner.h"
#include "rules/support/python/checks.h"
#include "rules/support/security.h"

namespace kafkalint::conflicting_settings {
namespace {

/// Set by a line to something other than blanks, for an owner that has the key.
bool HasText(const Owner& owner, const Effective& effective) {
  return IsStated(effective) && !effective.value.text.empty() && owner.Define(effective.key) != nullptr;
}

void CheckDeliveryTimeout(const Owner& owner, Findings& findings) {
  const Effective delivery = owner.Get("delivery.timeout.ms");
  const Effective linger = owner.Get("linger.ms");
  const Effective request = owner.Get("request.timeout.ms");
  if (!HasText(owner, delivery) || !delivery.AsInteger()) return;
  // Neither can be negative, so one that is unknown only adds to the sum.
  constexpr std::int64_t kMost = INT32_MAX;
  const std::int64_t needed =
      std::min(std::min(linger.AsInteger().value_or(0), kMost) + request.AsInteger().value_or(0), kMost);
  if (*delivery.AsInteger() >= needed) return;
  Refuse(owner, {&delivery, &linger, &request},
         fmt::format("{} is below {} plus {}", Describe(delivery), Describe(linger), Describe(request)),
         fmt::format("raise delivery.timeout.ms to at least {}, or lower request.timeout.ms", needed), findings);
}

void CheckProducer(const Owner& owner, Findings& findings) {
  CheckDeliveryTimeout(owner, findings);
  const Effective two_phase = owner.Get("transaction.two.phase.commit.enable");
  if (const Effective timeout = owner.Get("transaction.timeout.ms");
      IsStated(timeout) && HasText(owner, two_phase) && two_phase.Is("true")) {
    RefusePair(owner, timeout, two_phase, findings);
  }
}

void CheckHeartbeat(const Owner& owner, Findings& findings) {
  const bool has_no_group = owner.IsClosed() && !owner.IsManaged() && owner.Get("group.id").IsNull();
  const Effective heartbeat = owner.Get("heartbeat.interval.ms");
  const Effective session = owner.Get("session.timeout.ms");
  if (!has_no_group && heartbeat.AsInteger().value_or(0) < 0 && owner.release >= Version{2, 1}) {
    Refuse(owner, {&heartbeat}, fmt::format("{} is negative in a consumer that has a group", Describe(heartbeat)),
           "remove it to get the default of 3000", findings);
    return;
  }
  if (has_no_group || !heartbeat.AsInteger() || !session.AsInteger() || *heartbeat.AsInteger() < *session.AsInteger())
    return;
  Refuse(owner, {&heartbeat, &session}, fmt::format("{} is not below {}", Describe(heartbeat), Describe(session)),
         "keep heartbeat.interval.ms to a third of session.timeout.ms or less", findings);
}

void CheckClassicKeys(const Owner& owner, const Effective& protocol, Findings& findings) {
  for (const std::string_view key : {"partition.assignment.strategy", "heartbeat.interval.ms", "session.timeout.ms"}) {
    const Effective classic = owner.Get(key);
    if (!HasText(owner, classic)) continue;
    const bool refused = owner.release >= Version{4, 0};
    findings.push_back(AtSettings(
        owner, {&classic, &protocol}, refused ? Severity::kError : Severity::kWarning,
        fmt::format("{} is for the broker to decide under {}, so {}", key, Describe(protocol),
                    refused ? owner.Failure() : "it is ignored, and refused from Kafka 4.0 on"),
        key.starts_with("partition") ? "remove it; group.remote.assignor chooses among the broker's assignors"
                                     : "remove it"));
  }
}

/// A file, or a map that Spring hands out, may be for a share consumer.
void CheckShareKeys(const Owner& owner, Findings& findings) {
  if (!owner.IsClosed() || owner.IsManaged()) return;
  for (const std::string_view key : {"share.acknowledgement.mode", "share.acquire.mode"}) {
    const Effective mode = owner.Get(key);
    if (!HasText(owner, mode)) continue;
    Refuse(owner, {&mode}, fmt::format("{} is for share consumers only", key), "remove it, or use a KafkaShareConsumer",
           findings);
  }
}

void CheckConsumer(const Owner& owner, Findings& findings) {
  CheckShareKeys(owner, findings);
  const Effective protocol = owner.Get("group.protocol");
  const bool has_protocols = owner.Define("group.protocol") != nullptr;
  if (has_protocols && protocol.Is("consumer")) CheckClassicKeys(owner, protocol, findings);
  // The other protocol refuses these two keys outright, so they are wrong under either.
  if (!has_protocols || protocol.setting == nullptr || protocol.Is("classic")) CheckHeartbeat(owner, findings);
  if (const Effective remote = owner.Get("group.remote.assignor");
      HasText(owner, remote) && protocol.Is("classic") && owner.release >= Version{3, 9}) {
    Refuse(owner, {&remote, &protocol}, fmt::format("group.remote.assignor cannot be set under {}", Describe(protocol)),
           "set group.protocol to consumer, or use partition.assignment.strategy", findings);
  }
}

void CheckAdmin(const Owner& owner, Findings& findings) {
  const Effective call = owner.Get("default.api.timeout.ms");
  const Effective request = owner.Get("request.timeout.ms");
  if (HasText(owner, call) && call.AsInteger() && request.AsInteger() && *call.AsInteger() < *request.AsInteger()) {
    Refuse(
        owner, {&call, &request}, fmt::format("{} is below {}", Describe(call), Describe(request)),
        fmt::format("raise default.api.timeout.ms to at least {}, or lower request.timeout.ms", *request.AsInteger()),
        findings);
  }
  const Effective controllers = owner.Get("bootstrap.controllers");
  if (const Effective servers = owner.Get("bootstrap.servers");
      HasText(owner, controllers) && HasText(owner, servers)) {
    RefusePair(owner, controllers, servers, findings);
  }
}

void CheckStore(const Owner& owner, const std::string& store, const std::string& text_key, Findings& findings) {
  const std::string keys[] = {store + ".type", store + ".location", store + ".password"};
  const Effective type = owner.Get(keys[0]);
  const Effective location = owner.Get(keys[1]);
  const Effective password = owner.Get(keys[2]);
  const Effective text = owner.Get(text_key);
  if (IsStated(text) && type.value.IsKnown() && !type.value.Is("PEM")) {
    Refuse(owner, {&text, &type}, fmt::format("{} is PEM text, which {} does not take", text_key, Describe(type)),
           fmt::format("set {} to PEM", type.key), findings);
  } else if (IsStated(text) && IsStated(location)) {
    RefusePair(owner, text, location, findings);
  } else if (type.value.Is("PEM") && IsStated(password) && (IsStated(text) || IsStated(location))) {
    Refuse(owner, {&password, &type}, fmt::format("{} cannot be set beside {}", password.key, Describe(type)),
           "remove it; an encrypted private key takes ssl.key.password", findings);
  }
}

void CheckTopic(const Owner& owner, Findings& findings) {
  const Effective least = owner.Get("min.compaction.lag.ms");
  const Effective most = owner.Get("max.compaction.lag.ms");
  if (!HasText(owner, most) || !least.AsInteger() || !most.AsInteger() || *least.AsInteger() <= *most.AsInteger())
    return;
  Refuse(owner, {&least, &most}, fmt::format("{} is above {}", Describe(least), Describe(most)),
         "lower the minimum, or raise the maximum", findings);
}

void CheckSettings(const Owner& owner, Findings& findings) {
  if (owner.role == Role::kProducer) CheckProducer(owner, findings);
  if (owner.role == Role::kConsumer) CheckConsumer(owner, findings);
  if (owner.role == Role::kAdmin) CheckAdmin(owner, findings);
  if (owner.role == Role::kTopic) CheckTopic(owner, findings);
  if (LoadsSslStores(owner) && owner.Define("ssl.keystore.key") != nullptr) {
    CheckStore(owner, "ssl.keystore", "ssl.keystore.key", findings);
    CheckStore(owner, "ssl.truststore", "ssl.truststore.certificates", findings);
  }
}

void Check(const System& system, Findings& findings) {
  CheckOwners(system, CheckSettings, findings);
  CheckOwners(system, librdkafka::CheckConflicts, findings, Reach::kLibrdkafka);
  CheckOwners(system, python::CheckConflicts, findings, Reach::kPython);
}

}  // namespace

extern const Rule kRule = {
    .id = "conflicting-settings",
    .severity = Severity::kError,
    .summary = "Two settings are each valid, and Kafka refuses them together.",
    .why = R"(Either half may be a default, and the finding then says so. Kafka refuses:

- A producer's `delivery.timeout.ms` below `linger.ms` plus `request.timeout.ms`, and an admin client's
  `default.api.timeout.ms` below `request.timeout.ms`. It raises these two by itself only where they are not set.
- A `heartbeat.interval.ms` that is not below `session.timeout.ms`.
- Keys of one group protocol under the other. Clients before 4.0 ignore the classic keys instead, which is a
  warning.
- PEM text beside a store's location, password or another type; brokers beside controllers; a transaction timeout
  beside two-phase commit.
- A topic's minimum compaction lag above its maximum.

Other libraries compare other pairs. librdkafka refuses a `max.poll.interval.ms` below `session.timeout.ms`, a
`message.timeout.ms` that is not above `linger.ms` or is above the transaction's timeout, fetch and receive limits that
do not nest, and a reconnect backoff above its maximum. kafka-python needs `request_timeout_ms` between
`fetch_max_wait_ms` and `connections_max_idle_ms`, and before 3.0 above `session_timeout_ms`. librdkafka and aiokafka
allow a heartbeat that is too slow for the session, which is a warning.)",
    .exception =
        "org.apache.kafka.common.config.ConfigException: delivery.timeout.ms should be equal to or larger than "
        "linger.ms + request.timeout.ms",
    .bad = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
delivery.timeout.ms=10000
)",
    .good = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
delivery.timeout.ms=10000
request.timeout.ms=5000
)",
    .check = Check,
};

}  // namespace kafkalint::conflicting_settings
