#include <fmt/core.h>

#include <map>

#include "kafka/broker/cluster_settings.h"
#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::invalid_worker_topic {
namespace {

constexpr std::string_view kTopicKeys[] = {"config.storage.topic", "offset.storage.topic", "status.storage.topic"};

Value WorkerValue(const ConnectWorker& worker, std::string_view key) {
  const Setting* setting = worker.settings.Find(key);
  Value value = setting != nullptr ? setting->value : Value();
  value.span = value.span.Or(worker.span);
  return value;
}

void CheckDeclaration(const ConnectWorker& worker, std::string_view key, const Topic& topic, Findings& findings) {
  const auto report = [&](const Value& value, const std::string& fault, std::string help) {
    // A command may run after the worker has created the topic.
    findings.push_back(
        {.severity = topic.created_once || topic.cluster == nullptr ? Severity::kWarning : Severity::kError,
         .span = value.span.Or(topic.span),
         .subject = topic.name.text + ": " + fault,
         .message = fmt::format(R"(topic "{}" {}, so worker "{}" does not start)", topic.name.text, fault, worker.name),
         .help = std::move(help),
         .related = {{WorkerValue(worker, key).span, fmt::format("its {}", key)}}});
  };
  const Value partitions = PartitionCount(topic, topic.cluster);
  if (key == kTopicKeys[0] && partitions.AsInteger() > 1)
    report(partitions, fmt::format("holds the connectors' settings and has {} partitions", partitions.text),
           "declare it with one partition");
  const Value policy = TopicValue(topic, topic.cluster, "cleanup.policy").value;
  if (policy.IsKnown() && Contains(policy.text, "delete"))
    report(policy, "is not only compacted", "set cleanup.policy to compact");
}

void CheckOwnTopics(const System& system, const ConnectWorker& worker, Findings& findings) {
  std::map<std::string, std::string_view> purposes;
  for (const std::string_view key : kTopicKeys) {
    const Value name = WorkerValue(worker, key);
    if (!name.IsKnown() || name.text.empty()) continue;
    if (const auto [first, is_new] = purposes.emplace(name.text, key); !is_new) {
      findings.push_back({.span = name.span,
                          .subject = std::string(key),
                          .message = fmt::format("{} and {} are both \"{}\", so the worker mixes up their records",
                                                 first->second, key, name.text),
                          .help = "give each a topic of its own"});
    }
    for (const Topic& topic : system.topics) {
      const bool is_with_it =
          topic.cluster == worker.cluster && (topic.cluster != nullptr || topic.environment == worker.environment);
      if (is_with_it && !topic.if_absent && !topic.observed && topic.name.Is(name.text))
        CheckDeclaration(worker, key, topic, findings);
    }
  }
}

/// Workers of one group share all three topics, and workers of different groups share none.
void CheckPair(const ConnectWorker& first, const ConnectWorker& second, Findings& findings) {
  const auto agree = [&](std::string_view key) -> std::optional<bool> {
    const Value one = WorkerValue(first, key);
    const Value other = WorkerValue(second, key);
    return one.IsKnown() && other.IsKnown() ? std::optional(one.text == other.text) : std::nullopt;
  };
  const std::optional<bool> shares_group = agree("group.id");
  if (first.environment != second.environment || first.name == second.name || agree("bootstrap.servers") != true ||
      !shares_group)
    return;
  const auto report = [&](std::string_view key, std::string_view fault) {
    findings.push_back({.span = WorkerValue(second, key).span,
                        .subject = second.name,
                        .message = fmt::format(R"(workers "{}" and "{}" {})", first.name, second.name, fault),
                        .help = "give the newer one a group.id and three topics of its own",
                        .related = {{WorkerValue(first, key).span, "the other worker"}}});
  };
  // Each resource of an operator is meant to be a cluster of its own.
  if (*shares_group && second.managed)
    return report("group.id", "have one group.id, so they form one Connect cluster and take each other's connectors");
  for (const std::string_view key : kTopicKeys) {
    if (agree(key) != !*shares_group) continue;
    return report(key, fmt::format(*shares_group ? fmt::runtime("are in one group and differ in {}")
                                                 : fmt::runtime("are in different groups and share {}"),
                                   key));
  }
}

void Check(const System& system, Findings& findings) {
  std::map<std::string_view, std::vector<const ConnectWorker*>> by_environment;
  for (const ConnectWorker& worker : system.workers) {
    CheckOwnTopics(system, worker, findings);
    for (const ConnectWorker* earlier : by_environment[worker.environment]) CheckPair(*earlier, worker, findings);
    by_environment[worker.environment].push_back(&worker);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "invalid-worker-topic",
    .severity = Severity::kError,
    .summary = "A Connect worker cannot use one of its three internal topics.",
    .why =
        R"(A distributed worker keeps settings, offsets and states in topics. It stops at start-up where one of them is not
only compacted, or where the topic for settings has several partitions. That is an error where an operator or a tool
keeps the topic so on a cluster in view, and a warning otherwise.

These are warnings too:

- One topic for two purposes.
- Workers of different groups that share a topic, or workers of one group that do not.
- Two `KafkaConnect` resources with one `group.id`, as where both keep Strimzi's default.)",
    .exception =
        "Topic 'cdc-configs' supplied via the 'config.storage.topic' property is required to have a single partition",
    .bad = R"(-- kafka.yaml --
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: shop}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnect
metadata: {name: cdc}
spec:
  bootstrapServers: shop-kafka-bootstrap:9092
  groupId: cdc
  configStorageTopic: cdc-configs
  offsetStorageTopic: cdc-offsets
  statusStorageTopic: cdc-status
-- topic.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: cdc-configs
  labels: {strimzi.io/cluster: shop}
spec:
  partitions: 3
  config: {cleanup.policy: compact}
)",
    .good = R"(-- topic.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: cdc-configs
  labels: {strimzi.io/cluster: shop}
spec:
  partitions: 1
  config: {cleanup.policy: compact}
)",
    .check = Check,
};

}  // namespace kafkalint::invalid_worker_topic
