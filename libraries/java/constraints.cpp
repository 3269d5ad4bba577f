#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libraries/java/checks.h"

namespace kafkalint::java_client {
namespace {

/// Set by a line to something other than blanks, for an owner that has the key.
bool HasText(const Owner& owner, const Effective& effective) {
  return IsStated(effective) && !effective.value.text.empty() && owner.Define(effective.key) != nullptr;
}

void CheckDeliveryTimeout(const Owner& owner, std::vector<Constraint>& found) {
  const Effective delivery = owner.Get("delivery.timeout.ms");
  const Effective linger = owner.Get("linger.ms");
  const Effective request = owner.Get("request.timeout.ms");
  if (!HasText(owner, delivery) || !delivery.AsInteger()) return;
  // Neither can be negative, so one that is unknown only adds to the sum.
  constexpr std::int64_t kMost = INT32_MAX;
  const std::int64_t needed =
      std::min(std::min(linger.AsInteger().value_or(0), kMost) + request.AsInteger().value_or(0), kMost);
  if (*delivery.AsInteger() >= needed) return;
  found.push_back(
      {.settings = {delivery, linger, request},
       .problem = fmt::format("{} is below {} plus {}", Describe(delivery), Describe(linger), Describe(request)),
       .remedy = fmt::format("raise delivery.timeout.ms to at least {}, or lower request.timeout.ms", needed)});
}

void CheckProducer(const Owner& owner, std::vector<Constraint>& found) {
  CheckDeliveryTimeout(owner, found);
  const Effective two_phase = owner.Get("transaction.two.phase.commit.enable");
  if (const Effective timeout = owner.Get("transaction.timeout.ms");
      IsStated(timeout) && HasText(owner, two_phase) && two_phase.Is("true")) {
    found.push_back({Constraint::Kind::kExclusive, {timeout, two_phase}});
  }
}

void CheckHeartbeat(const Owner& owner, std::vector<Constraint>& found) {
  const bool has_no_group = owner.IsClosed() && !owner.IsManaged() && owner.Get("group.id").IsNull();
  const Effective heartbeat = owner.Get("heartbeat.interval.ms");
  const Effective session = owner.Get("session.timeout.ms");
  if (!has_no_group && heartbeat.AsInteger().value_or(0) < 0 && owner.release >= Version{2, 1}) {
    found.push_back({.settings = {heartbeat},
                     .problem = fmt::format("{} is negative in a consumer that has a group", Describe(heartbeat)),
                     .remedy = "remove it to get the default of 3000"});
    return;
  }
  if (has_no_group || !heartbeat.AsInteger() || !session.AsInteger() || *heartbeat.AsInteger() < *session.AsInteger())
    return;
  found.push_back({.settings = {heartbeat, session},
                   .problem = fmt::format("{} is not below {}", Describe(heartbeat), Describe(session)),
                   .remedy = "keep heartbeat.interval.ms to a third of session.timeout.ms or less"});
}

void CheckClassicKeys(const Owner& owner, const Effective& protocol, std::vector<Constraint>& found) {
  for (const std::string_view key : {"partition.assignment.strategy", "heartbeat.interval.ms", "session.timeout.ms"}) {
    const Effective classic = owner.Get(key);
    if (!HasText(owner, classic)) continue;
    found.push_back(ClassicKeyConflict(classic, protocol, owner.release >= Version{4, 0}, "Kafka 4.0"));
  }
}

/// A file, or a map that Spring hands out, may be for a share consumer.
void CheckShareKeys(const Owner& owner, std::vector<Constraint>& found) {
  if (!owner.IsClosed() || owner.IsManaged()) return;
  for (const std::string_view key : {"share.acknowledgement.mode", "share.acquire.mode"}) {
    const Effective mode = owner.Get(key);
    if (!HasText(owner, mode)) continue;
    found.push_back({.settings = {mode},
                     .problem = fmt::format("{} is for share consumers only", key),
                     .remedy = "remove it, or use a KafkaShareConsumer"});
  }
}

void CheckConsumer(const Owner& owner, std::vector<Constraint>& found) {
  CheckShareKeys(owner, found);
  const Effective protocol = owner.Get("group.protocol");
  const bool has_protocols = owner.Define("group.protocol") != nullptr;
  if (has_protocols && protocol.Is("consumer")) CheckClassicKeys(owner, protocol, found);
  // The other protocol refuses these two keys outright, so they are wrong under either.
  if (!has_protocols || protocol.setting == nullptr || protocol.Is("classic")) CheckHeartbeat(owner, found);
  if (const Effective remote = owner.Get("group.remote.assignor");
      HasText(owner, remote) && protocol.Is("classic") && owner.release >= Version{3, 9}) {
    found.push_back({.settings = {remote, protocol},
                     .problem = fmt::format("group.remote.assignor cannot be set under {}", Describe(protocol)),
                     .remedy = "remove it, or set group.protocol to consumer if the brokers run Kafka 4.0 or later"});
  }
}

void CheckAdmin(const Owner& owner, std::vector<Constraint>& found) {
  const Effective call = owner.Get("default.api.timeout.ms");
  const Effective request = owner.Get("request.timeout.ms");
  if (HasText(owner, call) && call.AsInteger() && request.AsInteger() && *call.AsInteger() < *request.AsInteger()) {
    found.push_back({.settings = {call, request},
                     .problem = fmt::format("{} is below {}", Describe(call), Describe(request)),
                     .remedy = fmt::format("raise default.api.timeout.ms to at least {}, or lower request.timeout.ms",
                                           *request.AsInteger())});
  }
  const Effective controllers = owner.Get("bootstrap.controllers");
  if (const Effective servers = owner.Get("bootstrap.servers");
      HasText(owner, controllers) && HasText(owner, servers)) {
    found.push_back({Constraint::Kind::kExclusive, {controllers, servers}});
  }
}

void CheckStore(const Owner& owner, const std::array<std::string_view, 4>& keys, std::vector<Constraint>& found) {
  const auto [type_key, location_key, password_key, text_key] = keys;
  const Effective type = owner.Get(type_key);
  const Effective location = owner.Get(location_key);
  const Effective password = owner.Get(password_key);
  const Effective text = owner.Get(text_key);
  if (IsStated(text) && type.value.IsKnown() && !type.value.Is("PEM")) {
    found.push_back({.settings = {text, type},
                     .problem = fmt::format("{} is PEM text, which {} does not take", text_key, Describe(type)),
                     .remedy = fmt::format("set {} to PEM", type.key)});
  } else if (IsStated(text) && IsStated(location)) {
    found.push_back({Constraint::Kind::kExclusive, {text, location}});
  } else if (type.value.Is("PEM") && IsStated(password) && (IsStated(text) || IsStated(location))) {
    found.push_back({.settings = {password, type},
                     .problem = fmt::format("{} cannot be set beside {}", password.key, Describe(type)),
                     .remedy = "remove it; an encrypted private key takes ssl.key.password"});
  }
}

void CheckTopic(const Owner& owner, std::vector<Constraint>& found) {
  const Effective least = owner.Get("min.compaction.lag.ms");
  const Effective most = owner.Get("max.compaction.lag.ms");
  if (!HasText(owner, most) || !least.AsInteger() || !most.AsInteger() || *least.AsInteger() <= *most.AsInteger())
    return;
  found.push_back({.settings = {least, most},
                   .problem = fmt::format("{} is above {}", Describe(least), Describe(most)),
                   .remedy = "lower the minimum, or raise the maximum"});
}

}  // namespace

std::vector<Constraint> Constraints(const Owner& owner) {
  std::vector<Constraint> found;
  if (owner.role == Role::kProducer) CheckProducer(owner, found);
  if (owner.role == Role::kConsumer) CheckConsumer(owner, found);
  if (owner.role == Role::kAdmin) CheckAdmin(owner, found);
  if (owner.role == Role::kTopic) CheckTopic(owner, found);
  if (LoadsSslStores(owner) && owner.Define("ssl.keystore.key") != nullptr) {
    CheckStore(owner, {"ssl.keystore.type", "ssl.keystore.location", "ssl.keystore.password", "ssl.keystore.key"},
               found);
    CheckStore(
        owner,
        {"ssl.truststore.type", "ssl.truststore.location", "ssl.truststore.password", "ssl.truststore.certificates"},
        found);
  }
  return found;
}

}  // namespace kafkalint::java_client
