#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "linter/analysis.h"
#include "model/diagnostic.h"
#include "rules/rule.h"

namespace kafkalint {

struct RuleChoice {
  /// Only these rules, where any are named.
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  std::string preset;
  /// The rules on what was not checked run, whatever --select and `[rules]` say.
  bool strict = false;
  /// Suppression comments are disregarded.
  bool no_inline_ignores = false;
  /// The analysis left profiles out, so the absence of a finding proves nothing.
  bool some_profiles = false;
  Compared compared = Compared::kNothing;
};

/// Whether the rule says that something was not checked, which `--strict` makes fail.
bool ReportsGap(std::string_view rule);

/// How many threads are worth starting to go over the project.
std::size_t JobsFor(const Project& project);

/// The project's findings, one for each cause, at the levels that kafkalint.toml sets, without those that a comment
/// suppresses, and with the edits of their fixes.
std::vector<Diagnostic> RunRules(const Project& project, const RuleChoice& choice);

/// Whether a finding of the rule in this file, were there one, would come out of such a run.
bool WouldReport(const Rule& rule, std::string_view path, const ProjectConfig& config, const RuleChoice& choice);

}  // namespace kafkalint
