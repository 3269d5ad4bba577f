#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kafka/assign/assign.h"
#include "kafka/partition/partitioner.h"
#include "linter/command_line.h"

// The three ways to tell `kafkalint assign` about a group. Each throws UsageError for bad input.
namespace kafkalint {

struct Scenario {
  GroupSpec group;
  Assignor assignor = Assignor::kRange;
  /// Which of several this is, such as "line 3" or "profile prod".
  std::string title;
  /// By member: the listener that it stands for. Empty where there is nothing to tell apart.
  std::vector<std::string> origins;
  /// The group rebalances eagerly although its assignor could do better.
  bool forced_eager = false;
  bool at_ceiling = false;
  std::optional<std::string> group_id;
  int offsets_partitions = kDefaultOffsetsPartitions;
};

struct GroupFlags {
  std::vector<std::string> topics;
  std::optional<std::int64_t> consumers;
  std::optional<std::int64_t> replicas;
  std::vector<std::string> members;
  std::string group;
  std::vector<std::string> paths;
  std::vector<std::string> contexts;
  std::vector<std::string> profiles;
};

Assignor RequireAssignor(std::string_view name);
void RequireWithinLimits(GroupSize size);
/// Reads NAME:PARTITIONS.
TopicSpec ParseTopicFlag(std::string_view flag, std::string_view text);

Scenario ScenarioFromFlags(const GroupFlags& flags);
/// One JSON object a line.
std::vector<Scenario> ScenariosFromJson(std::istream& in, const std::string& file);
/// Each distinct way in which the project runs the group. Those that cannot be worked out are told on the console.
std::vector<Scenario> ScenariosFromProject(const GroupFlags& flags, bool strategy_given, Console& console);

}  // namespace kafkalint
