#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/infrastructure.h"
#include "model/loader.h"

namespace kafkalint::csharp {

/// Those for which the folder has an appsettings file that may bear on Kafka.
std::vector<std::string> EnvironmentsIn(Loader& loader, std::string_view folder);

/// The one that a workload's variables choose, else Production. Only a web host reads ASPNETCORE_ENVIRONMENT.
Value EnvironmentIn(const Workload* workload, bool is_web);

}  // namespace kafkalint::csharp
