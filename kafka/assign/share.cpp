// The broker's assignor for share groups. Each partition gets as many members as it takes for every member to have
// one. With different subscriptions, that is done for each topic on its own.

#include <algorithm>

#include "kafka/assign/draft.h"

namespace kafkalint {
namespace {

void ShareAmong(AssignmentDraft& draft, std::span<const int> topics, std::span<const int> members) {
  std::vector<TopicPartition> partitions;
  for (const int topic : topics) {
    for (int partition = 0; partition < draft.PartitionCount(topic); ++partition)
      partitions.push_back({topic, partition});
  }
  if (partitions.empty()) return;
  const auto rounded_up = [](int64_t dividend, int64_t divisor) { return (dividend + divisor - 1) / divisor; };
  const int64_t count = std::ssize(partitions);
  const int64_t seats = count * rounded_up(std::ssize(members), count);
  for (int64_t i = 0; i < std::ssize(members); ++i) {
    const int64_t first = rounded_up(seats * i, std::ssize(members));
    const int64_t taken = rounded_up(seats * (i + 1), std::ssize(members)) - first;
    // The seats go round the partitions, so a member's last may be the first partitions again.
    const int64_t wrapped = std::max<int64_t>(first % count + taken - count, 0);
    for (int64_t at = 0; at < wrapped; ++at) draft.Share(partitions[at], members[i]);
    for (int64_t at = 0; at < taken - wrapped; ++at) draft.Share(partitions[first % count + at], members[i]);
  }
}

}  // namespace

void AssignShares(AssignmentDraft& draft) {
  std::vector<int> topics = draft.Topics();
  std::ranges::sort(topics);
  if (draft.SameSubscriptions()) return ShareAmong(draft, topics, draft.MembersById());
  const TopicSubscribers subscribers = draft.SubscribersIn(draft.MembersById());
  for (const int& topic : topics) ShareAmong(draft, std::span(&topic, 1), subscribers.Of(topic));
}

}  // namespace kafkalint
