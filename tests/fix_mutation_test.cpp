#include <fmt/core.h>
#include <gtest/gtest.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "model/text.h"
#include "support/edits.h"
#include "support/sandbox.h"
#include "support/stages.h"

// Each fix that a fixture gets, as it is and with random slips in it, is applied alone. The files must still parse, and
// no effective setting may change but those that the finding names.
namespace kafkalint {
namespace {

using nlohmann::json;

struct Slip {
  const char* pattern;
  const char* rewrite;
};

/// What people do to a line of any syntax.
constexpr Slip kSlips[] = {
    {R"(([=:] ?"?\d+)("?,?)$)", R"(\1ms\2)"},
    {R"(([=:] ?"?\d)000("?,?)$)", R"(\1s\2)"},
    {R"((bytes|size)("?[=:] ?"?\d+))", R"(\1\2KB)"},
    {R"(\.(ms|bytes|size|type|reset|id)\b)", R"(-\1)"},
    {R"(\b(ling|retent|sess|compr|bootst|max.po|RETENT|PARTIT|REPLIC)\w)", R"(\1)"},
    {R"(Serializer\b)", "Deserializer"},
    {R"(Deserializer\b)", "Serializer"},
    {R"(^( *)producer:$)", R"(\1consumer:)"},
    {R"(\.consumer\.)", ".producer."},
    {R"(\.properties\.)", "."},
    {R"(\b(earliest|latest|gzip|compact|snappy)\b)", R"(\1s)"},
    {R"(^([\w.-]+=)(\w+)$)", R"(\1"\2")"},
    {R"(^([\w.-]+=\w+)$)", R"(\1 # why)"},
    {R"(^([\w.-]+=.*[^\\])$)", "\\1\n\\1"},
};

ProjectFiles WithSlips(ProjectFiles files, unsigned seed) {
  static const auto kPatterns = [] {
    std::vector<std::unique_ptr<RE2>> patterns;
    for (const Slip& slip : kSlips) patterns.push_back(std::make_unique<RE2>(slip.pattern));
    return patterns;
  }();
  std::mt19937 random(seed);
  for (auto& [path, text] : files) {
    if (path.ends_with("kafkalint.toml")) continue;
    std::vector<std::string> lines;
    for (const std::string_view written : Split(text, '\n')) {
      std::string& line = lines.emplace_back(written);
      for (int tries = 0; tries < 5 && line == written; ++tries) {
        const std::size_t slip = random() % kPatterns.size();
        RE2::Replace(&line, *kPatterns[slip], kSlips[slip].rewrite);
      }
    }
    text = ReplaceAll(Join(lines, "\n"), "\n", random() % 4 == 0 && !Contains(text, "\r") ? "\r\n" : "\n");
  }
  return files;
}

/// What `config` says, without places. The settings and fields of each client, listener, topic and broker.
using Facts = std::map<std::string, std::map<std::string, json>>;

void AddFacts(const json& node, const std::string& owner, Facts& facts) {
  for (const auto& [key, value] : node.items()) {
    if (key == "settings") {
      // What a framework derives from other settings follows them.
      for (const auto& [name, setting] : value.items()) {
        if (setting["implied"].get<bool>()) continue;
        // An empty value is unknown in a file that looks like a form, and a mended key can make it look so.
        facts[owner][name] = setting["value"] == json("") ? json() : setting["value"];
      }
    } else if (key == "partitions" || key == "replication_factor" || key == "name" || key == "threads") {
      facts[owner][key] = value;
    } else if (value.is_structured() && key != "workloads" && key != "groups" && key != "links" &&
               key != "unresolved" && key != "topologies") {
      const bool is_client = value.is_object() && value.contains("role") && value.contains("location");
      // Not by its role: that of a plain file is told from its keys, so a mended key may settle it.
      const std::string client = is_client ? value["name"].dump() : "";
      AddFacts(value, fmt::format("{}/{}{}", owner, client, key), facts);
    }
  }
}

struct Reading {
  json findings;
  Facts facts;

  std::ptrdiff_t CountOf(std::string_view rule) const {
    return std::ranges::count_if(findings, [&](const json& finding) { return finding["rule"] == rule; });
  }
};

Reading ReadProject(const ProjectFiles& files, bool is_fixed) {
  const Sandbox sandbox;
  for (const auto& [path, text] : files) sandbox.Write(path, text);
  const Outcome check = RunKafkalint({"--format", "json"});
  if (check.status > 1) return {.findings = json::array()};
  Reading reading = {.findings = json::parse(check.out)["diagnostics"]};
  const auto has_fix = [](const json& finding) { return finding.contains("fix"); };
  if (!is_fixed && std::ranges::none_of(reading.findings, has_fix)) return reading;
  AddFacts(json::parse(RunKafkalint({"config", "--format", "json"}).out), "", reading.facts);
  return reading;
}

std::string Letters(std::string_view text) {
  std::string letters = Lower(text);
  std::erase_if(letters, [](unsigned char c) { return std::isalnum(c) == 0; });
  return letters;
}

/// What the finding and its fix speak of, in Kafka's words too where Spring has others.
std::string NamedBy(const json& finding) {
  std::string named =
      Letters(finding["message"].dump() + finding.value("help", json()).dump() + finding["fix"]["title"].dump());
  for (const json& place : finding["related"]) named += Letters(place["message"].dump());
  static constexpr std::pair<std::string_view, std::string_view> kSpringNames[] = {
      {"fetchminsize", "fetchminbytes"},
      {"fetchmaxwait", "fetchmaxwaitms"},
      {"maxpollinterval", "maxpollintervalms"},
      {"heartbeatinterval", "heartbeatintervalms"},
      {"autocommitinterval", "autocommitintervalms"},
      {"concurrency", "threads"},
      {"defaulttopic", "name"},
      // The address decides which declaration a topic has.
      {"bootstrapservers", "partitions"},
      {"partitioncount", "partitions"}};
  for (const auto& [spring, kafka] : kSpringNames) {
    if (Contains(named, spring)) named += kafka;
  }
  return named;
}

std::set<std::string> ChangedKeys(const Facts& before, const Facts& after) {
  std::set<std::string> keys;
  for (const auto& [one, other] : {std::pair(&before, &after), std::pair(&after, &before)}) {
    for (const auto& [owner, values] : *one) {
      // A mended key may bring a whole client to light, but no fix may hide one.
      if (!other->contains(owner)) {
        if (one == &before) keys.insert(owner);
        continue;
      }
      for (const auto& [key, value] : values) {
        if (!other->at(owner).contains(key) || other->at(owner).at(key) != value) keys.insert(key);
      }
    }
  }
  return keys;
}

void CheckEachFix(const ProjectFiles& files) {
  const Reading before = ReadProject(files, false);
  for (const json& finding : before.findings) {
    if (!finding.contains("fix") || finding["fix"].contains("masked")) continue;
    const ProjectFiles fixed = WithEdits(files, finding["fix"]["edits"]);
    const std::string path = finding["fix"]["edits"][0]["location"]["file"];
    SCOPED_TRACE(fmt::format("{} / {}\n-- {} --\n{}-- fixed --\n{}", finding["message"].dump(),
                             finding["fix"]["title"].dump(), path, files.at(path), fixed.at(path)));
    const Reading after = ReadProject(fixed, true);
    EXPECT_LE(after.CountOf("syntax-error"), before.CountOf("syntax-error"));
    const std::string named = NamedBy(finding);
    std::set<std::string> unnamed = ChangedKeys(before.facts, after.facts);
    std::erase_if(unnamed, [&](const std::string& key) { return Contains(named, Letters(key)); });
    EXPECT_EQ(unnamed, std::set<std::string>());
  }
}

class FixOfFixture : public testing::TestWithParam<std::string> {};

/// FIX_SEEDS=100 makes a longer search.
TEST_P(FixOfFixture, ChangesOnlyWhatItNames) {
  const char* wanted = std::getenv("FIX_SEEDS");
  const unsigned seeds = wanted != nullptr ? std::stoul(wanted) : 1;
  for (const ProjectFiles& stage : StagesOf(GetParam())) {
    CheckEachFix(stage);
    for (unsigned seed = 0; seed < seeds; ++seed) CheckEachFix(WithSlips(stage, seed));
  }
}

/// Those with C or C++ start a compiler for each reading, which takes too long here.
std::vector<std::string> QuickFixtures() {
  std::vector<std::string> paths = FixturePaths();
  std::erase_if(paths,
                [](const std::string& path) { return RE2::PartialMatch(ReadWholeFile(path), R"(\.(c|cc|cpp) --)"); });
  return paths;
}

INSTANTIATE_TEST_SUITE_P(, FixOfFixture, testing::ValuesIn(QuickFixtures()),
                         [](const auto& path) { return FixtureName(path.param); });

}  // namespace
}  // namespace kafkalint
