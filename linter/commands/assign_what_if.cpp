#include "linter/commands/assign_what_if.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "kafka/assign/group_plan.h"
#include "linter/command_line.h"
#include "linter/commands/assign_scenario.h"
#include "model/text.h"

namespace kafkalint {
namespace {

constexpr int64_t kMostSweptSizes = 2'000;
constexpr int64_t kMostSweepWork = 200'000'000;

int64_t CountOf(std::string_view flag, const std::string& text) {
  const std::optional<int64_t> count = text.empty() ? 1 : ParseInteger(text);
  if (count < 1 || count > kMaxGroupMembers) {
    throw UsageError(fmt::format("{} {}: the count must be from 1 to {}", flag, text, kMaxGroupMembers));
  }
  return *count;
}

bool IsCountText(const std::string& text) { return text.empty() || ParseInteger(text); }

// Named members first; a count then takes the last of the others.
std::vector<int> ParseLeaving(const std::vector<std::string>& words, const GroupSpec& group) {
  std::set<int> leaving;
  int64_t unnamed = 0;
  for (const std::string& word : words) {
    const auto member = std::ranges::find(group.members, word, &MemberSpec::id);
    if (member != group.members.end()) {
      leaving.insert(static_cast<int>(member - group.members.begin()));
    } else if (IsCountText(word) || group.members.empty()) {
      unnamed += CountOf("--leave", word);
    } else {
      throw UsageError(
          fmt::format("--leave {}: the group has no such member; its first is \"{}\"", word, group.members[0].id));
    }
  }
  const int64_t total = std::ssize(leaving) + unnamed;
  if (total > std::ssize(group.members)) {
    throw UsageError(
        fmt::format("--leave: {} cannot leave a group of {}", Counted(total, "member"), group.members.size()));
  }
  for (int member = static_cast<int>(group.members.size()) - 1; std::ssize(leaving) < total; --member)
    leaving.insert(member);
  return {leaving.begin(), leaving.end()};
}

// A newcomer has the last member's subscription and rack.
std::vector<MemberSpec> ParseJoining(const std::vector<std::string>& words, const GroupSpec& group) {
  if (words.empty()) return {};
  if (group.members.empty()) throw UsageError("--join: the group has no member to take a subscription from");
  const std::vector<int>& topics = group.members.back().topics;
  std::set<std::string> ids;
  for (const MemberSpec& member : group.members) ids.insert(member.id);
  std::vector<MemberSpec> joining;
  GroupSize size = SizeOf(group);
  for (const std::string& word : words) {
    const int64_t count = IsCountText(word) ? CountOf("--join", word) : 1;
    size.members += count;
    size.subscriptions += count * std::ssize(topics);
    RequireWithinLimits(size);
    if (!IsCountText(word) && ids.contains(word))
      throw UsageError(fmt::format("--join {}: it is a member already", word));
    for (int64_t added = 0, number = std::ssize(ids); added < count; ++number) {
      const std::string id = IsCountText(word) ? NumberedMemberId(number, std::ssize(group.members)) : word;
      if (!ids.insert(id).second) continue;
      joining.push_back({.id = id, .topics = topics, .rack = group.members.back().rack});
      ++added;
    }
  }
  return joining;
}

std::vector<TopicGrowth> ParseGrowing(const std::vector<std::string>& words, const GroupSpec& group) {
  std::vector<TopicGrowth> growing;
  GroupSize size = SizeOf(group);
  for (const std::string& word : words) {
    const TopicSpec grown = ParseTopicFlag("--grow", word);
    const auto topic = std::ranges::find(group.topics, grown.name, &TopicSpec::name);
    if (topic == group.topics.end())
      throw UsageError(fmt::format("--grow {}: the group has no topic \"{}\"", word, grown.name));
    if (grown.partitions <= topic->partitions) {
      throw UsageError(
          fmt::format("--grow {}: give the new total, which must be above the present {}", word, topic->partitions));
    }
    const int index = static_cast<int>(topic - group.topics.begin());
    if (std::ranges::find(growing, index, &TopicGrowth::topic) != growing.end()) {
      throw UsageError(fmt::format("--grow names \"{}\" twice", grown.name));
    }
    size.partitions += grown.partitions - topic->partitions;
    growing.push_back({index, grown.partitions});
  }
  RequireWithinLimits(size);
  return growing;
}

std::pair<int, int> ParseSizes(std::string_view range, const GroupSpec& subscription) {
  const size_t dots = range.find("..");
  const std::optional<int64_t> from = dots == std::string_view::npos ? 1 : ParseInteger(range.substr(0, dots));
  const std::optional<int64_t> to = ParseInteger(dots == std::string_view::npos ? range : range.substr(dots + 2));
  if (from < 1 || to < from)
    throw UsageError(fmt::format("--sweep {}: write the sizes as FROM..TO, such as 1..12", range));
  RequireWithinLimits({.members = *to});
  const GroupSize largest = {*to, SizeOf(subscription).partitions, *to * std::ssize(subscription.topics)};
  RequireWithinLimits(largest);
  const int64_t work = largest.partitions + largest.subscriptions + largest.members * 20;  // members are sorted
  const int64_t most = std::min(kMostSweptSizes, kMostSweepWork / work);
  if (*to - *from >= most) {
    throw UsageError(fmt::format("--sweep {}: the limit for a group this large is {} sizes at a time", range, most));
  }
  return {static_cast<int>(*from), static_cast<int>(*to)};
}

}  // namespace

GroupChange ParseChange(const ChangeFlags& flags, const GroupSpec& group) {
  return {ParseLeaving(flags.leave, group), ParseJoining(flags.join, group), ParseGrowing(flags.grow, group)};
}

std::vector<GroupSpec> SubscriptionsToSweep(const GroupSpec& group) {
  std::vector<GroupSpec> subscriptions;
  std::set<std::vector<int>> seen;
  std::vector<bool> read(group.topics.size());
  for (const MemberSpec& member : group.members) {
    if (!seen.insert(member.topics).second) continue;
    GroupSpec& alone = subscriptions.emplace_back(GroupSpec{.members = {{}}});
    for (const int topic : member.topics) {
      if (read[topic]) {
        throw UsageError(
            fmt::format("--sweep cannot tell which members to add: those that read \"{}\" subscribe differently",
                        group.topics[topic].name));
      }
      read[topic] = true;
      alone.members.front().topics.push_back(static_cast<int>(alone.topics.size()));
      alone.topics.push_back(group.topics[topic]);
    }
  }
  if (subscriptions.empty()) throw UsageError("--sweep: the group has no member to take a subscription from");
  return subscriptions;
}

std::vector<SweepRow> Sweep(Assignor assignor, GroupSpec subscription, std::string_view range) {
  const auto [from, to] = ParseSizes(range, subscription);
  const std::vector<int> topics = subscription.members.front().topics;
  subscription.members.clear();
  std::vector<SweepRow> rows;
  for (int members = 1; members <= to; ++members) {
    subscription.members.push_back({.id = NumberedMemberId(members - 1, to), .topics = topics});
    if (members >= from) rows.push_back({members, BalanceOf(RunAssignor(assignor, subscription).loads)});
  }
  return rows;
}

}  // namespace kafkalint
