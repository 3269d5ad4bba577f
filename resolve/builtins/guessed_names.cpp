#include "resolve/builtins/guessed_names.h"

#include <algorithm>

#include "model/path.h"
#include "model/text.h"
#include "resolve/builtins/variable_sets.h"

namespace kafkalint {
namespace {

constexpr std::string_view kWordsOfNames[] = {"TOPIC", "GROUP", "QUEUE", "SUBSCRI", "APPLICATION_ID"};

template <typename Visit>
void ForEachUnknownName(const Listener& listener, const Visit& visit) {
  for (const TopicRef& topic : listener.topics) {
    if (!topic.name.IsKnown()) visit(topic.name);
  }
  for (const std::optional<Value>* name : {&listener.pattern, &listener.group}) {
    if (*name && !(*name)->IsKnown()) visit(**name);
  }
}

int UnknownNames(const Listener& listener) {
  int count = 0;
  ForEachUnknownName(listener, [&](const Value& /*name*/) { ++count; });
  return count;
}

/// A framework's property may be given as a variable, in capitals.
VariableNames AwaitedVariables(const Application& application) {
  VariableNames names;
  // A value may lose its cause on the way to the client.
  for (const std::string& name : application.unset_variables) {
    if (std::ranges::any_of(kWordsOfNames, [&](std::string_view word) { return Contains(name, word); }))
      names.insert(name);
  }
  for (const Listener& listener : application.listeners) {
    ForEachUnknownName(listener, [&](const Value& name) {
      if (name.cause.kind == Cause::kVariable) names.insert(name.cause.name);
      if (name.cause.kind != Cause::kVariablePlaceholder && name.cause.kind != Cause::kUndefinedPlaceholder) return;
      const std::string capitals = ReplaceAll(Upper(name.cause.name), ".", "_");
      names.insert({name.cause.name, ReplaceAll(capitals, "-", "_"), ReplaceAll(capitals, "-", "")});
    });
  }
  return names;
}

/// The workload as if it set only the variables that are seen.
Workload AsSeen(const Application& application) {
  Workload workload = application.workload != nullptr ? *application.workload : Workload();
  const Settings stated = std::exchange(workload.variables, {});
  for (const Setting& variable : stated) workload.variables.Set(variable);
  workload.variables.Open({Cause::kAddedBy, "the deployment"}, stated.gap().span);
  return workload;
}

bool IsSwitchedOn(const Setting& variable) { return Lower(variable.value.text) == "true"; }

Workload WithoutSwitches(Workload workload) {
  for (Setting& variable : workload.variables) {
    if (IsSwitchedOn(variable)) variable.value.text = "false";
  }
  return workload;
}

bool HaveSameNames(const Listener& one, const Listener& other) {
  const auto text = [](const std::optional<Value>& name) { return name.value_or(Value()).text; };
  const auto name = [](const TopicRef& topic) { return topic.name.text; };
  return one.span == other.span && text(one.group) == text(other.group) && text(one.pattern) == text(other.pattern) &&
         std::ranges::equal(one.topics, other.topics, {}, name, name);
}

void KeepNewNames(const Application& guessed, const Application& stated, const std::string& profile,
                  std::vector<Application>& kept) {
  Application names = {.name = guessed.name, .folder = guessed.folder, .profiles = guessed.profiles};
  names.profiles.push_back(profile);
  for (const Listener& listener : guessed.listeners) {
    const auto knows_less = [&](const Listener& other) {
      return other.span == listener.span && UnknownNames(other) > UnknownNames(listener);
    };
    const auto has_it = [&](const Application& other) {
      return std::ranges::any_of(other.listeners, [&](const Listener& each) { return HaveSameNames(each, listener); });
    };
    if (listener.retries || std::ranges::none_of(stated.listeners, knows_less) || has_it(stated) ||
        std::ranges::any_of(kept, has_it))
      continue;
    names.listeners.push_back({.name = listener.name,
                               .span = listener.span,
                               .group = listener.group,
                               .topics = listener.topics,
                               .topics_span = listener.topics_span,
                               .pattern = listener.pattern,
                               .assigns_manually = listener.assigns_manually,
                               .shares_partitions = listener.shares_partitions,
                               .threads = Value::Unknown({Cause::kChangedBy, "the deployment"}, listener.span)});
  }
  if (!names.listeners.empty()) kept.push_back(std::move(names));
}

}  // namespace

std::vector<Application> GuessNames(Loader& loader, const Module& module, const Application& stated,
                                    const std::function<std::vector<Application>(const Workload&)>& run) {
  std::vector<Application> kept;
  if (std::ranges::none_of(stated.listeners, UnknownNames)) return kept;
  const Workload as_seen = AsSeen(stated);
  std::vector<Application> by_defaults;
  if (stated.workload != nullptr && MaySetAnyVariable(stated.workload->variables.gap().cause))
    by_defaults = run(as_seen);
  for (const Application& guessed : by_defaults) KeepNewNames(guessed, stated, "defaults", kept);
  const Application& waiting = by_defaults.empty() ? stated : by_defaults.front();
  for (const VariableSet& set : FindVariableSets(loader, module, stated, AwaitedVariables(waiting))) {
    Workload with_file = as_seen;
    // What the workload's own file sets elsewhere is for other workloads.
    const bool is_own_file = stated.workload != nullptr && stated.workload->span.file == set.file;
    bool adds = false;
    for (const Setting& variable : set.variables) {
      const Setting* deployed = with_file.variables.Find(variable.key);
      if (deployed == nullptr ? is_own_file : deployed->value.IsKnown()) continue;
      with_file.variables.Set(variable);
      adds = true;
    }
    for (const Application& guessed : adds ? run(with_file) : std::vector<Application>())
      KeepNewNames(guessed, stated, std::string(FileName(loader.Path(set.file))), kept);
  }
  // A variable may turn on a branch that asks a platform for the names.
  if (kept.empty() && stated.workload != nullptr && std::ranges::any_of(as_seen.variables, IsSwitchedOn)) {
    for (const Application& guessed : run(WithoutSwitches(as_seen)))
      KeepNewNames(guessed, stated, "switches off", kept);
  }
  return kept;
}

}  // namespace kafkalint
