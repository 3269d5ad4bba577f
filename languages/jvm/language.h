#pragma once

#include "model/language.h"
#include "resolve/code/call.h"

namespace kafkalint::jvm {

extern const Language kLanguage;

/// Its standard library and its Kafka libraries.
const ApiTable& Rows();
/// Each program of the module, once for each set of profiles and each workload that runs it.
void ResolveModule(const ModuleInputs& inputs, ModuleApplications& result);

}  // namespace kafkalint::jvm
