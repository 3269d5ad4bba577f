#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "kafka/partition/partitioner.h"
#include "linter/commands/assign_answer.h"
#include "linter/commands/figures.h"
#include "linter/terminal.h"
#include "model/text.h"
#include "rules/support/group_wording.h"

namespace kafkalint {
namespace {

constexpr int kBarWidth = 24;
constexpr int kNarrowBarWidth = 8;

// "orders[0-2,5] refunds[1]", from partitions in order.
std::string PartitionList(const GroupSpec& group, const std::vector<TopicPartition>& partitions) {
  std::vector<std::string> topics;
  for (auto next = partitions.begin(); next != partitions.end();) {
    const int topic = next->topic;
    std::vector<std::string> runs;
    while (next != partitions.end() && next->topic == topic) {
      const int first = next->partition;
      int last = first;
      for (++next; next != partitions.end() && *next == TopicPartition{topic, last + 1}; ++next) ++last;
      runs.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
    }
    topics.push_back(fmt::format("{}[{}]", Printable(group.topics[topic].name), Join(runs, ",")));
  }
  return Join(topics, " ");
}

std::string Share(GroupBalance balance) {
  return balance.Spread() == 0 ? std::to_string(balance.heaviest)
                               : fmt::format("{} to {}", balance.lightest, balance.heaviest);
}

std::string ChangeWords(const GroupSpec& group, const GroupChange& change) {
  std::vector<std::string> events;
  const auto who = [](size_t count, const std::string& first, std::string_view verb) {
    return count == 1 ? fmt::format("{} {}s", first, verb) : fmt::format("{} consumers {}", count, verb);
  };
  if (!change.leaving.empty())
    events.push_back(who(change.leaving.size(), group.members[change.leaving[0]].id, "leave"));
  if (!change.joining.empty()) events.push_back(who(change.joining.size(), change.joining[0].id, "join"));
  for (const TopicGrowth growth : change.growing) {
    events.push_back(fmt::format("{} grows to {}", group.topics[growth.topic].name, growth.partitions));
  }
  return events.empty() ? "" : Printable(", after " + Join(events, " and "));
}

std::string Heading(std::string_view title, const Scenario& scenario, const GroupChange& change,
                    const AssignAnswer& answer, bool color) {
  const std::vector<int>& loads = answer.assignment.loads;
  // In a share group, a partition counts for each of its members.
  const int64_t partitions =
      answer.assignor == Assignor::kShare ? SizeOf(scenario.group).partitions : std::reduce(loads.begin(), loads.end());
  return fmt::format("{}: {}, {}{}\n\n", Styled(title, Style::kBold, color), Counted(std::ssize(loads), "consumer"),
                     Counted(partitions, "partition"), ChangeWords(scenario.group, change));
}

// By member of the answer's group: its id, and its listener where there are several.
std::vector<std::string> MemberNames(const Scenario& scenario, const AssignAnswer& answer) {
  std::map<std::string_view, std::string_view> origins;
  for (size_t i = 0; i < scenario.origins.size(); ++i) origins[scenario.group.members[i].id] = scenario.origins[i];
  std::vector<std::string> names;
  for (const MemberSpec& member : answer.Group(scenario).members) {
    const std::string_view origin = origins[member.id];
    names.push_back(Printable(origin.empty() ? member.id : fmt::format("{} ({})", member.id, origin)));
  }
  return names;
}

std::string MovesTable(const GroupSpec& before, const GroupSpec& after, const std::vector<PartitionMove>& moves,
                       bool color) {
  if (moves.empty()) return "";
  std::map<std::pair<int, int>, std::vector<TopicPartition>> routes;
  for (const PartitionMove& move : moves) routes[{move.from, move.to}].push_back(move.at);
  std::vector<TableRow> rows = {{"from", "to", "partitions"}};
  for (const auto& [route, partitions] : routes) {
    rows.push_back({route.first == kNobody ? "(new)" : Printable(before.members[route.first].id),
                    route.second == kNobody ? "(nobody)" : Printable(after.members[route.second].id),
                    PartitionList(after, partitions)});
  }
  return '\n' + Table(rows, color);
}

std::string RebalanceText(const Scenario& scenario, const GroupChange& change, const AssignAnswer& answer, bool color) {
  const Rebalance& rebalance = answer.changed->rebalance;
  std::string text = MovesTable(scenario.group, answer.changed->group, rebalance.moves, color);
  text += fmt::format("\npartitions: {} kept, {} moved between consumers that stay", rebalance.kept, rebalance.moved);
  if (rebalance.left_behind > 0) text += fmt::format(", {} left behind", rebalance.left_behind);
  if (rebalance.added > 0) text += fmt::format(", {} new", rebalance.added);
  const std::string_view cooperative = !answer.eager                    ? " (this group)"
                                       : IsCooperative(answer.assignor) ? ""
                                                                        : " (with cooperative-sticky)";
  text += fmt::format("\npaused: all {} under the eager protocol{}, {} under the cooperative one{}\n",
                      rebalance.OwnedBefore(), answer.eager ? " (this group)" : "", answer.paused_if_cooperative,
                      cooperative);
  for (const TopicGrowth growth : change.growing) {
    const TopicSpec& topic = scenario.group.topics[growth.topic];
    if (topic.partitions == 0) continue;
    text += fmt::format("keys: {:.1f}% of those in {} go to another partition from then on\n",
                        100 * RemappedShare(topic.partitions, growth.partitions), Printable(topic.name));
  }
  return text;
}

bool HasOwned(const GroupSpec& group) {
  return std::ranges::any_of(group.members, [](const MemberSpec& member) { return !member.owned.empty(); });
}

std::string OwnedText(const GroupSpec& group, const AssignAnswer& answer, bool color) {
  const int rounds = answer.assignment.rounds;
  return fmt::format("{}\nmoved: {}{}\n", MovesTable(group, group, MovesFromOwned(group, answer.assignment), color),
                     Counted(answer.moved, "partition"), rounds > 1 ? fmt::format(", in {} rounds", rounds) : "");
}

/// The partitions of subscribed topics that no member gets.
std::string UnreadText(const GroupSpec& group, const AssignAnswer& answer) {
  if (!IgnoresSubscriptions(answer.assignor)) return "";
  std::vector<bool> is_wanted(group.topics.size());
  for (const MemberSpec& member : group.members) {
    for (const int topic : member.topics) is_wanted[topic] = true;
  }
  std::vector<TopicPartition> unread;
  for (int topic = 0; topic < std::ssize(group.topics); ++topic) {
    for (TopicPartition at{topic, 0}; is_wanted[topic] && at.partition < group.topics[topic].partitions;
         ++at.partition) {
      if (answer.assignment.OwnerOf(at) == kNobody) unread.push_back(at);
    }
  }
  if (unread.empty()) return "";
  return fmt::format("unread while {} leads: {}\n", Printable(group.members.front().id), PartitionList(group, unread));
}

std::string GoodSizes(const SweepAnswer& answer) {
  const std::vector<int> sizes = answer.GoodSizes();
  return sizes.empty() ? "none in this range" : fmt::format("{}", fmt::join(sizes, ", "));
}

std::string SweepTable(const SweepAnswer& answer, bool color) {
  std::vector<TableRow> rows = {{"consumers", "busiest", "", "lightest", "idle", ""}};
  for (const SweepRow& row : answer.rows) {
    const GroupBalance balance = row.balance;
    rows.push_back({std::to_string(row.members), std::to_string(balance.heaviest),
                    Bar(balance.heaviest, answer.rows.front().balance.heaviest, kBarWidth),
                    std::to_string(balance.lightest), std::to_string(balance.idle), row.IsGood() ? "even" : ""});
  }
  return Table(rows, color);
}

std::string SweepComparison(const std::vector<SweepAnswer>& answers, bool color) {
  std::vector<TableRow> rows = {{"consumers"}};
  for (const SweepRow& row : answers.front().rows) rows.push_back({std::to_string(row.members)});
  for (const SweepAnswer& answer : answers) {
    rows[0].emplace_back(NameOf(answer.assignor));
    for (size_t i = 0; i < answer.rows.size(); ++i) {
      const GroupBalance balance = answer.rows[i].balance;
      rows[i + 1].push_back(balance.idle > 0 ? fmt::format("{}, {} idle", balance.heaviest, balance.idle)
                                             : Share(balance));
    }
  }
  return Table(rows, color);
}

}  // namespace

std::string AnswerText(const Scenario& scenario, const GroupChange& change, const AssignAnswer& answer, bool color) {
  const GroupSpec& group = answer.Group(scenario);
  const GroupBalance balance = BalanceOf(answer.assignment.loads);
  const std::vector<std::string> names = MemberNames(scenario, answer);
  std::vector<TableRow> rows = {{"consumer", "load", "", "partitions"}};
  for (const std::vector<TopicPartition>& partitions : PartitionsByMember(answer.assignment)) {
    rows.push_back({names[rows.size() - 1], std::to_string(partitions.size()),
                    Bar(std::ssize(partitions), balance.heaviest, kBarWidth),
                    partitions.empty() ? "idle" : PartitionList(group, partitions)});
  }
  const std::string text =
      fmt::format("{}{}\nload: {} each, {} idle\n", Heading(NameOf(answer.assignor), scenario, change, answer, color),
                  Table(rows, color), Share(balance), balance.idle == 0 ? "nobody" : std::to_string(balance.idle)) +
      UnreadText(group, answer) +
      (answer.assignment.is_endless ? "the group never settles: each round takes partitions away again\n" : "");
  if (answer.changed) return text + RebalanceText(scenario, change, answer, color);
  return HasOwned(group) && answer.assignor != Assignor::kShare ? text + OwnedText(group, answer, color) : text;
}

std::string ComparisonText(const Scenario& scenario, const GroupChange& change,
                           const std::vector<AssignAnswer>& answers, bool color) {
  const AssignAnswer& first = answers.front();
  std::vector<TableRow> rows = {{""}};
  for (std::string& name : MemberNames(scenario, first)) rows.push_back({std::move(name)});
  rows.insert(rows.end(), {{""}, {"spread"}, {"idle"}});
  if (first.changed || HasOwned(scenario.group)) rows.push_back({"moved"});
  if (first.changed) rows.push_back({"paused"});
  int most = 0;
  for (const AssignAnswer& answer : answers) most = std::max(most, BalanceOf(answer.assignment.loads).heaviest);
  for (const AssignAnswer& answer : answers) {
    const GroupBalance balance = BalanceOf(answer.assignment.loads);
    const int64_t paused =
        answer.changed && answer.eager ? answer.changed->rebalance.OwnedBefore() : answer.paused_if_cooperative;
    TableRow column = {std::string(NameOf(answer.assignor))};
    for (const int load : answer.assignment.loads) {
      column.push_back(load == 0 ? "idle" : fmt::format("{} {}", Bar(load, most, kNarrowBarWidth), load));
    }
    column.insert(column.end(), {"", std::to_string(balance.Spread()), std::to_string(balance.idle),
                                 std::to_string(answer.moved), std::to_string(paused)});
    for (size_t i = 0; i < rows.size(); ++i) rows[i].push_back(std::move(column[i]));
  }
  return Heading("all strategies", scenario, change, first, color) + Table(rows, color);
}

std::string SweepText(const GroupSpec& subscription, const std::vector<SweepAnswer>& answers, bool color) {
  std::vector<std::string_view> names;
  names.reserve(subscription.topics.size());
  for (const TopicSpec& topic : subscription.topics) names.emplace_back(topic.name);
  const bool alone = answers.size() == 1;
  std::string text = fmt::format("{}: {} of {}\n\n{}\n",
                                 Styled(alone ? NameOf(answers[0].assignor) : "all strategies", Style::kBold, color),
                                 Counted(SizeOf(subscription).partitions, "partition"), Printable(QuotedNames(names)),
                                 alone ? SweepTable(answers[0], color) : SweepComparison(answers, color));
  for (const SweepAnswer& answer : answers) {
    text += fmt::format("good sizes{}: {}\n", alone ? "" : fmt::format(" for {}", NameOf(answer.assignor)),
                        GoodSizes(answer));
  }
  return text;
}

}  // namespace kafkalint
