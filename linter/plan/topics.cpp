#include <algorithm>

#include "kafka/broker/cluster_settings.h"
#include "linter/plan/planner.h"

namespace kafkalint {
namespace {

std::optional<std::int64_t> DeclaredCount(const Topic* topic) {
  return topic != nullptr ? PartitionCount(*topic, topic->cluster).AsInteger() : std::nullopt;
}

/// A topic and whether it is written, with whether that is only a guess.
using Ends = std::map<std::pair<std::string, bool>, bool>;

void AddEnds(const Application& application, Ends& ends) {
  const auto add = [&](const Value& name, bool writes) {
    if (name.certainty == Certainty::kUnknown) return;
    bool& is_guess = ends.try_emplace({Display(name), writes}, true).first->second;
    is_guess = is_guess && application.is_guess;
  };
  for (const Send& send : application.sends) add(send.topic.name, true);
  for (const Listener& listener : application.listeners) {
    if (listener.is_doubted && !application.is_guess) continue;
    if (listener.pattern && listener.topics.empty()) add(*listener.pattern, false);
    for (const TopicRef& topic : listener.topics) add(topic.name, false);
  }
}

Ends EndsOf(const Application* application) {
  Ends ends;
  if (application != nullptr) AddEnds(*application, ends);
  return ends;
}

}  // namespace

void PlanTopics(Planner& planner) {
  for (const auto& [before, after] : planner.transition().topics) {
    const Topic& topic = after != nullptr ? *after : *before;
    const std::string name = Display(topic.name);
    const std::string environment = planner.Shown(topic.environment);
    planner.Exists("topic " + name, environment);
    const TopicPlan entry = {name,
                             before == nullptr  ? PlanAction::kAdd
                             : after == nullptr ? PlanAction::kRemove
                                                : PlanAction::kChange,
                             DeclaredCount(before), DeclaredCount(after)};
    if (entry.action != PlanAction::kChange || entry.partitions_before != entry.partitions_after)
      planner.Add(planner.plan().topics, entry, "topic " + name, environment);
  }
}

void PlanFlows(Planner& planner) {
  // A way to run a program that comes or goes changes nothing where another way has the same end.
  std::map<std::string, Ends> all_before;
  std::map<std::string, Ends> all_after;
  const auto name_of = [&](const ProgramTransition& program) {
    return planner.NameOf(program.after != nullptr ? *program.after : *program.before);
  };
  for (const ProgramTransition& program : planner.transition().programs) {
    if (program.before != nullptr) AddEnds(*program.before, all_before[name_of(program)]);
    if (program.after != nullptr) AddEnds(*program.after, all_after[name_of(program)]);
  }
  for (const ProgramTransition& program : planner.transition().programs) {
    const std::string name = name_of(program);
    const Ends before = EndsOf(program.before);
    const Ends after = EndsOf(program.after);
    const auto add = [&](const Ends& ends, const Ends& others, PlanAction action) {
      for (const auto& [end, is_guess] : ends) {
        if (others.contains(end)) continue;
        planner.Add(planner.plan().flows, {end.first, end.second, action, name, is_guess}, name,
                    planner.EnvironmentOf(program.after != nullptr ? *program.after : *program.before));
      }
    };
    add(after, program.is_firm ? before : all_before[name], PlanAction::kAdd);
    add(before, program.is_firm ? after : all_after[name], PlanAction::kRemove);
  }
}

}  // namespace kafkalint
