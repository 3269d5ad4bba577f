#include <fmt/core.h>

#include "rules/rule.h"
#include "rules/support/owner.h"

namespace kafkalint::idempotence_conflict {
namespace {

std::string Message(const Owner& owner, const IdempotenceObstacle& found) {
  const std::string obstacle = Describe(found.obstacle);
  if (found.transactions || found.cause.key.starts_with("transactional")) {
    return fmt::format("{} rules out the idempotence that {} needs, so {}", obstacle,
                       found.transactions ? found.transactions->message : found.cause.key, owner.Failure());
  }
  if (found.consequence == Consequence::kRefused)
    return fmt::format("{} conflicts with {}, so {}", obstacle, Describe(found.cause),
                       found.outcome.empty() ? owner.Failure() : std::string(found.outcome));
  return fmt::format("{} {}switches off {}", obstacle, found.is_silent ? "silently " : "", Describe(found.cause));
}

void CheckSettings(const Owner& owner, Findings& findings) {
  for (const IdempotenceObstacle& found : Ask(owner, &SettingChecks::idempotence_obstacles)) {
    findings.push_back(AtSettings(owner, {&found.obstacle, &found.cause}, SeverityOf(found.consequence),
                                  Message(owner, found), found.remedy));
    if (found.transactions)
      findings.back().related.push_back({found.transactions->span, "transactions are turned on here"});
  }
}

void Check(const System& system, Findings& findings) { CheckOwners(system, CheckSettings, findings, Reach::kAll); }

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
allow just one request in flight. So does sarama, whose default is 5. franz-go is idempotent by default, and refuses
weaker acks unless `kgo.DisableIdempotentWrite` is given.)",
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
