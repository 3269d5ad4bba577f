#include <fmt/core.h>
#include <gtest/gtest.h>

#include "linter/rule_page.h"
#include "model/text.h"
#include "support/sandbox.h"

namespace kafkalint {
namespace {

std::vector<std::string> RulesWithExamples() {
  std::vector<std::string> ids;
  for (const Rule* rule : AllRules()) {
    if (!rule->bad.empty()) ids.emplace_back(rule->id);
  }
  return ids;
}

class RuleExample : public testing::TestWithParam<std::string> {};

TEST_P(RuleExample, BadIsFoundAndGoodIsNot) {
  const Rule& rule = *FindRule(GetParam());
  std::vector<std::string> flags;
  if (!FlagThatTurnsOn(rule).empty()) flags = {ReplaceAll(FlagThatTurnsOn(rule), " ", "=")};
  const Sandbox sandbox(rule.earlier);
  if (!rule.earlier.empty()) Commit();
  for (const ExampleFile& file : SplitFiles(rule.bad)) sandbox.Write(file.path, file.text);
  const std::string before = Lint(flags);
  EXPECT_TRUE(Contains(before, fmt::format(": {}[{}]", SeverityName(rule.severity), rule.id))) << before;

  for (const ExampleFile& file : SplitFiles(rule.good)) sandbox.Write(file.path, file.text);
  const std::string after = Lint(flags);
  EXPECT_FALSE(Contains(after, fmt::format("[{}]", rule.id))) << after;
  EXPECT_FALSE(Contains(after, ": error[") || after.starts_with("kafkalint:")) << after;
}

INSTANTIATE_TEST_SUITE_P(, RuleExample, testing::ValuesIn(RulesWithExamples()),
                         [](const auto& rule) { return ReplaceAll(rule.param, "-", "_"); });

TEST(Rules, EachHasAWholePage) {
  for (const Rule* rule : AllRules()) {
    EXPECT_TRUE(rule->summary.ends_with('.')) << rule->id;
    EXPECT_FALSE(rule->why.empty()) << rule->id;
    EXPECT_EQ(rule->bad.empty(), rule->good.empty()) << rule->id;
    EXPECT_TRUE(rule->severity != Severity::kError || !rule->exception.empty()) << rule->id;
  }
}

}  // namespace
}  // namespace kafkalint
