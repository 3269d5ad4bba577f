#include <algorithm>
#include <memory>

#include "languages/csharp/evaluator.h"
#include "languages/csharp/host/environments.h"
#include "languages/csharp/language.h"
#include "languages/csharp/names.h"
#include "model/path.h"
#include "resolve/code/client_api.h"
#include "resolve/units/codebase.h"

namespace kafkalint::csharp {
namespace {

std::set<FileId> FilesUsingKafka(Loader& loader, const StatedFacts& stated,
                                 std::span<const SourceFile* const> mentioning) {
  const MsBuildProjects& projects = loader.Shared<MsBuildProjects>();
  std::vector<std::string_view> words = ImportWords(kLanguage.name);
  for (const StatedWrapper& wrapper : stated.wrappers) words.emplace_back(wrapper.library);
  std::set<FileId> files;
  for (const SourceFile* file : mentioning) {
    const MsBuildProject* project = projects.Of(file->path);
    if ((project == nullptr || !project->is_test) && loader.Mentions(file->id, words)) files.insert(file->id);
  }
  return files;
}

}  // namespace

Codebase ReadCodebase(Loader& loader, const StatedFacts& stated, std::span<const SourceFile* const> mentioning) {
  const std::set<FileId> kafka_files = FilesUsingKafka(loader, stated, mentioning);
  if (kafka_files.empty()) return {};
  const auto solution = std::make_shared<const Solution>(loader, kafka_files);
  Codebase code = {.files = solution->leading(),
                   .new_units = [&loader, &stated, solution](const Module& module, std::string_view start) {
                     return std::make_unique<Names>(loader, module, stated, solution, start);
                   }};
  const std::vector<FileId> ids(code.files.begin(), code.files.end());
  loader.ForEach(ids.size(), [&](std::size_t i) { loader.ReadCode(ids[i]); });
  std::set<const MsBuildProject*> users;
  for (const FileId file : kafka_files) users.insert(solution->projects().Of(loader.Path(file)));
  for (const FileOutline& outline : solution->files()) {
    if (!code.files.contains(outline.file->id)) continue;
    const CodeFile& file = loader.ReadCode(outline.file->id);
    if (file.classes.empty()) continue;
    if (file.problem && solution->UsesKafka(file.id)) loader.Report(*file.problem);
    code.units.push_back(UnitOf(file));
    if (MainOf(file).function == nullptr) continue;
    const auto is_user = [&](const MsBuildProject* each) { return users.contains(each); };
    if (outline.project != nullptr &&
        std::ranges::none_of(solution->projects().WithReferences(*outline.project), is_user))
      continue;
    const std::string_view folder = outline.project != nullptr ? outline.project->folder : Folder(outline.file->path);
    code.starts.push_back({.file = file.id,
                           .unit = UnitOf(file),
                           .profiles = EnvironmentsIn(loader, folder),
                           .profile_in = [](const Workload* workload) { return EnvironmentIn(workload, true).text; }});
  }
  return code;
}

}  // namespace kafkalint::csharp
