#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "model/loader.h"
#include "model/settings.h"
#include "resolve/platform/containers/compose_node.h"

namespace kafkalint {

/// One way to bring up a compose project.
struct ComposeProject {
  std::string environment;
  /// The project's directory.
  std::string folder;
  /// Those of its `.env`.
  std::shared_ptr<const Settings> variables;
  /// The paths of the files that are merged, in order. One may be unknown, or name no file.
  std::vector<Value> files;
  /// Its `services`, `configs` and `secrets`, with overrides, includes and `extends` applied.
  ComposeNode model = ComposeNode::Map();
  /// One of its files was not read, so it may have more services.
  bool is_partial = false;
  /// The files that it includes, and those that its services extend.
  std::set<FileId> included;
  std::set<FileId> extended;
};

/// Reads the project's files into its model.
void LoadComposeProject(Loader& loader, ComposeProject& project);

/// The variables of a folder's `.env`, under those that `outer` has already.
Settings WithDotEnv(Loader& loader, std::string_view folder, const Settings& outer);

}  // namespace kafkalint
