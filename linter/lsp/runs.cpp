#include "linter/lsp/runs.h"

#include <sys/stat.h>

#include <algorithm>
#include <numeric>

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

/// A facts file is not among the listed files, so nothing shows whether it has changed.
bool ListSameFiles(const Workspace& before, const Workspace& now) {
  const auto folders = [](const Workspace& one) {
    return one.contexts() != nullptr ? one.contexts()->folders : Contexts().folders;
  };
  if (before.listed() != now.listed() || folders(before) != folders(now)) return false;
  for (FileId file = 0; file < now.listed(); ++file) {
    if (before.Path(file) != now.Path(file) || !now.IsAtHand(file)) return false;
  }
  return true;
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
  for (FileId file = 0; file < workspace.listed(); ++file) {
    struct stat status = {};
    if (stat(workspace.AbsolutePath(workspace.Path(file)).c_str(), &status) != 0 || status.st_ctime + 1 >= time) {
      workspace.Forget(file);
    }
  }
}

std::shared_ptr<Workspace> Rescanned(const RunInputs& inputs, const WholeRun* previous) {
  Overlays unsaved;
  for (const auto& [path, file] : inputs.open) unsaved[path];
  std::shared_ptr<Workspace> fresh =
      OpenWorkspace(inputs.root, inputs.is_loose ? OpenFilesIn(inputs) : ListFiles(inputs.root, unsaved, 0),
                    inputs.contexts, unsaved, 0);
  // Ids follow the order of paths and stand in every parse, so none outlives a change to the list.
  if (previous == nullptr || !ListSameFiles(previous->snapshot.workspace(), *fresh)) return fresh;
  std::shared_ptr<Workspace> workspace = previous->snapshot.workspace().Fork();
  ForgetChangedSince(previous->scanned_at, *workspace);
  return workspace;
}

Snapshot WholeSnapshot(const RunInputs& inputs, const WholeRun* previous, bool rescan) {
  const std::shared_ptr<Workspace> workspace =
      rescan ? Rescanned(inputs, previous) : previous->snapshot.workspace().Fork();
  SupplyOpenFiles(previous != nullptr ? previous->snapshot.inputs().open : inputs.open, inputs.open, *workspace);
  std::vector<FileId> files(workspace->listed());
  std::iota(files.begin(), files.end(), 0);
  return {inputs, workspace, files};
}

bool SayTheSame(const Diagnostic& a, const Diagnostic& b) {
  const auto words = [](const Diagnostic& one) {
    return std::tie(one.rule, one.severity, one.span, one.message, one.help, one.profiles);
  };
  return words(a) == words(b) && std::ranges::equal(a.related, b.related, {}, &Place::span, &Place::span);
}

}  // namespace

WholeRun::WholeRun(const RunInputs& inputs, const WholeRun* previous, bool rescan)
    : scanned_at(rescan || previous == nullptr ? std::time(nullptr) : previous->scanned_at),
      snapshot(WholeSnapshot(inputs, previous, rescan || previous == nullptr)),
      neighbourhoods(snapshot) {}

std::optional<NearRun> RunNear(const RunInputs& inputs, const WholeRun& whole, const std::string& path) {
  const Snapshot& before = whole.snapshot;
  const std::optional<FileId> edited = before.workspace().Find(path);
  if (!edited || FileName(path) == kProjectFile) return std::nullopt;
  std::optional<Neighbourhood> near = whole.neighbourhoods.Around(*edited, nullptr);
  if (!near) return std::nullopt;
  const std::shared_ptr<Workspace> workspace = before.workspace().Fork();
  SupplyOpenFiles(before.inputs().open, inputs.open, *workspace);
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
