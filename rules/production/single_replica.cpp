#include <fmt/core.h>

#include "rules/support/owner.h"

namespace kafkalint::single_replica {
namespace {

void CheckTopic(const Topic& topic, Findings& findings) {
  if (!topic.replication_factor || topic.replication_factor->AsInteger() != 1) return;
  const Span factor = topic.replication_factor->span;
  findings.push_back({.span = factor.InSource() ? factor : topic.span,
                      .subject = Display(topic.name),
                      .message = fmt::format(R"(topic "{}" has one replica, so it is lost with one broker's disk)",
                                             Display(topic.name)),
                      .help = "use a replication factor of 3",
                      .related = {{topic.name.span, "the topic"}}});
}

void CheckSettings(const Owner& owner, Findings& findings) {
  if (owner.role != Role::kBroker && owner.role != Role::kStreams) return;
  for (const Setting& setting : *owner.settings) {
    if (!setting.key.ends_with("replication.factor") || setting.value.AsInteger() != 1 ||
        setting.route == Route::kImplied)
      continue;
    findings.push_back(AtValue(setting, Severity::kWarning,
                               fmt::format("{} (1) makes topics that are lost with one broker's disk", setting.key),
                               "use a replication factor of 3"));
  }
}

void Check(const System& system, Findings& findings) {
  for (const Topic& topic : system.topics) CheckTopic(topic, findings);
  for (const Application& application : system.applications) {
    const std::size_t first = findings.size();
    for (const Topic& topic : application.topics) CheckTopic(topic, findings);
    for (std::size_t i = first; i < findings.size(); ++i) findings[i].profiles = application.profiles;
  }
  CheckOwners(system, CheckSettings, findings);
}

}  // namespace

extern const Rule kRule = {
    .id = "single-replica",
    .severity = Severity::kWarning,
    .preset = "production",
    .summary = "A topic has one copy.",
    .why = R"(Its partitions are unavailable whenever their broker restarts, and are lost with that broker's disk. A
broker's own factors, for new topics, offsets and transactions, are reported where a line sets them to 1, and so is
that of a Streams client.)",
    .bad = R"(-- topics.yaml --
topics:
  - name: orders
    partitions: 6
    replication-factor: 1
)",
    .good = R"(-- topics.yaml --
topics:
  - name: orders
    partitions: 6
    replication-factor: 3
)",
    .check = Check,
};

}  // namespace kafkalint::single_replica
