#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/group_wording.h"

namespace kafkalint::auto_created_topic {
namespace {

Diagnostic Finding(const Group& group, const LoadVerdict& verdict, const std::optional<GroupAssignor>& assignor) {
  std::vector<const TopicRef*> topics = TopicsOf(verdict.counts);
  std::erase_if(topics, [](const TopicRef* topic) { return !topic->auto_created; });
  std::vector<std::string_view> names;
  names.reserve(topics.size());
  for (const TopicRef* topic : topics) names.emplace_back(topic->name.text);
  const std::string partitions = Counted(PartitionsOf(*topics.front()).value_or(0), "partition");
  const std::string_view them = names.size() == 1 ? "it" : "each";

  Diagnostic finding = LoadFinding(group, verdict, assignor);
  finding.extent = finding.weight = BalanceOf(finding.chart.front().loads).idle;
  finding.span = SubscriptionSpan(*verdict.counts.front().set);
  finding.message =
      fmt::format("nothing declares {}, so the broker creates {} with {} and {} leaves {} idle{}: {}",
                  QuotedNames(names), them, partitions, GroupName(group), Counted(finding.weight, "consumer"),
                  AtScale(verdict.scale), LoadArithmetic(verdict.counts));
  finding.label = fmt::format("created on first use, with {}", partitions);
  finding.help = fmt::format("declare {} with at least {}, or state its size in kafkalint.toml if it exists already",
                             them, Counted(SizeOf(verdict.counts).members, "partition"));
  if (group.cluster != nullptr && !topics.front()->partitions.span.InSource()) {
    finding.related.push_back({group.cluster->span, "this broker leaves num.partitions at its default"});
  }
  return finding;
}

void Check(const System& system, Findings& findings) {
  for (const Group& group : system.groups) {
    const bool reads_one = std::ranges::any_of(
        group.members, [](const MemberSet& set) { return std::ranges::any_of(set.topics, &TopicRef::auto_created); });
    if (!reads_one) continue;
    const std::optional<GroupAssignor> assignor = AssignorOf(group);
    for (const LoadVerdict& verdict : JudgeLoad(group, assignor)) {
      if (verdict.fault == LoadFault::kAutoCreated) findings.push_back(Finding(group, verdict, assignor));
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "auto-created-topic",
    .severity = Severity::kWarning,
    .summary = "Several consumers read a topic that nothing declares, and the broker creates it too small for them.",
    .why = R"(A topic that is used before it is declared gets the broker's `num.partitions`, which is 1 by default.
Everything then works, but one consumer does all the reading however many are started. Declaring the topic later does
not always help: some tools leave an existing topic as it is.

It is reported only where the broker's settings are known and a consumer really ends up idle, and then in place of
`idle-consumers` and `range-imbalance`.)",
    .bad = R"(-- kafkalint.toml --
[cluster]
brokers = 1
config = { "num.partitions" = 1 }

[groups.mailer]
members = 3
topics = ["emails"]
)",
    .good = R"(-- topics.yaml --
topics:
  - name: emails
    partitions: 3
    replication-factor: 1
)",
    .check = Check,
};

}  // namespace kafkalint::auto_created_topic
