#include <fmt/core.h>

#include <algorithm>

#include "kafka/assign/rebalance.h"
#include "kafka/catalog/effective.h"
#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/assignor_change.h"
#include "rules/support/group_wording.h"

namespace kafkalint::eager_rebalance {
namespace {

constexpr int64_t kLeastMembers = 6;

// A static member that comes back within its session timeout causes no rebalance.
bool IsStatic(const MemberSet* set) {
  return set->client != nullptr && FindSetting(*set->client, "group.instance.id") != nullptr;
}

// The consumers of the first replica of the first replicated program; without one, the first consumer.
GroupChange OneLeaves(const std::vector<Headcount>& counts, const Headcount* replicated) {
  if (replicated == nullptr) return {.leaving = {0}};
  GroupChange change;
  int64_t first = 0;
  for (const Headcount& count : counts) {
    const bool same_process = count.set->application == replicated->set->application;
    for (int64_t thread = 0; same_process && thread < count.threads; ++thread) {
      change.leaving.push_back(static_cast<int>(first + thread * count.replicas));
    }
    first += count.Consumers();
  }
  return change;
}

int64_t PartitionsMoved(Assignor assignor, const GroupSpec& spec, const GroupChange& change) {
  return SimulateChange(assignor, spec, change).rebalance.ChangingHands();
}

Diagnostic Finding(const Group& group, const GroupAssignor& assignor, const std::vector<Headcount>& counts,
                   Scale scale) {
  const auto found = std::ranges::find_if(counts, [](const Headcount& count) { return count.replicas > 1; });
  const Headcount* replicated = found == counts.end() ? nullptr : &*found;
  const GroupSpec spec = PlanGroup(counts);
  const GroupChange change = OneLeaves(counts, replicated);
  const int64_t cooperative = PartitionsMoved(Assignor::kCooperativeSticky, spec, change);
  const MemberSet& set = *counts.front().set;
  return {.severity = Severity::kInfo,
          .span = assignor.span.InSource() ? assignor.span : SubscriptionSpan(set),
          .subject = group.identity,
          .message = fmt::format(
              "{} stops entirely on each restart: when one {} leaves, every partition pauses and {} moves {}, where a "
              "cooperative rebalance pauses and moves {}{}: {}",
              GroupName(group), replicated != nullptr ? replicated->set->replicas.noun : "consumer",
              NameOf(assignor.assignor), PartitionsMoved(assignor.assignor, spec, change), cooperative, AtScale(scale),
              LoadArithmetic(counts)),
          .label = IsCooperative(assignor.assignor) ? "an eager assignor in the list keeps the group eager"
                                                    : fmt::format("{} is eager", AssignorTitle(assignor)),
          .help = CooperationRemedy(group, assignor.assignor),
          .related = LoadPlaces(counts, scale),
          .profiles = group.profiles,
          .weight = std::ssize(spec.members),
          .spans_files = true};
}

void CheckGroup(const System& system, const Group& group, Findings& findings) {
  const std::vector<const MemberSet*> sets = ConsumerSetsOf(group);
  if (!std::ranges::all_of(sets, IsFullyKnown) || std::ranges::all_of(sets, IsStatic)) return;
  if (!std::ranges::all_of(sets, CanCooperate)) return;
  for (const Scale scale : ScalesOf(sets)) {
    const std::vector<Headcount> counts = RunningAt(sets, scale);
    const GroupSize size = SizeOf(counts);
    if (size.members < kLeastMembers || ExceededLimit(size)) continue;
    const std::optional<GroupAssignor> assignor = AssignorOf(group);
    if (!assignor || !assignor->eager) return;
    findings.push_back(Finding(group, *assignor, counts, scale));
    findings.back().fix = CooperationFix(system, group, assignor->assignor);
    return;
  }
}

void Check(const System& system, Findings& findings) {
  for (const Group& group : system.groups) CheckGroup(system, group, findings);
}

}  // namespace

extern const Rule kRule = {
    .id = "eager-rebalance",
    .severity = Severity::kInfo,
    .summary = "A group of six or more consumers stops entirely whenever one joins or leaves.",
    .why = R"(Under the eager protocol every consumer gives up all its partitions before any are handed out again, and a
rolling restart does that twice for each replica. With a cooperative assignor, or with `group.protocol=consumer`, only
the partitions that change hands pause.

A Java consumer is cooperative only when every assignor in its list is, so the default list of Range and
CooperativeSticky is eager. Groups of static members (`group.instance.id`) are not reported, as their restarts cause no
rebalance; nor are those with a member that has no cooperative assignor.
`kafkalint assign --group NAME --leave` shows the moves.

A member that shares no assignor with the running ones is refused. So Java and franz-go need two deployments:

1. List the cooperative assignor before the present one. The fix makes this step. Java's default list needs none.
2. When every member runs with that list, remove the eager assignor. The finding stays until then.

librdkafka cannot list both kinds. Stop all members of the group, then start them with `cooperative-sticky`. A
rebalance callback of your own must then call `incremental_assign` and `incremental_unassign`.)",
    .bad = R"(-- consumer.properties --
bootstrap.servers=kafka.example.com:9092
group.id=sessions
-- kafkalint.toml --
[topics.clicks]
partitions = 24

[groups.sessions]
members = 8
topics = ["clicks"]
)",
    .good = R"(-- consumer.properties --
bootstrap.servers=kafka.example.com:9092
group.id=sessions
partition.assignment.strategy=org.apache.kafka.clients.consumer.CooperativeStickyAssignor
)",
    .check = Check,
};

}  // namespace kafkalint::eager_rebalance
