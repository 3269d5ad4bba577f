#include "model/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ostream>

#include "linter/report/chart.h"
#include "linter/report/coverage.h"
#include "linter/report/excerpt.h"
#include "linter/report/formats.h"
#include "linter/report/plan_view.h"
#include "linter/terminal.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostPlacesShown = 9;

Style StyleOf(Severity severity) {
  return severity == Severity::kError ? Style::kRed : severity == Severity::kWarning ? Style::kYellow : Style::kCyan;
}

struct Mark {
  Span span;
  Location location;
  std::string label;
  bool primary = false;
};

/// The finding's own file comes first, then the others as they are named; within a file, by line.
std::vector<std::vector<Mark>> MarksByFile(const ReportedFinding& finding) {
  const Diagnostic& diagnostic = finding.diagnostic;
  std::vector<std::vector<Mark>> files = {{{diagnostic.span, finding.location, diagnostic.label, true}}};
  for (std::size_t i = 0; i < std::min(diagnostic.related.size(), kMostPlacesShown); ++i) {
    const Place& place = diagnostic.related[i];
    auto file = std::ranges::find_if(files, [&](auto& marks) { return marks[0].span.file == place.span.file; });
    if (file == files.end()) file = files.emplace(files.end());
    file->push_back({place.span, finding.project->workspace->Locate(place.span), place.message});
  }
  for (std::vector<Mark>& marks : files) std::ranges::stable_sort(marks, {}, &Mark::span);
  return files;
}

class FindingPrinter {
 public:
  FindingPrinter(const ReportedFinding& finding, const Excerpts& excerpts, bool color, std::ostream& out)
      : finding_(finding), excerpts_(excerpts), color_(color), out_(out) {}

  void Print() {
    const Diagnostic& diagnostic = finding_.diagnostic;
    const std::vector<std::vector<Mark>> files = MarksByFile(finding_);
    for (const std::vector<Mark>& marks : files) {
      gutter_ = std::max(gutter_, std::to_string(marks.back().location.line).size());
    }
    out_ << Styled(fmt::format("{}[{}]", SeverityName(diagnostic.severity), diagnostic.rule),
                   StyleOf(diagnostic.severity), color_)
         << Styled(": " + Printable(diagnostic.message), Style::kBold, color_) << '\n';
    for (const std::vector<Mark>& marks : files) PrintFile(marks, &marks == files.data());
    for (const std::string& note : Notes()) out_ << Margin("", '=') << ' ' << note << '\n';
    if (!diagnostic.help.empty())
      out_ << Styled("help", Style::kGreen, color_) << ": " << Printable(diagnostic.help) << '\n';
    out_ << '\n';
  }

 private:
  std::string Margin(const std::string& number, char bar) const {
    return Styled(fmt::format("{:>{}} {}", number, gutter_, bar), Style::kBlue, color_);
  }

  void PrintWithoutText(const std::vector<Mark>& marks) {
    for (const Mark& mark : marks) {
      out_ << std::string(gutter_, ' ') << Styled(":::", Style::kBlue, color_)
           << Printable(fmt::format(" {}:{}{}{}", mark.location.file, mark.location.line,
                                    mark.label.empty() ? "" : ": ", mark.label))
           << '\n';
    }
    out_ << Margin("", '|') << '\n';
  }

  void PrintFile(const std::vector<Mark>& marks, bool is_first) {
    if (!finding_.project->workspace->IsAtHand(marks[0].span.file)) return PrintWithoutText(marks);
    const Location& at = is_first ? finding_.location : marks.front().location;
    out_ << std::string(gutter_, ' ') << Styled(is_first ? "-->" : ":::", Style::kBlue, color_)
         << fmt::format(" {}:{}:{}\n", Printable(at.file), at.line, at.column) << Margin("", '|') << '\n';
    std::size_t previous_line = 0;
    std::string previous_text;
    for (const Mark& mark : marks) {
      const Excerpt excerpt = excerpts_.At(mark.span);
      const std::size_t line = mark.location.line;
      if (previous_line != 0 && line > previous_line + 1) out_ << Styled("...", Style::kBlue, color_) << '\n';
      if (line != previous_line || excerpt.text != previous_text) {
        out_ << Margin(std::to_string(line), '|') << (excerpt.text.empty() ? "" : " ") << excerpt.text << '\n';
      }
      std::string underline(excerpt.cells, mark.primary ? '^' : '-');
      if (!mark.label.empty()) underline += " " + Printable(mark.label);
      out_ << Margin("", '|') << std::string(excerpt.first_cell + 1, ' ')
           << Styled(underline, mark.primary ? StyleOf(finding_.diagnostic.severity) : Style::kBlue, color_) << '\n';
      previous_line = line;
      previous_text = excerpt.text;
    }
    out_ << Margin("", '|') << '\n';
  }

  std::vector<std::string> Notes() const {
    const Diagnostic& diagnostic = finding_.diagnostic;
    std::vector<std::string> notes = DrawChart(diagnostic.chart, color_);
    if (diagnostic.related.size() > kMostPlacesShown) {
      notes.push_back(Counted(std::ssize(diagnostic.related) - static_cast<int>(kMostPlacesShown), "more place") +
                      ", which --format json lists");
    }
    if (const std::string note = ProfileNote(diagnostic); !note.empty()) notes.push_back(Printable(note));
    return notes;
  }

  const ReportedFinding& finding_;
  const Excerpts& excerpts_;
  bool color_;
  std::ostream& out_;
  std::size_t gutter_ = 1;
};

std::string Number(std::size_t count, std::string_view noun) { return Counted(static_cast<std::int64_t>(count), noun); }

void WritePlan(const Plan& plan, bool color, std::ostream& out) {
  constexpr std::size_t kMostLinesOfKind = 15;
  const std::vector<PlanLine> lines = PlanLines(plan, kMostLinesOfKind);
  out << Styled(PlanHeading(plan, !lines.empty()) + (lines.empty() ? "." : ":"), Style::kBold, color && !lines.empty())
      << '\n';
  for (const auto& [sign, text] : lines) {
    const Style style = sign == '+' ? Style::kGreen : sign == '-' ? Style::kRed : Style::kYellow;
    out << "  " << Styled(std::string(1, sign), style, color) << ' ' << text << '\n';
  }
  if (!lines.empty()) out << '\n';
}

void WriteFixCounts(const Report& report, std::ostream& out) {
  std::size_t safe = 0;
  std::size_t unsafe = 0;
  for (const ReportedFinding& finding : report.findings) {
    if (const std::optional<Fix>& fix = finding.diagnostic.fix) ++(fix->safe ? safe : unsafe);
  }
  if (safe + unsafe == 0) return;
  out << (safe == 0 ? fmt::format("`--fix --unsafe-fixes` can mend {}", Number(unsafe, "finding"))
                    : fmt::format("`--fix` can mend {}", Number(safe, "finding")));
  if (safe > 0 && unsafe > 0) out << fmt::format(", and {} more with `--unsafe-fixes`", unsafe);
  out << ".\n";
}

}  // namespace

void WriteText(const Report& report, const Output& output) {
  const auto& [out, color] = output;
  std::map<const Project*, Excerpts> excerpts;
  for (const ReportedFinding& finding : report.findings) {
    FindingPrinter(finding, excerpts.try_emplace(finding.project, *finding.project).first->second, color, out).Print();
  }
  if (report.plan) WritePlan(*report.plan, color, out);
  for (const std::string& line : SummaryLines(report, color)) out << line << '\n';
  WriteFixCounts(report, out);
}

}  // namespace kafkalint
