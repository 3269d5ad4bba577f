#include "rules/connect/lines/checks.h"
#include "rules/rule.h"
#include "rules/support/owner.h"

namespace kafkalint::removed_setting {
namespace {

void CheckSettings(const Owner& owner, Findings& findings) {
  for (const KeyFault& fault : Ask(owner, &SettingChecks::outdated_keys)) findings.push_back(AtKey(owner, fault));
}

void CheckZooKeeper(const Cluster& cluster, Findings& findings) {
  if (!cluster.zookeeper || cluster.version < Version{4, 0}) return;
  findings.push_back(
      {.span = *cluster.zookeeper,
       .subject = "spec.zookeeper",
       .message = "spec.zookeeper is still set, and from 4.0 on Kafka has no ZooKeeper mode",
       .label = "removed",
       .help = "if the cluster still runs with ZooKeeper, migrate it to KRaft on Kafka 3.9 first; then remove this"});
}

void Check(const System& system, Findings& findings) {
  for (const Cluster& cluster : system.clusters) CheckZooKeeper(cluster, findings);
  CheckOwners(system, CheckSettings, findings, Reach::kAll);
  CheckRemovedConnectorKeys(system, findings);
}

}  // namespace

extern const Rule kRule = {
    .id = "removed-setting",
    .severity = Severity::kWarning,
    .summary = "A setting is gone from the Kafka version in use, or is deprecated there.",
    .why = R"(A key that an upgrade removed is ignored like any unknown one, and a broker refuses a new topic that
has it. A key that is only deprecated still works, and is reported as info.
A line that changes nothing, or that is for a broker on a developer's machine, is info (see `docs/levels.md`).

Where a broker's version is not known, a removed key is info too, since the file may be for an older one.

A Strimzi cluster of Kafka 4 is reported for `spec.zookeeper`, unless `strimzi.io/kraft` is `enabled`.

Debezium 2 ignores keys such as `table.whitelist`, and then captures every table.

kafka-python takes `buffer_memory` and ignores it from 2.1, and refuses it from 3.0. Such an argument is info where
the version is not pinned.)",
    .bad = R"(-- kafkalint.toml --
[versions]
java = "4.0"
-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
auto.include.jmx.reporter=false
)",
    .good = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
metric.reporters=
)",
    .check = Check,
};

}  // namespace kafkalint::removed_setting
