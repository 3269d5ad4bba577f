// The client's Range where members have racks. Each member has the same quota as without them, and first takes what
// has a replica in its rack. Topics of one size and with the same subscribers still go together by partition number.

#include <algorithm>
#include <deque>
#include <map>

#include "kafka/assign/draft.h"

namespace kafkalint {
namespace {

/// The topics that are dealt out as one. Members are known by their position among the subscribers.
class RangeDeal {
 public:
  RangeDeal(AssignmentDraft& draft, std::span<const int> members, std::vector<int> topics)
      : draft_(&draft),
        members_(members),
        topics_(std::move(topics)),
        partitions_(draft.PartitionCount(topics_[0])),
        quota_(partitions_ / static_cast<int>(members.size())),
        extras_(partitions_ % static_cast<int>(members.size())),
        taken_(members.size()) {}

  void Run(bool by_rack) {
    if (by_rack && topics_.size() > 1) PartitionByPartition();
    if (topics_.size() == 1 && draft_->racks().Matter(topics_, members_)) MemberByMember(true);
    MemberByMember(false);
  }

 private:
  bool HasRoom(size_t position) const { return taken_[position] < quota_ + (extras_ > 0 ? 1 : 0); }
  bool IsFree(int partition) const { return draft_->Owner(draft_->SlotOf({topics_[0], partition})) == kNobody; }

  void Give(int partition, size_t position) {
    for (const int topic : topics_) draft_->Give(draft_->SlotOf({topic, partition}), members_[position]);
    if (++taken_[position] > quota_) --extras_;
  }

  void MemberByMember(bool by_rack) {
    const Racks& racks = draft_->racks();
    // What one member of a rack passed over is of no use to the next.
    std::map<int, int> next_by_rack;
    for (size_t position = 0; position < members_.size(); ++position) {
      const int member = members_[position];
      for (int& next = next_by_rack[by_rack ? racks.Of(member) : Racks::kNone]; next < partitions_ && HasRoom(position);
           ++next) {
        if (IsFree(next) && (!by_rack || racks.Suits(member, {topics_[0], next}))) Give(next, position);
      }
    }
  }

  void PartitionByPartition() {
    const Racks& racks = draft_->racks();
    std::map<int, std::deque<size_t>> waiting;
    for (size_t position = 0; position < members_.size(); ++position)
      waiting[racks.Of(members_[position])].push_back(position);
    if (waiting.rbegin()->first == Racks::kNone) return;
    for (int partition = 0; partition < partitions_; ++partition) {
      Racks::Set common = ~Racks::Set{0};
      for (const int topic : topics_) common &= racks.Of({topic, partition});
      size_t first = members_.size();
      for (auto& [rack, queue] : waiting) {
        while (!queue.empty() && !HasRoom(queue.front())) queue.pop_front();
        if (!queue.empty() && (rack == Racks::kNone || Racks::Has(common, rack)))
          first = std::min(first, queue.front());
      }
      if (first < members_.size()) Give(partition, first);
    }
  }

  AssignmentDraft* draft_;
  std::span<const int> members_;
  std::vector<int> topics_;
  int partitions_;
  int quota_;
  int extras_;
  std::vector<int> taken_;
};

}  // namespace

void AssignRangesByRack(AssignmentDraft& draft) {
  const TopicSubscribers subscribers = draft.SubscribersIn(draft.MembersStaticFirst());
  std::map<std::pair<int, std::vector<int>>, std::vector<int>> alike;
  bool by_rack = false;
  for (const int topic : draft.Topics()) {
    const std::span<const int> members = subscribers.Of(topic);
    alike[{draft.PartitionCount(topic), {members.begin(), members.end()}}].push_back(topic);
    by_rack = by_rack || draft.racks().Matter(std::span(&topic, 1), members);
  }
  for (const auto& [key, topics] : alike) RangeDeal(draft, key.second, topics).Run(by_rack);
}

}  // namespace kafkalint
