#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/group_wording.h"

namespace kafkalint::uneven_partitions {
namespace {

// The nearest numbers of consumers below and above that divide the partitions, and the next count that they divide.
std::string EvenCounts(int64_t consumers, int64_t partitions) {
  int64_t fewer = consumers;
  while (partitions % fewer != 0) --fewer;
  int64_t more = consumers;
  while (partitions % more != 0) ++more;
  const std::string sizes = fewer > 1 ? fmt::format("{} or {}", fewer, more) : std::to_string(more);
  return fmt::format("for an even load run {} consumers, or grow to {} partitions {}", sizes,
                     partitions + consumers - partitions % consumers, kGrowthCaution);
}

void Check(const System& system, Findings& findings) {
  for (const Group& group : system.groups) {
    const std::optional<GroupAssignor> assignor = AssignorOf(group);
    for (const LoadVerdict& verdict : JudgeLoad(group, assignor)) {
      if (verdict.fault != LoadFault::kUneven) continue;
      const GroupSize size = SizeOf(verdict.counts);
      const GroupBalance balance = BalanceOf(verdict.best.loads);
      const int64_t heavier = std::ranges::count(verdict.best.loads, balance.heaviest);
      Diagnostic finding = LoadFinding(group, verdict, assignor);
      finding.severity = Severity::kInfo;
      finding.message = fmt::format("{} of {} {} {} partitions and {} only {}{}: {}", Counted(heavier, "consumer"),
                                    GroupName(group), heavier == 1 ? "gets" : "get", balance.heaviest,
                                    size.members - heavier == 1 ? "the other" : "the others", balance.lightest,
                                    AtScale(verdict.scale), LoadArithmetic(verdict.counts));
      finding.label = fmt::format("{} does not divide by {}", size.partitions, size.members);
      finding.help = EvenCounts(size.members, size.partitions);
      finding.weight = -balance.lightest;
      findings.push_back(std::move(finding));
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "uneven-partitions",
    .severity = Severity::kInfo,
    .summary = "A group's partitions do not divide by its consumers.",
    .why = R"(Whatever the assignor, some consumers then carry one partition more than the rest, and they are the first
to lag. With 100 partitions, 30 consumers are no faster than 25: in both groups the busiest reads 4.

The finding names the nearest counts that divide. It gives way to `idle-consumers` and `range-imbalance`.)",
    .bad = R"(-- kafkalint.toml --
[topics.clicks]
partitions = 100

[groups.sessions]
members = 30
topics = ["clicks"]
)",
    .good = R"(-- kafkalint.toml --
[topics.clicks]
partitions = 100

[groups.sessions]
members = 25
topics = ["clicks"]
)",
    .check = Check,
};

}  // namespace kafkalint::uneven_partitions
