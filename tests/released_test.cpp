#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "linter/rule_page.h"
#include "model/text.h"
#include "support/sandbox.h"

// Plays the recordings in tests/released, whose README gives their form.
namespace kafkalint::released {
namespace {

using Tree = nlohmann::json;
using Arguments = std::vector<std::string>;

bool Fits(const Tree& actual, const Tree& pattern) {
  if (pattern == "<string>") return actual.is_string();
  if (pattern == "<integer>") return actual.is_number_integer();
  if (pattern == "<location>") {
    return Fits(actual, Tree::parse(R"({"file": "<string>", "line": "<integer>", "column": "<integer>",
                                        "end_line": "<integer>", "end_column": "<integer>"})"));
  }
  if (actual.type() != pattern.type()) return false;
  if (pattern.is_object()) {
    for (const auto& [key, value] : pattern.items()) {
      if (!actual.contains(key) || !Fits(actual[key], value)) return false;
    }
    return true;
  }
  // In a list of numbers, the place of each has a meaning.
  if (!pattern.is_array() || (!pattern.empty() && pattern[0].is_number())) return actual == pattern;
  return std::all_of(pattern.begin(), pattern.end(), [&](const Tree& wanted) {
    return std::any_of(actual.begin(), actual.end(), [&](const Tree& item) { return Fits(item, wanted); });
  });
}

/// Appends the values at a path such as `/applications/clients`, from every item of each list on the way.
void Gather(const Tree& tree, std::string_view path, Tree& found) {
  if (tree.is_array()) {
    for (const Tree& item : tree) Gather(item, path, found);
  } else if (path.size() <= 1) {
    found.push_back(tree);
  } else if (const std::string key(path.substr(1, path.find('/', 1) - 1)); tree.contains(key)) {
    Gather(tree[key], path.substr(key.size() + 1), found);
  }
}

/// One document, or one a line.
Tree DocumentsIn(std::string_view output) {
  if (Tree::accept(output)) return Tree::parse(output);
  Tree documents = Tree::array();
  for (const std::string_view line : Split(Trim(output), '\n')) documents.push_back(Tree::parse(line));
  return documents;
}

void ExpectClaims(std::string_view claims, const Outcome& outcome) {
  const Tree documents = Contains(claims, "{") ? DocumentsIn(outcome.out) : Tree();
  for (const std::string_view line : Split(Trim(claims), '\n')) {
    const bool wanted = !line.starts_with("not ");
    const std::string_view claim = line.substr(wanted ? 0 : 4);
    const std::string_view word = claim.substr(0, claim.find(' '));
    const std::string rest(Trim(claim.substr(word.size())));
    if (word == "exit") {
      EXPECT_EQ(std::to_string(outcome.status), rest) << outcome.err;
    } else if (word == "prints") {
      EXPECT_EQ(Contains(outcome.out, rest), wanted) << line;
    } else if (word == "wrote") {
      EXPECT_EQ(!ReadWholeFile(rest).empty(), wanted) << line;
    } else if (word.starts_with('/')) {
      Tree found = Tree::array();
      Gather(documents, word, found);
      EXPECT_EQ(Fits(found, Tree::array({Tree::parse(rest)})), wanted)
          << line << "\nin " << found.dump().substr(0, 2000);
    } else {
      ADD_FAILURE() << "not a claim: " << line;
    }
  }
}

/// A word such as `text|json` gives one command for each choice.
std::vector<Arguments> CommandsOf(std::string_view words) {
  std::vector<Arguments> commands(1);
  for (const std::string_view word : Split(words, ' ')) {
    if (word.empty()) continue;
    std::vector<Arguments> longer;
    for (const std::string_view choice : Split(word, '|')) {
      for (const Arguments& command : commands) longer.emplace_back(command).emplace_back(choice);
    }
    commands = std::move(longer);
  }
  return commands;
}

void RunStep(std::string_view words, std::string_view claims) {
  const std::size_t from = words.find(" < ");
  const std::string input = from == std::string_view::npos ? "" : ReadWholeFile(std::string(words.substr(from + 3)));
  for (const Arguments& command : CommandsOf(words.substr(0, from))) {
    SCOPED_TRACE("kafkalint " + Join(command, " "));
    ExpectClaims(claims, RunKafkalint(command, input));
  }
}

/// An entry also matches by its message, which would conceal a changed subject until the wording changes too.
std::string WithOtherWording(const std::string& baseline) {
  Tree tree = Tree::parse(baseline);
  for (Tree& entry : tree.at("findings")) entry["message"] = "other words";
  return tree.dump();
}

void Play(const std::string& name) {
  const std::string archive = ReadWholeFile("tests/released/" + name + ".txtar");
  ASSERT_TRUE(Contains(archive, "\n-- kafkalint "));
  const Sandbox sandbox;
  for (const auto& [heading, text] : SplitFiles(archive)) {
    const std::string_view verb = heading.substr(0, heading.find(' '));
    const std::string rest(heading.substr(verb.size()));
    if (verb == "kafkalint") {
      RunStep(rest, text);
    } else if (verb == "reword") {
      sandbox.Write(Trim(rest), WithOtherWording(ReadWholeFile(std::string(Trim(rest)))));
    } else if (verb == "commit") {
      // NOLINTNEXTLINE(bugprone-command-processor): a fixed command
      ASSERT_EQ(std::system("git init -q && git add . && git -c user.name=t -c user.email=t@example.com "
                            "-c commit.gpgsign=false commit -qm first"),
                0);
    } else {
      sandbox.Write(heading, text);
    }
  }
}

TEST(Released, CommandsFlagsAndExitStatuses) { Play("commands"); }
TEST(Released, RuleIds) { Play("rules"); }
TEST(Released, JsonFields) { Play("json"); }
TEST(Released, ProjectFile) { Play("project-file"); }
TEST(Released, Baseline) { Play("baseline"); }
TEST(Released, SuppressionComments) { Play("comments"); }

}  // namespace
}  // namespace kafkalint::released
