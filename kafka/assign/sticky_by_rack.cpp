// The sticky assignors where members subscribe alike and have racks. The partitions that the fewest members are near
// go first. Each goes to a member of its racks if one has room, and the rest to whoever has room then.

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "kafka/assign/draft.h"

namespace kafkalint {
namespace {

/// Members that wait for partitions, each at a place in one order.
class RackQueue {
 public:
  using Entry = std::pair<int, int>;  // place and member

  explicit RackQueue(const Racks& racks) : racks_(&racks) {}

  void Append(int member) { by_rack_[racks_->Of(member)].emplace(places_++, member); }
  void Remove(Entry entry) { by_rack_[racks_->Of(entry.second)].erase(entry); }

  /// The first from that place on, else from the start. `near` limits it to the members of those racks.
  std::optional<Entry> Next(int place, std::optional<Racks::Set> near) const {
    std::optional<Entry> first;
    for (const auto& [rack, entries] : by_rack_) {
      const auto entry = entries.lower_bound({place, 0});
      if (entry != entries.end() && (!near || Racks::Has(*near, rack)) && (!first || *entry < *first)) first = *entry;
    }
    return first || place == 0 ? first : Next(0, near);
  }

 private:
  const Racks* racks_;
  std::map<int, std::set<Entry>> by_rack_;
  int places_ = 0;
};

std::vector<TopicPartition> FreeByNearMembers(const AssignmentDraft& draft) {
  const Racks& racks = draft.racks();
  std::vector<int> members_in(racks.Count());
  for (int member = 0; member < draft.MemberCount(); ++member) {
    if (racks.Of(member) != Racks::kNone) ++members_in[racks.Of(member)];
  }
  std::map<int, std::vector<TopicPartition>> by_count;
  for (const int topic : draft.Topics()) {
    for (TopicPartition at{topic, 0}; at.partition < draft.PartitionCount(topic); ++at.partition) {
      if (draft.Owner(draft.SlotOf(at)) != kNobody) continue;
      int near = 0;
      for (int rack = 0; rack < racks.Count(); ++rack) near += Racks::Has(racks.Of(at), rack) ? members_in[rack] : 0;
      by_count[near].push_back(at);
    }
  }
  std::vector<TopicPartition> free;
  for (const auto& [near, partitions] : by_count) free.insert(free.end(), partitions.begin(), partitions.end());
  return free;
}

class QuotaFiller {
 public:
  QuotaFiller(AssignmentDraft& draft, int quota)
      : draft_(&draft),
        quota_(quota),
        extras_(draft.PartitionCount() % draft.MemberCount()),
        below_(draft.racks()),
        at_quota_(draft.racks()) {
    for (const int member : draft.MembersById()) {
      if (draft.Load(member) < quota) below_.Append(member);
      if (draft.Load(member) == quota) at_quota_.Append(member);
      if (draft.Load(member) > quota) --extras_;
    }
  }

  void Fill(const std::vector<TopicPartition>& partitions, bool by_rack) {
    int place = 0;
    for (const TopicPartition at : partitions) {
      if (draft_->Owner(draft_->SlotOf(at)) != kNobody) continue;
      const std::optional<Racks::Set> near = by_rack ? std::optional(draft_->racks().Of(at)) : std::nullopt;
      if (const auto next = below_.Next(place, near)) {
        draft_->Give(draft_->SlotOf(at), next->second);
        place = next->first + 1;
        if (draft_->Load(next->second) < quota_) continue;
        below_.Remove(*next);
        at_quota_.Append(next->second);
      } else if (const auto first = extras_ > 0 ? at_quota_.Next(0, near) : std::nullopt) {
        draft_->Give(draft_->SlotOf(at), first->second);
        at_quota_.Remove(*first);
        --extras_;
      }
    }
  }

 private:
  AssignmentDraft* draft_;
  int quota_;
  int extras_;
  RackQueue below_;
  RackQueue at_quota_;
};

}  // namespace

void FillQuotasByRack(AssignmentDraft& draft, int quota, bool by_rack) {
  const std::vector<TopicPartition> free = FreeByNearMembers(draft);
  QuotaFiller filler(draft, quota);
  if (by_rack) filler.Fill(free, true);
  filler.Fill(free, false);
}

}  // namespace kafkalint
