#include "linter/suppress/new_only.h"

#include <algorithm>

#include "linter/suppress/known_findings.h"

namespace kafkalint {
namespace {

/// It does more harm, or has spread from some profiles to another.
bool HasGrown(const KnownMatcher::Entry& found, const KnownMatcher::Entry& known) {
  const bool was_in_some = !known.profiles.empty() && std::ranges::count(known.profiles, "default") == 0;
  return (known.extent && found.extent > known.extent) ||
         (was_in_some && !std::ranges::includes(known.profiles, found.profiles));
}

/// `span` is the finding's place today.
void AddAt(const Diagnostic& finding, Span span, const Project& project, std::size_t origin,
           std::vector<KnownMatcher::Entry>& entries) {
  Workspace& workspace = *project.workspace;
  const std::string file = workspace.IsListed(span.file) ? workspace.AbsolutePath(workspace.Path(span.file)) : "";
  const std::string line = file.empty() ? "" : file + ":" + std::to_string(workspace.Locate(span).line);
  for (KnownFinding& entry : EntriesFor(finding, file))
    entries.push_back({std::move(entry), origin, finding.spans_files, line, finding.profiles});
}

}  // namespace

void KeepOnlyNew(const RuleChoice& choice, Report& report) {
  RuleChoice earlier_choice = choice;
  earlier_choice.compared = Compared::kNothing;
  std::vector<KnownMatcher::Entry> known;
  for (const Project& project : *report.projects) {
    if (!project.earlier || report.findings.empty()) continue;
    for (const Diagnostic& finding : RunRules(project.earlier->project, earlier_choice))
      AddAt(finding, project.earlier->moves->SpanNow(finding.span), project, 0, known);
  }
  std::vector<KnownMatcher::Entry> found;
  for (std::size_t i = 0; i < report.findings.size(); ++i) {
    const ReportedFinding& finding = report.findings[i];
    AddAt(finding.diagnostic, finding.diagnostic.span, *finding.project, i, found);
  }
  const KnownMatcher matcher(std::move(known), std::move(found), HasGrown, true);
  report.not_new = DropFindings(report, [&](std::size_t i) { return matcher.IsKnown(i); });
}

}  // namespace kafkalint
