#include <fmt/core.h>

#include "rules/support/librdkafka/checks.h"
#include "rules/support/owner.h"
#include "rules/support/producers.h"
#include "rules/support/python/checks.h"

namespace kafkalint::idempotence_conflict {
namespace {

struct Obstacle {
  Effective setting;
  std::string_view remedy;
};

/// Before 3.0 the defaults of acks and retries gave way to idempotence, so only what is set can be in its way.
std::vector<Obstacle> Obstacles(const Owner& owner) {
  std::vector<Obstacle> obstacles;
  if (const Effective acks = owner.Get("acks"); IsStated(acks) && HasWeakAcks(acks))
    obstacles.push_back({acks, "set acks to all"});
  if (const Effective retries = owner.Get("retries"); IsStated(retries) && retries.AsInteger() == 0) {
    obstacles.push_back({retries, "remove retries, and bound the wait with delivery.timeout.ms"});
  }
  if (const Effective in_flight = owner.Get("max.in.flight.requests.per.connection");
      in_flight.AsInteger() > kMostInFlightWhenIdempotent) {
    obstacles.push_back({in_flight, "allow at most 5 requests in flight"});
  }
  return obstacles;
}

Diagnostic Judge(const Owner& owner, const Obstacle& obstacle, const Effective& idempotence,
                 const std::optional<Place>& transactions) {
  const std::string cause = Describe(obstacle.setting);
  const std::string or_turn_off = fmt::format("{}, or set enable.idempotence to false", obstacle.remedy);
  if (transactions) {
    Diagnostic finding = AtSettings(
        owner, {&obstacle.setting, &idempotence}, Severity::kError,
        fmt::format("{} rules out the idempotence that {} needs, so {}", cause, transactions->message, owner.Failure()),
        std::string(obstacle.remedy));
    finding.related.push_back({transactions->span, "transactions are turned on here"});
    return finding;
  }
  const bool refused = idempotence.setting != nullptr ||
                       (owner.release >= Version{4, 0} && obstacle.setting.key.starts_with("max.in.flight"));
  return AtSettings(owner, {&obstacle.setting, &idempotence}, refused ? Severity::kError : Severity::kInfo,
                    refused ? fmt::format("{} conflicts with {}, so {}", cause, Describe(idempotence), owner.Failure())
                            : fmt::format("{} silently switches off {}", cause, Describe(idempotence)),
                    or_turn_off);
}

void CheckSettings(const Owner& owner, Findings& findings) {
  if (owner.role != Role::kProducer) return;
  const Effective idempotence = owner.Get("enable.idempotence");
  const std::optional<Place> transactions = TransactionsOf(owner);
  if (transactions && IsStated(idempotence) && idempotence.Is("false")) {
    findings.push_back(Judge(owner, {idempotence, "remove enable.idempotence, or set it to true"}, {}, transactions));
    return;
  }
  if (!transactions && !idempotence.Is("true")) return;
  for (const Obstacle& obstacle : Obstacles(owner)) {
    Diagnostic finding = Judge(owner, obstacle, idempotence, transactions);
    if (finding.severity == Severity::kInfo && obstacle.setting.setting->route == Route::kImplied) continue;
    findings.push_back(std::move(finding));
  }
}

void Check(const System& system, Findings& findings) {
  CheckOwners(system, CheckSettings, findings);
  CheckOwners(system, librdkafka::CheckIdempotence, findings, Reach::kLibrdkafka);
  CheckOwners(system, python::CheckIdempotence, findings, Reach::kPython);
}

}  // namespace

extern const Rule kRule = {
    .id = "idempotence-conflict",
    .severity = Severity::kError,
    .summary = "A producer asks for idempotence or transactions beside a setting that rules them out.",
    .why = R"(An idempotent producer needs `acks=all`, at least one retry and at most 5 requests in flight. Where
`enable.idempotence=true`, a `transactional.id` or Spring's `transaction-id-prefix` asks for it, the producer cannot
be created.

From Kafka 3.0 idempotence is on by default, and such a setting switches it off with no more than a log line, so
that a retry can write a record twice. That is reported as info; `enable.idempotence=false` says that it is meant.
From 4.0 more than 5 requests in flight are refused even then, unless idempotence is switched off in so many words.

librdkafka and aiokafka are idempotent only when asked, and then refuse the same settings. kafka-python 2.2 and 2.3
allow just one request in flight.)",
    .exception =
        "org.apache.kafka.common.config.ConfigException: Must set acks to all in order to use the idempotent producer.",
    .bad = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
enable.idempotence=true
acks=1
)",
    .good = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
enable.idempotence=true
acks=all
)",
    .check = Check,
};

}  // namespace kafkalint::idempotence_conflict
