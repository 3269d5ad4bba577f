#include "kafka/assign/assignor.h"

#include <algorithm>
#include <utility>

#include "kafka/assign/java_string.h"

namespace kafkalint {
namespace {

struct AssignorNames {
  std::string_view name;
  std::string_view java_class;
};

constexpr std::array<AssignorNames, kAssignors.size() + 2> kNames = {{
    {"range", "org.apache.kafka.clients.consumer.RangeAssignor"},
    {"roundrobin", "org.apache.kafka.clients.consumer.RoundRobinAssignor"},
    {"sticky", "org.apache.kafka.clients.consumer.StickyAssignor"},
    {"cooperative-sticky", "org.apache.kafka.clients.consumer.CooperativeStickyAssignor"},
    {"uniform", "org.apache.kafka.coordinator.group.assignor.UniformAssignor"},
    {"server-range", "org.apache.kafka.coordinator.group.assignor.RangeAssignor"},
    {"kafkajs", "RoundRobinAssigner"},
    {"share", "org.apache.kafka.coordinator.group.assignor.SimpleAssignor"},
}};

bool OfferedByAll(const std::string& name, std::span<const AssignorOffer> offers) {
  return std::ranges::all_of(
      offers, [&](const AssignorOffer& offer) { return std::ranges::find(offer.names, name) != offer.names.end(); });
}

}  // namespace

std::vector<Assignor> AssignorsBeside(Assignor own) {
  std::vector<Assignor> all(kAssignors.begin(), kAssignors.end());
  if (std::ranges::count(all, own) == 0) all.push_back(own);
  return all;
}

std::string_view NameOf(Assignor assignor) { return kNames.at(static_cast<size_t>(assignor)).name; }

std::string_view JavaClassOf(Assignor assignor) { return kNames.at(static_cast<size_t>(assignor)).java_class; }

std::optional<Assignor> FindAssignor(std::string_view name) {
  for (size_t i = 0; i < kNames.size(); ++i) {
    const auto assignor = static_cast<Assignor>(i);
    const std::string_view java_class = JavaClassOf(assignor);
    if (name == NameOf(assignor) || name == java_class || name == java_class.substr(java_class.rfind('.') + 1)) {
      return assignor;
    }
  }
  return std::nullopt;
}

bool RunsOnBroker(Assignor assignor) { return assignor == Assignor::kUniform || assignor == Assignor::kServerRange; }

bool IsCooperative(Assignor assignor) { return assignor == Assignor::kCooperativeSticky || RunsOnBroker(assignor); }

bool IgnoresSubscriptions(Assignor assignor) { return assignor == Assignor::kKafkaJs; }

std::optional<std::string> ElectAssignor(std::span<const AssignorOffer> offers) {
  using Tally = std::pair<std::string, int64_t>;
  std::vector<Tally> votes;
  for (const AssignorOffer& offer : offers) {
    const auto choice =
        std::ranges::find_if(offer.names, [&](const std::string& name) { return OfferedByAll(name, offers); });
    if (choice == offer.names.end()) return std::nullopt;
    const auto tally = std::ranges::find(votes, *choice, &Tally::first);
    if (tally == votes.end()) {
      votes.emplace_back(*choice, offer.members);
    } else {
      tally->second += offer.members;
    }
  }
  if (votes.empty()) return std::nullopt;
  // A tie goes to the name that comes first in the coordinator's hash map.
  const uint32_t buckets = JavaBucketCount(votes.size());
  std::ranges::stable_sort(votes, {}, [&](const Tally& tally) { return JavaBucket(JavaHash(tally.first), buckets); });
  return std::ranges::max_element(votes, {}, &Tally::second)->first;
}

}  // namespace kafkalint
