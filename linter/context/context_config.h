#pragma once

#include <cstdint>
#include <vector>

#include "model/span.h"
#include "model/stated_facts.h"

namespace kafkalint {

class Workspace;

/// What the contexts add to each project of a workspace.
struct ContextFiles {
  /// Those on disk that their own kafkalint.toml does not exclude.
  std::vector<FileId> files;
  /// Their kafkalint.toml files that are not valid, and so are not used.
  std::vector<FileId> broken;
  /// What those files say of their own repository. Their policies, levels and versions are not the project's.
  StatedFacts stated;
  /// See ProjectConfig::digest.
  std::uint64_t digest = 0;

  ContextFiles(Workspace& workspace, const std::vector<FileId>& listed);

  void AddTo(StatedFacts& project) const;
};

}  // namespace kafkalint
