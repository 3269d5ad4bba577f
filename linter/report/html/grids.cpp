#include "linter/report/html/grids.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/support/group_wording.h"

namespace kafkalint {
namespace {

constexpr std::int64_t kMostPartitions = 10'000;
constexpr std::int64_t kMostConsumers = 2'000;

Json MembersOf(const Headcount& count) {
  const MemberSet& set = *count.set;
  return {{"listener", set.listener != nullptr ? set.listener->name : ""},
          {"noun", set.replicas.noun},
          {"replicas", count.replicas},
          {"threads", count.threads}};
}

}  // namespace

Json Grids::Describe(const Outlook& outlook) {
  if (!outlook.obstacle.empty()) return {{"obstacle", outlook.obstacle}};
  Json json = {{"size", LoadArithmetic(outlook.counts)}};
  if (const GroupSize size = SizeOf(outlook.spec); size.partitions > kMostPartitions || size.members > kMostConsumers) {
    json["obstacle"] =
        fmt::format("a grid holds at most {} partitions and {} consumers; kafkalint assign --group shows more",
                    kMostPartitions, kMostConsumers);
    return json;
  }
  if (outlook.assignor) json["assignor"] = NameOf(outlook.assignor->assignor);
  for (const TopicSpec& topic : outlook.spec.topics) {
    json["topics"].push_back({{"name", topic.name}, {"partitions", topic.partitions}});
  }
  for (const Headcount& count : outlook.counts) json["members"].push_back(MembersOf(count));
  for (const Assignor assignor : AssignorsBeside(outlook.assignor.value_or(GroupAssignor()).assignor)) {
    const auto [entry, is_new] = index_.try_emplace(RunAssignor(assignor, outlook.spec).owners, index_.size());
    if (is_new) owners_.push_back(entry->first);
    json["owners"][std::string(NameOf(assignor))] = entry->second;
  }
  return json;
}

Json Grids::CasesOf(std::span<const Group* const> ways) {
  std::vector<Json> cases;
  std::vector<std::vector<std::string>> conditions;
  for (const Group* group : ways) {
    for (const Outlook& outlook : OutlooksOf(*group)) {
      Json described = Describe(outlook);
      const auto index = static_cast<std::size_t>(std::ranges::find(cases, described) - cases.begin());
      if (index == cases.size()) {
        cases.push_back(std::move(described));
        conditions.emplace_back();
      }
      const std::string condition = ConditionOf(*group, outlook);
      if (std::ranges::count(conditions[index], condition) == 0) conditions[index].push_back(condition);
    }
  }
  for (std::size_t i = 0; i < cases.size(); ++i) cases[i]["when"] = conditions[i];
  return cases;
}

}  // namespace kafkalint
