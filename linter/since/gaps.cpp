#include "linter/since/gaps.h"

#include <algorithm>
#include <set>

#include "linter/files/discovery.h"
#include "linter/report/walk.h"
#include "model/path.h"

namespace kafkalint {
namespace {

/// It matters where it declares topics today, or is not there to say.
void NoteMissingSubmodule(const std::string& submodule, const Workspace& today, System& system) {
  Gap gap = {.kind = Gap::Kind::kSubmodule, .name = submodule, .folder = submodule};
  ForEachTopic(system, [&](const Topic& topic) {
    if (gap.places.empty() && topic.span.InSource() && IsInside(today.Path(topic.span.file), submodule))
      gap.places.push_back(topic.span);
  });
  const bool is_there =
      std::ranges::any_of(today.listed(), [&](FileId file) { return IsInside(today.Path(file), submodule); });
  const std::optional<FileId> list = today.Find(".gitmodules");
  if (list && today.IsAtHand(*list) && !is_there && !IsSkippedByName(submodule)) gap.places.push_back({*list});
  if (!gap.places.empty()) system.gaps.push_back(std::move(gap));
}

}  // namespace

void NoteGapsOfPast(const Past& past, std::string_view folder, Project& project) {
  for (const std::string& submodule : past.missing_submodules()) {
    if (IsInside(submodule, folder)) NoteMissingSubmodule(submodule, *project.workspace, project.system);
  }
  std::set<FileId> broken;
  for (const FileProblem& problem : project.earlier->project.system.problems) broken.insert(problem.span.file);
  for (const FileProblem& problem : project.system.problems) broken.erase(problem.span.file);
  for (const FileId file : broken) {
    if (!past.HasChanged(file) || past.IsGone(file)) continue;
    const std::string_view path = project.workspace->Path(file);
    project.system.gaps.push_back({.kind = Gap::Kind::kEarlierFile,
                                   .name = std::string(FileName(path)),
                                   .folder = std::string(Folder(path)),
                                   .places = {{file}}});
  }
}

}  // namespace kafkalint
