#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <nlohmann/json.hpp>

#include "linter/command_line.h"
#include "linter/report/coverage.h"
#include "linter/report/formats.h"
#include "linter/report/hosted.h"
#include "linter/report/json.h"
#include "linter/report/line_hashes.h"
#include "linter/rule_page.h"
#include "linter/terminal.h"
#include "model/text.h"

namespace kafkalint {
namespace {

// GitHub's limits.
constexpr std::size_t kMostResults = 25'000;
constexpr std::size_t kMostRelated = 100;
constexpr std::size_t kLongestDescription = 1024;

std::string_view LevelName(Severity severity) { return severity == Severity::kInfo ? "note" : SeverityName(severity); }

std::string UriOf(std::string_view path) {
  std::string uri;
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    uri += std::isalnum(byte) != 0 || Contains("/-._~", {&c, 1}) ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

/// In a message, braces mark an argument.
std::string WithPlainBraces(std::string_view text) {
  return ReplaceAll(ReplaceAll(Printable(text), "{", "{{"), "}", "}}");
}

std::string WithPlainBrackets(std::string_view text) {
  return ReplaceAll(ReplaceAll(ReplaceAll(text, "\\", "\\\\"), "[", "\\["), "]", "\\]");
}

/// Brackets are escaped only where they could make a link, since not every viewer takes the backslashes out.
std::string PlainText(std::string_view text) {
  return WithPlainBraces(Contains(text, "](") ? WithPlainBrackets(text) : std::string(text));
}

Json Text(std::string_view text) { return {{"text", text}}; }

Json Region(const Location& at) {
  return {{"startLine", at.line}, {"startColumn", at.column}, {"endLine", at.end_line}, {"endColumn", at.end_column}};
}

Json RuleJson(const Rule& rule) {
  const std::string_view why = Trim(rule.why);
  std::string description = fmt::format("{} {}", rule.summary, ReplaceAll(why.substr(0, why.find("\n\n")), "\n", " "));
  if (description.size() > kLongestDescription) description = rule.summary;
  return {{"id", rule.id},
          {"shortDescription", Text(WithPlainBraces(rule.summary))},
          {"fullDescription", Text(WithPlainBraces(description))},
          {"help", {{"text", why}, {"markdown", RulePage(rule)}}},
          {"defaultConfiguration", {{"level", LevelName(rule.severity)}}},
          {"properties", {{"tags", {"kafka"}}}}};
}

class RunWriter {
 public:
  void Add(const ReportedFinding& finding) {
    const Diagnostic& diagnostic = finding.diagnostic;
    Workspace& workspace = *finding.project->workspace;
    const auto [rule, is_new] = rule_indexes_.try_emplace(diagnostic.rule, rules_.size());
    if (is_new) rules_.push_back(RuleJson(*FindRule(diagnostic.rule)));

    std::string message = PlainText(Headline(diagnostic)) + ".";
    if (!diagnostic.help.empty()) message += "\nHelp: " + PlainText(diagnostic.help);
    Json related = Json::array();
    for (const Place& place : diagnostic.related) {
      if (related.size() == kMostRelated) break;
      const std::size_t id = related.size() + 1;
      // GitHub shows a related place only where the message links to it.
      message += fmt::format("\n[{}]({})", WithPlainBraces(WithPlainBrackets(place.message)), id);
      related.push_back({{"id", id},
                         {"physicalLocation", Physical(workspace, place.span)},
                         {"message", Text(PlainText(place.message))}});
    }
    Json result = {{"ruleId", diagnostic.rule},
                   {"ruleIndex", rule->second},
                   {"level", LevelName(diagnostic.severity)},
                   {"message", Text(message)},
                   {"locations", {{{"physicalLocation", Physical(workspace, diagnostic.span)}}}},
                   {"partialFingerprints",
                    {{"primaryLocationLineHash", LineHash(finding)}, {"kafkalint/v1", finding.fingerprint}}}};
    if (!related.empty()) result["relatedLocations"] = std::move(related);
    const auto is_masked = [](const Edit& edit) { return edit.masked.has_value(); };
    if (diagnostic.fix && std::ranges::none_of(diagnostic.fix->edits, is_masked)) {
      result["fixes"].push_back(FixJson(workspace, *diagnostic.fix));
    }
    results_.push_back(std::move(result));
  }

  Json Take() {
    return {
        {"tool", {{"driver", {{"name", "kafkalint"}, {"version", ProgramVersion()}, {"rules", std::move(rules_)}}}}},
        {"columnKind", "unicodeCodePoints"},
        {"results", std::move(results_)}};
  }

 private:
  Json Artifact(Workspace& workspace, FileId file) { return {{"uri", UriOf(paths_.Of(workspace, file))}}; }

  /// A pull request shows an alert only where all its lines changed, so a place ends with its first line.
  Json Physical(Workspace& workspace, Span span) {
    span.end = std::min(span.end, workspace.Line(span.file, workspace.Locate(span).line).end);
    return {{"artifactLocation", Artifact(workspace, span.file)}, {"region", Region(workspace.Locate(span))}};
  }

  const std::string& LineHash(const ReportedFinding& finding) {
    const auto [hashes, is_new] = line_hashes_.try_emplace(finding.location.file);
    if (is_new) hashes->second = GithubLineHashes(finding.project->workspace->Text(finding.diagnostic.span.file));
    return hashes->second.at(finding.location.line - 1);
  }

  Json FixJson(Workspace& workspace, const Fix& fix) {
    Json changes = Json::array();
    FileId file = kNoFile;
    for (const Edit& edit : fix.edits) {
      if (edit.span.file != file) changes.push_back({{"artifactLocation", Artifact(workspace, edit.span.file)}});
      file = edit.span.file;
      changes.back()["replacements"].push_back(
          {{"deletedRegion", Region(workspace.Locate(edit.span))}, {"insertedContent", Text(edit.text)}});
    }
    return {{"description", Text(PlainText(fix.title))},
            {"artifactChanges", std::move(changes)},
            {"properties", {{"safe", fix.safe}}}};
  }

  RepositoryPaths paths_;
  std::map<std::string, std::vector<std::string>> line_hashes_;
  std::map<std::string_view, std::size_t> rule_indexes_;
  Json rules_ = Json::array();
  Json results_ = Json::array();
};

}  // namespace

void WriteSarif(const Report& report, const Output& output) {
  const std::vector<const ReportedFinding*> findings = WorstFirst(report);
  RunWriter writer;
  for (std::size_t i = 0; i < std::min(findings.size(), kMostResults); ++i) writer.Add(*findings[i]);
  Json run = writer.Take();
  Json notes = Json::array();
  if (findings.size() > kMostResults) {
    notes.push_back(
        {{"message", Text(fmt::format("Only the worst {} of {} findings are here.", kMostResults, findings.size()))}});
  }
  for (const std::string& line : CoverageLines(report.summary))
    notes.push_back({{"level", "note"}, {"message", Text(PlainText(line))}});
  run["invocations"].push_back({{"executionSuccessful", true}, {"toolExecutionNotifications", std::move(notes)}});
  run["properties"]["summary"] = SummaryJson(report.summary);
  PrintJson({{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
             {"version", "2.1.0"},
             {"runs", Json::array({std::move(run)})}},
            output.stream);
}

}  // namespace kafkalint
