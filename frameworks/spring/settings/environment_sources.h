#pragma once

#include <memory>
#include <vector>

#include "frameworks/spring/settings/config_data.h"
#include "frameworks/spring/settings/environment.h"

namespace kafkalint {

struct SpringEnvironment::Sources {
  std::shared_ptr<ConfigFiles> files;
  ConfigData data;
  const Workload* workload = nullptr;
  /// No line says that the application is ever run with just these profiles, and none of them names a stage.
  bool may_be_partial = false;
  /// Combinations of values that Boot or a binder refuses, noted while clients are built.
  std::vector<RefusedProperty> refused;
  std::vector<DroppedProperty> dropped;
};

}  // namespace kafkalint
