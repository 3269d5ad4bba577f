#include <fmt/core.h>

#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/assignor_change.h"
#include "rules/support/group_wording.h"

namespace kafkalint::range_imbalance {
namespace {

std::string Share(GroupBalance balance) {
  if (balance.Spread() == 0) return std::to_string(balance.heaviest);
  return fmt::format("{} {} {}", balance.lightest, balance.Spread() == 1 ? "or" : "to", balance.heaviest);
}

Diagnostic Finding(const Group& group, const LoadVerdict& verdict, const GroupAssignor& assignor) {
  const MemberSet& set = *verdict.counts.front().set;
  const GroupBalance range = BalanceOf(verdict.actual->loads);
  const std::string others =
      range.idle > 0 ? fmt::format("leaves {} idle", range.idle) : fmt::format("another {}", range.lightest);
  Diagnostic finding = LoadFinding(group, verdict, assignor);
  finding.span = assignor.span.InSource() ? assignor.span : SubscriptionSpan(set);
  finding.message =
      fmt::format("the {}Range assignor gives one consumer of {} {} and {}{}: {}",
                  assignor.is_default ? "default " : "", GroupName(group), Counted(range.heaviest, "partition"), others,
                  AtScale(verdict.scale), LoadArithmetic(verdict.counts));
  finding.label = fmt::format("{} each is possible", Share(BalanceOf(verdict.best.loads)));
  finding.help = BalanceRemedy(group, assignor.assignor);
  finding.chart.push_back({std::string(NameOf(verdict.best.assignor)), verdict.best.loads});
  finding.extent = finding.weight = range.Spread();
  return finding;
}

void Check(const System& system, Findings& findings) {
  for (const Group& group : system.groups) {
    const std::optional<GroupAssignor> assignor = AssignorOf(group);
    if (!assignor) continue;
    for (const LoadVerdict& verdict : JudgeLoad(group, assignor)) {
      if (verdict.fault != LoadFault::kRangeImbalance) continue;
      findings.push_back(Finding(group, verdict, *assignor));
      findings.back().fix = BalanceFix(system, group, assignor->assignor);
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "range-imbalance",
    .severity = Severity::kWarning,
    .summary = "The Range assignor loads consumers with one subscription unevenly, and another assignor would not.",
    .why = R"(Range, the default in Java and librdkafka, divides each topic on its own and always gives the remainder to
the same consumers. Over several topics the remainders add up: two topics of three partitions give two consumers 4 and
2, and six topics of one partition all go to the first consumer.

It is reported when the gap is two partitions or more, or a consumer gets nothing, and the sticky assignor does better.
The broker's `range` of `group.protocol=consumer` counts too. It gives way to `idle-consumers`, and is silent where the
group's assignor is unknown.

A member that shares no assignor with the running ones is refused. So the help and the fix put the new assignor before
Range, and keep Range. The group switches when its last member has restarted. A later deployment can remove Range.
librdkafka cannot list `cooperative-sticky` beside Range. It gets `roundrobin`, which is as even for one subscription.

Range is the right choice for a consumer that needs the same partition number of every topic, as in a join. Then make
the partition count a multiple of the consumers.)",
    .bad = R"(-- consumer.properties --
bootstrap.servers=kafka.example.com:9092
group.id=shop
-- kafkalint.toml --
[topics.orders]
partitions = 3

[topics.refunds]
partitions = 3

[groups.shop]
members = 2
topics = ["orders", "refunds"]
)",
    .good = R"(-- consumer.properties --
bootstrap.servers=kafka.example.com:9092
group.id=shop
partition.assignment.strategy=\
  org.apache.kafka.clients.consumer.CooperativeStickyAssignor,org.apache.kafka.clients.consumer.RangeAssignor
)",
    .check = Check,
};

}  // namespace kafkalint::range_imbalance
