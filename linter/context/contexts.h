#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "linter/analysis.h"
#include "model/exported.h"

namespace kafkalint {

/// The other repositories that a project is linked with.
struct Contexts {
  /// What they call the project.
  std::string repository;
  /// By its name below kContextFolder, the absolute folder of each. It is empty for a facts file.
  std::map<std::string, std::string, std::less<>> folders;
  Exported exported;
  /// The facts files that were left out because their repository is in view itself.
  std::size_t replaced = 0;
};

/// The name of the folder; for the root of a git repository, that of its origin.
std::string RepositoryName(const std::string& folder);

/// A workspace of the project's `paths` and of all the contexts. Throws UsageError for one that cannot be used.
std::shared_ptr<Workspace> OpenWorkspace(const std::string& root, std::vector<std::string> paths,
                                         const std::vector<std::string>& contexts, const Overlays& overlays,
                                         std::size_t jobs);

}  // namespace kafkalint
