#include "resolve/link/caps.h"

#include <algorithm>
#include <map>
#include <string_view>

namespace kafkalint {
namespace {

std::int64_t CountedPartitions(std::int64_t partitions, PartitionCap cap) {
  if (cap.ranges.empty()) return partitions;
  std::ranges::sort(cap.ranges);
  std::int64_t counted = 0;
  std::int64_t next = 0;
  for (const auto& [first, last] : cap.ranges) {
    const std::int64_t end = std::min(last, partitions - 1) + 1;
    counted += std::max<std::int64_t>(0, end - std::max(first, next));
    next = std::max(next, end);
  }
  return counted;
}

Value CopiesFor(const PartitionCap& cap, const std::vector<TopicRef>& topics) {
  std::int64_t copies = 0;
  for (const TopicRef& topic : topics) {
    const std::optional<std::int64_t> partitions = topic.partitions.AsInteger();
    if (!topic.name.IsKnown() || partitions < 1 || partitions > INT32_MAX)
      return Value::Unknown(topic.partitions.cause);
    copies += CountedPartitions(*partitions, cap);
  }
  return topics.empty() ? Value::Unknown({Cause::kUnknownName}) : Value::Number(copies);
}

}  // namespace

void CountCaps(Group& group, const std::function<void(TopicRef&, const MemberSet&, const Group&)>& fill) {
  if (std::ranges::all_of(group.members, [](const MemberSet& set) { return set.replicas.caps.empty(); })) return;
  std::map<std::string_view, const TopicRef*> read;
  for (const MemberSet& set : group.members) {
    for (const TopicRef& topic : set.topics) read.emplace(topic.name.text, &topic);
  }
  for (MemberSet& set : group.members) {
    for (PartitionCap& cap : set.replicas.caps) {
      if (cap.copies) continue;
      std::vector<TopicRef> topics;
      for (const Value& name : cap.topics) {
        const auto own = name.IsKnown() ? read.find(name.text) : read.end();
        topics.push_back(own != read.end() ? *own->second : TopicRef{.name = name});
        if (own == read.end() && name.IsKnown()) fill(topics.back(), set, group);
      }
      if (cap.topics.empty() && (!cap.group.IsKnown() || cap.group.text == group.id.text)) {
        for (const auto& [name, topic] : read) topics.push_back(*topic);
      }
      cap.copies = CopiesFor(cap, topics);
    }
  }
}

}  // namespace kafkalint
