#include <fmt/core.h>

#include "kafka/broker/cluster_settings.h"
#include "model/text.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::min_isr_too_high {
namespace {

constexpr std::string_view kMinimum = "min.insync.replicas";

/// `factor_name` holds the number too.
std::optional<Diagnostic> Judge(const Effective& minimum, const Value& factor, const std::string& factor_name,
                                const Cluster* cluster) {
  const auto needed = minimum.AsInteger();
  const auto replicas = factor.AsInteger();
  if (needed < 2 || replicas < 1 || *needed < *replicas) return std::nullopt;
  const bool is_above = *needed > *replicas;
  const bool is_refused = is_above && cluster != nullptr && cluster->version && *cluster->version < Version{3, 7};
  std::string consequence = "writes with acks=all stop whenever one broker is down";
  if (is_refused)
    consequence = fmt::format("Kafka {} refuses every write with acks=all", MinorRelease(*cluster->version));
  if (is_above && !is_refused)
    consequence =
        fmt::format("a write is kept on only {}; before Kafka 3.7 it is refused", Counted(*replicas, "replica"));
  Diagnostic finding = {.severity = is_refused ? Severity::kError : Severity::kWarning,
                        .span = minimum.value.span,
                        .message = fmt::format("{} {} {}, so {}", Describe(minimum), is_above ? "is above" : "equals",
                                               factor_name, consequence),
                        .label = fmt::format("needs {} of {}", *needed, Counted(*replicas, "replica")),
                        .help = fmt::format("raise the replication factor to {}, or lower {} to {}", *needed + 1,
                                            minimum.key, std::max<std::int64_t>(*replicas - 1, 1))};
  AddBrokerValue(finding.related, minimum, cluster);
  AddPlaces(finding.related, factor, Counted(*replicas, "replica"));
  return finding;
}

void CheckTopic(const DeclaredTopic& declared, Findings& findings) {
  const Topic& topic = declared.topic;
  const Value factor = ReplicationFactor(topic, topic.cluster);
  const bool has_own_minimum = topic.settings.Find(kMinimum) != nullptr;
  // What it inherits from two lines of the cluster is that cluster's fault.
  if (!has_own_minimum && !topic.replication_factor && factor.span.InSource()) return;
  // A topic that cannot be created has another rule's finding.
  if (topic.cluster != nullptr && topic.cluster->broker_count.IsKnown() &&
      factor.AsInteger() > topic.cluster->broker_count.AsInteger())
    return;
  std::optional<Diagnostic> finding =
      Judge(TopicValue(topic, topic.cluster, kMinimum), factor,
            fmt::format("the replication factor of {} ({})", TopicName(topic), factor.text), topic.cluster);
  if (!finding) return;
  if (!has_own_minimum) finding->span = factor.span.InSource() ? factor.span : topic.span;
  finding->subject = Display(topic.name);
  finding->profiles = declared.profiles;
  finding->related.push_back({topic.span, "the topic"});
  findings.push_back(std::move(*finding));
}

std::optional<Diagnostic> JudgeCluster(const Cluster& cluster, std::string_view minimum_key,
                                       std::string_view factor_key) {
  const Effective factor = ClusterValue(&cluster, factor_key);
  if (cluster.broker_count.IsKnown() && factor.AsInteger() > cluster.broker_count.AsInteger()) return std::nullopt;
  std::optional<Diagnostic> finding =
      Judge(ClusterValue(&cluster, minimum_key), factor.value, Describe(factor), &cluster);
  if (finding) finding->subject = minimum_key;
  return finding;
}

void CheckCluster(const Cluster& cluster, Findings& findings) {
  std::optional<Diagnostic> worst;
  // Where the default factor is left alone, topics may all state their own.
  if (ClusterValue(&cluster, "default.replication.factor").setting != nullptr)
    worst = JudgeCluster(cluster, kMinimum, "default.replication.factor");
  const std::optional<Diagnostic> offsets =
      cluster.lacks_groups ? std::nullopt : JudgeCluster(cluster, kMinimum, "offsets.topic.replication.factor");
  if (offsets && (!worst || offsets->severity > worst->severity)) worst = offsets;
  if (worst) findings.push_back(std::move(*worst));
}

void Check(const System& system, Findings& findings) {
  for (const DeclaredTopic& declared : DeclaredTopics(system)) CheckTopic(declared, findings);
  const std::map<const Cluster*, Place> transactional = TransactionalClusters(system);
  for (const Cluster& cluster : system.clusters) {
    CheckCluster(cluster, findings);
    if (!transactional.contains(&cluster)) continue;
    if (auto finding =
            JudgeCluster(cluster, "transaction.state.log.min.isr", "transaction.state.log.replication.factor")) {
      finding->related.push_back(transactional.at(&cluster));
      findings.push_back(std::move(*finding));
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "min-isr-too-high",
    .severity = Severity::kError,
    .summary = "min.insync.replicas leaves a topic no replica to spare, or asks for more than it has.",
    .why =
        R"(A write with acks=all, the default of the Java producer, needs `min.insync.replicas` replicas in sync. A topic
inherits the broker's value unless it has its own.

Above the replication factor it is an error on brokers before 3.7, which refuse every such write. Later brokers cap the
minimum at the factor, so there, and where the version is not known, it is a warning: the durability that the setting
promises is not there.

It is also a warning where the minimum equals a factor above one, as every restart of a broker then stops the writes.)",
    .exception =
        "org.apache.kafka.common.errors.NotEnoughReplicasException: Messages are rejected since there are fewer "
        "in-sync replicas than required.",
    .bad = R"(-- compose.yaml --
services:
  kafka:
    image: confluentinc/confluent-local:7.6.1
    ports: ["9092:9092"]
-- create-topics.sh --
kafka-topics --bootstrap-server localhost:9092 --create --topic ledger --partitions 1 --replication-factor 1 \
  --config min.insync.replicas=2
)",
    .good = R"(-- create-topics.sh --
kafka-topics --bootstrap-server localhost:9092 --create --topic ledger --partitions 1 --replication-factor 1 \
  --config min.insync.replicas=1
)",
    .check = Check,
};

}  // namespace kafkalint::min_isr_too_high
