#include <algorithm>
#include <iterator>

#include "kafka/assign/draft.h"

namespace kafkalint {
namespace {

// Groups settle in two or three rounds. This only keeps one that never would from hanging us.
constexpr int kMaxRounds = 100;

// By member, lowest partition number first and then by topic, which is the order in which they are kept.
std::vector<std::vector<int>> OwnedSlots(const AssignmentDraft& draft, const std::vector<int>& previous) {
  std::vector<std::vector<int>> owned(draft.MemberCount());
  std::vector<int> topics = draft.Topics();
  for (int partition = 0; !topics.empty(); ++partition) {
    for (const int topic : topics) {
      const int slot = draft.SlotOf({topic, partition});
      if (previous[slot] != kNobody) owned[previous[slot]].push_back(slot);
    }
    std::erase_if(topics, [&](int topic) { return draft.PartitionCount(topic) == partition + 1; });
  }
  return owned;
}

// Everybody gets the quota, and some get one more. Those who already hold more have the first call on that.
void KeepUpToQuota(AssignmentDraft& draft, const std::vector<int>& previous, int quota) {
  const std::vector<std::vector<int>> owned = OwnedSlots(draft, previous);
  int extras = draft.PartitionCount() % draft.MemberCount();
  for (const int member : draft.MembersByHash()) {
    int keep = static_cast<int>(owned[member].size());
    if (keep > quota) keep = extras-- > 0 ? quota + 1 : quota;
    for (int i = 0; i < keep; ++i) draft.Give(owned[member][i], member);
  }
}

/// Who gets the free partitions: in turn those below the quota, then once those who have it, as they reached it.
class Takers {
 public:
  Takers(const AssignmentDraft& draft, int quota) : draft_(&draft), quota_(quota), turn_(draft.MembersById()) {
    std::erase_if(turn_, [&](int member) { return draft.Load(member) > quota; });
    next_ = turn_.size();
  }

  int Next() {
    if (next_ == turn_.size()) StartTurn();
    return turn_[next_++];
  }

 private:
  void StartTurn() {
    const auto is_filled = [&](int member) { return draft_->Load(member) == quota_; };
    std::ranges::copy_if(turn_, std::back_inserter(at_quota_), is_filled);
    std::erase_if(turn_, is_filled);
    if (turn_.empty()) turn_.swap(at_quota_);
    next_ = 0;
  }

  const AssignmentDraft* draft_;
  int quota_;
  std::vector<int> turn_;
  size_t next_ = 0;
  std::vector<int> at_quota_;
};

void AssignStickyAlike(AssignmentDraft& draft, const std::vector<int>& previous, bool by_rack) {
  const int quota = draft.PartitionCount() / draft.MemberCount();
  if (!previous.empty()) KeepUpToQuota(draft, previous, quota);
  if (draft.racks().Any()) return FillQuotasByRack(draft, quota, by_rack);
  Takers takers(draft, quota);
  for (const int topic : draft.Topics()) {
    for (const int slot : draft.Slots(topic)) {
      if (draft.Owner(slot) == kNobody) draft.Give(slot, takers.Next());
    }
  }
}

// A member does not keep a partition that has no replica in its rack.
std::vector<int> OwnersInRack(const AssignmentDraft& draft, std::vector<int> owners) {
  if (owners.empty()) return owners;
  for (const int topic : draft.Topics()) {
    for (TopicPartition at{topic, 0}; at.partition < draft.PartitionCount(topic); ++at.partition) {
      int& owner = owners[draft.SlotOf(at)];
      if (owner != kNobody && !draft.racks().Suits(owner, at)) owner = kNobody;
    }
  }
  return owners;
}

// The first round goes by the members' own claims, since two of them may claim one partition.
std::vector<char> ChangingHandsByClaims(const AssignmentDraft& draft) {
  std::vector<char> changing(draft.Owners().size());
  std::vector<int> kept;
  for (int member = 0; member < draft.MemberCount(); ++member) {
    for (const TopicPartition at : draft.Spec().members[member].owned) {
      const int slot = draft.SlotOf(at);
      if (draft.Owner(slot) == member) {
        kept.push_back(slot);
      } else if (draft.Owner(slot) != kNobody) {
        changing[slot] = 1;
      }
    }
  }
  // With mixed subscriptions Kafka lets a claimant have a disputed partition at once.
  if (!draft.SameSubscriptions()) {
    for (const int slot : kept) changing[slot] = 0;
  }
  return changing;
}

std::vector<char> ChangingHands(const AssignmentDraft& draft, const std::vector<int>& previous) {
  std::vector<char> changing(previous.size());
  for (int slot = 0; slot < std::ssize(previous); ++slot) {
    changing[slot] = static_cast<char>(previous[slot] != kNobody && previous[slot] != draft.Owner(slot));
  }
  return changing;
}

}  // namespace

void AssignSticky(AssignmentDraft& draft, const std::vector<int>& previous) {
  const bool by_rack = draft.racks().Any() && draft.racks().Matter(draft.Topics(), draft.MembersById());
  const std::vector<int> in_rack = by_rack ? OwnersInRack(draft, previous) : std::vector<int>();
  const std::vector<int>& kept = by_rack ? in_rack : previous;
  if (draft.SameSubscriptions()) {
    AssignStickyAlike(draft, kept, by_rack);
  } else {
    AssignStickyMixed(draft, kept, by_rack, by_rack && kept != previous);
  }
}

// A partition that changes hands is only revoked. The next round hands it out afresh, not always to the same member.
void AssignCooperativeSticky(AssignmentDraft& draft) {
  const std::vector<int> previous = draft.PreviousOwners();
  AssignSticky(draft, previous);
  if (previous.empty()) return;
  std::vector<char> revoked = ChangingHandsByClaims(draft);
  while (std::ranges::find(revoked, 1) != revoked.end()) {
    if (draft.Rounds() == kMaxRounds) return draft.MarkEndless();
    std::vector<int> held = draft.Owners();
    for (size_t slot = 0; slot < held.size(); ++slot) {
      if (revoked[slot] != 0) held[slot] = kNobody;
    }
    draft.StartNextRound();
    AssignSticky(draft, held);
    revoked = ChangingHands(draft, held);
  }
}

}  // namespace kafkalint
