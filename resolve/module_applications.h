#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/application.h"
#include "model/loader.h"
#include "model/module.h"

namespace kafkalint {

/// A module's result. Once sealed (resolve/ids.h), it points into no other module, workload or parsed file.
struct ModuleApplications {
  std::vector<Application> applications;
  /// Settings files that the code loads, which are therefore no clients of their own.
  std::vector<FileId> loaded_files;
  /// For the programs that are found by their imports: Workload::program_evidence, by the workload's position.
  std::vector<Evidence> program_evidence;
};

struct ModuleInputs {
  Loader& loader;
  const Module& module;
  /// The workloads that run the module.
  std::span<const Workload* const> workloads;
  /// From --profile: judge this one combination instead of all.
  std::span<const std::string> profiles;
};

}  // namespace kafkalint
