#include "kafka/assign/rebalance.h"

#include <map>
#include <utility>

namespace kafkalint {
namespace {

// `new_index` tells where each member of the group before stands now, or kNobody.
Rebalance Compare(const GroupSpec& old_group, const ChangedGroup& changed, const std::vector<int>& new_index) {
  Rebalance rebalance;
  for (int topic = 0; topic < std::ssize(old_group.topics); ++topic) {
    for (TopicPartition at{topic, 0}; at.partition < changed.group.topics[topic].partitions; ++at.partition) {
      const int from = at.partition < old_group.topics[topic].partitions ? changed.before.OwnerOf(at) : kNobody;
      const int to = changed.after.OwnerOf(at);
      if (from == kNobody && to == kNobody) continue;
      if (from != kNobody && to != kNobody && new_index[from] == to) {
        ++rebalance.kept;
        continue;
      }
      ++(from == kNobody ? rebalance.added : new_index[from] == kNobody ? rebalance.left_behind : rebalance.moved);
      rebalance.moves.push_back({at, from, to});
    }
  }
  return rebalance;
}

}  // namespace

std::vector<PartitionMove> MovesFromOwned(const GroupSpec& group, const GroupAssignment& assignment) {
  std::vector<PartitionMove> moves;
  for (int member = 0; member < std::ssize(group.members); ++member) {
    for (const TopicPartition at : group.members[member].owned) {
      const int owner = assignment.OwnerOf(at);
      if (owner != member && owner != kNobody) moves.push_back({at, member, owner});
    }
  }
  return moves;
}

Handover SimulateHandover(Assignor earlier_assignor, const GroupSpec& before, Assignor assignor, GroupSpec after,
                          const std::vector<int>& earlier_member) {
  Handover handover = {.before = RunAssignor(earlier_assignor, before)};
  std::map<std::string_view, int> topics;
  for (const TopicSpec& topic : after.topics) topics.emplace(topic.name, topics.size());
  std::vector<std::vector<TopicPartition>> owned(before.members.size());
  const std::vector<std::vector<TopicPartition>> held = PartitionsByMember(handover.before);
  for (size_t member = 0; member < held.size(); ++member) {
    for (const TopicPartition at : held[member]) {
      const auto topic = topics.find(before.topics[at.topic].name);
      if (topic != topics.end() && at.partition < after.topics[topic->second].partitions)
        owned[member].push_back({topic->second, at.partition});
    }
  }
  for (size_t member = 0; member < after.members.size(); ++member) {
    if (earlier_member[member] != kNobody) after.members[member].owned = owned[earlier_member[member]];
  }
  handover.after = RunAssignor(assignor, after);
  for (int member = 0; member < std::ssize(owned); ++member) {
    for (const TopicPartition at : owned[member]) {
      const int owner = handover.after.OwnerOf(at);
      if (owner != kNobody) ++(earlier_member[owner] == member ? handover.kept : handover.moved);
    }
  }
  return handover;
}

ChangedGroup SimulateChange(Assignor assignor, const GroupSpec& group, const GroupChange& change) {
  ChangedGroup changed{.before = RunAssignor(assignor, group), .group = {.topics = group.topics}};
  std::vector<std::vector<TopicPartition>> owned = PartitionsByMember(changed.before);
  std::vector<MemberSpec>& members = changed.group.members;
  std::vector<int> new_index(group.members.size());
  for (const int member : change.leaving) new_index[member] = kNobody;
  for (size_t member = 0; member < group.members.size(); ++member) {
    if (new_index[member] == kNobody) continue;
    new_index[member] = static_cast<int>(members.size());
    members.emplace_back(group.members[member]).owned = std::move(owned[member]);
  }
  members.insert(members.end(), change.joining.begin(), change.joining.end());
  for (const TopicGrowth growth : change.growing) changed.group.topics[growth.topic].partitions = growth.partitions;
  changed.after = RunAssignor(assignor, changed.group);
  changed.rebalance = Compare(group, changed, new_index);
  return changed;
}

}  // namespace kafkalint
