#include <fmt/core.h>

#include "model/text.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::partition_count_decreased {
namespace {

void Check(const System& system, Findings& findings) {
  for (const auto& [topic, profiles] : DeclaredTopics(system)) {
    if (!topic.partitions || !topic.earlier_partitions) continue;
    const auto now = topic.partitions->AsInteger();
    const auto before = topic.earlier_partitions->AsInteger();
    if (now < 1 || before <= now) continue;
    Diagnostic& finding = findings.emplace_back(
        Diagnostic{.severity = Severity::kError,
                   .span = topic.partitions->span,
                   .subject = topic.name.text,
                   .message = fmt::format("{} has {} {} and cannot shrink to {}, so {}", TopicName(topic),
                                          Counted(*before, "partition"), topic.earlier_source, *now,
                                          topic.created_once ? "it stays as it is wherever it exists"
                                                             : "the change is refused or recreates the topic"),
                   .label = fmt::format("down from {}", *before),
                   .help = fmt::format("keep {}, or move the data to a new topic", Counted(*before, "partition")),
                   .related = {{topic.earlier_partitions->span, fmt::format("{} {}", *before, topic.earlier_source)},
                               {topic.span, "the topic"}},
                   .profiles = profiles});
    AddPlaces(finding.related, *topic.partitions, "the new count");
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "partition-count-decreased",
    .severity = Severity::kError,
    .needs = Compared::kRef,
    .summary = "A topic is declared with fewer partitions than it already has.",
    .why =
        R"(Kafka can only add partitions. An operator or a tool that applies the smaller count fails, or deletes the topic
and its records to create it anew. A script or a `NewTopic` bean leaves the existing topic as it is, so the file no
longer says what runs.

The earlier count is the one at the git ref of `--since`, or the one in a saved output of `kafka-topics --describe` or
`kcat -L -J`.)",
    .exception = "org.apache.kafka.common.errors.InvalidPartitionsException: ...6 partition...3",
    .bad = R"(-- topics-on-cluster.txt --
Topic: receipts  PartitionCount: 6  ReplicationFactor: 1  Configs:
-- topics.yaml --
topics:
  - name: receipts
    partitions: 3
)",
    .good = R"(-- topics.yaml --
topics:
  - name: receipts
    partitions: 8
)",
    .check = Check,
};

}  // namespace kafkalint::partition_count_decreased
