#pragma once

#include "languages/jvm/class_path.h"
#include "resolve/module_applications.h"

namespace kafkalint::quarkus {

/// Whether the module is built on Quarkus, and may have to do with Kafka.
bool UsesQuarkus(jvm::ClassPath& program);
bool IsManagedClass(jvm::ClassPath& program, ClassRef type);
/// Adds the module's application once for each profile and each workload.
void ResolveApplications(jvm::ClassPath& program, const ModuleInputs& inputs, ModuleApplications& result);

}  // namespace kafkalint::quarkus
