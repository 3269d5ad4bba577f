#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/infrastructure.h"

namespace kafkalint {

/// A workload, and the evidence for which module it runs.
struct Deployed {
  Workload workload;
  /// The file that declares it.
  FileId file = kNoFile;
  std::string image;
  /// The other names that it goes by, such as its container's.
  std::vector<std::string> aliases;
  /// It runs beside a pod's first container, so only its own image and name say what it is.
  bool is_sidecar = false;
  /// It may be no workload at all, so it is dropped unless it runs a module.
  bool is_guess = false;
  /// Compose builds it from this folder, by this file.
  std::optional<std::string> build_context;
  std::string dockerfile;
};

/// A Connect worker, which gives the connectors near it their brokers and their clients' settings.
struct ConnectWorker {
  std::string name;
  Span span;
  Settings settings;
  EnvironmentName environment;
  std::optional<Version> version;
};

struct DeclaredConnector {
  Connector connector;
  /// The name of its worker's resource, where it gives one.
  std::string worker;
  EnvironmentName environment;
};

/// What some deployment files declare, before it is joined to the rest.
struct Inventory {
  std::vector<Cluster> clusters;
  std::vector<Topic> topics;
  std::vector<Deployed> workloads;
  std::vector<ConnectWorker> workers;
  std::vector<DeclaredConnector> connectors;
  std::vector<WithheldSetting> withheld;
  /// The files that were understood.
  std::vector<FileId> files;

  void Take(Inventory other);
};

}  // namespace kafkalint
