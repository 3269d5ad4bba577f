#include <fmt/core.h>

#include "rules/rule.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::invalid_topic_count {
namespace {

void CheckCount(const DeclaredTopic& declared, const std::optional<Value>& count, std::string_view noun,
                Findings& findings) {
  // -1 leaves it to the broker, and a deployment is expected to replace a fallback of 0.
  if (!count || count->certainty != Certainty::kKnown || count->AsInteger().value_or(1) > 0 || count->AsInteger() == -1)
    return;
  const Topic& topic = declared.topic;
  Diagnostic& finding = findings.emplace_back(Diagnostic{
      .severity = Severity::kError,
      .span = count->span.InSource() ? count->span : topic.span,
      .subject = fmt::format("{} {}", topic.name.text, noun),
      .message = fmt::format("{} has {} {}, so it cannot be created", TopicName(topic), *count->AsInteger(), noun),
      .help = "give it at least 1",
      .related = {{topic.span, "the topic is declared here"}},
      .profiles = declared.profiles});
  for (const Span use : count->via) finding.related.push_back({use, "the count passes through here"});
}

void Check(const System& system, Findings& findings) {
  for (const DeclaredTopic& declared : DeclaredTopics(system)) {
    // A framework works such a topic's counts out from several settings, and may never create it.
    if (declared.topic.if_absent) continue;
    CheckCount(declared, declared.topic.partitions, "partitions", findings);
    CheckCount(declared, declared.topic.replication_factor, "replicas", findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "invalid-topic-count",
    .severity = Severity::kError,
    .summary = "A topic is declared with no partitions or no replicas.",
    .why = R"(A topic needs at least one partition and one replica. The broker refuses 0, and any negative count but -1,
which asks for the broker's default. A frequent cause is a number in a properties class that no file sets.

A 0 in a chart's values is not reported, because a template can take it for "not set".)",
    .exception =
        "org.apache.kafka.common.errors.InvalidPartitionsException: Number of partitions was set to an invalid "
        "non-positive value",
    .bad = R"(-- topic.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: receipts
spec:
  partitions: 0
  replicas: 1
)",
    .good = R"(-- topic.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: receipts
spec:
  partitions: 3
  replicas: 1
)",
    .check = Check,
};

}  // namespace kafkalint::invalid_topic_count
