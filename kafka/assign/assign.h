#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kafka/assign/assignor.h"

namespace kafkalint {

struct TopicSpec {
  std::string name;
  int partitions = 0;  ///< 0 for a topic that is subscribed to but does not exist
  /// The racks of each partition's replicas. Where there are fewer lists than partitions, they repeat.
  std::vector<std::vector<std::string>> racks = {};
  bool operator==(const TopicSpec&) const = default;
};

struct TopicPartition {
  int topic = 0;  ///< index into GroupSpec::topics
  int partition = 0;
  bool operator==(const TopicPartition&) const = default;
};

struct MemberSpec {
  std::string id;
  std::optional<std::string> instance_id = {};  ///< `group.instance.id`
  std::vector<int> topics = {};                 ///< indexes into GroupSpec::topics, ascending, without repeats
  std::vector<TopicPartition> owned = {};       ///< existing partitions held before the rebalance, without repeats
  std::string rack = {};                        ///< `client.rack`; empty for none
  bool operator==(const MemberSpec&) const = default;
};

/// A group as its leader or coordinator sees it. Topic names and member ids are distinct.
struct GroupSpec {
  std::vector<TopicSpec> topics;
  std::vector<MemberSpec> members;
  bool operator==(const GroupSpec&) const = default;
};

inline constexpr int kNobody = -1;

struct GroupAssignment {
  /// Topic t's partitions are at `first_slot[t]` up to `first_slot[t + 1]` in `owners`.
  std::vector<int> first_slot;
  std::vector<int> owners;  ///< an index into GroupSpec::members, or kNobody where nobody subscribes
  std::vector<int> loads;   ///< partitions by member
  int rounds = 1;           ///< rebalances until a cooperative-sticky group has settled
  /// It never settles: each round takes partitions away again. Racks with different subscriptions can do that.
  bool is_endless = false;
  /// In a share group, each member's partitions. `owners` then names nobody.
  std::vector<std::vector<TopicPartition>> shared;

  int SlotOf(TopicPartition at) const { return first_slot[at.topic] + at.partition; }
  int OwnerOf(TopicPartition at) const { return owners[SlotOf(at)]; }
};

inline constexpr int64_t kMaxGroupMembers = 100'000;
inline constexpr int64_t kMaxGroupPartitions = 2'000'000;
inline constexpr int64_t kMaxGroupSubscriptions = 20'000'000;
inline constexpr int64_t kMaxGroupRacks = 64;

struct GroupSize {
  int64_t members = 0;
  int64_t partitions = 0;
  int64_t subscriptions = 0;  ///< pairs of a member and one of its topics
  int64_t racks = 0;          ///< of members
};

GroupSize SizeOf(const GroupSpec& group);

/// Says which limit a group of this size is past, if any. Ask before building or assigning it.
std::optional<std::string> ExceededLimit(GroupSize size);

/// What Kafka's assignor gives the group, once it has settled.
GroupAssignment RunAssignor(Assignor assignor, const GroupSpec& group);

/// Each member's partitions, by topic index and partition.
std::vector<std::vector<TopicPartition>> PartitionsByMember(const GroupAssignment& assignment);

struct GroupBalance {
  int lightest = 0;
  int heaviest = 0;
  int idle = 0;  ///< members without a partition
  int Spread() const { return heaviest - lightest; }
};

GroupBalance BalanceOf(const std::vector<int>& loads);

}  // namespace kafkalint
