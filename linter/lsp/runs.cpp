#include "linter/lsp/runs.h"

#include <sys/stat.h>

#include <algorithm>

#include "linter/context/contexts.h"
#include "model/path.h"

namespace kafkalint {
namespace {

/// Puts the open files' texts in, and has those read from disk that were closed since `before`.
void SupplyOpenFiles(const OpenFiles& before, const OpenFiles& open, Workspace& workspace) {
  for (const auto& [path, closed] : before) {
    const std::optional<FileId> file = workspace.Find(path);
    if (file && !open.contains(path)) workspace.Forget(*file);
  }
  for (const auto& [path, edited] : open) {
    const std::optional<FileId> file = workspace.Find(path);
    if (!file) continue;
    std::string bytes = edited->Bytes();
    if (workspace.Text(*file) != bytes || workspace.ReadProblem(*file)) workspace.Supply(*file, std::move(bytes));
  }
}

/// The facts of a facts file hold the ids with which they were loaded.
bool HasFactsFiles(const Workspace& workspace) {
  const auto is_facts_file = [](const auto& context) { return context.second.empty(); };
  return workspace.contexts() != nullptr && std::ranges::any_of(workspace.contexts()->folders, is_facts_file);
}

bool HaveSameContexts(const Workspace& before, const Workspace& now) {
  const auto folders = [](const Workspace& one) {
    return one.contexts() != nullptr ? one.contexts()->folders : Contexts().folders;
  };
  return folders(before) == folders(now);
}

std::vector<std::string> OpenFilesIn(const RunInputs& inputs) {
  std::vector<std::string> names;
  for (const auto& [path, file] : inputs.open) {
    if (Folder(path) == inputs.root) names.emplace_back(FileName(path));
  }
  return names;
}

/// By the time of the last change of status, which moving an old file into place also sets.
void ForgetChangedSince(std::time_t time, Workspace& workspace) {
  const std::span<const FileId> files = workspace.listed();
  std::vector<FileId> changed(files.size(), kNoFile);
  workspace.ForEach(files.size(), 64, [&](std::size_t i) {
    struct stat status = {};
    if (stat(workspace.AbsolutePath(workspace.Path(files[i])).c_str(), &status) != 0 || status.st_ctime + 1 >= time)
      changed[i] = files[i];
  });
  std::erase(changed, kNoFile);
  for (const FileId file : changed) workspace.Forget(file);
}

/// `base` may be null.
std::shared_ptr<Workspace> Rescanned(const RunInputs& inputs, const Snapshot* base, const WholeRunPlan& plan) {
  Overlays unsaved;
  for (const auto& [path, file] : inputs.open) unsaved[path];
  std::shared_ptr<Workspace> workspace =
      OpenWorkspace(inputs.root, inputs.is_loose ? OpenFilesIn(inputs) : ListFiles(inputs.root, unsaved, plan.jobs),
                    inputs.contexts, unsaved, plan.jobs);
  if (HasFactsFiles(*workspace)) return workspace;
  if (base == nullptr || !HaveSameContexts(base->workspace(), *workspace)) return workspace->Following(nullptr);
  workspace = workspace->Following(&base->workspace());
  workspace->LimitWork(plan.jobs, plan.is_cancelled);
  ForgetChangedSince(plan.previous->scanned_at, *workspace);
  return workspace;
}

Snapshot WholeSnapshot(const RunInputs& inputs, const WholeRunPlan& plan) {
  const Snapshot* base = plan.draft != nullptr || plan.previous == nullptr ? plan.draft : &plan.previous->snapshot;
  const std::shared_ptr<Workspace> workspace =
      plan.rescan || base == nullptr ? Rescanned(inputs, base, plan) : base->workspace().Fork();
  workspace->LimitWork(plan.jobs, plan.is_cancelled);
  SupplyOpenFiles(base != nullptr ? base->inputs().open : inputs.open, inputs.open, *workspace);
  return {inputs, workspace, workspace->listed()};
}

bool SayTheSame(const Diagnostic& a, const Diagnostic& b) {
  const auto words = [](const Diagnostic& one) {
    return std::tie(one.rule, one.severity, one.span, one.message, one.help, one.profiles);
  };
  return words(a) == words(b) && std::ranges::equal(a.related, b.related, {}, &Place::span, &Place::span);
}

}  // namespace

WholeRun::WholeRun(const RunInputs& inputs, const WholeRunPlan& plan)
    : scanned_at(plan.rescan || plan.previous == nullptr ? std::time(nullptr) : plan.previous->scanned_at),
      snapshot(WholeSnapshot(inputs, plan)),
      neighbourhoods(snapshot) {}

std::optional<NearRun> RunNear(const RunInputs& inputs, const WholeRun& whole, const std::string& path,
                               const Snapshot* draft) {
  const Snapshot& before = whole.snapshot;
  const std::optional<FileId> edited = before.workspace().Find(path);
  if (!edited || FileName(path) == kProjectFile) return std::nullopt;
  std::optional<Neighbourhood> near = whole.neighbourhoods.Around(*edited, nullptr);
  if (!near) return std::nullopt;
  const Snapshot& base = draft != nullptr ? *draft : before;
  const std::shared_ptr<Workspace> workspace = base.workspace().Fork();
  SupplyOpenFiles(base.inputs().open, inputs.open, *workspace);
  auto now = std::make_shared<const Snapshot>(inputs, workspace, near->files);

  // The edit may have named a topic or a group of other programs.
  const std::size_t files_so_far = near->files.size();
  near = whole.neighbourhoods.Around(*edited, now.get());
  if (!near) return std::nullopt;
  if (near->files.size() != files_so_far)
    now = std::make_shared<const Snapshot>(inputs, workspace->Fork(), near->files);

  const Snapshot control(before.inputs(), before.workspace().Fork(), near->files);
  std::erase_if(near->judged, [&](FileId file) {
    return !std::ranges::equal(control.FindingsIn(file), before.FindingsIn(file), SayTheSame);
  });
  if (!std::ranges::binary_search(near->judged, *edited)) return std::nullopt;
  return NearRun{std::move(now), std::move(near->judged)};
}

}  // namespace kafkalint
