#pragma once

#include <memory>
#include <string>
#include <vector>

#include "linter/files/workspace.h"
#include "linter/since/git_tree.h"
#include "model/transition.h"

namespace kafkalint {

/// A root as it was at a git ref. Its workspace has the ids of today's, and shares the files that have not changed, so
/// that each of those is parsed once.
class Past {
 public:
  /// Adds the files that only the ref has to `paths`, which are the sorted files of today.
  Past(const std::string& root, const std::string& ref, std::vector<std::string>& paths);

  /// Call it with the workspace of those paths, before any of its files is used or supplied.
  void Open(const std::shared_ptr<Workspace>& today);

  const std::shared_ptr<Workspace>& workspace() const { return workspace_; }
  /// The project's own at the ref, sorted.
  const std::vector<FileId>& files() const { return files_; }
  const std::vector<std::string>& missing_submodules() const { return tree_.missing_submodules; }
  const std::shared_ptr<const Moves>& moves() const { return moves_; }
  bool IsGone(FileId file) const;
  /// Whether the ref has the file with another text, or today lacks it.
  bool HasChanged(FileId file) const;

 private:
  /// What the entry's text comes from: itself, or for a link the file that it leads to. Null where that is not known.
  const GitFile* SourceOf(const GitFile& file) const;
  void SupplyChanged(const std::vector<FileId>& ids, const std::vector<GitFile>& sources, Workspace& today);

  std::string root_;
  GitTree tree_;
  std::vector<std::string> gone_paths_;
  std::shared_ptr<Workspace> workspace_;
  std::vector<FileId> files_;
  std::vector<FileId> gone_;
  std::vector<FileId> changed_;
  std::shared_ptr<const Moves> moves_;
};

}  // namespace kafkalint
