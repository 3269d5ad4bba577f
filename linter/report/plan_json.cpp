#include <nlohmann/json.hpp>

#include "linter/report/plan_view.h"

namespace kafkalint {
namespace {

std::string_view ActionName(PlanAction action) {
  return action == PlanAction::kAdd ? "add" : action == PlanAction::kRemove ? "remove" : "change";
}

Json StateJson(const std::optional<GroupState>& state) {
  if (!state) return nullptr;
  return {{"id", state->id},
          {"members", OrNull(state->members)},
          {"most_members", OrNull(state->most_members)},
          {"partitions", OrNull(state->partitions)},
          {"assignor", state->assignor.empty() ? Json() : Json(state->assignor)},
          {"lightest", OrNull(state->lightest)},
          {"heaviest", OrNull(state->heaviest)},
          {"idle", OrNull(state->idle)}};
}

Json EntryJson(const VersionPlan& one) { return {{"owner", one.owner}, {"before", one.before}, {"after", one.after}}; }

Json EntryJson(const TopicPlan& one) {
  return {{"name", one.name},
          {"action", ActionName(one.action)},
          {"partitions_before", OrNull(one.partitions_before)},
          {"partitions_after", OrNull(one.partitions_after)}};
}

Json EntryJson(const GroupPlan& one) {
  return {{"before", StateJson(one.before)},
          {"after", StateJson(one.after)},
          {"moved", OrNull(one.moved)},
          {"paused", OrNull(one.paused)}};
}

Json EntryJson(const FlowPlan& one) {
  return {{"topic", one.topic},
          {"action", ActionName(one.action)},
          {"role", one.writes ? "producer" : "consumer"},
          {"application", one.application},
          {"guessed", one.is_guess}};
}

Json EntryJson(const SettingPlan& one) {
  return {{"kind", one.kind},
          {"owner", one.owner},
          {"key", one.key},
          {"before", OrNull(one.before)},
          {"after", OrNull(one.after)},
          {"was_default", one.was_default},
          {"is_default", one.is_default}};
}

template <typename Entry>
Json EntriesJson(const std::map<Entry, PlanScope>& entries) {
  Json list = Json::array();
  for (const auto& [entry, scope] : entries) list.emplace_back(EntryJson(entry))["environments"] = scope.environments;
  return list;
}

}  // namespace

Json PlanJson(const Plan& plan) {
  return {{"versions", EntriesJson(plan.versions)},
          {"topics", EntriesJson(plan.topics)},
          {"groups", EntriesJson(plan.groups)},
          {"flows", EntriesJson(plan.flows)},
          {"settings", EntriesJson(plan.settings)}};
}

}  // namespace kafkalint
