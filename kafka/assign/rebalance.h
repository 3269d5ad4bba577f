#pragma once

#include <cstdint>
#include <vector>

#include "kafka/assign/assign.h"

namespace kafkalint {

struct PartitionMove {
  TopicPartition at;
  int from = kNobody;
  int to = kNobody;
};

/// Partitions that a member of the group owned and another member gets.
std::vector<PartitionMove> MovesFromOwned(const GroupSpec& group, const GroupAssignment& assignment);

struct TopicGrowth {
  int topic = 0;
  int partitions = 0;  ///< the new count
};

/// What happens to a group between one rebalance and the next.
struct GroupChange {
  std::vector<int> leaving = {};  ///< indexes of members
  std::vector<MemberSpec> joining = {};
  std::vector<TopicGrowth> growing = {};
};

struct Rebalance {
  /// Each partition that changes hands or is new. `from` is a member of the group before, `to` of the group after.
  std::vector<PartitionMove> moves;
  int64_t kept = 0;
  int64_t moved = 0;        ///< taken from a member that stays
  int64_t left_behind = 0;  ///< by a member that leaves
  int64_t added = 0;

  /// What pauses under the cooperative protocol.
  int64_t ChangingHands() const { return moved + left_behind; }
  /// What pauses under the eager protocol.
  int64_t OwnedBefore() const { return kept + ChangingHands(); }
};

struct ChangedGroup {
  GroupAssignment before;
  /// The members that stay, owning what they had, and then those that join.
  GroupSpec group;
  GroupAssignment after;
  Rebalance rebalance;
};

/// From a settled group to another, whose topics and assignor may differ. `earlier_member` tells for each member of
/// `after` which one of `before` it continues, or kNobody.
struct Handover {
  GroupAssignment before;
  GroupAssignment after;
  /// Of the partitions that both read, those that another member gets.
  int64_t moved = 0;
  int64_t kept = 0;
};

Handover SimulateHandover(Assignor earlier_assignor, const GroupSpec& before, Assignor assignor, GroupSpec after,
                          const std::vector<int>& earlier_member);

/// Lets the group settle, changes it, and lets it settle again.
ChangedGroup SimulateChange(Assignor assignor, const GroupSpec& group, const GroupChange& change);

}  // namespace kafkalint
