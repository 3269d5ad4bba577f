#include "kafka/assign/assign.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "kafka/assign/draft.h"

namespace kafkalint {

GroupSize SizeOf(const GroupSpec& group) {
  GroupSize size{.members = std::ssize(group.members)};
  for (const TopicSpec& topic : group.topics) size.partitions += topic.partitions;
  std::set<std::string_view> racks;
  for (const MemberSpec& member : group.members) {
    size.subscriptions += std::ssize(member.topics);
    if (!member.rack.empty()) racks.insert(member.rack);
  }
  size.racks = std::ssize(racks);
  return size;
}

std::optional<std::string> ExceededLimit(GroupSize size) {
  const auto past = [](int64_t count, std::string_view what, int64_t limit) {
    return fmt::format("the group has {} {}, and the limit is {}", count, what, limit);
  };
  if (size.members > kMaxGroupMembers) return past(size.members, "members", kMaxGroupMembers);
  if (size.partitions > kMaxGroupPartitions) return past(size.partitions, "partitions", kMaxGroupPartitions);
  if (size.racks > kMaxGroupRacks) return past(size.racks, "racks", kMaxGroupRacks);
  if (size.subscriptions > kMaxGroupSubscriptions) {
    return past(size.subscriptions, "subscriptions (members times their topics)", kMaxGroupSubscriptions);
  }
  return std::nullopt;
}

GroupAssignment RunAssignor(Assignor assignor, const GroupSpec& group) {
  AssignmentDraft draft(group);
  if (group.members.empty()) return std::move(draft).Finish();
  switch (assignor) {
    case Assignor::kRange:
      draft.racks().Any() ? AssignRangesByRack(draft) : AssignRanges(draft);
      break;
    case Assignor::kServerRange:
      AssignRanges(draft);
      break;
    case Assignor::kRoundRobin:
      AssignRoundRobin(draft);
      break;
    case Assignor::kSticky:
      AssignSticky(draft, draft.PreviousOwners());
      break;
    case Assignor::kCooperativeSticky:
      AssignCooperativeSticky(draft);
      break;
    case Assignor::kUniform:
      AssignUniform(draft);
      break;
    case Assignor::kKafkaJs:
      AssignLeadersTopics(draft);
      break;
    case Assignor::kShare:
      AssignShares(draft);
      break;
  }
  return std::move(draft).Finish();
}

std::vector<std::vector<TopicPartition>> PartitionsByMember(const GroupAssignment& assignment) {
  if (!assignment.shared.empty()) return assignment.shared;
  std::vector<std::vector<TopicPartition>> partitions(assignment.loads.size());
  for (size_t member = 0; member < partitions.size(); ++member) partitions[member].reserve(assignment.loads[member]);
  for (int topic = 0; topic + 1 < std::ssize(assignment.first_slot); ++topic) {
    const int count = assignment.first_slot[topic + 1] - assignment.first_slot[topic];
    for (int partition = 0; partition < count; ++partition) {
      const int owner = assignment.OwnerOf({topic, partition});
      if (owner != kNobody) partitions[owner].push_back({topic, partition});
    }
  }
  return partitions;
}

GroupBalance BalanceOf(const std::vector<int>& loads) {
  if (loads.empty()) return {};
  const auto [lightest, heaviest] = std::ranges::minmax(loads);
  return {.lightest = lightest, .heaviest = heaviest, .idle = static_cast<int>(std::ranges::count(loads, 0))};
}

}  // namespace kafkalint
