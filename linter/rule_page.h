#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/rule.h"

namespace kafkalint {

struct ExampleFile {
  std::string_view path;
  std::string_view text;
};

/// The files of a text in which each stands under a line `-- path --`. What comes before the first is a comment.
std::vector<ExampleFile> SplitFiles(std::string_view archive);
/// The bad example, laid over the earlier state where it shows a change.
std::vector<ExampleFile> BadProject(const Rule& rule);
/// The bad example with the good one laid over it.
std::vector<ExampleFile> GoodProject(const Rule& rule);

/// Markdown, for `explain` and docs/rules.
std::string RulePage(const Rule& rule);
std::string RuleIndex();

/// Says that there is no such rule, with the nearest id.
std::string UnknownRuleMessage(std::string_view id);
/// Throws UsageError where there is no such rule.
const Rule& RequireRule(std::string_view id);

/// Empty for a rule whose examples need no flag.
std::string FlagThatTurnsOn(const Rule& rule);

}  // namespace kafkalint
