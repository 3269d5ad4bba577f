#pragma once

#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "kafka/assign/assign.h"
#include "kafka/assign/racks.h"

// What the assignors share. Nothing outside this folder needs it.

namespace kafkalint {

/// Each topic's subscribers, in one given order of members.
class TopicSubscribers {
 public:
  TopicSubscribers(const GroupSpec& group, bool same_subscriptions, std::vector<int> order);
  std::span<const int> Of(int topic) const {
    return first_.empty() ? std::span(members_)
                          : std::span(members_).subspan(first_[topic], first_[topic + 1] - first_[topic]);
  }

 private:
  std::vector<int> members_;
  std::vector<int> first_;  // empty where every topic has all members
};

/// An assignment in the making. Members and topics are indexes, and a partition is a slot in one flat array.
class AssignmentDraft {
 public:
  explicit AssignmentDraft(const GroupSpec& group);

  const GroupSpec& Spec() const { return *group_; }
  int MemberCount() const { return static_cast<int>(group_->members.size()); }
  bool SameSubscriptions() const { return same_subscriptions_; }
  const Racks& racks() const { return racks_; }
  bool Subscribes(int member, int topic) const;
  /// The topics that exist and have a subscriber, in Java's order of names.
  const std::vector<int>& Topics() const { return topics_; }
  int PartitionCount(int topic) const { return group_->topics[topic].partitions; }
  /// The partitions of Topics().
  int PartitionCount() const { return partition_count_; }
  int SlotOf(TopicPartition at) const { return result_.SlotOf(at); }
  auto Slots(int topic) const { return std::views::iota(result_.first_slot[topic], result_.first_slot[topic + 1]); }

  std::vector<int> MembersById() const;
  /// Static members by instance id, then the others by member id.
  std::vector<int> MembersStaticFirst() const;
  /// As a Java `HashMap` of their ids yields them, which is how Kafka breaks some ties.
  std::vector<int> MembersByHash() const;
  TopicSubscribers SubscribersIn(std::vector<int> order) const {
    return {*group_, same_subscriptions_, std::move(order)};
  }

  /// By slot, or empty where no member claims anything. A partition that several members claim belongs to nobody.
  std::vector<int> PreviousOwners() const;

  const std::vector<int>& Owners() const { return result_.owners; }
  int Owner(int slot) const { return result_.owners[slot]; }
  int Load(int member) const { return result_.loads[member]; }
  /// Takes the partition from its owner, if it has one.
  void Give(int slot, int member) {
    int& owner = result_.owners[slot];
    if (owner != kNobody) --result_.loads[owner];
    owner = member;
    ++result_.loads[member];
  }
  /// For a share group. Each member must get its partitions in order.
  void Share(TopicPartition at, int member) {
    result_.shared.resize(result_.loads.size());
    result_.shared[member].push_back(at);
    ++result_.loads[member];
  }
  /// Gives each partition to its previous owner, if that still subscribes. Says whether all do.
  bool KeepSubscribed(const std::vector<int>& previous);
  /// Forgets what was given, for the next rebalance of a cooperative group.
  void StartNextRound();
  void MarkEndless() { result_.is_endless = true; }
  int Rounds() const { return result_.rounds; }

  GroupAssignment Finish() && { return std::move(result_); }

 private:
  const GroupSpec* group_;
  Racks racks_;
  bool same_subscriptions_;
  std::vector<int> topics_;
  int partition_count_ = 0;
  GroupAssignment result_;
};

/// The position of each member in `order`.
std::vector<int> RanksIn(const std::vector<int>& order);

void AssignRanges(AssignmentDraft& draft);
void AssignRangesByRack(AssignmentDraft& draft);
void AssignRoundRobin(AssignmentDraft& draft);
void AssignLeadersTopics(AssignmentDraft& draft);
void AssignSticky(AssignmentDraft& draft, const std::vector<int>& previous);
/// `previous` has only the owners that the racks allow. `lost_some` says that there were others.
void AssignStickyMixed(AssignmentDraft& draft, const std::vector<int>& previous, bool by_rack, bool lost_some);
/// Hands out the free partitions of a group whose members subscribe alike, and some of which have racks.
void FillQuotasByRack(AssignmentDraft& draft, int quota, bool by_rack);
void AssignCooperativeSticky(AssignmentDraft& draft);
void AssignUniform(AssignmentDraft& draft);
void AssignUniformMixed(AssignmentDraft& draft);
void AssignShares(AssignmentDraft& draft);

}  // namespace kafkalint
