#include "rules/support/group_load.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

#include "kafka/assign/group_racks.h"
#include "rules/support/rival_handlers.h"

namespace kafkalint {
namespace {

using Sets = std::vector<const MemberSet*>;

// Sets that share a topic, directly or through others, in the order of each part's first set.
std::vector<Sets> SplitByTopics(const Sets& sets) {
  if (sets.size() == 1) return {sets};
  std::vector<size_t> parent(sets.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](size_t at) {
    while (parent[at] != at) at = parent[at] = parent[parent[at]];
    return at;
  };
  std::map<std::string_view, size_t> first_reader;
  for (size_t i = 0; i < sets.size(); ++i) {
    for (const TopicRef& topic : sets[i]->topics) {
      const size_t ours = root(i);
      const size_t theirs = root(first_reader.emplace(topic.name.text, i).first->second);
      parent[std::max(ours, theirs)] = std::min(ours, theirs);
    }
  }
  std::vector<Sets> parts(sets.size());
  for (size_t i = 0; i < sets.size(); ++i) parts[root(i)].push_back(sets[i]);
  std::erase_if(parts, [](const Sets& part) { return part.empty(); });
  return parts;
}

bool SubscribeAlike(const std::vector<Headcount>& counts) {
  return counts.size() == 1 || std::ranges::all_of(counts, [&](const Headcount& count) {
           return TopicNamesOf(*count.set) == TopicNamesOf(*counts.front().set);
         });
}

// With one subscription the sticky assignors are as even as can be. With several, another may leave fewer idle.
AssignorLoads BestLoads(Assignor sticky, const GroupSpec& spec, bool alike) {
  AssignorLoads best = LoadsUnder(sticky, spec);
  if (alike) return best;
  for (const Assignor other : kAssignors) {
    if (BalanceOf(best.loads).idle == 0) break;
    AssignorLoads loads = LoadsUnder(other, spec);
    if (BalanceOf(loads.loads).idle < BalanceOf(best.loads).idle) best = std::move(loads);
  }
  return best;
}

LoadVerdict Narrowed(const LoadVerdict& verdict, const std::function<bool(const MemberSet&)>& keeps) {
  LoadVerdict narrow = verdict;
  narrow.counts.clear();
  narrow.best.loads.clear();
  if (narrow.actual) narrow.actual->loads.clear();
  int64_t first = 0;
  for (const Headcount& count : verdict.counts) {
    const auto copy = [&](const AssignorLoads& from, AssignorLoads& to) {
      std::copy_n(from.loads.begin() + first, count.Consumers(), std::back_inserter(to.loads));
    };
    if (keeps(*count.set)) {
      narrow.counts.push_back(count);
      copy(verdict.best, narrow.best);
      if (verdict.actual) copy(*verdict.actual, *narrow.actual);
    }
    first += count.Consumers();
  }
  return narrow;
}

// The sets that read nothing but the topics of the idle consumers.
LoadVerdict NarrowedToIdle(const LoadVerdict& verdict, const GroupSpec& spec) {
  std::vector<std::string_view> crowded;
  for (size_t member = 0; member < spec.members.size(); ++member) {
    const std::vector<int>& topics = spec.members[member].topics;
    const bool as_before =
        member > 0 && verdict.best.loads[member - 1] == 0 && spec.members[member - 1].topics == topics;
    if (verdict.best.loads[member] != 0 || as_before) continue;
    for (const int topic : topics) crowded.emplace_back(spec.topics[topic].name);
  }
  std::ranges::sort(crowded);
  return Narrowed(verdict, [&](const MemberSet& set) { return std::ranges::includes(crowded, TopicNamesOf(set)); });
}

// The first subscription among whose members Range does clearly worse.
std::optional<LoadVerdict> NarrowedToRangeImbalance(const LoadVerdict& verdict) {
  const Assignor assignor = verdict.actual->assignor;
  if (assignor != Assignor::kRange && assignor != Assignor::kServerRange) return std::nullopt;
  for (const Headcount& count : verdict.counts) {
    const std::vector<std::string_view> names = TopicNamesOf(*count.set);
    LoadVerdict alike = Narrowed(verdict, [&](const MemberSet& set) { return TopicNamesOf(set) == names; });
    const GroupBalance range = BalanceOf(alike.actual->loads);
    const GroupBalance best = BalanceOf(alike.best.loads);
    if ((range.Spread() >= 2 && best.Spread() < range.Spread()) || (range.heaviest > 0 && best.idle < range.idle)) {
      return alike;
    }
  }
  return std::nullopt;
}

bool IsFailover(const std::vector<Headcount>& counts) {
  const GroupSize size = SizeOf(counts);
  return size.partitions == 1 && size.members == 2 && counts.front().replicas == 2;
}

// Somebody is idle, and the consumers outnumber the partitions of a topic that nothing declares.
bool LacksDeclaration(const LoadVerdict& verdict) {
  if (BalanceOf(verdict.actual.value_or(verdict.best).loads).idle == 0) return false;
  return std::ranges::any_of(TopicsOf(verdict.counts), [&](const TopicRef* topic) {
    return topic->auto_created && PartitionsOf(*topic) < std::ssize(verdict.best.loads);
  });
}

LoadVerdict Blamed(LoadVerdict verdict, LoadFault fault) {
  verdict.fault = fault != LoadFault::kFailover && LacksDeclaration(verdict) ? LoadFault::kAutoCreated : fault;
  return verdict;
}

LoadVerdict Judge(LoadVerdict verdict, const std::optional<GroupAssignor>& assignor) {
  const GroupSize size = SizeOf(verdict.counts);
  if (size.members < 2 || ExceededLimit(size)) return {};
  const GroupSpec spec = PlanGroup(verdict.counts);
  const bool alike = SubscribeAlike(verdict.counts);
  if (assignor) verdict.actual = LoadsUnder(assignor->assignor, spec);
  if (assignor && BalanceOf(verdict.actual->loads).Spread() == 0) return {};
  verdict.best = BestLoads(StickyCounterpart(assignor ? assignor->assignor : Assignor::kRange), spec, alike);

  const GroupBalance best = BalanceOf(verdict.best.loads);
  if (best.idle > 0) {
    verdict = NarrowedToIdle(verdict, spec);
    return Blamed(verdict, IsFailover(verdict.counts) ? LoadFault::kFailover : LoadFault::kIdle);
  }
  if (verdict.at_least) return {};
  if (auto imbalanced = assignor ? NarrowedToRangeImbalance(verdict) : std::nullopt) {
    return Blamed(std::move(*imbalanced), LoadFault::kRangeImbalance);
  }
  return alike && best.Spread() > 0 ? Blamed(std::move(verdict), LoadFault::kUneven) : LoadVerdict();
}

// The most that the autoscaler's triggers ask for. A count that is unknown is left out, as it may be no larger.
int64_t CapOf(const Replicas& replicas) {
  int64_t most = 0;
  for (const PartitionCap& cap : replicas.caps)
    most = std::max(most, cap.copies.value_or(Value()).AsInteger().value_or(0));
  return most;
}

// What the ceiling as written would do, were the autoscaler to go there.
LoadVerdict JudgeCappedCeiling(const Sets& part, bool at_least) {
  if (std::ranges::all_of(part, [](const MemberSet* set) { return set->replicas.caps.empty(); })) return {};
  std::vector<Headcount> counts;
  for (const MemberSet* set : part) counts.push_back(CountAt(*set, Scale::kCeiling));
  const auto stops_at_partitions = [&](const MemberSet* set) {
    const auto is_known = [](const PartitionCap& cap) { return cap.copies && cap.copies->IsKnown(); };
    return CapOf(set->replicas) == SizeOf(counts).partitions && std::ranges::all_of(set->replicas.caps, is_known) &&
           ReplicasAt(*set, Scale::kCeiling).span.InSource();
  };
  if (std::ranges::none_of(part, stops_at_partitions)) return {};
  LoadVerdict verdict = Judge({.scale = Scale::kCeiling, .counts = counts, .at_least = at_least}, std::nullopt);
  verdict.fault = verdict.fault >= LoadFault::kIdle ? LoadFault::kCappedCeiling : LoadFault::kNone;
  return verdict;
}

// They may be alternatives, such as beans under opposite conditions, so they are never added up.
void DropThoseThatMayNotRun(Sets& part) {
  std::optional<Span> spared;
  if (!part.empty() && std::ranges::none_of(part, SurelyRuns)) spared = part[0]->span;
  std::erase_if(part, [&](const MemberSet* set) { return !SurelyRuns(set) && set->span != spared; });
}

LoadVerdict JudgePart(Sets part, bool others_unseen, const std::optional<GroupAssignor>& assignor) {
  const bool at_least = others_unseen || !std::ranges::all_of(part, IsFullyKnown);
  std::erase_if(part, [](const MemberSet* set) { return !KnowsPartitions(*set); });
  DropThoseThatMayNotRun(part);
  LoadVerdict worst = JudgeCappedCeiling(part, at_least);
  for (const Scale scale : ScalesOf(part)) {
    LoadVerdict verdict = Judge({.scale = scale, .counts = RunningAt(part, scale), .at_least = at_least}, assignor);
    if (verdict.fault > worst.fault) worst = std::move(verdict);
  }
  return worst;
}

}  // namespace

std::vector<LoadVerdict> JudgeLoad(const Group& group, const std::optional<GroupAssignor>& assignor) {
  Sets sets = ConsumerSetsOf(group);
  const bool others_unseen = std::erase_if(sets, [](const MemberSet* set) { return !KnowsTopicNames(*set); }) > 0;
  std::vector<LoadVerdict> verdicts;
  std::map<std::string_view, int> same_name;
  for (Sets& part : SplitByTopics(sets)) {
    // By listener rather than by topic, whose name may change with the profile.
    const std::string_view name = part.front()->listener != nullptr ? part.front()->listener->name : std::string_view();
    const int number = same_name[name]++;
    const auto is_repeat = [](const MemberSet* set) { return set->listener != nullptr && set->listener->is_like_next; };
    if (std::ranges::all_of(part, is_repeat) || !FindRivalHandlers(part).empty()) continue;
    LoadVerdict verdict = JudgePart(std::move(part), others_unseen, assignor);
    if (verdict.fault == LoadFault::kNone) continue;
    verdict.subject = fmt::format("{} {} {}", group.identity, name, number);
    verdicts.push_back(std::move(verdict));
  }
  return verdicts;
}

AssignorLoads LoadsUnder(Assignor assignor, const GroupSpec& spec) {
  if (spec.topics.empty() || spec.topics[0].racks.empty()) return {assignor, RunAssignor(assignor, spec).loads};
  std::vector<std::vector<int>> outcomes;
  for (const GroupSpec& placed : PlacementsOf(spec)) outcomes.push_back(RunAssignor(assignor, placed).loads);
  const auto harm = [](const std::vector<int>& loads) {
    return std::pair(BalanceOf(loads).idle, BalanceOf(loads).Spread());
  };
  return {assignor, std::ranges::min(outcomes, {}, harm)};
}

Assignor StickyCounterpart(Assignor assignor) {
  return RunsOnBroker(assignor) ? Assignor::kUniform : Assignor::kCooperativeSticky;
}

std::vector<Headcount> RunningAt(const Sets& sets, Scale scale) {
  std::vector<Headcount> counts;
  for (const MemberSet* set : sets) {
    Headcount count = CountAt(*set, scale);
    if (scale == Scale::kCeiling && !set->replicas.caps.empty()) {
      const int64_t cap = std::max(CapOf(set->replicas), CountAt(*set, Scale::kFloor).replicas);
      count.replicas = std::min(count.replicas, cap);
    }
    if (count.Consumers() > 0) counts.push_back(count);
  }
  return counts;
}

std::vector<Scale> ScalesOf(const Sets& sets) {
  if (std::ranges::none_of(sets, [](const MemberSet* set) { return set->replicas.ceiling.has_value(); })) {
    return {Scale::kFloor};
  }
  return {Scale::kFloor, Scale::kCeiling};
}

Sets ConsumerSetsOf(const Group& group) {
  Sets sets;
  for (const MemberSet& set : group.members) {
    const bool is_streams = (set.client != nullptr && set.client->role == Role::kStreams) ||
                            (set.listener != nullptr && set.listener->topology);
    if (!is_streams && CountAt(set, Scale::kCeiling).Consumers() > 0) sets.push_back(&set);
  }
  return sets;
}

// A container whose concurrency alone is unknown has at least one thread.
bool SurelyRuns(const MemberSet* set) {
  if (set->threads.IsKnown() || set->listener == nullptr) return true;
  const std::optional<Container>& container = set->listener->container;
  return container && container->concurrency && container->concurrency->span == set->threads.span;
}

bool IsFullyKnown(const MemberSet* set) { return KnowsCounts(*set) && KnowsPartitions(*set); }

}  // namespace kafkalint
