#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "libraries/librdkafka/checks.h"
#include "libraries/librdkafka/properties.h"
#include "libraries/librdkafka/settings.h"
#include "libraries/librdkafka/wrappers.h"
#include "model/text.h"

// The cross-checks of rd_kafka_conf_finalize, which rd_kafka_new runs.
namespace kafkalint::librdkafka {
namespace {

constexpr Version kRefusesClassicKeys = {2, 10};

/// An admin client is a producer underneath. A file that is only taken for one may be for any client.
bool IsProducer(const Owner& owner) {
  return owner.role == Role::kProducer ||
         (owner.role == Role::kAdmin && owner.settings->visibility() != Visibility::kPartial);
}

void CheckClassicKeys(const Owner& owner, const Effective& protocol, std::vector<Constraint>& found) {
  for (const std::string_view key :
       {"partition.assignment.strategy", "heartbeat.interval.ms", "session.timeout.ms", "group.protocol.type"}) {
    const Effective classic = owner.Get(key);
    if (classic.setting == nullptr) continue;
    found.push_back(ClassicKeyConflict(classic, protocol, owner.release >= kRefusesClassicKeys, "librdkafka 2.10"));
  }
}

/// Unless it is set, fetch.max.bytes is fitted to the queue and to the largest message.
Effective FetchLimit(const Owner& owner) {
  Effective fetch = owner.Get("fetch.max.bytes");
  if (!fetch.IsDefault()) return fetch;
  const auto queue = owner.Get("queued.max.messages.kbytes").AsInteger();
  const auto message = owner.Get("message.max.bytes").AsInteger();
  fetch.value =
      queue && message ? Value::Number(std::max(std::min(*fetch.AsInteger(), *queue * 1024), *message)) : Value();
  return fetch;
}

void CheckConsumer(const Owner& owner, std::vector<Constraint>& found) {
  const Effective protocol = owner.Get("group.protocol");
  const bool is_classic = protocol.IsNull() || protocol.Is("classic");
  if (protocol.Is("consumer")) CheckClassicKeys(owner, protocol, found);
  const Effective session = owner.Get("session.timeout.ms");
  // The other protocol refuses a session timeout outright, so a line that sets one is wrong under either.
  const bool may_be_classic = is_classic || (!protocol.value.IsKnown() && session.setting != nullptr);
  if (may_be_classic || owner.release < kRefusesClassicKeys)
    found.push_back({Constraint::Kind::kAtLeast, {owner.Get("max.poll.interval.ms"), session}});
  if (may_be_classic)
    found.push_back(
        {Constraint::Kind::kHeartbeat, {owner.Get("heartbeat.interval.ms"), owner.Get("session.timeout.ms")}});

  const Effective fetch = FetchLimit(owner);
  if (fetch.setting != nullptr) found.push_back({Constraint::Kind::kAtLeast, {fetch, owner.Get("message.max.bytes")}});
  if (const Effective receive = owner.Get("receive.message.max.bytes"); receive.setting != nullptr)
    found.push_back({.kind = Constraint::Kind::kAtLeast, .settings = {receive, fetch}, .margin = 512});

  const Effective wait = owner.Get("fetch.wait.max.ms");
  const Effective socket = owner.Get("socket.timeout.ms");
  if (wait.AsInteger() && socket.AsInteger() && *wait.AsInteger() + 1000 > *socket.AsInteger()) {
    found.push_back({.settings = {wait, socket},
                     .problem = fmt::format("{} is not a second below {}", Describe(wait), Describe(socket)),
                     .remedy = fmt::format("raise socket.timeout.ms to at least {}", *wait.AsInteger() + 1000),
                     .consequence = Consequence::kHarmful,
                     .outcome = "a request behind a waiting fetch can time out"});
  }
}

void CheckProducer(const Owner& owner, std::vector<Constraint>& found) {
  const Effective linger = owner.Get("linger.ms");
  const Effective message = owner.Get("message.timeout.ms");
  const Effective transaction = owner.Get("transaction.timeout.ms");
  const Effective transactional = owner.Get("transactional.id");
  // Without a line of topic scope there is no default topic conf, and nothing to check until a topic is used.
  const bool has_topic_conf = std::ranges::any_of(*owner.settings, [&](const Setting& setting) {
    const Property* property = PropertyOf(*owner.client, setting, owner.release);
    return property != nullptr && property->scope == Property::Scope::kTopic;
  });
  if (linger.setting != nullptr && has_topic_conf && !message.Is("0")) {
    found.push_back({Constraint::Kind::kAbove, {message, linger}});
    if (IsStated(transactional) && message.IsDefault() && message.AsNumber() > linger.AsNumber())
      found.push_back({Constraint::Kind::kAbove, {transaction, linger}});
  }
  if (!IsStated(transactional)) return;
  if (message.setting != nullptr) found.push_back({Constraint::Kind::kAtLeast, {transaction, message}});
  if (const Effective socket = owner.Get("socket.timeout.ms"); socket.setting != nullptr)
    found.push_back({.kind = Constraint::Kind::kAtLeast, .settings = {transaction, socket}, .margin = -100});
}

void CheckExclusive(const Owner& owner, std::string_view key, std::initializer_list<std::string_view> others,
                    std::vector<Constraint>& found) {
  const Effective first = owner.Get(key);
  if (!IsStated(first) || first.Is("false")) return;
  for (const std::string_view other : others) {
    if (const Effective second = owner.Get(other); IsStated(second))
      found.push_back({Constraint::Kind::kExclusive, {second, first}});
  }
}

void CheckOidc(const Owner& owner, std::vector<Constraint>& found) {
  if (!owner.Get("sasl.mechanisms").Is("OAUTHBEARER") || !owner.Get("sasl.oauthbearer.method").Is("oidc")) return;
  CheckExclusive(owner, "enable.sasl.oauthbearer.unsecure.jwt", {"sasl.oauthbearer.method"}, found);
  const Effective metadata = owner.Get("sasl.oauthbearer.metadata.authentication.type");
  if (!owner.Get("sasl.oauthbearer.grant.type").value.text.ends_with("jwt-bearer") ||
      !(metadata.IsNull() || metadata.Is("none")))
    return;
  CheckExclusive(owner, "sasl.oauthbearer.assertion.private.key.file", {"sasl.oauthbearer.assertion.private.key.pem"},
                 found);
  CheckExclusive(owner, "sasl.oauthbearer.assertion.file",
                 {"sasl.oauthbearer.assertion.private.key.file", "sasl.oauthbearer.assertion.private.key.pem",
                  "sasl.oauthbearer.assertion.private.key.passphrase", "sasl.oauthbearer.assertion.jwt.template.file",
                  "sasl.oauthbearer.assertion.claim.sub", "sasl.oauthbearer.assertion.claim.aud",
                  "sasl.oauthbearer.assertion.claim.iss", "sasl.oauthbearer.assertion.claim.jti.include",
                  "sasl.oauthbearer.assertion.claim.exp.seconds", "sasl.oauthbearer.assertion.claim.nbf.seconds"},
                 found);
}

}  // namespace

std::vector<Constraint> Constraints(const Owner& owner) {
  std::vector<Constraint> found;
  if (owner.role == Role::kConsumer) CheckConsumer(owner, found);
  if (IsProducer(owner)) CheckProducer(owner, found);
  found.push_back(
      {Constraint::Kind::kAtLeast, {owner.Get("reconnect.backoff.max.ms"), owner.Get("reconnect.backoff.ms")}});
  CheckExclusive(owner, "https.ca.location", {"https.ca.pem"}, found);
  CheckOidc(owner, found);
  return found;
}

std::vector<IdempotenceObstacle> IdempotenceObstacles(const Owner& owner) {
  std::vector<IdempotenceObstacle> found;
  if (!IsProducer(owner)) return found;
  const Effective idempotence = owner.Get("enable.idempotence");
  const Effective transactional = owner.Get("transactional.id");
  const Effective& cause = IsStated(transactional) ? transactional : idempotence;
  const auto refuse = [&](const Effective& obstacle, std::string remedy) {
    found.push_back({obstacle, cause, std::move(remedy)});
  };
  if (IsStated(transactional) && IsStated(idempotence) && idempotence.Is("false")) {
    refuse(idempotence, "remove enable.idempotence, or set it to true");
    return found;
  }
  if (!IsStated(transactional) && !idempotence.Is("true")) {
    if (const Effective gapless = owner.Get("enable.gapless.guarantee");
        gapless.Is("true") && idempotence.Is("false") && transactional.IsNull()) {
      found.push_back({gapless, idempotence, "set enable.idempotence to true"});
    }
    return found;
  }
  if (const Effective acks = owner.Get("acks"); acks.AsInteger() >= 0) refuse(acks, "set acks to all");
  if (const Effective retries = owner.Get("retries"); retries.AsInteger() == 0)
    refuse(retries, "remove it, and bound the wait with message.timeout.ms");
  if (const Effective in_flight = owner.Get("max.in.flight");
      IsStated(in_flight) && in_flight.AsInteger() > kMostInFlightWhenIdempotent)
    refuse(in_flight, "allow at most 5 requests in flight");
  if (const Effective threshold = owner.Get("queue.buffering.backpressure.threshold"); threshold.AsInteger() > 1)
    refuse(threshold, "remove it");
  if (const Effective strategy = owner.Get("queuing.strategy"); strategy.Is("lifo")) refuse(strategy, "remove it");
  return found;
}

}  // namespace kafkalint::librdkafka
