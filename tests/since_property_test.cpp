#include <gtest/gtest.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "model/text.h"
#include "support/sandbox.h"
#include "support/stages.h"

namespace kafkalint {
namespace {

/// The fixtures of all kinds but those that need a compiler, thinned out to keep the test quick.
std::vector<std::string> SomeFixtures() {
  std::vector<std::string> some;
  std::size_t count = 0;
  for (const std::string& path : FixturePaths()) {
    const std::string text = ReadWholeFile(path);
    if (!Contains(text, "#include") && !Contains(text, "kafkalint.toml") && count++ % 3 == 0) some.push_back(path);
  }
  return some;
}

class SinceProperty : public testing::TestWithParam<std::string> {};

void ExpectNoChange() {
  const Outcome outcome = RunKafkalint({"--since", "HEAD", "--new-only", "--format", "json"});
  const nlohmann::json report = nlohmann::json::parse(outcome.out);
  EXPECT_TRUE(report["diagnostics"].empty()) << report["diagnostics"].dump(1);
  for (const nlohmann::json& entries : report["plan"]) EXPECT_TRUE(entries.empty()) << entries.dump(1);
}

TEST_P(SinceProperty, BlankLinesAndAnotherFolderChangeNothing) {
  const std::vector<ProjectFiles> stages = StagesOf(GetParam());
  const Sandbox sandbox;
  for (const auto& [path, text] : stages.back()) sandbox.Write("before/project/" + path, text);
  Commit();
  ExpectNoChange();
  std::filesystem::remove_all("before");
  for (const auto& [path, text] : stages.back()) {
    const bool has_fixed_start = text.starts_with("<?xml") || text.starts_with("#!") || text.starts_with("\xEF");
    sandbox.Write("after/project/" + path, has_fixed_start ? text : "\n\n" + text);
  }
  ExpectNoChange();
}

INSTANTIATE_TEST_SUITE_P(, SinceProperty, testing::ValuesIn(SomeFixtures()),
                         [](const auto& path) { return FixtureName(path.param); });

TEST(SinceStaleIndex, FindsTheOneChangeAmongManyFilesThatWereWrittenAgain) {
  const Sandbox sandbox;
  const auto write_all = [&](int grown) {
    for (int i = 0; i < 100; ++i) {
      const std::string name = "t" + std::to_string(i);
      sandbox.Write(name + "/topics.yaml",
                    "topics: [{name: " + name + ", partitions: " + (i == grown ? "8" : "4") + "}]");
    }
  };
  write_all(-1);
  Commit();
  write_all(57);
  const nlohmann::json report = nlohmann::json::parse(RunKafkalint({"--since", "HEAD", "--format", "json"}).out);
  ASSERT_EQ(report["plan"]["topics"].size(), 1U);
  EXPECT_EQ(report["plan"]["topics"][0]["name"], "t57");
}

}  // namespace
}  // namespace kafkalint
