#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "kafka/catalog/effective.h"
#include "kafka/library/library_keys.h"
#include "linter/tables/tables.h"
#include "model/text.h"

namespace kafkalint {
namespace {

std::optional<double> ReadBound(const TableReader& reader, const Node& node) {
  if (!node) return std::nullopt;
  const std::optional<double> number = Effective{.value = node.ToValue()}.AsNumber();
  if (!node.IsScalar() || node.quoted || !number)
    reader.Refuse(node.span, fmt::format(R"("{}" must be a number, without quotes)", node.key));
  return number;
}

bool ReadDemand(const TableReader& reader, const Node& node) {
  if (node && (node.quoted || node.text != "true"))
    reader.Refuse(node.span, fmt::format("write {} = true, or leave it out", node.key));
  return static_cast<bool>(node);
}

void CheckRuleKey(const TableReader& reader, const PolicyRule& rule, const Node& node) {
  const bool is_count = rule.role == Role::kTopic && IsAmong(rule.setting, "partitions replication-factor");
  if (is_count || (rule.role && IsKeyOfRole(*rule.role, rule.setting))) return;
  // A connector's class has keys of its own, so only a slip of a known one can be told.
  const std::optional<std::string> meant = MeantKey(rule.role, rule.setting);
  if (!rule.role && !meant) return;
  reader.Refuse(node.span, fmt::format(R"("{}" is not a setting of the {}{})", rule.setting,
                                       rule.role ? RoleName(*rule.role) : "connector",
                                       meant ? fmt::format(R"(; did you mean "{}"?)", *meant) : ""));
}

void ReadConditions(const TableReader& reader, const Node& table, PolicyRule& rule) {
  rule.min = ReadBound(reader, table["min"]);
  rule.max = ReadBound(reader, table["max"]);
  if (const Node& list = table["one-of"]) {
    if (!list.IsList() || list.children.empty() || !std::ranges::all_of(list.children, &Node::IsScalar))
      reader.Refuse(list.span, R"("one-of" must be a list of values, such as ["lz4", "zstd"])");
    for (const Node& item : list.children) rule.one_of.push_back(item.text);
  }
  if (table["matches"]) rule.matches = reader.Pattern(table["matches"]);
  rule.required = ReadDemand(reader, table["required"]);
  rule.forbidden = ReadDemand(reader, table["forbidden"]);
  const bool wants_value = rule.min || rule.max || !rule.one_of.empty() || rule.matches || rule.required;
  if (!wants_value && !rule.forbidden)
    reader.Refuse(table.span, R"(the rule needs "min", "max", "one-of", "matches", "required" or "forbidden")");
  if (wants_value && rule.forbidden)
    reader.Refuse(table["forbidden"].key_span, "a forbidden setting takes no other condition");
  if (rule.min && rule.max && rule.min > rule.max) reader.Refuse(table["min"].span, R"("min" is above "max")");
}

PolicyRule ReadPolicyRule(const TableReader& reader, const Node& table) {
  reader.Allow(table, {"id", "applies-to", "name", "setting", "min", "max", "one-of", "matches", "required",
                       "forbidden", "message", "level", "profiles"});
  if (!table["id"] || !table["applies-to"] || !table["setting"])
    reader.Refuse(table.span, R"([[policy.rules]] needs "id", "applies-to" and "setting")");
  const Value subject =
      reader.Word(table["applies-to"], {"topic", "producer", "consumer", "admin", "streams", "broker", "connector"});
  PolicyRule rule = {.id = reader.Text(table["id"]).text,
                     .role = ParseRole(subject.text),
                     .setting = reader.Text(table["setting"]).text,
                     .message = reader.TextIfGiven(table["message"])};
  CheckRuleKey(reader, rule, table["setting"]);
  if (table["name"]) rule.name = reader.Pattern(table["name"]);
  ReadConditions(reader, table, rule);
  if (table["level"]) rule.level = reader.Word(table["level"], {"off", "info", "warning", "error"}).text;
  for (const Value& profile : reader.Texts(table["profiles"])) rule.profiles.push_back(profile.text);
  return rule;
}

}  // namespace

void ReadPolicy(const TableReader& reader, const Node& table, Policy& policy) {
  reader.Allow(table, {"topic-name", "min-replication-factor", "max-partitions", "require", "rules"});
  if (table["topic-name"]) policy.topic_name = reader.Pattern(table["topic-name"]);
  reader.ReadCount(table["min-replication-factor"], policy.min_replication_factor);
  reader.ReadCount(table["max-partitions"], policy.max_partitions);
  reader.Allow(table["require"], {"producer", "consumer", "admin", "streams", "topic", "broker"});
  for (const Node& entry : table["require"].children) {
    const Role role = *ParseRole(entry.key);
    const auto known = std::ranges::find(policy.require, role, &RequiredSettings::role);
    RequiredSettings& required =
        known != policy.require.end() ? *known : policy.require.emplace_back(RequiredSettings{role});
    reader.ReadSettings(entry, required.settings);
  }
  std::set<std::string> ids;
  for (const Node& entry : reader.Tables(table["rules"])) {
    PolicyRule rule = ReadPolicyRule(reader, entry);
    if (!ids.insert(rule.id).second)
      reader.Refuse(entry["id"].span, fmt::format(R"(another rule has the id "{}")", rule.id));
    std::erase_if(policy.rules, [&](const PolicyRule& earlier) { return earlier.id == rule.id; });
    if (rule.level != "off") policy.rules.push_back(std::move(rule));
  }
}

}  // namespace kafkalint
