#include "linter/plan/build_plan.h"

#include <algorithm>

#include "linter/files/workspace.h"
#include "linter/plan/planner.h"
#include "linter/report/topic_map.h"
#include "model/text.h"

namespace kafkalint {
namespace {

std::string EnvironmentTitle(const std::vector<std::string>& profiles, const std::string& place) {
  if (profiles.empty()) return place.empty() ? "default" : place;
  return Join(profiles, ",") + (place.empty() ? "" : "@" + place);
}

}  // namespace

std::string Planner::NameOf(const Application& application) const {
  return ShownName(*project_.workspace, application);
}

std::string Planner::Shown(const EnvironmentName& environment) const {
  const std::size_t variant = std::min(environment.find('#'), environment.size());
  if (variant == 0) return "default";
  return project_.workspace->ShownPath(environment.substr(0, variant)) + environment.substr(variant);
}

std::string Planner::EnvironmentOf(const Application& application) const {
  const bool is_deployed = application.workload != nullptr && !application.workload->environment.empty();
  return EnvironmentTitle(application.profiles, is_deployed ? Shown(application.workload->environment) : "");
}

std::string Planner::EnvironmentOf(const Group& group) const {
  const auto deployed = std::ranges::find_if(group.members, [](const MemberSet& set) {
    return set.application != nullptr && set.application->workload != nullptr;
  });
  return deployed != group.members.end() ? EnvironmentOf(*deployed->application) : EnvironmentTitle(group.profiles, "");
}

void Planner::SettleScopes() {
  for (const auto& [scope, owner] : owners_)
    scope->is_everywhere = std::ranges::includes(scope->environments, environments_[owner]);
}

std::optional<Plan> BuildPlan(const std::deque<Project>& projects) {
  std::optional<Plan> plan;
  for (const Project& project : projects) {
    if (!project.earlier) continue;
    const Transition& transition = project.earlier->transition;
    if (!plan) plan = {transition.is_upgrade};
    Planner planner(project, *plan);
    for (const ProgramTransition& program : transition.programs) {
      const Application& application = program.after != nullptr ? *program.after : *program.before;
      if (program.Stays()) planner.Exists(planner.NameOf(application), planner.EnvironmentOf(application));
    }
    for (const Counterparts<Cluster>& cluster : transition.clusters) {
      if (cluster.Stays()) planner.Exists(cluster.after->name, planner.Shown(cluster.after->environment));
    }
    PlanVersions(planner);
    if (!transition.is_upgrade) {
      for (const auto part : {PlanTopics, PlanGroups, PlanFlows, PlanSettings}) part(planner);
    }
    planner.SettleScopes();
  }
  return plan;
}

}  // namespace kafkalint
