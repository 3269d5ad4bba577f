#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <memory>
#include <set>

#include "linter/command_line.h"
#include "linter/commands/analysis_flags.h"
#include "linter/files/git.h"
#include "linter/files/write_file.h"
#include "linter/fix/diff.h"
#include "linter/fix/fixer.h"
#include "linter/fix/save.h"
#include "linter/plan/build_plan.h"
#include "linter/progress.h"
#include "linter/report/coverage.h"
#include "linter/report/formats.h"
#include "linter/rule_page.h"
#include "linter/suppress/baseline.h"
#include "linter/suppress/new_only.h"
#include "linter/terminal.h"
#include "model/text.h"

namespace kafkalint::check_command {
namespace {

constexpr std::size_t kMostStaleShown = 20;

struct CheckFlags {
  AnalysisFlags analysis;
  RuleChoice rules;
  std::string format = "text";
  std::vector<std::string> reports;
  std::string fail_on;
  std::string baseline;
  std::string write_baseline;
  std::vector<std::string> upgrades;
  bool no_baseline = false;
  bool new_only = false;
  bool fix = false;
  bool unsafe_fixes = false;
  bool diff = false;
};

struct ReportFile {
  const ReportFormat* format = nullptr;
  std::string path;
};

void Say(Console& console, const std::string& line) { console.err << "kafkalint: " << Printable(line) << '\n'; }

std::string Number(std::size_t count, std::string_view noun) { return Counted(static_cast<std::int64_t>(count), noun); }

std::vector<std::string> RuleIds(const std::vector<std::string>& values) {
  std::vector<std::string> ids = SplitCommas(values);
  for (const std::string& id : ids) RequireRule(id);
  return ids;
}

std::vector<ReportFile> ReportFiles(const std::vector<std::string>& values) {
  std::vector<ReportFile> files;
  for (const std::string& value : values) {
    const std::size_t equals = value.find('=');
    const ReportFormat* format = FindFormat(value.substr(0, equals));
    if (format == nullptr || equals == std::string::npos || equals + 1 == value.size()) {
      throw UsageError(
          fmt::format("--report takes FORMAT=FILE, with one of {}, not {}", Join(FormatNames(), ", "), value));
    }
    files.push_back({format, value.substr(equals + 1)});
  }
  return files;
}

void WriteReportFile(const Report& report, const ReportFile& file) {
  std::error_code ignored;
  std::filesystem::create_directories(std::filesystem::path(file.path).parent_path(), ignored);
  std::ofstream stream(file.path, std::ios::binary);
  if (stream) file.format->write(report, {stream});
  if (stream.flush()) return;
  throw UsageError(fmt::format("cannot write {}: {}", file.path, Lower(std::generic_category().message(errno))));
}

void RefusePlantedLinks(const std::vector<ReportFile>& reports, const std::string& baseline,
                        const std::deque<Project>& projects) {
  std::set<std::string> roots;
  for (const Project& project : projects) roots.insert(project.workspace->root());
  for (const std::string& root : roots) {
    for (const ReportFile& file : reports) RefuseLinkBelow(WorkTreeOf(root).value_or(root), file.path);
    if (!baseline.empty()) RefuseLinkBelow(WorkTreeOf(root).value_or(root), baseline);
  }
}

void RefuseConflicts(const CheckFlags& flags, const AnalysisOptions& options) {
  const bool upgrades = !flags.upgrades.empty();
  if (upgrades && !options.since.empty()) throw UsageError("--upgrade-to compares with today, so it takes no --since");
  if (upgrades && flags.fix && !flags.diff)
    throw UsageError("--upgrade-to changes no file; use --diff to see the fixes");
  if (flags.new_only && !upgrades && (options.since.empty() || options.role))
    throw UsageError("--new-only needs --since REF, and takes no --role");
  if ((upgrades || flags.new_only) && !flags.write_baseline.empty())
    throw UsageError("--write-baseline records all of today's findings, so it takes no --new-only or --upgrade-to");
  if (flags.no_baseline && !flags.baseline.empty()) throw UsageError("--no-baseline takes no --baseline");
  if (flags.diff && flags.format != "text") {
    throw UsageError(fmt::format("--diff takes standard output; use --report {}=FILE", flags.format));
  }
  if (flags.fix && !flags.diff && !options.overlays.empty()) {
    throw UsageError("--fix cannot write to standard input; use --diff, or the edits in --format json");
  }
}

void MarkFailing(const std::string& fail_on, bool strict, Report& report) {
  for (ReportedFinding& finding : report.findings) {
    const auto floor = ParseSeverity(fail_on.empty() ? finding.project->config.fail_on.value_or("warning") : fail_on);
    finding.fails_run = (floor && finding.diagnostic.severity >= *floor && !finding.diagnostic.is_of_context) ||
                        (strict && ReportsGap(finding.diagnostic.rule));
  }
}

void SayStale(const BaselineOutcome& baseline, Console& console) {
  if (baseline.stale.empty()) return;
  Say(console, fmt::format("{} has stale entries, for {} now gone; --write-baseline drops them", baseline.names,
                           Number(baseline.stale.size(), "finding")));
  for (std::size_t i = 0; i < std::min(baseline.stale.size(), kMostStaleShown); ++i) {
    const KnownFinding& entry = baseline.stale[i];
    console.err << Printable(fmt::format("  {}: [{}] {}", entry.file, entry.rule, entry.message)) << '\n';
  }
  if (baseline.stale.size() > kMostStaleShown)
    console.err << "  and " << baseline.stale.size() - kMostStaleShown << " more\n";
}

void SaySkipped(const std::deque<Project>& projects, Console& console) {
  for (const Project& project : projects) {
    for (const SkippedFile& file : project.skipped_files) {
      Say(console, fmt::format("{} was not checked: {}", file.shown_path,
                               file.is_excluded
                                   ? "`exclude` in kafkalint.toml names it"
                                   : "tests, build output, vendored code and links out of the project are not read"));
    }
  }
}

std::string Tally(std::span<const FixedFile> files) {
  std::size_t fixes = 0;
  for (const FixedFile& file : files) fixes += file.fixes;
  return fmt::format("{} in {}", Number(fixes, "finding"), Number(files.size(), "file"));
}

void ShowFixes(const FixOutcome& outcome, Console& console) {
  const std::string base = BaseOfDiff(outcome.files);
  if (!base.empty())
    Say(console,
        "some files are outside the working folder, so apply this diff in " + std::filesystem::relative(base).string());
  for (const FixedFile& file : outcome.files) {
    if (WriteDiff(file, base, console.color, console.out)) continue;
    Say(console, file.shown_path + ": the diff masks a secret or a stray byte, so it does not apply; use --fix");
  }
  Say(console, outcome.files.empty() ? "nothing to fix" : "would fix " + Tally(outcome.files));
}

/// Returns the state of the files as they now are on disk.
std::shared_ptr<CheckedState> SaveFixes(FixOutcome& outcome, const Checker& check, Console& console) {
  std::vector<std::string> skipped;
  for (const FixedFile* file : SaveFixedFiles(outcome.files)) {
    Say(console, file->shown_path + " changed during the run, so it was left as it is");
    skipped.push_back(file->path);
  }
  std::erase_if(outcome.files, [&](const FixedFile& file) { return std::ranges::count(skipped, file.path) > 0; });
  if (!outcome.files.empty()) Say(console, "fixed " + Tally(outcome.files));
  return outcome.files.empty() && skipped.empty() ? outcome.after : check({});
}

int Check(const CheckFlags& flags, Console& console) {
  const std::vector<ReportFile> report_files = ReportFiles(flags.reports);
  RuleChoice choice = flags.rules;
  choice.select = RuleIds(choice.select);
  choice.ignore = RuleIds(choice.ignore);
  AnalysisOptions options = flags.analysis.Options(console.in);
  options.upgrades = ParseUpgrades(flags.upgrades);
  options.judges_past = flags.new_only;
  RefuseConflicts(flags, options);
  choice.some_profiles = !options.profiles.empty();
  if (!options.since.empty()) choice.compared = Compared::kRef;
  if (!flags.upgrades.empty()) choice.compared = Compared::kUpgrade;
  // A baseline that is being written anew hides nothing first.
  const bool has_baseline = flags.write_baseline.empty() && !flags.no_baseline;

  const Checker check = [&](const Overlays& texts) {
    AnalysisOptions with_texts = options;
    for (const auto& [path, text] : texts) with_texts.overlays[path] = text;
    Progress progress(console.terminal);
    auto state = std::make_shared<CheckedState>(Analyse(std::move(with_texts), progress));
    progress.Begin("running rules");
    state->report = BuildReport(state->projects, choice);
    if (has_baseline) ApplyBaselines(flags.baseline, options, choice, state->report);
    if (flags.new_only || !flags.upgrades.empty()) KeepOnlyNew(choice, state->report);
    return state;
  };
  std::shared_ptr<CheckedState> state = check({});
  RefusePlantedLinks(report_files, flags.write_baseline, state->projects);
  if (flags.fix || flags.diff) {
    FixOutcome outcome = FixInMemory(state, check, flags.unsafe_fixes);
    for (const std::string& note : outcome.notes) Say(console, note);
    if (flags.diff) {
      ShowFixes(outcome, console);
    } else {
      state = SaveFixes(outcome, check, console);
    }
  } else if (flags.unsafe_fixes) {
    Say(console, "--unsafe-fixes changes nothing without --fix or --diff");
  }

  if (console.leftovers != nullptr) *console.leftovers = state;
  Report& report = state->report;
  if (!flags.write_baseline.empty()) {
    WriteBaseline(flags.write_baseline, options, choice, report);
    Say(console, fmt::format("recorded {} in {}", Number(report.findings.size(), "finding"), flags.write_baseline));
    ApplyBaselines(flags.write_baseline, options, choice, report);
  }
  report.plan = BuildPlan(state->projects);
  MarkFailing(flags.fail_on, choice.strict, report);
  if (!flags.diff) FindFormat(flags.format)->write(report, {console.out, console.color});
  if (!flags.diff && !FindFormat(flags.format)->has_summary) {
    for (const std::string& line : CoverageLines(report.summary)) Say(console, line);
  }
  SaySkipped(state->projects, console);
  if (report.baseline) SayStale(*report.baseline, console);
  for (const ReportFile& file : report_files) WriteReportFile(report, file);
  return std::ranges::any_of(report.findings, &ReportedFinding::fails_run) ? 1 : 0;
}

Action Declare(Flags& flags) {
  auto given = std::make_shared<CheckFlags>();
  given->analysis.Declare(flags);
  flags.Add("--new-only", given->new_only, "With --since: only findings that the ref did not have, or had milder");
  flags.Add("--upgrade-to", given->upgrades, "Report only what this release brings, such as java-4.1 or broker-4.1");
  flags.Add("--format", given->format, "Output format", FormatNames());
  flags.Add("--report", given->reports, "FORMAT=FILE: also write that format to a file");
  flags.Add("--select", given->rules.select, "Run only these rules");
  flags.Add("--ignore", given->rules.ignore, "Do not run these rules");
  flags.Add("--preset", given->rules.preset, "Also run this set of opinions", {"production"});
  flags.Add("--fail-on", given->fail_on, "The lowest level that makes the exit status 1 (default: warning)",
            {"error", "warning", "info", "never"});
  flags.Add("--strict", given->rules.strict, "Also fail where something was not analysed, or a consumer is not known");
  flags.Add("--no-inline-ignores", given->rules.no_inline_ignores, "Disregard suppression comments");
  flags.Add("--baseline", given->baseline, "Report only findings that this file does not know");
  flags.Add("--no-baseline", given->no_baseline, "Disregard the baseline that kafkalint.toml names");
  flags.Add("--write-baseline", given->write_baseline, "Record today's findings in this file");
  flags.Add("--fix", given->fix, "Apply the safe fixes, and report what is left");
  flags.Add("--unsafe-fixes", given->unsafe_fixes, "With --fix or --diff: also fixes that change behaviour");
  flags.Add("--diff", given->diff, "Print the fixes as a diff, and change no file");
  return [given](Console& console) { return Check(*given, console); };
}

}  // namespace

extern const Command kCommand = {"check", "Report what will fail, sit idle or be ignored", Declare};

}  // namespace kafkalint::check_command
