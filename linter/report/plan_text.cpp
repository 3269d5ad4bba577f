#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "linter/report/plan_view.h"
#include "linter/terminal.h"
#include "model/text.h"

namespace kafkalint {
namespace {

char SignOf(PlanAction action) { return action == PlanAction::kAdd ? '+' : action == PlanAction::kRemove ? '-' : '~'; }

std::string FirstFew(const std::set<std::string>& names) {
  constexpr std::size_t kMostNamed = 3;
  const std::size_t shown = names.size() > kMostNamed + 1 ? kMostNamed : names.size();
  const std::string text =
      Join(std::vector(names.begin(), std::next(names.begin(), static_cast<std::ptrdiff_t>(shown))), ", ");
  return shown == names.size() ? text : fmt::format("{} and {} more", text, names.size() - shown);
}

std::string ScopeNote(const PlanScope& scope) {
  return scope.is_everywhere ? "" : " [" + FirstFew(scope.environments) + "]";
}

std::string Step(const std::string& before, const std::string& after) {
  return before == after ? after : before + " -> " + after;
}

std::string CountText(std::optional<std::int64_t> count) { return count ? std::to_string(*count) : "?"; }

/// The lines of one kind. Entries that differ only in their owner share a line.
class Section {
 public:
  void Add(char sign, std::string head, const std::string& owner, const std::string& tail, const PlanScope& scope) {
    const auto [entry, is_new] = index_.try_emplace({sign, head, tail + ScopeNote(scope)}, rows_.size());
    if (is_new) rows_.push_back({sign, std::move(head), {}, tail + ScopeNote(scope)});
    rows_[entry->second].owners.insert(owner);
  }

  void AppendTo(std::vector<PlanLine>& lines, std::size_t most, std::string_view noun) const {
    for (const Row& row : std::span(rows_).first(std::min(most, rows_.size())))
      lines.push_back({row.sign, Printable(row.head + FirstFew(row.owners) + row.tail)});
    if (rows_.size() > most) {
      lines.push_back({' ', fmt::format("and {} more on {}, which --format json lists", rows_.size() - most, noun)});
    }
  }

 private:
  struct Row {
    char sign = '~';
    std::string head;
    std::set<std::string> owners;
    std::string tail;
  };

  std::map<std::tuple<char, std::string, std::string>, std::size_t> index_;
  std::vector<Row> rows_;
};

std::string TopicTail(const TopicPlan& topic) {
  if (topic.action == PlanAction::kChange)
    return fmt::format(": {} partitions", Step(CountText(topic.partitions_before), CountText(topic.partitions_after)));
  return topic.partitions_after ? ": " + Counted(*topic.partitions_after, "partition") : "";
}

std::string LoadText(const GroupState& state) {
  if (!state.heaviest) return "?";
  return state.lightest == state.heaviest ? CountText(state.heaviest)
                                          : fmt::format("{}-{}", *state.lightest, *state.heaviest);
}

std::string GroupTail(const GroupPlan& group) {
  if (!group.after) return "";
  const GroupState& after = *group.after;
  const GroupState& before = group.before.value_or(after);
  std::vector<std::string> parts;
  const auto add = [&](const std::string& from, const std::string& to, std::string_view noun,
                       std::string_view end = "") {
    if (from != "?" || to != "?")
      parts.push_back(fmt::format("{} {}{}{}", Step(from, to), noun, to == "1" ? "" : "s", end));
  };
  const auto members = [](const GroupState& state) {
    return CountText(state.members) + (state.most_members ? ".." + CountText(state.most_members) : "");
  };
  add(members(before), members(after), "member");
  add(LoadText(before), LoadText(after), "partition", " each");
  if (!before.heaviest && !after.heaviest)
    add(CountText(before.partitions), CountText(after.partitions), "partition", " in all");
  if (before.idle > 0 || after.idle > 0) parts.push_back(Step(CountText(before.idle), CountText(after.idle)) + " idle");
  const auto assignor = [](const GroupState& state) { return state.assignor.empty() ? "?" : state.assignor; };
  if (before.assignor != after.assignor) parts.push_back(Step(assignor(before), assignor(after)));
  const std::string moves = !group.moved ? ""
                                         : fmt::format("; {} {}, {} {}", Counted(*group.moved, "partition"),
                                                       group.moved == 1 ? "moves" : "move", *group.paused,
                                                       group.paused == 1 ? "pauses" : "pause");
  return parts.empty() ? "" : ": " + Join(parts, ", ") + moves;
}

std::string ValueText(const std::optional<std::string>& value, bool is_default) {
  constexpr std::size_t kLongestValue = 200;
  if (!value) return "not set";
  static const RE2 kKafkasPackage(R"(\borg\.apache\.kafka\.(?:[a-z]+\.)+)");
  std::string text = value->empty() ? "empty" : *value;
  RE2::GlobalReplace(&text, kKafkasPackage, "");
  if (text.size() > kLongestValue) text = text.substr(0, kLongestValue) + "…";
  return is_default ? text + " (default)" : text;
}

}  // namespace

std::vector<PlanLine> PlanLines(const Plan& plan, std::size_t most) {
  Section versions;
  for (const auto& [version, scope] : plan.versions)
    versions.Add('~', "", version.owner, ": " + Step(version.before, version.after), scope);
  Section topics;
  for (const auto& [topic, scope] : plan.topics)
    topics.Add(SignOf(topic.action), "topic " + topic.name, "", TopicTail(topic), scope);
  Section groups;
  for (const auto& [group, scope] : plan.groups) {
    const std::string& id = (group.after ? group.after : group.before)->id;
    groups.Add(!group.before  ? '+'
               : !group.after ? '-'
                              : '~',
               "group " + Step(group.before ? group.before->id : id, id), "", GroupTail(group), scope);
  }
  Section flows;
  for (const auto& [flow, scope] : plan.flows) {
    flows.Add(SignOf(flow.action), fmt::format("{} of {}: ", flow.writes ? "writer" : "reader", flow.topic),
              flow.application, flow.is_guess ? " (a guess)" : "", scope);
  }
  Section settings;
  for (const auto& [setting, scope] : plan.settings) {
    settings.Add('~', setting.kind + " ", setting.owner,
                 fmt::format(": {} {} -> {}", setting.key, ValueText(setting.before, setting.was_default),
                             ValueText(setting.after, setting.is_default)),
                 scope);
  }
  std::vector<PlanLine> lines;
  versions.AppendTo(lines, most, "versions");
  topics.AppendTo(lines, most, "topics");
  groups.AppendTo(lines, most, "groups");
  flows.AppendTo(lines, most, "readers and writers");
  settings.AppendTo(lines, most, "settings");
  return lines;
}

std::string PlanHeading(const Plan& plan, bool has_lines) {
  if (plan.is_upgrade) return has_lines ? "The upgrade" : "No client or broker in view is on an older release";
  return has_lines ? "The change" : "The change alters no topic, group or setting in view";
}

}  // namespace kafkalint
