#pragma once

#include <deque>
#include <vector>

#include "model/loader.h"
#include "model/module.h"
#include "model/system.h"
#include "resolve/resolve.h"

namespace kafkalint {

/// The files that readers have understood, which are then not taken for plain client settings or topic lists.
struct TakenFiles {
  std::vector<FileId> whole;
  /// Only their lists of topics.
  std::vector<FileId> topic_lists;
};

/// Adds the clusters, topics, workloads and connectors that deployment files and broker settings declare.
TakenFiles ReadPlatform(Loader& loader, const std::deque<Module>& modules, const ResolveOptions& options,
                        System& system);

}  // namespace kafkalint
