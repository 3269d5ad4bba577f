#include "linter/context/context_config.h"

#include <algorithm>

#include "linter/files/workspace.h"
#include "linter/project_config.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/reuse/digest.h"

namespace kafkalint {
namespace {

void AddReadingFacts(const StatedFacts& from, StatedFacts& to) {
  const auto append = [](const auto& more, auto& list) { list.insert(list.end(), more.begin(), more.end()); };
  append(from.everywhere.applications, to.everywhere.applications);
  append(from.clients, to.clients);
  append(from.wrappers, to.wrappers);
  append(from.resources, to.resources);
}

}  // namespace

ContextFiles::ContextFiles(Workspace& workspace, const std::vector<FileId>& listed) {
  std::ranges::copy_if(listed, std::back_inserter(files), [&](FileId file) { return workspace.IsAtHand(file); });
  IgnoreList excluded;
  for (const FileId file : files) {
    const std::string_view path = workspace.Path(file);
    if (FileName(path) != kProjectFile || excluded.Hides(path)) continue;
    try {
      const ProjectConfig config = ReadProjectConfig(workspace, file);
      excluded.Add(Folder(path), Join(config.exclude, "\n"));
      AddReadingFacts(config.stated, stated);
      digest = DigestOf(digest, config.digest);
      for (const Topic& topic : config.stated.everywhere.topics) {
        if (topic.partitions) MarkAsHearsay(stated.everywhere.topics.emplace_back(topic));
      }
    } catch (const UsageError&) {
      broken.push_back(file);
    }
  }
  std::erase_if(files, [&](FileId file) { return excluded.Hides(workspace.Path(file)); });
}

void ContextFiles::AddTo(StatedFacts& project) const { AddReadingFacts(stated, project); }

}  // namespace kafkalint
