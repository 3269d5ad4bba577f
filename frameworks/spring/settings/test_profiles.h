#pragma once

#include <string>

#include "model/loader.h"
#include "model/module.h"

namespace kafkalint {

/// Whether the module's tests start this profile, and so may complete it from a class path that is not read.
/// `has_own_settings` says that the application itself has a file or a document for it.
bool IsStartedByTests(Loader& loader, const Module& module, const std::string& profile, bool has_own_settings);

}  // namespace kafkalint
