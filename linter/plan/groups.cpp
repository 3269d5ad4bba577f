#include <algorithm>

#include "kafka/assign/rebalance.h"
#include "linter/plan/planner.h"
#include "rules/support/group_load.h"

namespace kafkalint {
namespace {

/// A group as the assignors take it, at its fixed size or its autoscaler's floor.
struct SizedGroup {
  GroupState state;
  std::vector<Headcount> counts;
  /// Present where all that the assignor needs is known.
  std::optional<GroupSpec> spec;
  GroupAssignor assignor;
};

SizedGroup SizeUp(const Group& group) {
  std::vector<const MemberSet*> sets;
  sets.reserve(group.members.size());
  for (const MemberSet& set : group.members) sets.push_back(&set);
  SizedGroup sized = {.state = {.id = Display(group.id)}, .counts = RunningAt(sets, Scale::kFloor)};
  const GroupSize size = SizeOf(sized.counts);
  if (std::ranges::all_of(group.members, KnowsCounts)) sized.state.members = size.members;
  if (sized.state.members && ScalesOf(sets).size() > 1)
    sized.state.most_members = SizeOf(RunningAt(sets, Scale::kCeiling)).members;
  if (!sized.counts.empty() && std::ranges::all_of(group.members, KnowsPartitions))
    sized.state.partitions = size.partitions;
  const std::optional<GroupAssignor> assignor = AssignorOf(group);
  if (!assignor) return sized;
  sized.assignor = *assignor;
  sized.state.assignor = NameOf(assignor->assignor);
  if (sized.state.members && sized.state.partitions && !ExceededLimit(size)) sized.spec = PlanGroup(sized.counts);
  return sized;
}

void NoteLoads(const std::vector<int>& loads, GroupState& state) {
  const GroupBalance balance = BalanceOf(loads);
  state.lightest = balance.lightest;
  state.heaviest = balance.heaviest;
  state.idle = balance.idle;
}

/// The nth consumer of a listener continues the nth of that listener before.
std::vector<int> EarlierMembers(const SizedGroup& before, const SizedGroup& after,
                                const std::map<const Listener*, const Listener*>& forerunners) {
  std::vector<int> earlier;
  std::vector<bool> is_continued(before.counts.size());
  for (const Headcount& count : after.counts) {
    const auto forerunner = forerunners.find(count.set->listener);
    const Listener* wanted = forerunner != forerunners.end() ? forerunner->second : nullptr;
    const bool is_only = before.counts.size() == 1 && after.counts.size() == 1;
    std::int64_t first = 0;
    std::size_t set = 0;
    for (; set < before.counts.size() && !is_only && (is_continued[set] || before.counts[set].set->listener != wanted);
         ++set)
      first += before.counts[set].Consumers();
    const std::int64_t kept = set < before.counts.size() ? before.counts[set].Consumers() : 0;
    if (kept > 0) is_continued[set] = true;
    for (std::int64_t i = 0; i < count.Consumers(); ++i)
      earlier.push_back(i < kept ? static_cast<int>(first + i) : kNobody);
  }
  return earlier;
}

GroupPlan PlanOf(std::optional<SizedGroup> before, std::optional<SizedGroup> after,
                 const std::map<const Listener*, const Listener*>& forerunners) {
  GroupPlan plan;
  const bool hands_over = before && after && before->spec && after->spec && before->state.id == after->state.id &&
                          before->assignor.assignor != Assignor::kShare && after->assignor.assignor != Assignor::kShare;
  if (hands_over) {
    const Handover handover = SimulateHandover(before->assignor.assignor, *before->spec, after->assignor.assignor,
                                               *after->spec, EarlierMembers(*before, *after, forerunners));
    NoteLoads(handover.before.loads, before->state);
    NoteLoads(handover.after.loads, after->state);
    plan.moved = handover.moved;
    plan.paused = before->assignor.eager || after->assignor.eager ? handover.moved + handover.kept : handover.moved;
  }
  for (std::optional<SizedGroup>* side : {&before, &after}) {
    if (!hands_over && *side && (*side)->spec)
      NoteLoads(RunAssignor((*side)->assignor.assignor, *(*side)->spec).loads, (*side)->state);
  }
  if (before) plan.before = before->state;
  if (after) plan.after = after->state;
  return plan;
}

}  // namespace

void PlanGroups(Planner& planner) {
  const Transition& transition = planner.transition();
  std::map<const Listener*, const Listener*> forerunners;
  for (const ProgramTransition& program : transition.programs) {
    for (const Counterparts<Listener>& listener : program.listeners) {
      if (listener.Stays()) forerunners.emplace(listener.after, listener.before);
    }
  }
  const auto sized = [](const Group* group) { return group != nullptr ? std::optional(SizeUp(*group)) : std::nullopt; };
  for (const auto& [earlier, today] : transition.groups) {
    const Group& group = today != nullptr ? *today : *earlier;
    const std::string owner = "group " + group.id.text;
    planner.Exists(owner, planner.EnvironmentOf(group));
    std::optional<SizedGroup> before = sized(earlier);
    std::optional<SizedGroup> after = sized(today);
    if (before && after && before->state == after->state && before->spec == after->spec) continue;
    planner.Add(planner.plan().groups, PlanOf(std::move(before), std::move(after), forerunners), owner,
                planner.EnvironmentOf(group));
  }
}

}  // namespace kafkalint
