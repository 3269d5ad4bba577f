#include <fmt/core.h>

#include "rules/rule.h"
#include "rules/support/unknown_consumers.h"

namespace kafkalint::unknown_consumer {
namespace {

void Check(const System& system, Findings& findings) {
  for (const auto& [listener, group, topic] : CountConsumers(system).unknown) {
    const Value* unknown = group != nullptr ? group : topic;
    findings.push_back({.severity = Severity::kInfo,
                        .span = listener->span,
                        .subject = listener->name,
                        .message = fmt::format("{} of {} is not known, so its share of the partitions is not checked",
                                               group != nullptr ? "the group" : "a topic", listener->name),
                        .help = "`kafkalint config` says why, and which lines of kafkalint.toml would supply it",
                        .related = {{unknown != nullptr ? unknown->span : Span(), "the files do not give this"}}});
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "unknown-consumer",
    .severity = Severity::kInfo,
    .preset = "strict",
    .summary = "A consumer's group or topic is not known.",
    .why = R"(The rules on groups and topics are silent about such a consumer. Every report counts these consumers.
`--strict` names each one, and makes the run fail.

Give the value in a deployment file, or state the group's topics in `kafkalint.toml`. Where the value is meant to differ
in each run, such as a random group, suppress the finding.)",
    .bad = R"(-- app.py --
import os
from kafka import KafkaConsumer

consumer = KafkaConsumer(os.environ["TOPIC"], group_id="billing", bootstrap_servers="kafka.example.com:9092")
)",
    .good = R"(-- kafkalint.toml --
[groups.billing]
topics = ["orders"]
)",
    .check = Check,
};

}  // namespace kafkalint::unknown_consumer
