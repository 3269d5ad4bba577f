#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/access.h"
#include "model/application.h"
#include "model/infrastructure.h"

namespace kafkalint {

/// A framework's, a wrapper's or a worker's client in a facts file.
inline constexpr Maker kExportedMaker = {.name = "exported", .completes_settings = true};

/// Stands between the variables in the cause of an exported value. With Cause::kVariable each of them replaces the
/// whole value, and with Cause::kChangedBy a part of it.
inline constexpr char kVariableSeparator = ',';

struct ExportedProgram {
  Application application;
  /// The name by which a workload of another repository may run it.
  std::string module;
  /// Variables with this prefix configure its framework.
  std::string variable_prefix;
};

/// What other repositories may link to: the content of facts files.
struct Exported {
  std::vector<Topic> topics;
  std::vector<Cluster> clusters;
  std::vector<Workload> workloads;
  /// They are workloads only if they turn out to run a program.
  std::vector<Workload> possible_workloads;
  std::vector<Principal> principals;
  std::vector<ExportedProgram> programs;
};

}  // namespace kafkalint
