// One comment on a pull request. GitHub makes mentions, references and links of any plain text, however it is escaped,
// so all that may come from the repository stands in code spans and code blocks.

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "linter/report/code_span.h"
#include "linter/report/coverage.h"
#include "linter/report/formats.h"
#include "linter/report/hosted.h"
#include "linter/report/plan_view.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// GitHub takes 65,536 characters, which are never more than that many bytes. The rest is for the closing lines.
constexpr std::size_t kMostCommentBytes = 65'000;
constexpr std::size_t kMostPlanBytes = 24'000;
constexpr std::size_t kLongestPiece = 1'000;

std::string Clipped(const std::string& text) {
  return text.size() <= kLongestPiece ? text : Printable(text.substr(0, kLongestPiece)) + "…";
}

/// Each line starts with a sign, so none can close the block.
std::string PlanBlock(const Plan& plan) {
  for (std::size_t most = 40;; most /= 2) {
    const std::vector<PlanLine> lines = PlanLines(plan, most);
    if (lines.empty()) return PlanHeading(plan, false) + ".\n\n";
    std::string block = fmt::format("**{}**\n\n```diff\n", PlanHeading(plan, true));
    for (const auto& [sign, text] : lines) block += fmt::format("{} {}\n", sign == '~' ? '!' : sign, Clipped(text));
    if (block.size() <= kMostPlanBytes) return block + "```\n\n";
  }
}

std::string FindingItem(const ReportedFinding& finding, RepositoryPaths& paths) {
  const Diagnostic& diagnostic = finding.diagnostic;
  const std::string& file = paths.Of(*finding.project->workspace, diagnostic.span.file);
  std::string item = fmt::format("- **{}** {} at {}\n\n  {}\n\n", SeverityName(diagnostic.severity), diagnostic.rule,
                                 Code(fmt::format("{}:{}", Clipped(file), finding.location.line)),
                                 Code(Clipped(Headline(diagnostic))));
  return diagnostic.help.empty() ? item : item + fmt::format("  Help: {}\n\n", Code(Clipped(diagnostic.help)));
}

}  // namespace

void WriteMarkdown(const Report& report, const Output& output) {
  std::string text = "<!-- kafkalint -->\n### kafkalint\n\n" + Join(SummaryLines(report, false), " ") + "\n\n";
  if (report.plan) text += PlanBlock(*report.plan);
  const std::vector<const ReportedFinding*> findings = WorstFirst(report);
  if (!findings.empty()) text += "**Findings**\n\n";
  RepositoryPaths paths;
  std::size_t shown = 0;
  for (; shown < findings.size(); ++shown) {
    const std::string item = FindingItem(*findings[shown], paths);
    if (text.size() + item.size() > kMostCommentBytes) break;
    text += item;
  }
  if (shown < findings.size())
    text += fmt::format("There is no room for {}; `--format json` lists them all.\n\n",
                        Counted(static_cast<std::int64_t>(findings.size() - shown), "more finding"));
  text.pop_back();
  output.stream << text;
}

}  // namespace kafkalint
