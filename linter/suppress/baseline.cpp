#include "linter/suppress/baseline.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "linter/suppress/baseline_file.h"
#include "linter/suppress/known_findings.h"
#include "model/path.h"

namespace kafkalint {
namespace fs = std::filesystem;
namespace {

using Entries = std::vector<KnownMatcher::Entry>;

fs::path FolderOf(const std::string& baseline) { return fs::path(PhysicalPath(baseline)).parent_path(); }

/// Half as much again, and by more than one, so that a small change does not fail a run.
bool IsClearlyWorse(const KnownMatcher::Entry& found, const KnownMatcher::Entry& known) {
  return found.extent && known.extent &&
         *found.extent - *known.extent >= std::max<std::int64_t>(2, (*known.extent + 1) / 2);
}

void AddEntries(const Diagnostic& finding, std::size_t origin, const Workspace& workspace, const fs::path& folder,
                Entries& entries) {
  const fs::path file = fs::path(workspace.AbsolutePath(workspace.Path(finding.span.file))).lexically_normal();
  for (KnownFinding& entry : EntriesFor(finding, file.lexically_relative(folder).generic_string()))
    entries.push_back({std::move(entry), origin, finding.spans_files});
}

KnownMatcher Match(const std::vector<KnownFinding>& stored, Entries found) {
  Entries known;
  known.reserve(stored.size());
  for (const KnownFinding& entry : stored) known.push_back({entry});
  return {std::move(known), std::move(found), IsClearlyWorse, false};
}

/// The file that the project's kafkalint.toml names; empty for none.
std::string BaselineOf(const Project& project) {
  const std::optional<Value>& key = project.config.baseline;
  return key ? fs::path(project.workspace->AbsolutePath(key->text)).lexically_normal().string() : "";
}

std::string Shown(const fs::path& path) { return path.lexically_normal().lexically_relative(fs::current_path()); }

/// Whether this run would have reported the entry's finding, were it still there.
bool WasLookedFor(const KnownFinding& entry, const fs::path& folder, const AnalysisOptions& options,
                  const RuleChoice& choice, const std::vector<const Project*>& projects) {
  const std::string file = (folder / entry.file).lexically_normal();
  const Project* owner = nullptr;
  for (const Project* each : projects) {
    const Project& project = *each;
    if (!IsInside(file, project.workspace->root())) continue;
    const std::optional<FileId> id = project.workspace->Find(file);
    if (project.named_files && !(id && std::ranges::binary_search(*project.named_files, *id))) continue;
    if (owner == nullptr || (id && std::ranges::binary_search(project.kafka_files, *id))) owner = &project;
  }
  // A file that is checked alone, or as it would be after an upgrade, shows only some of its findings.
  if (owner == nullptr || options.role || !options.upgrades.targets.empty()) return false;
  const Rule* rule = FindRule(entry.rule);
  const std::string path = fs::path(file).lexically_relative(owner->workspace->root());
  return rule == nullptr || WouldReport(*rule, path, owner->config, choice);
}

void ApplyFile(const std::string& path, const std::vector<const Project*>& projects, const AnalysisOptions& options,
               const RuleChoice& choice, Report& report) {
  const fs::path folder = FolderOf(path);
  Entries found;
  for (std::size_t i = 0; i < report.findings.size(); ++i) {
    const ReportedFinding& finding = report.findings[i];
    if (std::ranges::count(projects, finding.project) > 0)
      AddEntries(finding.diagnostic, i, *finding.project->workspace, folder, found);
  }
  std::vector<bool> is_its(report.findings.size());
  for (const KnownMatcher::Entry& entry : found) is_its[entry.origin] = true;
  const KnownMatcher matcher = Match(ReadBaselineFile(path), std::move(found));
  BaselineOutcome& outcome = report.baseline ? *report.baseline : report.baseline.emplace();
  outcome.names += (outcome.names.empty() ? "" : " or ") + path;
  for (KnownFinding& entry : matcher.Unused()) {
    if (!WasLookedFor(entry, folder, options, choice, projects)) continue;
    entry.file = Shown(folder / entry.file);
    outcome.stale.push_back(std::move(entry));
  }
  outcome.matched += DropFindings(report, [&](std::size_t i) { return is_its[i] && matcher.IsKnown(i); });
}

}  // namespace

void ApplyBaselines(const std::string& path, const AnalysisOptions& options, const RuleChoice& choice, Report& report) {
  std::map<std::string, std::vector<const Project*>> users;
  for (const Project& project : *report.projects) {
    if (!path.empty() || project.config.baseline)
      users[path.empty() ? Shown(BaselineOf(project)) : path].push_back(&project);
  }
  for (const auto& [file, projects] : users) ApplyFile(file, projects, options, choice, report);
}

void DropBaselined(const Project& project, std::vector<Diagnostic>& findings) {
  const std::string path = BaselineOf(project);
  if (path.empty()) return;
  const fs::path folder = FolderOf(path);
  Entries found;
  for (std::size_t i = 0; i < findings.size(); ++i) AddEntries(findings[i], i, *project.workspace, folder, found);
  const KnownMatcher matcher = Match(ReadBaselineFile(path), std::move(found));
  std::vector<Diagnostic> fresh;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (!matcher.IsKnown(i)) fresh.push_back(std::move(findings[i]));
  }
  findings = std::move(fresh);
}

void WriteBaseline(const std::string& path, const AnalysisOptions& options, const RuleChoice& choice,
                   const Report& report) {
  const fs::path folder = FolderOf(path);
  Entries found;
  for (std::size_t i = 0; i < report.findings.size(); ++i)
    AddEntries(report.findings[i].diagnostic, i, *report.findings[i].project->workspace, folder, found);
  std::vector<const Project*> projects;
  for (const Project& project : *report.projects) projects.push_back(&project);
  std::error_code error;
  const bool has_content = fs::file_size(path, error) > 0 && !error;
  const KnownMatcher matcher =
      Match(has_content ? ReadBaselineFile(path) : std::vector<KnownFinding>(), std::move(found));
  std::vector<KnownFinding> entries(matcher.found().begin(), matcher.found().end());
  std::ranges::copy_if(matcher.Unused(), std::back_inserter(entries), [&](const KnownFinding& entry) {
    return !WasLookedFor(entry, folder, options, choice, projects) && fs::exists(folder / entry.file, error);
  });
  WriteBaselineFile(path, std::move(entries));
}

}  // namespace kafkalint
