#include "kafka/assign/racks.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string_view>

namespace kafkalint {

Racks::Racks(const GroupSpec& group) : group_(&group) {
  if (std::ranges::all_of(group.members, &std::string::empty, &MemberSpec::rack)) return;
  std::map<std::string_view, int> numbers;
  for (const MemberSpec& member : group.members)
    of_member_.push_back(member.rack.empty() ? kNone : numbers.emplace(member.rack, numbers.size()).first->second);
  count_ = static_cast<int>(numbers.size());
  for (const TopicSpec& topic : group.topics) {
    std::vector<Set>& sets = sets_.emplace_back(std::max<size_t>(topic.racks.size(), 1));
    for (size_t i = 0; i < topic.racks.size(); ++i) {
      for (const std::string& rack : topic.racks[i]) {
        if (const auto number = numbers.find(rack); number != numbers.end()) sets[i] |= Set{1} << number->second;
      }
    }
  }
}

bool Racks::Matter(std::span<const int> topics, std::span<const int> members) const {
  Set held = 0;
  std::optional<std::set<std::string_view>> first;
  bool differ = false;
  for (const int topic : topics) {
    const TopicSpec& spec = group_->topics[topic];
    for (int i = 0; i < std::min<std::ptrdiff_t>(spec.partitions, std::ssize(sets_[topic])); ++i) {
      held |= sets_[topic][i];
      if (differ) continue;
      std::set<std::string_view> own;
      if (!spec.racks.empty()) own.insert(spec.racks[i].begin(), spec.racks[i].end());
      differ = first && own != *first;
      first = std::move(own);
    }
  }
  return differ && std::ranges::any_of(members, [&](int member) { return Has(held, Of(member)); });
}

}  // namespace kafkalint
