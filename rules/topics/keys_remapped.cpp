#include <fmt/core.h>

#include <map>

#include "kafka/broker/cluster_settings.h"
#include "kafka/partition/partitioner.h"
#include "model/text.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::keys_remapped {
namespace {

/// For each topic that is seen to have keys, a place that shows it.
std::map<const Topic*, Place> KeyedTopics(const System& system) {
  std::map<const Topic*, Place> keyed;
  for (const Application& application : system.applications) {
    for (const Send& send : application.sends) {
      if (send.key_kind == KeyKind::kVarying && !send.names_partition)
        keyed.emplace(send.topic.declaration, Place{send.span, "sent with a key"});
    }
    for (const StreamsJoin& join : application.joins) {
      for (const TopicRef* side : {&join.left, &join.right})
        keyed.emplace(side->declaration, Place{join.span, "joined by key"});
    }
  }
  return keyed;
}

void Check(const System& system, Findings& findings) {
  const std::map<const Topic*, Place> keyed = KeyedTopics(system);
  for (const auto& [topic, profiles] : DeclaredTopics(system)) {
    if (!topic.partitions || !topic.earlier_partitions) continue;
    const auto now = topic.partitions->AsInteger();
    const auto before = topic.earlier_partitions->AsInteger();
    const Value policy = TopicValue(topic, topic.cluster, "cleanup.policy").value;
    const bool is_compacted = Contains(policy.text, "compact");
    if (before < 1 || now <= before || now > INT32_MAX || (!is_compacted && !keyed.contains(&topic))) continue;
    const double share = RemappedShare(static_cast<int>(*before), static_cast<int>(*now));
    findings.push_back(
        {.span = topic.partitions->span,
         .subject = topic.name.text,
         .message =
             fmt::format("{} grows from {} {} to {}, so {:.0f}% of its keys change partition and {}", TopicName(topic),
                         Counted(*before, "partition"), topic.earlier_source, *now, 100 * share,
                         is_compacted ? "their old values are never compacted away" : "lose their order"),
         .label = fmt::format("up from {}", *before),
         .help = "let the consumers catch up before it grows, or copy the records to a new topic",
         .related = {is_compacted ? Place{policy.span, "the topic is compacted"} : keyed.at(&topic),
                     {topic.earlier_partitions->span, fmt::format("{} {}", *before, topic.earlier_source)}},
         .profiles = profiles});
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "keys-remapped",
    .severity = Severity::kWarning,
    .summary = "A keyed or compacted topic grows, which moves its keys to other partitions.",
    .why =
        R"(A key's partition is its hash modulo the partition count, and Kafka moves no records when the count grows. A
key's new records can then be read before its old ones, and in a compacted topic its old value stays for ever in the
old partition.

A topic counts as keyed where code in the repository sends to it with a key or joins it. The earlier count is the one at
the git ref of `--since`, or the one in a saved output of `kafka-topics --describe` or `kcat -L -J`.)",
    .bad = R"(-- topics-on-cluster.txt --
Topic: balances  PartitionCount: 6  ReplicationFactor: 3  Configs: cleanup.policy=compact
-- topics.yaml --
topics:
  - name: balances
    partitions: 8
    config:
      cleanup.policy: compact
)",
    .good = R"(-- topics.yaml --
topics:
  - name: balances
    partitions: 6
    config:
      cleanup.policy: compact
)",
    .check = Check,
};

}  // namespace kafkalint::keys_remapped
