#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "frameworks/spring/settings/config_files.h"
#include "model/infrastructure.h"
#include "resolve/settings/property_resolver.h"

namespace kafkalint {

/// One way to start an application.
struct Launch {
  const Workload* workload = nullptr;
  /// In place of `spring.profiles.active`.
  std::optional<std::vector<std::string>> profiles;
  /// Property files that are given to it from outside.
  std::optional<ConfigLocation> extra;
};

/// What Boot makes of a launch.
struct ConfigData {
  PropertyResolver resolver;
  /// With includes and groups, in Boot's order.
  std::vector<std::string> active;
  /// The active profiles or, without any, the default ones.
  std::vector<std::string> accepted;
  /// The documents of files that nothing loads, such as a bootstrap file without Spring Cloud.
  std::vector<const PropertySource*> never_loaded;
};

/// Stacks the sources of a launch as the module's release of Boot does.
ConfigData LoadConfigData(ConfigFiles& files, const Launch& launch, std::span<const Value> property_sources);

}  // namespace kafkalint
