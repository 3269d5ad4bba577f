#include "linter/report/coverage.h"

#include <fmt/core.h>

#include "linter/terminal.h"
#include "model/text.h"

namespace kafkalint {
namespace {

std::string Several(std::size_t count, std::string_view noun) {
  return Counted(static_cast<std::int64_t>(count), noun);
}

std::string UsesNotAnalysed(std::size_t count) {
  return fmt::format("{} of Kafka {} not analysed", Several(count, "use"), count == 1 ? "was" : "were");
}

}  // namespace

bool CheckedNothing(const Summary& summary) { return summary.files == 0; }

std::string CheckedParts(const Summary& summary) {
  return fmt::format("{}, {} and {} from {}{}", Several(summary.clients, "client"), Several(summary.topics, "topic"),
                     Several(summary.groups, "group"), Several(summary.files, "file"),
                     summary.contexts > 0 ? ", linked with " + Several(summary.contexts, "context") : "");
}

std::vector<std::string> UncheckedLines(const Summary& summary) {
  std::vector<std::string> lines;
  if (summary.gaps > summary.not_analysed) {
    lines.push_back(fmt::format("{}; this report leaves out {}.", UsesNotAnalysed(summary.gaps),
                                Several(summary.gaps - summary.not_analysed, "not-analysed finding")));
  } else if (summary.not_analysed > 0) {
    lines.push_back(UsesNotAnalysed(summary.not_analysed) + "; see the not-analysed findings.");
  }
  if (summary.unknown_consumers > 0) {
    lines.push_back(fmt::format("For {} of {}, the group or a topic is not known.", summary.unknown_consumers,
                                Several(summary.consumers, "consumer")));
  }
  if (summary.unresolved > 0) {
    lines.push_back(Several(summary.unresolved, "value") +
                    " stayed unknown and unchecked; `kafkalint config` says why.");
  }
  if (summary.unread_context_files > 0) {
    lines.push_back(fmt::format("In the contexts, {} could not be read whole; `kafkalint config` lists them.",
                                Several(summary.unread_context_files, "file")));
  }
  if (summary.replaced_contexts > 0) {
    lines.push_back(fmt::format("Left out {}, whose repository was read itself.",
                                Several(summary.replaced_contexts, "facts file")));
  }
  if (summary.systems > 1) {
    lines.push_back(fmt::format(
        "The paths were checked as {} separate systems; to link them, check one and give the others with --context.",
        summary.systems));
  }
  return lines;
}

std::vector<std::string> CoverageLines(const Summary& summary) {
  std::vector<std::string> lines = UncheckedLines(summary);
  std::string checked = fmt::format("Checked {}.", CheckedParts(summary));
  if (CheckedNothing(summary)) {
    checked = lines.empty() ? "No Kafka settings were found. For a file whose role cannot be told, use --role or "
                              "[[clients]] in kafkalint.toml."
                            : "Nothing was checked.";
  }
  lines.insert(lines.begin(), std::move(checked));
  return lines;
}

std::vector<std::string> SummaryLines(const Report& report, bool color) {
  const Summary& summary = report.summary;
  std::vector<std::string> counts;
  if (summary.errors > 0) counts.push_back(Styled(Several(summary.errors, "error"), Style::kRed, color));
  if (summary.warnings > 0) counts.push_back(Styled(Several(summary.warnings, "warning"), Style::kYellow, color));
  if (summary.infos > 0) counts.push_back(Styled(Several(summary.infos, "info"), Style::kCyan, color));
  std::vector<std::string> lines = CoverageLines(summary);
  if (!CheckedNothing(summary) || summary.errors + summary.warnings + summary.infos > summary.not_analysed) {
    const std::string none =
        Styled(report.not_new ? "No new findings" : "No findings", Style::kGreen, color && lines.size() == 1);
    lines[0] = fmt::format("{} in {}.", counts.empty() ? none : Join(counts, ", "), CheckedParts(summary));
  }
  if (report.baseline && report.baseline->matched > 0)
    lines.push_back(fmt::format("The baseline hides {}.", Several(report.baseline->matched, "known finding")));
  if (report.not_new > 0) lines.push_back(fmt::format("Left out {} from before.", Several(*report.not_new, "finding")));
  return lines;
}

}  // namespace kafkalint
