#include <fmt/format.h>

#include "kafka/partition/partitioner.h"
#include "linter/commands/assign_answer.h"
#include "linter/commands/figures.h"

namespace kafkalint {
namespace {

using Items = std::vector<std::string>;

std::string Object(const Items& fields) { return fmt::format("{{{}}}", fmt::join(fields, ",")); }

template <typename Range>
std::string List(const Range& items) {
  return fmt::format("[{}]", fmt::join(items, ","));
}

template <typename Json>
std::string FieldText(std::string_view key, const Json& value) {
  return fmt::format("{}:{}", JsonString(key), value);
}

std::string PartitionsJson(const GroupSpec& group, const std::vector<TopicPartition>& partitions) {
  Items topics;
  for (auto next = partitions.begin(); next != partitions.end();) {
    const int topic = next->topic;
    std::vector<int> numbers;
    for (; next != partitions.end() && next->topic == topic; ++next) numbers.push_back(next->partition);
    topics.push_back(FieldText(group.topics[topic].name, List(numbers)));
  }
  return Object(topics);
}

std::string AssignmentJson(const GroupSpec& group, const GroupAssignment& assignment) {
  Items members;
  for (const std::vector<TopicPartition>& partitions : PartitionsByMember(assignment)) {
    members.push_back(FieldText(group.members[members.size()].id, PartitionsJson(group, partitions)));
  }
  return Object(members);
}

std::string MemberJson(const GroupSpec& group, int member) {
  return member == kNobody ? "null" : JsonString(group.members[member].id);
}

std::string RebalanceJson(const Scenario& scenario, const AssignAnswer& answer) {
  const ChangedGroup& changed = *answer.changed;
  Items moves;
  for (const PartitionMove& move : changed.rebalance.moves) {
    moves.push_back(
        Object({FieldText("topic", JsonString(changed.group.topics[move.at.topic].name)),
                FieldText("partition", move.at.partition), FieldText("from", MemberJson(scenario.group, move.from)),
                FieldText("to", MemberJson(changed.group, move.to))}));
  }
  return Object({FieldText("before", AssignmentJson(scenario.group, changed.before)), FieldText("moves", List(moves)),
                 FieldText("protocol", JsonString(answer.eager ? "eager" : "cooperative")),
                 FieldText("paused", Object({FieldText("eager", changed.rebalance.OwnedBefore()),
                                             FieldText("cooperative", answer.paused_if_cooperative)}))});
}

void AddGroupFields(const Scenario& scenario, Items& fields) {
  if (!scenario.group_id) return;
  fields.push_back(FieldText("group", JsonString(*scenario.group_id)));
  fields.push_back(FieldText(
      "offsets_partition", PartitionOfKey(KeyHash::kConsumerOffsets, *scenario.group_id, scenario.offsets_partitions)));
  if (!scenario.title.empty()) fields.push_back(FieldText("title", JsonString(scenario.title)));
}

std::string BalanceFields(GroupBalance balance) {
  return fmt::format(R"("lightest":{},"heaviest":{},"idle":{})", balance.lightest, balance.heaviest, balance.idle);
}

}  // namespace

std::string AnswerJson(const Scenario& scenario, const AssignAnswer& answer, bool detailed) {
  Items fields = {FieldText("assignment", AssignmentJson(answer.Group(scenario), answer.assignment)),
                  FieldText("moved", answer.moved)};
  if (answer.assignment.is_endless) fields.push_back(FieldText("endless", true));
  if (detailed) {
    fields.push_back(FieldText("strategy", JsonString(NameOf(answer.assignor))));
    fields.push_back(BalanceFields(BalanceOf(answer.assignment.loads)));
  }
  if (answer.changed) fields.push_back(FieldText("rebalance", RebalanceJson(scenario, answer)));
  AddGroupFields(scenario, fields);
  return Object(fields) + '\n';
}

std::string SweepJson(const Scenario& scenario, const GroupSpec& subscription, const SweepAnswer& answer) {
  Items topics;
  for (const TopicSpec& topic : subscription.topics) topics.push_back(FieldText(topic.name, topic.partitions));
  Items rows;
  for (const SweepRow& row : answer.rows)
    rows.push_back(Object({FieldText("members", row.members), BalanceFields(row.balance)}));
  Items fields = {FieldText("strategy", JsonString(NameOf(answer.assignor))), FieldText("topics", Object(topics)),
                  FieldText("sweep", List(rows)), FieldText("good_sizes", List(answer.GoodSizes()))};
  AddGroupFields(scenario, fields);
  return Object(fields) + '\n';
}

}  // namespace kafkalint
