#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <istream>
#include <nlohmann/json.hpp>
#include <set>
#include <unordered_map>

#include "linter/command_line.h"
#include "linter/commands/assign_scenario.h"
#include "linter/commands/line_reader.h"
#include "model/text.h"

namespace kafkalint {
namespace {

using nlohmann::json;

constexpr size_t kLongestScenario = size_t{256} << 20;

void Require(bool holds, std::string_view what, std::string_view shape) {
  if (!holds) throw UsageError(fmt::format("{} must be {}", what, shape));
}

// Other keys are left to their writer, as notes or expected results.
void RefuseMisspeltKeys(const json& object, std::span<const std::string_view> known) {
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::find(known, key) != known.end()) continue;
    if (const auto nearest = NearestWord(key, known)) {
      throw UsageError(fmt::format("there is no key \"{}\"; did you mean \"{}\"?", key, *nearest));
    }
  }
}

const json& Field(const json& object, const char* key) {
  static const json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

bool IsCount(const json& value, int64_t most) {
  return value.is_number_unsigned() && value.get<uint64_t>() <= static_cast<uint64_t>(most);
}

class GroupReader {
 public:
  GroupSpec Read(const json& scenario) && {
    const json& topics = Field(scenario, "topics");
    const json& members = Field(scenario, "members");
    Require(topics.is_object(), "\"topics\"", R"(an object of partition counts, such as {"orders": 12})");
    Require(members.is_array(), "\"members\"", R"(a list, such as [{"id": "C0", "topics": ["orders"]}])");
    for (const auto& [name, count] : topics.items()) {
      Require(IsCount(count, kMaxGroupPartitions), fmt::format("the partition count of \"{}\"", name),
              fmt::format("a whole number from 0 to the limit of {}", kMaxGroupPartitions));
      group_.topics[TopicIndex(name)].partitions = count.get<int>();
    }
    RequireWithinLimits({.members = std::ssize(members), .partitions = SizeOf(group_).partitions});
    if (const json& racks = Field(scenario, "racks"); !racks.is_null()) ReadRacks(racks);
    for (const json& member : members) group_.members.push_back(ReadMember(member));
    RequireWithinLimits(SizeOf(group_));
    return std::move(group_);
  }

 private:
  // A topic that "topics" does not list does not exist, and Kafka passes over it.
  int TopicIndex(const std::string& name) {
    const auto [entry, added] = indexes_.try_emplace(name, static_cast<int>(group_.topics.size()));
    if (added) group_.topics.push_back({name, 0});
    return entry->second;
  }

  void ReadRacks(const json& racks) {
    Require(racks.is_object(), "\"racks\"", R"(an object, such as {"orders": [["a", "b"], ["b", "c"]]})");
    const auto is_names = [](const json& list) {
      return list.is_array() && std::ranges::all_of(list, &json::is_string);
    };
    for (const auto& [name, lists] : racks.items()) {
      TopicSpec& topic = group_.topics[TopicIndex(name)];
      Require(lists.is_array() && std::ssize(lists) == topic.partitions && std::ranges::all_of(lists, is_names),
              fmt::format("\"racks\" of \"{}\"", name),
              fmt::format("one list of names for each of its {}", Counted(topic.partitions, "partition")));
      lists.get_to(topic.racks);
    }
  }

  MemberSpec ReadMember(const json& object) {
    constexpr std::array<std::string_view, 5> kKeys = {"id", "instance_id", "topics", "owned", "rack"};
    Require(object.is_object(), "each member", "an object");
    RefuseMisspeltKeys(object, kKeys);
    Require(Field(object, "id").is_string(), "each member's \"id\"", "a string");
    MemberSpec member{.id = Field(object, "id").get<std::string>()};
    if (!ids_.insert(member.id).second) throw UsageError(fmt::format("two members have the id \"{}\"", member.id));
    if (const json& instance = Field(object, "instance_id"); !instance.is_null()) {
      Require(instance.is_string(), Of("instance_id", member), "a string");
      member.instance_id = instance.get<std::string>();
      if (!instance_ids_.insert(*member.instance_id).second) {
        throw UsageError(
            fmt::format("two members have the instance_id \"{}\"; Kafka would fence one", *member.instance_id));
      }
    }
    if (const json& rack = Field(object, "rack"); !rack.is_null()) {
      Require(rack.is_string(), Of("rack", member), "a string");
      rack.get_to(member.rack);
    }
    ReadSubscription(Field(object, "topics"), member);
    if (const json& owned = Field(object, "owned"); !owned.is_null()) ReadOwned(owned, member);
    return member;
  }

  void ReadSubscription(const json& names, MemberSpec& member) {
    Require(names.is_array() && std::ranges::all_of(names, &json::is_string), Of("topics", member), "a list of names");
    for (const json& name : names) member.topics.push_back(TopicIndex(name.get_ref<const std::string&>()));
    std::ranges::sort(member.topics);
    member.topics.erase(std::unique(member.topics.begin(), member.topics.end()), member.topics.end());
  }

  void ReadOwned(const json& owned, MemberSpec& member) {
    Require(owned.is_object(), Of("owned", member), R"(an object, such as {"orders": [0, 1]})");
    for (const auto& [name, list] : owned.items()) {
      const bool well_formed =
          list.is_array() && std::ranges::all_of(list, [](const json& item) { return IsCount(item, INT32_MAX); });
      Require(well_formed, Of("owned", member), "lists of partition numbers");
      const int topic = TopicIndex(name);
      const int count = group_.topics[topic].partitions;
      if (count == 0) continue;  // deleted since
      for (const int partition : list.get<std::set<int>>()) {
        if (partition >= count) {
          throw UsageError(fmt::format("member \"{}\" owns partition {} of \"{}\", whose last is {}", member.id,
                                       partition, name, count - 1));
        }
        member.owned.push_back({topic, partition});
      }
    }
  }

  static std::string Of(std::string_view key, const MemberSpec& member) {
    return fmt::format("\"{}\" of member \"{}\"", key, member.id);
  }

  GroupSpec group_;
  std::unordered_map<std::string, int> indexes_;
  std::set<std::string> ids_;
  std::set<std::string> instance_ids_;
};

Scenario ReadScenario(std::string_view line) {
  constexpr std::array<std::string_view, 4> kKeys = {"strategy", "topics", "members", "racks"};
  const json object = json::parse(line, nullptr, false);
  Require(object.is_object(), "each line", "one whole JSON object");
  RefuseMisspeltKeys(object, kKeys);
  const json& strategy = Field(object, "strategy");
  Require(strategy.is_null() || strategy.is_string(), "\"strategy\"", "a string");
  const Assignor assignor = strategy.is_null() ? Assignor::kRange : RequireAssignor(strategy.get<std::string>());
  return {.group = GroupReader().Read(object), .assignor = assignor};
}

}  // namespace

std::vector<Scenario> ScenariosFromJson(std::istream& in, const std::string& file) {
  std::vector<Scenario> scenarios;
  LineReader lines(in, file, kLongestScenario);
  while (const std::optional<std::string_view> line = lines.Next()) {
    if (Trim(*line).empty()) continue;
    try {
      scenarios.emplace_back(ReadScenario(*line)).title = fmt::format("line {}", lines.Number());
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}:{}: {}", file, lines.Number(), error.what()));
    }
  }
  if (scenarios.empty()) throw UsageError(fmt::format("{} holds no scenario", file));
  return scenarios;
}

}  // namespace kafkalint
