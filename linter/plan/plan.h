#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

// What a change does, whether or not anything is wrong with it. Every text is fit to be shown: it holds no secret.
namespace kafkalint {

enum class PlanAction : std::uint8_t { kAdd, kRemove, kChange };

struct TopicPlan {
  std::string name;
  PlanAction action = PlanAction::kChange;
  std::optional<std::int64_t> partitions_before;
  std::optional<std::int64_t> partitions_after;

  auto operator<=>(const TopicPlan&) const = default;
};

/// A group in one state. What is not known is absent or empty.
struct GroupState {
  std::string id;
  std::optional<std::int64_t> members;
  /// At an autoscaler's ceiling.
  std::optional<std::int64_t> most_members;
  std::optional<std::int64_t> partitions;
  std::string assignor;
  /// Partitions of one member.
  std::optional<std::int64_t> lightest;
  std::optional<std::int64_t> heaviest;
  std::optional<std::int64_t> idle;

  auto operator<=>(const GroupState&) const = default;
};

struct GroupPlan {
  std::optional<GroupState> before;
  std::optional<GroupState> after;
  /// Partitions that end with another member, and those that are not read during that rebalance.
  std::optional<std::int64_t> moved;
  std::optional<std::int64_t> paused;

  auto operator<=>(const GroupPlan&) const = default;
};

struct SettingPlan {
  /// A role, or "connector".
  std::string kind;
  std::string key;
  /// Absent where it has no value.
  std::optional<std::string> before;
  std::optional<std::string> after;
  bool was_default = false;
  bool is_default = false;
  /// The application, topic, cluster or connector.
  std::string owner;

  auto operator<=>(const SettingPlan&) const = default;
};

struct VersionPlan {
  /// Such as "java 3.9".
  std::string before;
  std::string after;
  std::string owner;

  auto operator<=>(const VersionPlan&) const = default;
};

struct FlowPlan {
  std::string topic;
  bool writes = false;
  PlanAction action = PlanAction::kAdd;
  std::string application;
  /// The topic's name is only a guess.
  bool is_guess = false;

  auto operator<=>(const FlowPlan&) const = default;
};

/// Where an entry holds: profiles and deployment files, or "default".
struct PlanScope {
  std::set<std::string> environments;
  /// Its owner has no others.
  bool is_everywhere = false;
};

struct Plan {
  bool is_upgrade = false;
  std::map<VersionPlan, PlanScope> versions;
  std::map<TopicPlan, PlanScope> topics;
  std::map<GroupPlan, PlanScope> groups;
  std::map<FlowPlan, PlanScope> flows;
  std::map<SettingPlan, PlanScope> settings;
};

}  // namespace kafkalint
