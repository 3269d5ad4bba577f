#pragma once

#include "languages/jvm/class_path.h"
#include "resolve/module_applications.h"

namespace kafkalint::micronaut {

/// Whether the module has Micronaut Kafka, or Kafka code in Micronaut's beans.
bool UsesMicronaut(jvm::ClassPath& program);
void ResolveApplications(jvm::ClassPath& program, const ModuleInputs& inputs, ModuleApplications& result);

}  // namespace kafkalint::micronaut
