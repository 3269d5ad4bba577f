#pragma once

#include <string>

#include "linter/analysis.h"
#include "linter/plan/plan.h"

// What the parts of a plan share. Each part is a file of this folder.
namespace kafkalint {

class Planner {
 public:
  Planner(const Project& project, Plan& plan) : project_(project), plan_(plan) {}

  const Transition& transition() const { return project_.earlier->transition; }
  Plan& plan() const { return plan_; }

  /// As `kafkalint topics` names it.
  std::string NameOf(const Application& application) const;
  std::string EnvironmentOf(const Application& application) const;
  std::string EnvironmentOf(const Group& group) const;
  std::string Shown(const EnvironmentName& environment) const;

  /// Says that the owner, such as one program, exists in the environment.
  void Exists(const std::string& owner, const std::string& environment) { environments_[owner].insert(environment); }

  template <typename Entry>
  void Add(std::map<Entry, PlanScope>& entries, Entry entry, const std::string& owner, const std::string& environment) {
    PlanScope& scope = entries[std::move(entry)];
    scope.environments.insert(environment);
    owners_.emplace(&scope, owner);
  }

  /// Once all the parts have run.
  void SettleScopes();

 private:
  const Project& project_;
  Plan& plan_;
  std::map<std::string, std::set<std::string>> environments_;
  std::map<PlanScope*, std::string> owners_;
};

void PlanVersions(Planner& planner);
void PlanTopics(Planner& planner);
void PlanGroups(Planner& planner);
void PlanFlows(Planner& planner);
void PlanSettings(Planner& planner);

}  // namespace kafkalint
