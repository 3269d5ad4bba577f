#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/access.h"
#include "model/infrastructure.h"

namespace kafkalint {

/// A workload, and the evidence for which module it runs.
struct Deployed {
  Workload workload;
  /// The file that declares it.
  FileId file = kNoFile;
  /// It may be no workload at all, so it is dropped unless it runs a module.
  bool is_guess = false;
  /// Compose builds it from this folder, by this file.
  std::optional<std::string> build_context;
  std::string dockerfile;
};

/// A Strimzi resource that owns others, or that names its owner in a label.
struct OperatedResource {
  std::string kind;
  Value name;
  std::string space;
  EnvironmentName environment;
  /// Known and empty where it has no label.
  Value owner;
  /// The further namespaces that a cluster's operators watch.
  std::vector<std::string> watched;
};

/// What some deployment files declare, before it is joined to the rest.
struct Inventory {
  std::vector<Cluster> clusters;
  std::vector<Topic> topics;
  std::vector<Deployed> workloads;
  std::vector<ConnectWorker> workers;
  std::vector<Connector> connectors;
  std::vector<Principal> principals;
  std::vector<OperatedResource> operated;
  std::vector<WithheldSetting> withheld;
  /// The values files of charts that gave topics.
  std::vector<FileId> rendered_values;
  /// The files that were understood.
  std::vector<FileId> files;

  void Take(Inventory other);
};

}  // namespace kafkalint
