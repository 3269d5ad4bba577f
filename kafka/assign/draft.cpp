#include "kafka/assign/draft.h"

#include <algorithm>
#include <numeric>

#include "kafka/assign/java_string.h"

namespace kafkalint {
namespace {

std::vector<int> IndexesUpTo(size_t count) {
  std::vector<int> indexes(count);
  std::iota(indexes.begin(), indexes.end(), 0);
  return indexes;
}

bool AllSubscribeAlike(const GroupSpec& group) {
  return std::ranges::all_of(group.members,
                             [&](const MemberSpec& member) { return member.topics == group.members[0].topics; });
}

std::vector<int> ReadTopicsByName(const GroupSpec& group, bool same_subscriptions) {
  std::vector<char> read(group.topics.size());
  for (const MemberSpec& member : group.members) {
    for (const int topic : member.topics) read[topic] = 1;
    if (same_subscriptions) break;
  }
  std::vector<int> topics = IndexesUpTo(group.topics.size());
  std::erase_if(topics, [&](int topic) { return read[topic] == 0 || group.topics[topic].partitions == 0; });
  std::ranges::stable_sort(topics, [&](int a, int b) { return JavaLess(group.topics[a].name, group.topics[b].name); });
  return topics;
}

}  // namespace

TopicSubscribers::TopicSubscribers(const GroupSpec& group, bool same_subscriptions, std::vector<int> order) {
  if (same_subscriptions) {
    members_ = std::move(order);
    return;
  }
  first_.resize(group.topics.size() + 1);
  for (const MemberSpec& member : group.members) {
    for (const int topic : member.topics) ++first_[topic + 1];
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  members_.resize(first_.back());
  std::vector<int> next = first_;
  for (const int member : order) {
    for (const int topic : group.members[member].topics) members_[next[topic]++] = member;
  }
}

AssignmentDraft::AssignmentDraft(const GroupSpec& group)
    : group_(&group),
      racks_(group),
      same_subscriptions_(AllSubscribeAlike(group)),
      topics_(ReadTopicsByName(group, same_subscriptions_)) {
  for (const int topic : topics_) partition_count_ += PartitionCount(topic);
  result_.first_slot.push_back(0);
  for (const TopicSpec& topic : group.topics)
    result_.first_slot.push_back(result_.first_slot.back() + topic.partitions);
  result_.owners.assign(result_.first_slot.back(), kNobody);
  result_.loads.resize(group.members.size());
}

bool AssignmentDraft::Subscribes(int member, int topic) const {
  return std::ranges::binary_search(group_->members[member].topics, topic);
}

std::vector<int> AssignmentDraft::MembersById() const {
  const std::vector<MemberSpec>& members = group_->members;
  std::vector<int> order = IndexesUpTo(members.size());
  std::ranges::stable_sort(order, [&](int a, int b) { return JavaLess(members[a].id, members[b].id); });
  return order;
}

std::vector<int> AssignmentDraft::MembersStaticFirst() const {
  std::vector<int> order = IndexesUpTo(group_->members.size());
  std::ranges::stable_sort(order, [&](int first, int second) {
    const MemberSpec& a = group_->members[first];
    const MemberSpec& b = group_->members[second];
    if (a.instance_id && b.instance_id) return JavaLess(*a.instance_id, *b.instance_id);
    if (a.instance_id || b.instance_id) return a.instance_id.has_value();
    return JavaLess(a.id, b.id);
  });
  return order;
}

std::vector<int> AssignmentDraft::MembersByHash() const {
  const uint32_t bucket_count = JavaBucketCount(group_->members.size());
  std::vector<uint32_t> buckets;
  buckets.reserve(group_->members.size());
  for (const MemberSpec& member : group_->members) buckets.push_back(JavaBucket(JavaHash(member.id), bucket_count));
  std::vector<int> order = IndexesUpTo(buckets.size());
  std::ranges::stable_sort(order, {}, [&](int member) { return buckets[member]; });
  return order;
}

std::vector<int> AssignmentDraft::PreviousOwners() const {
  if (std::ranges::all_of(group_->members, [](const MemberSpec& member) { return member.owned.empty(); })) return {};
  std::vector<int> owners(result_.owners.size(), kNobody);
  std::vector<int> disputed;
  for (int member = 0; member < MemberCount(); ++member) {
    for (const TopicPartition at : group_->members[member].owned) {
      if (std::exchange(owners[SlotOf(at)], member) != kNobody) disputed.push_back(SlotOf(at));
    }
  }
  for (const int slot : disputed) owners[slot] = kNobody;
  return owners;
}

bool AssignmentDraft::KeepSubscribed(const std::vector<int>& previous) {
  if (previous.empty()) return true;
  bool kept_all = true;
  for (const int topic : topics_) {
    for (const int slot : Slots(topic)) {
      if (previous[slot] == kNobody) continue;
      if (Subscribes(previous[slot], topic)) {
        Give(slot, previous[slot]);
      } else {
        kept_all = false;
      }
    }
  }
  return kept_all;
}

void AssignmentDraft::StartNextRound() {
  std::ranges::fill(result_.owners, kNobody);
  std::ranges::fill(result_.loads, 0);
  ++result_.rounds;
}

std::vector<int> RanksIn(const std::vector<int>& order) {
  std::vector<int> ranks(order.size());
  for (int rank = 0; rank < std::ssize(order); ++rank) ranks[order[rank]] = rank;
  return ranks;
}

}  // namespace kafkalint
