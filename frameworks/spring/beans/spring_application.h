#pragma once

#include <span>
#include <string>

#include "languages/jvm/class_path.h"
#include "resolve/module_applications.h"

namespace kafkalint {

/// Whether the module has Spring properties for Kafka, or Kafka code in Spring's beans.
bool UsesSpring(jvm::ClassPath& program);

/// Adds the module's Spring applications, each once for every environment.
void ResolveSpringApplications(jvm::ClassPath& program, std::span<const Workload* const> workloads,
                               std::span<const std::string> chosen_profiles, ModuleApplications& result);

}  // namespace kafkalint
