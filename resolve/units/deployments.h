#pragma once

#include <span>
#include <vector>

#include "model/code.h"
#include "model/infrastructure.h"
#include "model/loader.h"
#include "model/module.h"

namespace kafkalint {

/// Which of a module's programs a workload runs, by the file that each begins in: the one that its command names, else
/// the one that it is named after, else the module's only program. kNoFile where nothing tells.
FileId ProgramRunBy(Loader& loader, const Module& module, const Workload& workload, std::span<const FileId> programs);

}  // namespace kafkalint
