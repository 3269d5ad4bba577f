#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/document.h"
#include "model/loader.h"
#include "model/settings.h"
#include "resolve/platform/containers/image.h"
#include "resolve/platform/inventory.h"

namespace kafkalint {

/// A file or a folder that is put into a container.
struct Mount {
  std::string target;
  /// kNoFile for a folder, and for a file that is not in the repository.
  FileId file = kNoFile;
};

/// A compose service, or a container of a pod.
struct ContainerSpec {
  Deployed deployed;
  /// Its entry point's and its command's words as they are written.
  std::vector<Node> command;
  /// What a script in its command can see besides its own variables: compose's `.env`.
  const Settings* outer_variables = nullptr;
  /// A file of broker settings is mounted into it. Its id is kNoFile where it is not in the repository.
  std::optional<FileId> mounted_settings;
  std::vector<Mount> mounts;
  /// Where a Service named "kafka" is declared, for which Kubernetes sets KAFKA_PORT in the container.
  Span kafka_service;
  /// Environment files that containers of different images read.
  std::set<FileId> shared_env_files;
  /// It depends on a service that its file lacks, so the file is laid over another.
  bool is_in_fragment = false;
};

/// Splits a part of a command line at white space, and drops quotes and the commas between them.
void AddWords(const Value& text, std::vector<Value>& words);

/// Adds what the containers of one environment are: brokers, joined into clusters; Connect workers; commands that
/// create topics; and workloads.
void ReadContainers(Loader& loader, std::vector<ContainerSpec> containers, Inventory& inventory);

}  // namespace kafkalint
