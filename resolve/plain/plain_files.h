#pragma once

#include <deque>

#include "model/loader.h"
#include "model/module.h"
#include "model/system.h"
#include "resolve/platform/platform.h"
#include "resolve/resolve.h"

namespace kafkalint {

/// Adds the clients and topics of settings files that nothing else reads. The lists of `taken` are sorted.
void ReadPlainFiles(Loader& loader, const std::deque<Module>& modules, const ResolveOptions& options,
                    const TakenFiles& taken, System& system);

}  // namespace kafkalint
