#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kafka/assign/group_assignor.h"
#include "kafka/assign/group_plan.h"
#include "model/system.h"

// Runs the assignors on a group and names what is most wrong with its load, so that one cause gives one finding.
namespace kafkalint {

/// From the least to the most pressing.
enum class LoadFault : std::uint8_t {
  kNone,
  kUneven,
  kFailover,       ///< One partition and a spare replica.
  kCappedCeiling,  ///< Idle only at a ceiling that the autoscaler never goes to.
  kRangeImbalance,
  kIdle,
  kAutoCreated,
};

struct AssignorLoads {
  Assignor assignor = Assignor::kRange;
  /// Partitions for each consumer, in the order of PlanGroup.
  std::vector<int> loads;
};

/// About the member sets of one group that are joined by common topics. Sets with none in common do not affect each
/// other, and are judged apart.
struct LoadVerdict {
  LoadFault fault = LoadFault::kNone;
  std::string subject;
  Scale scale = Scale::kFloor;
  /// Where the fault lies with some of the sets, only those, and only their consumers below.
  std::vector<Headcount> counts;
  /// Counts and other members that are unknown can only add to `counts`.
  bool at_least = false;
  /// Under the group's own assignor, where that is known.
  std::optional<AssignorLoads> actual;
  /// Under the assignor that leaves the fewest idle.
  AssignorLoads best;
};

/// Those with a fault, but for different handlers of one topic, which handlers-share-group reports.
/// `assignor` is AssignorOf(group).
std::vector<LoadVerdict> JudgeLoad(const Group& group, const std::optional<GroupAssignor>& assignor);

/// Where racks count, the most even outcome of the ways in which the replicas may lie.
AssignorLoads LoadsUnder(Assignor assignor, const GroupSpec& spec);

/// The sticky assignor to recommend to a group that has this one.
Assignor StickyCounterpart(Assignor assignor);

/// The sets that run at this scale. A ceiling stops at the partition count where the autoscaler sees to that.
std::vector<Headcount> RunningAt(const std::vector<const MemberSet*>& sets, Scale scale);

/// The floor, and the ceiling too where a set has one.
std::vector<Scale> ScalesOf(const std::vector<const MemberSet*>& sets);

/// Without Streams clients, whose tasks are not dealt out by these assignors.
std::vector<const MemberSet*> ConsumerSetsOf(const Group& group);

/// False for members that a condition or the code may keep from starting.
bool SurelyRuns(const MemberSet* set);

/// Whether counts, topics and partitions are all known.
bool IsFullyKnown(const MemberSet* set);

}  // namespace kafkalint
