#include "linter/report/group_outlook.h"

#include <fmt/core.h>

#include "linter/report/cause_wording.h"
#include "model/text.h"
#include "rules/support/group_wording.h"

namespace kafkalint {
namespace {

std::string NotKnown(const std::string& what, const Value& value) {
  return fmt::format("{} is not known{}{}", what, value.cause.empty() ? "" : ": ", Explain(value.cause));
}

std::string ObstacleIn(const MemberSet& set) {
  if (!KnowsTopicNames(set)) return "its topics are not known";
  for (const TopicRef& topic : set.topics) {
    if (!PartitionsOf(topic))
      return NotKnown(fmt::format(R"(the partition count of "{}")", topic.name.text), topic.partitions);
  }
  return KnowsCounts(set) ? "" : NotKnown("its size", set.threads.IsKnown() ? set.replicas.count : set.threads);
}

}  // namespace

std::vector<Outlook> OutlooksOf(const Group& group) {
  const std::vector<const MemberSet*> sets = ConsumerSetsOf(group);
  if (sets.empty()) return {{.obstacle = "it has no running consumers that these assignors serve"}};
  for (const MemberSet* set : sets) {
    if (std::string obstacle = ObstacleIn(*set); !obstacle.empty()) return {{.obstacle = std::move(obstacle)}};
  }
  std::vector<Outlook> outlooks;
  for (const Scale scale : ScalesOf(sets)) {
    const std::vector<Headcount> counts = RunningAt(sets, scale);
    if (const std::optional<std::string> limit = ExceededLimit(SizeOf(counts))) {
      outlooks.push_back({.scale = scale, .obstacle = *limit});
    } else if (!counts.empty()) {
      outlooks.push_back({.scale = scale, .counts = counts, .spec = PlanGroup(counts), .assignor = AssignorOf(group)});
    }
  }
  return outlooks;
}

std::string ConditionOf(const Group& group, const Outlook& outlook) {
  return (group.profiles.empty() ? "no profile" : "profile " + Join(group.profiles, " + "))
      .append(AtScale(outlook.scale));
}

}  // namespace kafkalint
