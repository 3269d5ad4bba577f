#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "kafka/assign/group_plan.h"
#include "linter/command_line.h"
#include "linter/commands/assign_scenario.h"
#include "model/text.h"

namespace kafkalint {
namespace {

using TopicIndexes = std::map<std::string, int, std::less<>>;

std::vector<int> AllTopics(const TopicIndexes& indexes) {
  std::vector<int> topics(indexes.size());
  std::iota(topics.begin(), topics.end(), 0);
  return topics;
}

MemberSpec ParseMemberFlag(std::string_view text, const TopicIndexes& indexes) {
  const size_t colon = text.rfind(':');
  MemberSpec member{.id = std::string(text.substr(0, colon))};
  if (member.id.empty()) throw UsageError(fmt::format("--member {}: write it as ID:TOPIC,TOPIC", text));
  if (colon == std::string_view::npos) {
    member.topics = AllTopics(indexes);
    return member;
  }
  std::set<int> topics;
  for (const std::string_view name : Split(text.substr(colon + 1), ',')) {
    const auto topic = indexes.find(Trim(name));
    if (topic == indexes.end()) throw UsageError(fmt::format("--member {}: no --topic is named \"{}\"", text, name));
    topics.insert(topic->second);
  }
  member.topics.assign(topics.begin(), topics.end());
  return member;
}

}  // namespace

Assignor RequireAssignor(std::string_view name) {
  if (const std::optional<Assignor> assignor = FindAssignor(name)) return *assignor;
  std::vector<std::string> names;
  for (const Assignor assignor : AssignorsBeside(Assignor::kKafkaJs)) names.emplace_back(NameOf(assignor));
  names.emplace_back(NameOf(Assignor::kShare));
  throw UsageError(fmt::format("there is no strategy \"{}\"; there are {}", name, Join(names, ", ")));
}

void RequireWithinLimits(GroupSize size) {
  if (const std::optional<std::string> exceeded = ExceededLimit(size)) throw UsageError(*exceeded);
}

TopicSpec ParseTopicFlag(std::string_view flag, std::string_view text) {
  const size_t colon = text.rfind(':');
  const std::optional<int64_t> partitions = ParseInteger(AfterLast(text, ':'));
  if (colon == 0 || colon == std::string_view::npos) {
    throw UsageError(fmt::format("{} {}: write it as NAME:PARTITIONS, such as orders:12", flag, text));
  }
  if (partitions < 1 || partitions > kMaxGroupPartitions) {
    throw UsageError(fmt::format("{} {}: the partition count must be a whole number from 1 to the limit of {}", flag,
                                 text, kMaxGroupPartitions));
  }
  return {std::string(text.substr(0, colon)), static_cast<int>(*partitions)};
}

Scenario ScenarioFromFlags(const GroupFlags& flags) {
  if (flags.topics.empty()) {
    throw UsageError(
        "describe a group with --topic NAME:PARTITIONS and --consumers N, or use --scenario FILE or --group NAME");
  }
  if (!flags.consumers && flags.members.empty())
    throw UsageError("say who reads the topics with --consumers N or --member");
  GroupSpec group;
  TopicIndexes indexes;
  for (const std::string& text : flags.topics) {
    const TopicSpec& topic = group.topics.emplace_back(ParseTopicFlag("--topic", text));
    if (!indexes.emplace(topic.name, indexes.size()).second) {
      throw UsageError(fmt::format("--topic names \"{}\" twice", topic.name));
    }
  }
  const int64_t consumers = flags.consumers.value_or(0);
  const int64_t members = consumers + std::ssize(flags.members);
  RequireWithinLimits({members, SizeOf(group).partitions, members * std::ssize(group.topics)});
  for (int64_t i = 0; i < consumers; ++i) {
    group.members.push_back({.id = NumberedMemberId(i, consumers), .topics = AllTopics(indexes)});
  }
  for (const std::string& text : flags.members) group.members.push_back(ParseMemberFlag(text, indexes));
  std::set<std::string_view> ids;
  for (const MemberSpec& member : group.members) {
    if (!ids.insert(member.id).second) throw UsageError(fmt::format("two members are named \"{}\"", member.id));
  }
  return {.group = std::move(group)};
}

}  // namespace kafkalint
