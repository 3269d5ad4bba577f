#include "kafka/assign/group_plan.h"

#include <fmt/core.h>

#include <algorithm>

#include "kafka/assign/group_racks.h"

namespace kafkalint {
namespace {

// Far past every limit, and low enough that sums of products cannot overflow.
constexpr int64_t kHuge = INT32_MAX;

std::optional<int64_t> CountOf(const Value& value, int64_t least) {
  const std::optional<int64_t> count = value.AsInteger();
  return count && *count >= least ? std::optional(std::min(*count, kHuge)) : std::nullopt;
}

std::string_view NameOf(const TopicRef* topic) { return topic->name.text; }

}  // namespace

const Value& ReplicasAt(const MemberSet& set, Scale scale) {
  const Replicas& replicas = set.replicas;
  return scale == Scale::kCeiling && replicas.ceiling && CountOf(*replicas.ceiling, 1) ? *replicas.ceiling
                                                                                       : replicas.count;
}

Headcount CountAt(const MemberSet& set, Scale scale) {
  return {.set = &set,
          .replicas = CountOf(ReplicasAt(set, scale), set.replicas.ceiling ? 1 : 0).value_or(1),
          .threads = CountOf(set.threads, 0).value_or(1)};
}

bool KnowsCounts(const MemberSet& set) { return CountOf(set.replicas.count, 0) && CountOf(set.threads, 0); }

bool KnowsTopicNames(const MemberSet& set) {
  return !set.topics.empty() && std::ranges::all_of(set.topics, &Value::IsKnown, &TopicRef::name);
}

std::optional<int64_t> PartitionsOf(const TopicRef& topic) { return CountOf(topic.partitions, 1); }

bool KnowsPartitions(const MemberSet& set) {
  return KnowsTopicNames(set) &&
         std::ranges::all_of(set.topics, [](const TopicRef& topic) { return PartitionsOf(topic).has_value(); });
}

std::vector<std::string_view> TopicNamesOf(const MemberSet& set) {
  std::vector<std::string_view> names;
  names.reserve(set.topics.size());
  for (const TopicRef& topic : set.topics) names.push_back(NameOf(&topic));
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

std::vector<const TopicRef*> TopicsOf(std::span<const Headcount> counts) {
  std::vector<const TopicRef*> topics;
  for (const Headcount& count : counts) {
    for (const TopicRef& topic : count.set->topics) topics.push_back(&topic);
  }
  const auto name = [](const TopicRef* topic) { return NameOf(topic); };
  std::ranges::stable_sort(topics, {}, name);
  topics.erase(std::ranges::unique(topics, {}, name).begin(), topics.end());
  return topics;
}

GroupSize SizeOf(std::span<const Headcount> counts) {
  GroupSize size;
  for (const Headcount& count : counts) {
    const int64_t consumers = std::min(count.Consumers(), kHuge);
    size.members += consumers;
    size.subscriptions += consumers * std::ssize(count.set->topics);
  }
  for (const TopicRef* topic : TopicsOf(counts)) size.partitions += PartitionsOf(*topic).value_or(0);
  return size;
}

std::string NumberedMemberId(int64_t number, int64_t members) {
  return fmt::format("C{:0{}}", number, std::to_string(members - 1).size());
}

GroupSpec PlanGroup(std::span<const Headcount> counts) {
  GroupSpec spec;
  for (const TopicRef* topic : TopicsOf(counts)) {
    spec.topics.push_back({topic->name.text, static_cast<int>(PartitionsOf(*topic).value_or(0))});
  }
  int64_t members = 0;
  for (const Headcount& count : counts) members += count.Consumers();
  for (const Headcount& count : counts) {
    std::vector<int> topics;
    for (const std::string_view name : TopicNamesOf(*count.set)) {
      const auto topic = std::ranges::lower_bound(spec.topics, name, std::less<>(), &TopicSpec::name);
      topics.push_back(static_cast<int>(topic - spec.topics.begin()));
    }
    for (int64_t i = 0; i < count.Consumers(); ++i) {
      spec.members.push_back({.id = NumberedMemberId(std::ssize(spec.members), members), .topics = topics});
    }
  }
  AddRacks(counts, spec);
  return spec;
}

}  // namespace kafkalint
