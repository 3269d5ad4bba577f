#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "linter/rule_page.h"
#include "model/text.h"
#include "support/sandbox.h"
#include "support/stages.h"

namespace kafkalint {
namespace {

std::vector<std::string> Words(std::string_view line) {
  std::vector<std::string> words;
  for (const std::string_view word : Split(line, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

std::string Transcript(const std::vector<std::string>& arguments) {
  const Outcome outcome = RunKafkalint(arguments);
  return outcome.out + outcome.err + (outcome.status == 0 ? "" : "exit " + std::to_string(outcome.status) + "\n");
}

/// Plays a fixture from top to bottom, and returns it with what really came out under each step.
std::string Replay(std::string_view archive) {
  const Sandbox sandbox;
  std::string replayed(archive.substr(0, archive.starts_with("-- ") ? 0 : archive.find("\n-- ") + 1));
  int steps = 0;
  for (const auto& [heading, text] : SplitFiles(archive)) {
    const std::vector<std::string> words = Words(heading);
    const std::vector<std::string> arguments(words.begin() + 1, words.end());
    replayed += "-- " + std::string(heading) + " --\n";
    if (arguments.size() > 2 && arguments.end()[-2] == ">") {
      const Outcome outcome = RunKafkalint({arguments.begin(), arguments.end() - 2});
      sandbox.Write(arguments.back(), outcome.out);
      replayed += outcome.err;
    } else if (words[0] == "findings" || words[0] == "kafkalint") {
      replayed += words[0] == "findings" ? Lint(arguments) : Transcript(arguments);
      ++steps;
    } else if (heading == "commit") {
      Commit();
    } else if (words[0] == "remove") {
      for (const std::string& path : arguments) std::filesystem::remove_all(path);
    } else if (words[0] == "move") {
      std::filesystem::create_directories(std::filesystem::absolute(arguments.at(1)).parent_path());
      std::filesystem::rename(arguments[0], arguments[1]);
    } else {
      sandbox.Write(heading, text);
      replayed += text;
    }
  }
  EXPECT_GT(steps, 0) << "the fixture runs nothing";
  return replayed;
}

class Fixture : public testing::TestWithParam<std::string> {};

TEST_P(Fixture, Holds) {
  const std::string expected = ReadWholeFile(GetParam());
  const std::string actual = Replay(expected);
  if (std::getenv("UPDATE_FIXTURES") != nullptr) {
    std::ofstream(GetParam(), std::ios::binary) << actual;
  } else {
    EXPECT_EQ(expected, actual);
  }
}

INSTANTIATE_TEST_SUITE_P(, Fixture, testing::ValuesIn(FixturePaths()),
                         [](const auto& path) { return FixtureName(path.param); });

}  // namespace
}  // namespace kafkalint
