#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "linter/lsp/hover.h"
#include "linter/report/code_span.h"
#include "linter/report/group_outlook.h"
#include "model/text.h"
#include "rules/support/group_wording.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostConsumers = 16;
constexpr std::size_t kMostPartitions = 16;
constexpr std::size_t kMostGroups = 12;

bool BearsOn(const Pointer& pointer, const MemberSet& set) {
  const auto is_at_topic = [&](const TopicRef& topic) {
    return pointer.At(topic.name) || pointer.At(topic.partitions);
  };
  return pointer.At(set.span) || (set.listener != nullptr && pointer.At(set.listener->span)) ||
         pointer.At(set.threads) || pointer.At(set.replicas.count) ||
         (set.replicas.ceiling && pointer.At(*set.replicas.ceiling)) || std::ranges::any_of(set.topics, is_at_topic);
}

/// "orders 0 1  refunds 2".
std::string Holdings(const GroupSpec& spec, const std::vector<TopicPartition>& held) {
  std::string text;
  for (std::size_t i = 0; i < std::min(held.size(), kMostPartitions); ++i) {
    if (i == 0 || held[i].topic != held[i - 1].topic) text += "  " + Printable(spec.topics[held[i].topic].name);
    text += fmt::format(" {}", held[i].partition);
  }
  return held.empty()                    ? "  idle"
         : held.size() > kMostPartitions ? fmt::format("{} … ({} in all)", text, held.size())
                                         : text;
}

std::string Balance(const std::vector<int>& loads) {
  const GroupBalance balance = BalanceOf(loads);
  if (balance.idle > 0) return fmt::format("{} idle", balance.idle);
  return balance.Spread() == 0 ? fmt::format("{} each", balance.heaviest)
                               : fmt::format("{} to {} each", balance.lightest, balance.heaviest);
}

std::string DescribeOutlook(const Outlook& outlook) {
  if (!outlook.obstacle.empty()) return "No assignment can be told: " + Code(outlook.obstacle);
  const Assignor assignor = outlook.assignor ? outlook.assignor->assignor : Assignor::kRange;
  const GroupAssignment assignment = RunAssignor(assignor, outlook.spec);
  const std::vector<std::vector<TopicPartition>> held = PartitionsByMember(assignment);
  std::string text =
      fmt::format("{}, {}. Under {}: {}.\n\n```text\n", Printable(ConsumerArithmetic(outlook.counts)),
                  Counted(SizeOf(outlook.spec).partitions, "partition"),
                  outlook.assignor ? AssignorTitle(*outlook.assignor) : "range, as its own assignor is not known",
                  Balance(assignment.loads));
  const std::size_t shown = std::min(held.size(), kMostConsumers);
  for (std::size_t i = 0; i < shown; ++i)
    text += fmt::format("consumer {:<{}}{}\n", i, shown > 10 ? 2 : 1, Holdings(outlook.spec, held[i]));
  if (held.size() > shown) text += fmt::format("and {} more\n", held.size() - shown);
  text += "```";
  const Assignor sticky = StickyCounterpart(assignor);
  const std::string otherwise = Balance(RunAssignor(sticky, outlook.spec).loads);
  return otherwise == Balance(assignment.loads) ? text
                                                : fmt::format("{}\n\nUnder {}: {}.", text, NameOf(sticky), otherwise);
}

}  // namespace

std::vector<std::string> DescribeGroups(const Snapshot& snapshot, const Pointer& pointer) {
  // By the group's id and what it comes to, the conditions under which it does.
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> cases;
  for (const Project& project : snapshot.projects()) {
    for (const Group& group : project.system.groups) {
      const auto bears_on = [&](const MemberSet& set) { return BearsOn(pointer, set); };
      if (cases.size() >= kMostGroups || (!pointer.At(group.id) && std::ranges::none_of(group.members, bears_on)))
        continue;
      for (const Outlook& outlook : OutlooksOf(group)) {
        std::vector<std::string>& conditions = cases[{Display(group.id), DescribeOutlook(outlook)}];
        const std::string condition = ConditionOf(group, outlook);
        if (std::ranges::count(conditions, condition) == 0) conditions.push_back(condition);
      }
    }
  }
  std::vector<std::string> sections;
  for (const auto& [described, conditions] : cases) {
    const std::string when = Join(conditions, ", ");
    sections.push_back(fmt::format("**Group {}**{}\n\n{}", Code(described.first),
                                   when == "no profile" ? "" : " (" + Code(when) + ")", described.second));
  }
  return sections;
}

}  // namespace kafkalint
