#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kafkalint {

enum class Assignor : uint8_t {
  kRange,
  kRoundRobin,
  kSticky,
  kCooperativeSticky,
  kUniform,
  kServerRange,
  kKafkaJs,
  kShare
};

/// Kafka's own for consumer groups.
inline constexpr std::array kAssignors = {Assignor::kRange,   Assignor::kRoundRobin,
                                          Assignor::kSticky,  Assignor::kCooperativeSticky,
                                          Assignor::kUniform, Assignor::kServerRange};

/// Kafka's own, and then this one if it is none of them.
std::vector<Assignor> AssignorsBeside(Assignor own);

/// `range`, `roundrobin`, `sticky`, `cooperative-sticky`, `uniform`, `server-range`, `kafkajs` or `share`.
std::string_view NameOf(Assignor assignor);

/// The assignor with that name, or with that Java class, with or without its package.
std::optional<Assignor> FindAssignor(std::string_view name);

/// The full name of the Java class that implements it. For that of KafkaJS, its name in the protocol.
std::string_view JavaClassOf(Assignor assignor);

/// Whether the broker runs it, for `group.protocol=consumer`.
bool RunsOnBroker(Assignor assignor);

/// Whether members can go on reading the partitions that they keep during a rebalance.
bool IsCooperative(Assignor assignor);

/// Whether the leader deals out only its own topics, and to members that do not subscribe to them too.
bool IgnoresSubscriptions(Assignor assignor);

/// What `members` members offer when they join: protocol names, the preferred one first.
struct AssignorOffer {
  std::vector<std::string> names;
  int64_t members = 1;
};

/// The coordinator's vote: each member backs the first name in its list that all members offer.
/// Empty where they share none, so that the coordinator turns the later ones away.
std::optional<std::string> ElectAssignor(std::span<const AssignorOffer> offers);

}  // namespace kafkalint
