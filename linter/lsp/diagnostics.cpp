#include "linter/lsp/diagnostics.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "linter/files/lines.h"
#include "linter/files/read_file.h"
#include "linter/suppress/suppressions.h"
#include "linter/terminal.h"
#include "model/text.h"

namespace kafkalint {
namespace {

int SeverityNumber(Severity severity) {
  return severity == Severity::kError ? 1 : severity == Severity::kWarning ? 2 : 3;
}

std::string MessageOf(const Diagnostic& finding) {
  std::string message = Printable(finding.message);
  if (!finding.profiles.empty() && std::ranges::count(finding.profiles, "default") == 0) {
    message += fmt::format(" (profile{} {})", finding.profiles.size() == 1 ? "" : "s",
                           Printable(Join(finding.profiles, ", ")));
  }
  return finding.help.empty() ? message : message + "\nhelp: " + Printable(finding.help);
}

LspJson Describe(const Snapshot& snapshot, const Diagnostic& finding) {
  LspJson json = {{"range", snapshot.RangeOf(finding.span)},
                  {"severity", SeverityNumber(finding.severity)},
                  {"source", "kafkalint"},
                  {"message", MessageOf(finding)}};
  if (!finding.rule.empty()) json["code"] = finding.rule;
  for (const Place& place : finding.related) {
    json["relatedInformation"].push_back(
        {{"location", snapshot.LocationOf(place.span)}, {"message", Printable(place.message)}});
  }
  return json;
}

LspJson QuickFix(const Snapshot& snapshot, const Diagnostic& finding, const std::string& title,
                 std::span<const Edit> edits) {
  LspJson changes;
  for (const Edit& edit : edits) {
    changes[snapshot.UriOf(edit.span.file)].push_back({{"range", snapshot.RangeOf(edit.span)}, {"newText", edit.text}});
  }
  return {{"title", Printable(title)},
          {"kind", "quickfix"},
          {"diagnostics", LspJson::array({Describe(snapshot, finding)})},
          {"edit", {{"changes", std::move(changes)}}}};
}

/// A file that is not open may have changed on disk unannounced, and an edit would then land in the wrong place.
bool IsUpToDate(const Snapshot& snapshot, const Fix& fix) {
  Workspace& workspace = snapshot.workspace();
  return std::ranges::all_of(fix.edits, [&](const Edit& edit) {
    const std::string_view analysed = workspace.Text(edit.span.file);
    return snapshot.Open(edit.span.file) != nullptr || ReadFile(snapshot.PathOf(edit.span.file)).text == analysed;
  });
}

}  // namespace

LspJson DiagnosticsIn(const Snapshot& snapshot, FileId file) {
  LspJson list = LspJson::array();
  for (const Diagnostic& finding : snapshot.FindingsIn(file)) list.push_back(Describe(snapshot, finding));
  return list;
}

LspJson CodeActionsAt(const Snapshot& snapshot, Span span) {
  const std::string_view text = snapshot.workspace().Text(span.file);
  LspJson fixes = LspJson::array();
  LspJson suppressions = LspJson::array();
  for (const Diagnostic& finding : snapshot.FindingsIn(span.file)) {
    if (finding.span.end < LineStart(text, span.begin) || finding.span.begin > LineEnd(text, span.end)) continue;
    if (const std::optional<Fix>& fix = finding.fix; fix && IsUpToDate(snapshot, *fix)) {
      const std::string title =
          Upper(fix->title.substr(0, 1)).append(fix->title, 1) + (fix->safe ? "" : " (changes behaviour)");
      fixes.emplace_back(QuickFix(snapshot, finding, title, fix->edits))["isPreferred"] = fix->safe;
    }
    if (finding.rule.empty() || finding.rule == kUnusedSuppressionId) continue;
    if (const std::optional<Edit> comment = SuppressionEdit(snapshot.workspace(), finding)) {
      suppressions.push_back(QuickFix(snapshot, finding, fmt::format("Ignore {} here", finding.rule), {&*comment, 1}));
    }
  }
  fixes.insert(fixes.end(), suppressions.begin(), suppressions.end());
  return fixes;
}

}  // namespace kafkalint
