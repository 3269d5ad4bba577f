// The sticky assignors where subscriptions differ: free partitions go to the lightest subscriber,
// then partitions move from heavy members to light ones for as long as that helps.

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>

#include "kafka/assign/draft.h"
#include "kafka/assign/java_string.h"

namespace kafkalint {
namespace {

/// Finds the lightest of one topic's subscribers, the lowest id among equals.
class LightestFirst {
 public:
  explicit LightestFirst(const AssignmentDraft& draft)
      : draft_(&draft), by_id_(draft.MembersById()), ranks_(RanksIn(by_id_)) {}

  void Reset(std::span<const int> members) {
    heap_.clear();
    for (const int member : members) heap_.push_back(KeyOf(member));
    std::ranges::make_heap(heap_, std::greater());
  }

  /// The member's old entry stays behind, and is dropped when it comes to the top.
  void LoadChanged(int member) {
    heap_.push_back(KeyOf(member));
    std::ranges::push_heap(heap_, std::greater());
  }

  int Lightest() {
    for (;; heap_.pop_back()) {
      const int member = by_id_[heap_.front() & 0xFFFFFFFF];
      if (heap_.front() == KeyOf(member)) return member;
      std::ranges::pop_heap(heap_, std::greater());
    }
  }

 private:
  int64_t KeyOf(int member) const { return int64_t{draft_->Load(member)} << 32 | ranks_[member]; }

  const AssignmentDraft* draft_;
  std::vector<int> by_id_;
  std::vector<int> ranks_;
  std::vector<int64_t> heap_;
};

/// Who held each moved partition at first, so that two members never swap partitions of one topic.
class MoveLog {
 public:
  explicit MoveLog(const AssignmentDraft& draft) : draft_(&draft) {}

  /// A partition of the topic that went from `to` to the first holder of this one, and can go back in its place.
  std::optional<int> MoveToUndo(int topic, int slot, int to) const {
    const auto route = routes_.find({topic, to, FirstHolder(slot)});
    if (route == routes_.end()) return std::nullopt;
    // Kafka takes the first of a hash set of TopicPartition.
    const uint32_t topic_hash = JavaHash(draft_->Spec().topics[topic].name);
    const uint32_t buckets = JavaBucketCount(route->second.most);
    return *std::ranges::min_element(route->second.slots, {}, [&](int other) {
      const auto partition = static_cast<uint32_t>(other - draft_->SlotOf({topic, 0}));
      return JavaBucket(31 * (31 + partition) + topic_hash, buckets);
    });
  }

  /// Call before the move is made.
  void Record(int topic, int slot, int to) {
    const int first = FirstHolder(slot);
    if (first_holders_.erase(slot) != 0) {
      const auto route = routes_.find({topic, first, draft_->Owner(slot)});
      route->second.slots.erase(std::ranges::find(route->second.slots, slot));
      if (route->second.slots.empty()) routes_.erase(route);
    }
    if (first == to) return;
    first_holders_[slot] = first;
    Route& route = routes_[{topic, first, to}];
    route.slots.push_back(slot);
    route.most = std::max(route.most, route.slots.size());
  }

 private:
  struct Route {
    std::vector<int> slots;
    size_t most = 0;  // a Java hash set never shrinks
  };

  int FirstHolder(int slot) const {
    const auto found = first_holders_.find(slot);
    return found == first_holders_.end() ? draft_->Owner(slot) : found->second;
  }

  const AssignmentDraft* draft_;
  std::unordered_map<int, int> first_holders_;
  std::map<std::tuple<int, int, int>, Route> routes_;  // by topic, first holder and present owner
};

class MixedSticky {
 public:
  explicit MixedSticky(AssignmentDraft& draft)
      : draft_(&draft),
        subscribers_(draft.SubscribersIn(draft.MembersById())),
        topics_(draft.Topics()),
        lightest_(draft),
        moves_(draft),
        detours_left_(kDetoursPerPartition * draft.PartitionCount()) {
    std::ranges::stable_sort(topics_, {}, [&](int topic) { return subscribers_.Of(topic).size(); });
  }

  void Run(const std::vector<int>& previous, bool by_rack, bool lost_some) {
    const bool kept_all = draft_->KeepSubscribed(previous) && !lost_some;
    const std::vector<int> kept = draft_->Owners();
    const bool first_assignment = std::ranges::count(kept, kNobody) == std::ssize(kept);
    if (by_rack) HandOutInRacks();
    HandOutFree();
    std::erase_if(topics_, [&](int topic) { return subscribers_.Of(topic).size() < 2; });

    const std::vector<int> before = draft_->Owners();
    const int64_t unevenness_before = first_assignment ? 0 : Unevenness();
    if (kept_all) Level([&](int slot) { return kept[slot] == kNobody; });
    const bool moved = Level([](int) { return true; });
    if (!first_assignment && moved && Unevenness() >= unevenness_before) Restore(before);
  }

 private:
  // Undoing an earlier move can send Kafka round in circles. Past this many we stop undoing, and so always end.
  static constexpr int64_t kDetoursPerPartition = 16;

  void HandOutInRacks() {
    const Racks& racks = draft_->racks();
    for (const int topic : topics_) {
      const std::span<const int> members = subscribers_.Of(topic);
      // By load, and then by position, which is the order of ids.
      using Lightest = std::set<std::pair<int, size_t>>;
      std::map<int, Lightest> by_rack;
      for (size_t i = 0; i < members.size(); ++i) by_rack[racks.Of(members[i])].emplace(draft_->Load(members[i]), i);
      for (TopicPartition at{topic, 0}; at.partition < draft_->PartitionCount(topic); ++at.partition) {
        if (draft_->Owner(draft_->SlotOf(at)) != kNobody) continue;
        Lightest* best = nullptr;
        for (auto& [rack, queue] : by_rack) {
          if (racks.Suits(members[queue.begin()->second], at) && (best == nullptr || *queue.begin() < *best->begin()))
            best = &queue;
        }
        if (best == nullptr) continue;
        const auto [load, position] = best->extract(best->begin()).value();
        draft_->Give(draft_->SlotOf(at), members[position]);
        best->emplace(load + 1, position);
      }
    }
  }

  void HandOutFree() {
    for (const int topic : topics_) {
      lightest_.Reset(subscribers_.Of(topic));
      for (const int slot : draft_->Slots(topic)) {
        if (draft_->Owner(slot) != kNobody) continue;
        const int member = lightest_.Lightest();
        draft_->Give(slot, member);
        lightest_.LoadChanged(member);
      }
    }
  }

  bool Level(const std::function<bool(int)>& may_move) {
    bool moved = false;
    for (bool again = true; again; moved |= again) {
      again = false;
      for (const int topic : topics_) again |= LevelTopic(topic, may_move);
    }
    return moved;
  }

  bool LevelTopic(int topic, const std::function<bool(int)>& may_move) {
    bool moved = false;
    lightest_.Reset(subscribers_.Of(topic));
    for (const int slot : draft_->Slots(topic)) {
      const int to = lightest_.Lightest();
      if (draft_->Load(draft_->Owner(slot)) <= draft_->Load(to) + 1 || !may_move(slot)) continue;
      Move(topic, SlotToMove(topic, slot, to), to);
      moved = true;
    }
    return moved;
  }

  int SlotToMove(int topic, int slot, int to) {
    const int undone = moves_.MoveToUndo(topic, slot, to).value_or(slot);
    const bool detour = draft_->Owner(undone) != draft_->Owner(slot);
    return detour && detours_left_-- <= 0 ? slot : undone;
  }

  void Move(int topic, int slot, int to) {
    const int from = draft_->Owner(slot);
    moves_.Record(topic, slot, to);
    draft_->Give(slot, to);
    lightest_.LoadChanged(from);
    lightest_.LoadChanged(to);
  }

  /// The sum of the differences in load over all pairs of members that share a topic with anybody.
  int64_t Unevenness() const {
    std::vector<char> shares(draft_->MemberCount());
    for (const int topic : topics_) {
      for (const int member : subscribers_.Of(topic)) shares[member] = 1;
    }
    std::vector<int64_t> loads;
    for (int member = 0; member < draft_->MemberCount(); ++member) {
      if (shares[member] != 0) loads.push_back(draft_->Load(member));
    }
    std::ranges::sort(loads);
    int64_t sum = 0;
    for (int64_t i = 0; i < std::ssize(loads); ++i) sum += loads[i] * (2 * i + 1 - std::ssize(loads));
    return sum;
  }

  void Restore(const std::vector<int>& owners) {
    for (const int topic : topics_) {
      for (const int slot : draft_->Slots(topic)) draft_->Give(slot, owners[slot]);
    }
  }

  AssignmentDraft* draft_;
  TopicSubscribers subscribers_;
  std::vector<int> topics_;  // fewest subscribers first
  LightestFirst lightest_;
  MoveLog moves_;
  int64_t detours_left_;
};

}  // namespace

void AssignStickyMixed(AssignmentDraft& draft, const std::vector<int>& previous, bool by_rack, bool lost_some) {
  MixedSticky(draft).Run(previous, by_rack, lost_some);
}

}  // namespace kafkalint
