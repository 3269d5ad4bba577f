#include "linter/fix/fixer.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "linter/files/kafka_mention.h"
#include "linter/fix/plan.h"
#include "linter/secrets/secrets.h"
#include "model/path.h"

namespace kafkalint {
namespace fs = std::filesystem;
namespace {

/// Far above what real files take; it ends a chain of fixes that would not.
constexpr int kMostRounds = 200;

std::string PathOf(const Project& project, FileId file) {
  return project.workspace->AbsolutePath(project.workspace->Path(file));
}

/// The same from round to round, whatever lines move.
std::string CauseOf(const ReportedFinding& finding) {
  const Diagnostic& diagnostic = finding.diagnostic;
  return fmt::format("{}\n{}\n{}", diagnostic.rule, finding.location.file, diagnostic.subject);
}

std::string IdentityOf(const ReportedFinding& finding) { return CauseOf(finding) + "\n" + finding.diagnostic.message; }

/// Also those that this run's flags, comments or baseline hide.
std::vector<ReportedFinding> AllErrors(const CheckedState& state) {
  std::vector<ReportedFinding> findings = BuildReport(state.projects, {.no_inline_ignores = true}).findings;
  std::erase_if(findings,
                [](const ReportedFinding& finding) { return finding.diagnostic.severity != Severity::kError; });
  return findings;
}

/// A fix stays within the files that were named, and a link never takes it out of the root.
bool MayWrite(const Project& project, FileId file) {
  if (project.named_files && !std::ranges::binary_search(*project.named_files, file)) return false;
  const std::string_view path = project.workspace->Path(file);
  std::error_code error;
  const std::string target = fs::weakly_canonical(PathOf(project, file), error);
  return !error &&
         (IsInside(target, project.workspace->root()) || (path.starts_with('/') && IsInside(target, Folder(path))));
}

bool EditsAnyPlaceOf(const ReportedFinding& fixed, const ReportedFinding& other) {
  return std::ranges::any_of(fixed.diagnostic.fix->edits, [&](const Edit& edit) {
    const auto is_there = [&](Span span) {
      return PathOf(*other.project, span.file) == PathOf(*fixed.project, edit.span.file);
    };
    return is_there(other.diagnostic.span) || std::ranges::any_of(other.diagnostic.related, is_there, &Place::span);
  });
}

using Batch = std::vector<const ReportedFinding*>;

/// How a fix is tried after rounds with it have failed.
enum class Caution : std::uint8_t { kNone, kAloneInFile, kAlone, kHeldBack };

class Fixer {
 public:
  Fixer(std::shared_ptr<CheckedState> state, const Checker& check, bool with_unsafe)
      : check_(check), with_unsafe_(with_unsafe), state_(std::move(state)) {}

  /// False once there is nothing more to try.
  bool RunRound() {
    Overlays texts = texts_;
    const Batch batch = Apply(NextBatch(), texts);
    if (batch.empty()) return false;
    if (!errors_) errors_ = AllErrors(*state_);
    std::shared_ptr<CheckedState> trial = check_(texts);
    std::vector<ReportedFinding> errors = AllErrors(*trial);
    // A key that comes to life may hold a value, such as 30s, that then needs a fix of its own.
    Batch mendable = NewErrors(errors);
    std::erase_if(mendable, [&](const ReportedFinding* error) { return !MayFix(*error); });
    if (!Apply(mendable, texts).empty()) {
      trial = check_(texts);
      errors = AllErrors(*trial);
    }
    if (!Stands(batch, *trial, NewErrors(errors))) return true;
    for (const ReportedFinding* finding : batch) {
      ++fixes_[PathOf(*finding->project, finding->diagnostic.fix->edits.front().span.file)];
    }
    texts_ = std::move(texts);
    errors_ = std::move(errors);
    state_ = std::move(trial);
    return true;
  }

  const Overlays& texts() const { return texts_; }
  std::size_t FixesIn(const std::string& path) { return fixes_[path]; }
  FixOutcome TakeOutcome() { return {.notes = std::move(notes_), .after = state_}; }

 private:
  bool MayFix(const ReportedFinding& finding) const {
    const std::optional<Fix>& fix = finding.diagnostic.fix;
    return fix && (fix->safe || with_unsafe_) && std::ranges::all_of(fix->edits, [&](const Edit& edit) {
             return MayWrite(*finding.project, edit.span.file);
           });
  }

  Batch NextBatch() {
    Batch batch;
    std::set<std::string_view> taken_files;
    for (const ReportedFinding& finding : state_->report.findings) {
      if (!MayFix(finding)) continue;
      const Caution caution = cautions_[IdentityOf(finding)];
      if (caution == Caution::kAlone) return {&finding};
      if (caution == Caution::kNone ||
          (caution == Caution::kAloneInFile && taken_files.insert(finding.location.file).second)) {
        batch.push_back(&finding);
      }
    }
    return batch;
  }

  /// Returns those that were applied. One whose place another has touched waits for the next round.
  static Batch Apply(Batch batch, Overlays& texts) {
    // Folders that overlap hold one file twice.
    std::map<std::string, const Workspace*> owners;
    // Only a new analysis tells whether two lines of code fill one map, and so would make one key twice.
    std::set<std::pair<std::string, std::string_view>> keys_in_code;
    std::erase_if(batch, [&](const ReportedFinding* finding) {
      Workspace* workspace = finding->project->workspace.get();
      const auto repeats_key = [&](const Change& change) {
        const std::string path = PathOf(*finding->project, change.span.file);
        return change.kind == Change::Kind::kRename && KindOfFile(path) == FileKind::kCode &&
               !keys_in_code.emplace(path, change.to).second;
      };
      const auto is_ours = [&](const Edit& edit) {
        return owners.try_emplace(PathOf(*finding->project, edit.span.file), workspace).first->second == workspace;
      };
      const Fix& fix = *finding->diagnostic.fix;
      return !std::ranges::all_of(fix.edits, is_ours) || std::ranges::any_of(fix.changes, repeats_key);
    });
    std::map<Workspace*, std::vector<const Fix*>> fixes;
    for (const ReportedFinding* finding : batch)
      fixes[finding->project->workspace.get()].push_back(&*finding->diagnostic.fix);
    std::set<const Fix*> left_out;
    for (const auto& [workspace, own] : fixes) {
      Drafts drafts;
      const std::vector<bool> applied = ApplyFixes(*workspace, own, drafts);
      for (std::size_t i = 0; i < own.size(); ++i) {
        if (!applied[i]) left_out.insert(own[i]);
      }
      for (const auto& [file, draft] : drafts) texts[workspace->AbsolutePath(workspace->Path(file))] = draft.text();
    }
    std::erase_if(batch, [&](const ReportedFinding* finding) { return left_out.contains(&*finding->diagnostic.fix); });
    return batch;
  }

  Batch NewErrors(const std::vector<ReportedFinding>& errors) const {
    std::map<std::string, int> known;
    for (const ReportedFinding& error : *errors_) ++known[CauseOf(error)];
    Batch fresh;
    for (const ReportedFinding& error : errors) {
      if (--known[CauseOf(error)] < 0) fresh.push_back(&error);
    }
    return fresh;
  }

  /// Where the round fails, the fixes that may be to blame are tried with more caution from now on.
  bool Stands(const Batch& batch, const CheckedState& trial, const Batch& new_errors) {
    std::map<std::string, int> surplus;
    for (const ReportedFinding& finding : trial.report.findings) ++surplus[IdentityOf(finding)];
    for (const ReportedFinding& finding : state_->report.findings) --surplus[IdentityOf(finding)];
    for (const ReportedFinding* finding : batch) ++surplus[IdentityOf(*finding)];
    std::set<std::string> suspects;
    for (const ReportedFinding* finding : batch) {
      if (surplus[IdentityOf(*finding)] <= 0) continue;
      HoldBack(*finding, "the finding would stay");
      suspects.insert(IdentityOf(*finding));
    }
    for (const ReportedFinding* error : new_errors) {
      Batch near;
      std::ranges::copy_if(batch, std::back_inserter(near),
                           [&](auto* fixed) { return EditsAnyPlaceOf(*fixed, *error); });
      if (near.empty()) near = batch;
      if (near.size() == 1) {
        HoldBack(*near.front(),
                 fmt::format("it would bring error[{}]: {}", error->diagnostic.rule, error->diagnostic.message));
      }
      for (const ReportedFinding* finding : near) suspects.insert(IdentityOf(*finding));
    }
    for (const std::string& identity : suspects) {
      Caution& caution = cautions_[identity];
      if (caution != Caution::kHeldBack) caution = caution == Caution::kNone ? Caution::kAloneInFile : Caution::kAlone;
    }
    return suspects.empty();
  }

  void HoldBack(const ReportedFinding& finding, const std::string& reason) {
    if (std::exchange(cautions_[IdentityOf(finding)], Caution::kHeldBack) == Caution::kHeldBack) return;
    notes_.push_back(
        fmt::format("{}: did not {}, as {}", finding.location.file, finding.diagnostic.fix->title, reason));
  }

  const Checker& check_;
  bool with_unsafe_;
  std::shared_ptr<CheckedState> state_;
  /// Those of `state_`, from the first round on.
  std::optional<std::vector<ReportedFinding>> errors_;
  Overlays texts_;
  std::map<std::string, std::size_t> fixes_;
  std::map<std::string, Caution> cautions_;
  std::vector<std::string> notes_;
};

std::optional<FileId> FindFile(const Project& project, const std::string& path) {
  // A file that is checked alone is in no list.
  for (const FileId file : project.workspace->added()) {
    if (project.workspace->Path(file) == path) return file;
  }
  return project.workspace->Find(path);
}

/// Gives files' texts, with the secrets that their projects know of.
class GuardedTexts {
 public:
  explicit GuardedTexts(const CheckedState& state) : state_(state) {}

  GuardedText Of(const std::string& path) {
    const Project* owner = nullptr;
    for (const Project& project : state_.projects) {
      const std::optional<FileId> file = FindFile(project, path);
      if (file && (owner == nullptr || std::ranges::binary_search(project.kafka_files, *file))) owner = &project;
    }
    const FileId file = *FindFile(*owner, path);
    return {std::string(owner->workspace->Text(file)), secrets_.try_emplace(owner, *owner).first->second.In(file)};
  }

 private:
  const CheckedState& state_;
  std::map<const Project*, Secrets> secrets_;
};

}  // namespace

FixOutcome FixInMemory(const std::shared_ptr<CheckedState>& before, const Checker& check, bool with_unsafe) {
  Fixer fixer(before, check, with_unsafe);
  int rounds = 0;
  while (rounds < kMostRounds && fixer.RunRound()) ++rounds;
  FixOutcome outcome = fixer.TakeOutcome();
  if (rounds == kMostRounds)
    outcome.notes.push_back(fmt::format("stopped at the limit of {} rounds of fixes", kMostRounds));
  GuardedTexts old_texts(*before);
  GuardedTexts new_texts(*outcome.after);
  std::set<fs::path> targets;
  for (const auto& [path, text] : fixer.texts()) {
    // A link and its target are one file.
    if (std::error_code ignored; !targets.insert(fs::weakly_canonical(path, ignored)).second) continue;
    outcome.files.push_back({path, before->projects.front().workspace->ShownPath(path), old_texts.Of(path),
                             new_texts.Of(path), fixer.FixesIn(path)});
  }
  return outcome;
}

}  // namespace kafkalint
