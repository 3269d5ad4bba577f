#include "linter/rule_page.h"

#include <fmt/core.h>

#include <algorithm>

#include "linter/command_line.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

std::string ExampleSection(std::string_view title, std::string_view archive) {
  std::string section = fmt::format("\n## {}\n", title);
  for (const ExampleFile& file : SplitFiles(archive)) {
    section += fmt::format("\n`{}`\n\n```{}\n{}```\n", file.path, Extension(file.path), file.text);
  }
  return section;
}

std::string LevelText(const Rule& rule) {
  const std::string_view level = SeverityName(rule.severity);
  const std::string flag = FlagThatTurnsOn(rule);
  return flag.empty() ? std::string(level) : fmt::format("{}, with `{}`", level, flag);
}

std::vector<ExampleFile> LaidOver(std::vector<ExampleFile> files, std::string_view archive) {
  for (const ExampleFile& changed : SplitFiles(archive)) {
    std::erase_if(files, [&](const ExampleFile& file) { return file.path == changed.path; });
    files.push_back(changed);
  }
  return files;
}

}  // namespace

std::vector<ExampleFile> SplitFiles(std::string_view archive) {
  std::vector<ExampleFile> files;
  while (!archive.empty()) {
    const std::string_view line = archive.substr(0, archive.find('\n'));
    const std::size_t length = std::min(line.size() + 1, archive.size());
    archive.remove_prefix(length);
    if (line.size() > 6 && line.starts_with("-- ") && line.ends_with(" --")) {
      files.push_back({line.substr(3, line.size() - 6), archive.substr(0, 0)});
    } else if (!files.empty()) {
      files.back().text = {files.back().text.data(), files.back().text.size() + length};
    }
  }
  return files;
}

std::vector<ExampleFile> BadProject(const Rule& rule) { return LaidOver(SplitFiles(rule.earlier), rule.bad); }

std::vector<ExampleFile> GoodProject(const Rule& rule) { return LaidOver(BadProject(rule), rule.good); }

std::string RulePage(const Rule& rule) {
  std::string page =
      fmt::format("# {}\n\n{}\n\nLevel: {}\n\n## Why\n\n{}\n", rule.id, rule.summary, LevelText(rule), Trim(rule.why));
  if (!rule.exception.empty()) page += fmt::format("\nThe real failure:\n\n```text\n{}\n```\n", Trim(rule.exception));
  if (!rule.earlier.empty()) page += ExampleSection("At the ref", rule.earlier);
  if (!rule.bad.empty()) page += ExampleSection("Bad", rule.bad) + ExampleSection("Good", rule.good);
  return page;
}

std::string RuleIndex() {
  std::string index =
      "# Rules\n\nThe level is the highest at which a rule reports. `make docs` writes these pages from the rules' "
      "sources.\n\n| Rule | Level | Finds |\n| --- | --- | --- |\n";
  for (const Rule* rule : AllRules()) {
    index += fmt::format("| [{0}]({0}.md) | {1} | {2} |\n", rule->id, LevelText(*rule), rule->summary);
  }
  return index;
}

std::string UnknownRuleMessage(std::string_view id) {
  std::vector<std::string_view> ids;
  for (const Rule* rule : AllRules()) ids.push_back(rule->id);
  const auto nearest = NearestWord(id, ids);
  return nearest ? fmt::format(R"(there is no rule "{}"; did you mean "{}"?)", id, *nearest)
                 : fmt::format(R"(there is no rule "{}"; `kafkalint rules` lists them)", id);
}

const Rule& RequireRule(std::string_view id) {
  const Rule* rule = FindRule(id);
  if (rule == nullptr) throw UsageError(UnknownRuleMessage(id));
  return *rule;
}

std::string FlagThatTurnsOn(const Rule& rule) {
  if (!rule.earlier.empty()) return "--since HEAD";
  if (!rule.upgrade.empty()) return fmt::format("--upgrade-to {}", rule.upgrade);
  if (rule.preset.empty()) return "";
  return rule.preset == "strict" ? "--strict" : fmt::format("--preset {}", rule.preset);
}

}  // namespace kafkalint
