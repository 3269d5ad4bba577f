#include "linter/since/since.h"

#include <unistd.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "linter/files/discovery.h"
#include "linter/files/kafka_mention.h"
#include "linter/files/project_loader.h"
#include "linter/progress.h"
#include "linter/report/walk.h"
#include "linter/since/git_tree.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/coverage/ecosystems.h"

namespace kafkalint {
namespace {

struct Declared {
  Topic* topic = nullptr;
  /// The environment, or the application and its profiles.
  std::string owner;
};

using DeclaredByName = std::map<std::string_view, std::vector<Declared>>;

DeclaredByName Declarations(System& system) {
  DeclaredByName all;
  const auto add = [&](Topic& topic, std::string owner) {
    if (topic.name.IsKnown() && topic.partitions && !topic.observed && !topic.if_absent)
      all[topic.name.text].push_back({&topic, std::move(owner)});
  };
  for (Topic& topic : system.topics) add(topic, topic.environment + " " + topic.hint.name);
  for (Application& application : system.applications) {
    const std::string owner = application.folder + " " + Join(application.profiles, ",") + " " +
                              (application.workload != nullptr ? application.workload->environment : "");
    for (Topic& topic : application.topics) add(topic, owner);
  }
  return all;
}

/// Those of the same owner. A declaration whose owner is new has moved there from one that is gone.
std::vector<Declared> Forerunners(const Declared& now, const std::vector<Declared>& today,
                                  std::vector<Declared> before) {
  const bool owner_stays = std::ranges::find(before, now.owner, &Declared::owner) != before.end();
  std::erase_if(before, [&](const Declared& old) {
    return owner_stays ? old.owner != now.owner : std::ranges::find(today, old.owner, &Declared::owner) != today.end();
  });
  return before;
}

void NoteEarlierCounts(System& past, const std::string& ref, System& system) {
  DeclaredByName before = Declarations(past);
  for (const auto& [name, today] : Declarations(system)) {
    for (const Declared& now : today) {
      const std::vector<Declared> forerunners = Forerunners(now, today, before[name]);
      const auto count_of = [](const Declared& one) { return one.topic->partitions->AsInteger(); };
      const auto count = forerunners.empty() ? std::nullopt : count_of(forerunners[0]);
      if (!count || count == count_of(now) ||
          std::ranges::count(forerunners, count, count_of) != std::ssize(forerunners))
        continue;
      now.topic->earlier_partitions = Value::Number(*count);
      now.topic->earlier_source = "at " + ref;
    }
  }
}

/// It matters where it declares topics today, or is not there to say.
void NoteMissingSubmodule(const std::string& submodule, const Loader& today, System& system) {
  Gap gap = {.kind = Gap::Kind::kSubmodule, .name = submodule, .folder = submodule};
  ForEachTopic(system, [&](const Topic& topic) {
    if (gap.places.empty() && topic.span.InSource() && IsInside(today.Path(topic.span.file), submodule))
      gap.places.push_back(topic.span);
  });
  const SourceFile* list = today.Find(".gitmodules");
  if (list != nullptr && today.Below(submodule).empty() && !IsSkippedByName(submodule))
    gap.places.push_back({list->id});
  if (!gap.places.empty()) system.gaps.push_back(std::move(gap));
}

}  // namespace

void CompareWithRef(const std::string& ref, const Workspace& workspace, std::string_view folder, const Loader& today,
                    const ResolveOptions& options, System& system) {
  const std::string root = workspace.AbsolutePath(".");
  // A file that is there but is not analysed today, such as a test, is left out of the past too.
  const auto [files, missing_submodules] = TreeAtRef(root, ref, [&](std::string_view path) {
    const Ecosystem* code = EcosystemOf(path);
    return IsInside(path, folder) && KindOfFile(path) != FileKind::kOther &&
           (code == nullptr || !code->reader.empty()) &&
           (today.Find(path) != nullptr || access(workspace.AbsolutePath(path).c_str(), F_OK) != 0);
  });
  for (const std::string& submodule : missing_submodules) NoteMissingSubmodule(submodule, today, system);
  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (const auto& [path, text] : files) paths.push_back(path);
  Workspace past_files(root, paths, workspace.jobs());
  std::vector<FileId> ids(paths.size());
  std::iota(ids.begin(), ids.end(), 0);
  for (const FileId id : ids) past_files.Supply(id, files.at(paths[id]));
  Progress unseen(nullptr);
  ProjectLoader loader(past_files, ids, unseen);
  // Stated facts stand at places in today's files, and declare nothing.
  const StatedFacts unstated;
  System past;
  Resolve(loader, {unstated, options.profiles, options.library}, past);
  NoteEarlierCounts(past, ref, system);
}

}  // namespace kafkalint
