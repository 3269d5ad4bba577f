#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/gradle_script.h"
#include "resolve/build/build_facts.h"
#include "resolve/build/version_catalog.h"

namespace kafkalint {

/// The variables that one project's scripts can see.
struct GradleScope {
  /// Nearest first.
  std::vector<const GradleVariables*> variables;
  const VersionCatalog* catalog = nullptr;
};

/// Gathers what the statements that apply to one project declare.
class GradleProject {
 public:
  explicit GradleProject(const GradleScope& scope) : scope_(scope) {}

  void Read(const std::vector<GradleStatement>& statements);
  /// Takes only a framework's version, from a script that declares plug-ins for other projects.
  void ReadFrameworkVersion(const std::vector<GradleStatement>& statements);
  /// Takes the main class from the project's own script.
  void ReadMainClass(const std::vector<GradleStatement>& statements);
  /// Whether it would use the version of its framework that another script declares.
  bool LacksFrameworkVersion() const;
  BuildFacts Finish();

  /// The ids of plug-ins that may add dependencies, and the paths of applied scripts, as they are met.
  const std::vector<std::string>& extensions() const { return extensions_; }
  /// As written: ":modules:kafka", or "projects.modules.kafka".
  const std::vector<std::string_view>& projects() const { return projects_; }
  void MarkIncomplete() { facts_.complete = false; }

 private:
  const Value* FindVariable(std::string_view expression) const;
  Value Expand(Value value) const;
  std::vector<Value> Evaluate(const GradleToken& token) const;
  std::vector<Value> Notations(const GradleStatement& statement) const;
  void ReadPlugin(const GradleStatement& statement);
  void ReadDependencies(const GradleStatement& statement);
  void AddDependency(const Value& notation, Span span, bool only_manages);

  const GradleScope& scope_;
  BuildFacts facts_;
  /// The framework that the project itself uses. `facts_` may have the version of one that only other projects use.
  const Framework* used_ = nullptr;
  std::vector<std::string> plugins_;
  std::vector<std::string> extensions_;
  std::vector<std::string_view> projects_;
};

}  // namespace kafkalint
