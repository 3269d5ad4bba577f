#include <fmt/core.h>

#include "kafka/broker/listener_faults.h"
#include "kafka/broker/start_refusals.h"
#include "rules/rule.h"

namespace kafkalint::image_refuses_settings {
namespace {

Span LineOf(const ImageStart& start, std::string_view variable) {
  const Setting* found = start.variables.Find(variable);
  return found != nullptr ? found->key_span : Span();
}

Diagnostic FindingAt(Span container, const ImageStart& start, const StartRefusal& refusal) {
  const Span own = LineOf(start, refusal.variable);
  const Span cause = LineOf(start, refusal.cause);
  const bool shows_tag = !start.tag.empty() && start.tag.find(kHole) == std::string::npos;
  return {.severity = Severity::kError,
          .span = own.InSource()     ? own
                  : cause.InSource() ? cause
                                     : container,
          .subject = refusal.variable,
          .message = fmt::format("the image {}{} {}, so the container exits", start.name,
                                 shows_tag ? ":" + start.tag : "", refusal.problem),
          .help = refusal.remedy,
          .related = {{cause, "because of this"}, {container, "the container"}}};
}

void Check(const System& system, Findings& findings) {
  for (const Cluster& cluster : system.clusters) {
    for (const Broker& broker : cluster.brokers) {
      if (!broker.start) continue;
      for (const StartRefusal& refusal : FindStartRefusals(*broker.start)) {
        if (!refusal.kafka_too || !FindListenerFault(broker, cluster.version))
          findings.push_back(FindingAt(broker.span, *broker.start, refusal));
      }
    }
  }
  for (const Workload& workload : system.workloads) {
    if (!workload.start) continue;
    for (const StartRefusal& refusal : FindStartRefusals(*workload.start))
      findings.push_back(FindingAt(workload.span, *workload.start, refusal));
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "image-refuses-settings",
    .severity = Severity::kError,
    .summary = "The start script of a broker's or a Connect worker's image exits on its variables.",
    .why =
        R"(The script checks the variables before Kafka starts, and it is stricter than Kafka. For example, Confluent's
needs `CLUSTER_ID` in KRaft mode, and a key store for each advertised listener whose name ends in `SSL`.
`docs/broker-images.md` lists each check.

The tests run Apache's `KafkaDockerWrapper` and `kafka-storage format`. The other checks follow from these sources:

| Image | Source |
| --- | --- |
| `apache/kafka`, `apache/kafka-native` | Kafka 3.7.0 to 4.1.1, `docker/resources/common-scripts/configure` |
| `cp-kafka`, `cp-server`, `confluent-local` and Confluent's Connect images | confluentinc/kafka-images 5.4.0 to 8.2.0 and cp-docker-images 3.3 to 5.3, each image's `configure` |
| `bitnami/kafka`, `bitnamilegacy/kafka` | bitnami/containers, `kafka_validate` in `libkafka.sh` of 2.8, 3.1, 3.6, 3.7, 4.0 and 4.1 |
| `wurstmeister/kafka` | wurstmeister/kafka-docker at its last commit, `start-kafka.sh` |
| `debezium/connect` | debezium/container-images 0.9 to 3.7, `connect-base/*/docker-entrypoint.sh` |

The tag `latest`, or no tag, is the image that a pull gives today. For Confluent that is 8, which has no ZooKeeper mode.

The rule is silent where the container has a command or a script of its own, and for an image of the same name from
another owner. A variable is not reported as missing where some come from a source that cannot be read. A fault that
Kafka itself finds too is reported as `invalid-listeners`.)",
    .exception =
        "Because controller.quorum.voters is not set on this controller, you must specify one of the following",
    .bad = R"(-- compose.yaml --
services:
  kafka:
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_BOOTSTRAP_SERVERS: localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
)",
    .good = R"(-- compose.yaml --
services:
  kafka:
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
)",
    .check = Check,
};

}  // namespace kafkalint::image_refuses_settings
