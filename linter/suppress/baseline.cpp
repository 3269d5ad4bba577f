#include "linter/suppress/baseline.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>

#include "linter/suppress/baseline_file.h"
#include "linter/terminal.h"
#include "model/path.h"

namespace kafkalint {
namespace fs = std::filesystem;
namespace {

fs::path FolderOf(const std::string& baseline) { return fs::path(PhysicalPath(baseline)).parent_path(); }

/// One for each finding that this one speaks for, so that a line which comes to harm one more is reported again.
/// Printable text comes back from JSON as it went in, which a stray byte would not.
std::vector<KnownFinding> EntriesFor(const ReportedFinding& finding, const fs::path& folder) {
  const Diagnostic& diagnostic = finding.diagnostic;
  const Workspace& workspace = *finding.project->workspace;
  const fs::path file = fs::path(workspace.AbsolutePath(workspace.Path(diagnostic.span.file))).lexically_normal();
  std::vector<KnownFinding> entries;
  const auto add = [&](const MergedFinding& one) {
    entries.push_back({Printable(file.lexically_relative(folder).generic_string()), std::string(diagnostic.rule),
                       Printable(one.subject), diagnostic.severity, Printable(one.message)});
  };
  if (diagnostic.merged.empty()) add({diagnostic.subject, diagnostic.message});
  std::ranges::for_each(diagnostic.merged, add);
  return entries;
}

/// Whether this run would have reported the entry's finding, were it still there.
bool WasLookedFor(const KnownFinding& entry, const fs::path& folder, const AnalysisOptions& options,
                  const RuleChoice& choice, const Report& report) {
  const std::string file = (folder / entry.file).lexically_normal();
  const Project* owner = nullptr;
  for (const Project& project : *report.projects) {
    if (!IsInside(file, project.workspace->root())) continue;
    const std::optional<FileId> id = project.workspace->Find(file);
    if (project.named_files && !(id && std::ranges::binary_search(*project.named_files, *id))) continue;
    if (owner == nullptr || (id && std::ranges::binary_search(project.kafka_files, *id))) owner = &project;
  }
  // A file that is checked alone shows only some of its findings.
  if (owner == nullptr || options.role) return false;
  const Rule* rule = FindRule(entry.rule);
  const std::string path = fs::path(file).lexically_relative(owner->workspace->root());
  return rule == nullptr || WouldReport(*rule, path, owner->config, choice);
}

/// Pairs findings with entries, each at most once, from the closest likeness to the loosest.
class Matcher {
 public:
  Matcher(std::vector<KnownFinding> entries, const Report& report, const fs::path& folder)
      : entries_(std::move(entries)), used_(entries_.size()), unknown_(report.findings.size()) {
    for (std::size_t i = 0; i < report.findings.size(); ++i) {
      const std::vector<KnownFinding> own = EntriesFor(report.findings[i], folder);
      found_.insert(found_.end(), own.begin(), own.end());
      origins_.resize(found_.size(), i);
      unknown_[i] = own.size();
    }
    const auto any = [](std::size_t) { return true; };
    Pair([](const KnownFinding& f) { return Key{f.rule, f.file, f.subject, f.message}; }, any);
    // Its numbers or its wording changed.
    Pair([](const KnownFinding& f) { return Key{f.rule, f.file, f.subject}; }, any);
    // A group's subject depends on the folder that is analysed.
    Pair([](const KnownFinding& f) { return Key{f.rule, f.file, f.message}; }, any);
    // A finding about a whole group points at whichever file matters most.
    Pair([](const KnownFinding& f) { return Key{f.rule, f.subject}; },
         [&](std::size_t i) { return report.findings[origins_[i]].diagnostic.spans_files; });
  }

  bool IsKnown(std::size_t finding) const { return unknown_[finding] == 0; }

  std::vector<KnownFinding> Unused() const {
    std::vector<KnownFinding> unused;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (!used_[i]) unused.push_back(entries_[i]);
    }
    return unused;
  }

  const std::vector<KnownFinding>& found() const { return found_; }

 private:
  using Key = std::array<std::string_view, 4>;

  template <typename KeyOf, typename Takes>
  void Pair(KeyOf key_of, Takes takes_part) {
    std::multimap<Key, std::size_t> open;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (!used_[i]) open.emplace(key_of(entries_[i]), i);
    }
    for (std::size_t i = 0; i < found_.size(); ++i) {
      if (paired_.contains(i) || !takes_part(i)) continue;
      const Key key = key_of(found_[i]);
      const auto entry = open.lower_bound(key);
      if (entry == open.end() || entry->first != key) continue;
      // A finding that has become graver is reported again.
      if (found_[i].severity <= entries_[entry->second].severity) --unknown_[origins_[i]];
      used_[entry->second] = true;
      paired_.insert(i);
      open.erase(entry);
    }
  }

  std::vector<KnownFinding> entries_;
  std::vector<KnownFinding> found_;
  /// For each of `found_`, the finding that it is of.
  std::vector<std::size_t> origins_;
  std::vector<bool> used_;
  /// For each finding, how many of its entries the baseline lacks.
  std::vector<std::size_t> unknown_;
  std::set<std::size_t> paired_;
};

}  // namespace

void ApplyBaseline(const std::string& path, const AnalysisOptions& options, const RuleChoice& choice, Report& report) {
  const fs::path folder = FolderOf(path);
  const Matcher matcher(ReadBaselineFile(path), report, folder);
  BaselineOutcome& outcome = report.baseline.emplace();
  for (KnownFinding& entry : matcher.Unused()) {
    if (!WasLookedFor(entry, folder, options, choice, report)) continue;
    entry.file = (folder / entry.file).lexically_normal().lexically_relative(fs::current_path());
    outcome.stale.push_back(std::move(entry));
  }
  std::vector<ReportedFinding> fresh;
  for (std::size_t i = 0; i < report.findings.size(); ++i) {
    if (!matcher.IsKnown(i)) fresh.push_back(std::move(report.findings[i]));
  }
  outcome.matched = report.findings.size() - fresh.size();
  report.findings = std::move(fresh);
  CountLevels(report);
}

void WriteBaseline(const std::string& path, const AnalysisOptions& options, const RuleChoice& choice,
                   const Report& report) {
  const fs::path folder = FolderOf(path);
  std::error_code error;
  const bool has_content = fs::file_size(path, error) > 0 && !error;
  const Matcher matcher(has_content ? ReadBaselineFile(path) : std::vector<KnownFinding>(), report, folder);
  std::vector<KnownFinding> entries = matcher.found();
  std::ranges::copy_if(matcher.Unused(), std::back_inserter(entries), [&](const KnownFinding& entry) {
    return !WasLookedFor(entry, folder, options, choice, report) && fs::exists(folder / entry.file, error);
  });
  WriteBaselineFile(path, std::move(entries));
}

}  // namespace kafkalint
