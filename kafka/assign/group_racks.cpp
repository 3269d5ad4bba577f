#include "kafka/assign/group_racks.h"

#include <algorithm>
#include <set>

#include "kafka/broker/cluster_settings.h"
#include "kafka/library/client_library.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// Empty for none, and absent where it is not known.
std::optional<std::string> RackOf(const MemberSet& set) {
  if (set.client == nullptr) return std::nullopt;
  const Library& library = set.client->library;
  const std::optional<Version> since = library->groups.matches_racks_since;
  const Setting* rack = FindSetting(*set.client, "client.rack");
  if (!since || (library.version && *library.version < *since))
    return rack == nullptr ? std::optional("") : std::nullopt;
  if (rack == nullptr) return set.client->settings.visibility() == Visibility::kOpen ? std::nullopt : std::optional("");
  return rack->value.IsKnown() ? std::optional(std::string(Trim(rack->value.text))) : std::nullopt;
}

/// Empty unless every broker has a known one.
std::vector<std::string> RacksOf(const Cluster& cluster) {
  std::set<std::string> racks;
  for (const Broker& broker : cluster.brokers) {
    if (!HoldsPartitions(broker)) continue;
    const Setting* rack = broker.settings.Find("broker.rack");
    if (rack == nullptr || !rack->value.IsKnown()) return {};
    racks.emplace(Trim(rack->value.text));
  }
  return {racks.begin(), racks.end()};
}

std::vector<std::vector<std::string>> ReplicaRacks(const TopicRef& use) {
  const Topic* topic = use.declaration;
  if (topic == nullptr || topic->cluster == nullptr) return {};
  const std::vector<std::string> racks = RacksOf(*topic->cluster);
  const int64_t replicas = ReplicationFactor(*topic, topic->cluster).AsInteger().value_or(0);
  if (replicas < 1 || std::ssize(racks) > kMaxGroupRacks) return {};
  std::vector<std::vector<std::string>> lists(racks.size());
  for (size_t first = 0; first < racks.size(); ++first) {
    for (size_t i = 0; i < std::min<size_t>(replicas, racks.size()); ++i)
      lists[first].push_back(racks[(first + i) % racks.size()]);
  }
  return lists;
}

}  // namespace

void AddRacks(std::span<const Headcount> counts, GroupSpec& spec) {
  std::vector<std::string> of_sets;
  for (const Headcount& count : counts) {
    std::optional<std::string> rack = RackOf(*count.set);
    if (!rack) return;
    of_sets.push_back(std::move(*rack));
  }
  const std::set<std::string_view> distinct(of_sets.begin(), of_sets.end());
  if (std::ranges::all_of(of_sets, &std::string::empty) || std::ssize(distinct) > kMaxGroupRacks) return;
  std::vector<std::vector<std::vector<std::string>>> of_topics;
  for (const TopicRef* topic : TopicsOf(counts)) {
    if (of_topics.emplace_back(ReplicaRacks(*topic)).empty()) return;
  }
  for (size_t topic = 0; topic < of_topics.size(); ++topic) spec.topics[topic].racks = std::move(of_topics[topic]);
  auto member = spec.members.begin();
  for (size_t set = 0; set < counts.size(); ++set) {
    for (int64_t i = 0; i < counts[set].Consumers(); ++i) (member++)->rack = of_sets[set];
  }
}

std::vector<GroupSpec> PlacementsOf(const GroupSpec& spec) {
  constexpr size_t kMostStarts = 4;
  const size_t starts = spec.topics.empty() ? 0 : std::min(spec.topics[0].racks.size(), kMostStarts);
  std::vector<GroupSpec> placements = {spec};
  // Each start for the first topic, with each step from one topic's start to the next.
  for (size_t way = 1; way < starts * starts; ++way) {
    size_t start = way % starts;
    for (TopicSpec& topic : placements.emplace_back(spec).topics) {
      std::ranges::rotate(topic.racks, topic.racks.begin() + static_cast<std::ptrdiff_t>(start % topic.racks.size()));
      start += way / starts;
    }
  }
  return placements;
}

}  // namespace kafkalint
