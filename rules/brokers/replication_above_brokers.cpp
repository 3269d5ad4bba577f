#include <fmt/core.h>

#include <map>
#include <optional>
#include <set>

#include "kafka/broker/cluster_settings.h"
#include "model/text.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::replication_above_brokers {
namespace {

bool HasTooFewBrokers(const Topic& topic) {
  if (topic.cluster == nullptr || !topic.replication_factor) return false;
  const auto brokers = topic.cluster->broker_count.AsInteger();
  return brokers >= 1 && topic.replication_factor->AsInteger() > brokers;
}

void CheckTopic(const DeclaredTopic& declared, Findings& findings) {
  const Topic& topic = declared.topic;
  if (!topic.replication_key.empty() || !HasTooFewBrokers(topic)) return;
  const auto factor = topic.replication_factor->AsInteger();
  const auto brokers = topic.cluster->broker_count.AsInteger();
  Diagnostic& finding = findings.emplace_back(Diagnostic{
      .severity = Severity::kError,
      .span = topic.replication_factor->span,
      .subject = Display(topic.name),
      .message = fmt::format("{} asks for {} on a cluster of {}, so it is never created", TopicName(topic),
                             Counted(*factor, "replica"), Counted(*brokers, "broker")),
      .label = "each replica needs a broker of its own",
      .help = fmt::format("lower the replication factor to {}, or run {}", *brokers, Counted(*factor, "broker")),
      .profiles = declared.profiles});
  AddPlaces(finding.related, *topic.replication_factor, "the replication factor");
  finding.related.push_back({topic.span, "the topic"});
  AddBrokerCount(finding.related, *topic.cluster);
}

/// A worker creates its topics only where they do not exist, so another declaration may come first.
class OtherDeclarations {
 public:
  explicit OtherDeclarations(const System& system) {
    for (const Topic& topic : system.topics) Add(topic);
    for (const Application& application : system.applications) {
      for (const Topic& topic : application.topics) Add(topic);
    }
  }

  bool MayCreate(const Topic& topic) const {
    return names_.contains({topic.cluster, topic.name.text}) || names_.contains({nullptr, topic.name.text}) ||
           names_.contains({topic.cluster, ""});
  }

 private:
  void Add(const Topic& topic) {
    if (topic.replication_key.empty())
      names_.emplace(topic.cluster, topic.name.IsKnown() ? std::string_view(topic.name.text) : "");
  }

  std::set<std::pair<const Cluster*, std::string_view>> names_;
};

void ReportWorker(const std::vector<const Topic*>& topics, Findings& findings) {
  const Topic& first = *topics[0];
  const std::int64_t brokers = *first.cluster->broker_count.AsInteger();
  const Value& factor = *first.replication_factor;
  Diagnostic finding = {
      .severity = Severity::kError,
      .span = factor.span.InSource() ? factor.span : first.span,
      .subject = first.replication_key,
      .message = fmt::format("the Connect worker asks for {} of {}{} on a cluster of {}, so it does not start",
                             Counted(*factor.AsInteger(), "replica"), TopicName(first),
                             factor.span.InSource() ? "" : " by default,", Counted(brokers, "broker"))};
  std::vector<std::string> keys;
  for (const Topic* topic : topics) {
    keys.push_back(topic->replication_key);
    const Span line = topic->replication_factor->span;
    finding.related.push_back(
        {line.InSource() ? line : topic->name.span, Counted(*topic->replication_factor->AsInteger(), "replica")});
  }
  finding.help = fmt::format("set {} to {}", Join(keys, ", "), brokers);
  AddBrokerCount(finding.related, *first.cluster);
  findings.push_back(std::move(finding));
}

/// One finding for all the topics of a worker.
void CheckWorkers(const System& system, Findings& findings) {
  std::map<std::pair<Span, std::string_view>, std::vector<const Topic*>> by_worker;
  std::optional<OtherDeclarations> others;
  for (const Topic& topic : system.topics) {
    if (topic.replication_key.empty() || !HasTooFewBrokers(topic)) continue;
    if (!others) others.emplace(system);
    if (!others->MayCreate(topic)) by_worker[{topic.span, topic.environment}].push_back(&topic);
  }
  for (const auto& [worker, topics] : by_worker) ReportWorker(topics, findings);
}

Diagnostic* CheckSetting(const Cluster& cluster, std::string_view key, std::string_view consequence,
                         Findings& findings) {
  const Effective factor = ClusterValue(&cluster, key);
  const std::int64_t brokers = *cluster.broker_count.AsInteger();
  if (factor.AsInteger() <= brokers) return nullptr;
  Diagnostic& finding = findings.emplace_back(Diagnostic{
      .severity = Severity::kError,
      .span = factor.value.span.InSource() ? factor.value.span : cluster.span,
      .subject = std::string(key),
      .message =
          fmt::format("{} is above the cluster's {}, so {}", Describe(factor), Counted(brokers, "broker"), consequence),
      .label = fmt::format("{} replicas, {}", factor.value.text, Counted(brokers, "broker")),
      .help = fmt::format("set {} to {}, or run {} brokers", key, brokers, factor.value.text)});
  AddBrokerValue(finding.related, factor, &cluster);
  AddBrokerCount(finding.related, cluster);
  return &finding;
}

void Check(const System& system, Findings& findings) {
  for (const DeclaredTopic& declared : DeclaredTopics(system)) CheckTopic(declared, findings);
  CheckWorkers(system, findings);
  const std::map<const Cluster*, Place> transactional = TransactionalClusters(system);
  for (const Cluster& cluster : system.clusters) {
    if (cluster.broker_count.AsInteger() < 1) continue;
    CheckSetting(cluster, "default.replication.factor", "no topic that relies on it can be created", findings);
    if (!cluster.lacks_groups)
      CheckSetting(cluster, "offsets.topic.replication.factor", "no consumer can join a group", findings);
    if (!transactional.contains(&cluster)) continue;
    Diagnostic* finding =
        CheckSetting(cluster, "transaction.state.log.replication.factor", "no transaction can start", findings);
    if (finding != nullptr) finding->related.push_back(transactional.at(&cluster));
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "replication-above-brokers",
    .severity = Severity::kError,
    .summary = "A topic needs more replicas than its cluster has brokers.",
    .why = R"(Each replica of a partition lives on a different broker, so the cluster refuses to create the topic.

This also holds for Kafka's own topics, whose factor is 3 unless the settings or the image lower it. Without the offsets
topic the broker starts and takes records, but every consumer group waits for ever. That is reported unless all the
cluster's clients are known and none is a consumer. The transaction log is reported only where a client has
transactions.

A distributed Connect worker creates three topics, each with 3 replicas by default, and stops where it cannot. Debezium's
image lowers that default to 1. A topic that something else declares is not reported, as it may exist by then.

It is silent where the number of brokers is not known, and where a client could be on clusters of different sizes.)",
    .exception =
        "org.apache.kafka.common.errors.InvalidReplicationFactorException: Unable to replicate the partition 3 time(s)",
    .bad = R"(-- compose.yaml --
services:
  kafka:
    image: apache/kafka:3.9.1
    ports: ["9092:9092"]
-- create-topics.sh --
kafka-topics.sh --bootstrap-server localhost:9092 --create --topic invoices --partitions 6 --replication-factor 3
)",
    .good = R"(-- create-topics.sh --
kafka-topics.sh --bootstrap-server localhost:9092 --create --topic invoices --partitions 6 --replication-factor 1
)",
    .check = Check,
};

}  // namespace kafkalint::replication_above_brokers
