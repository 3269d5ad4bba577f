#pragma once

#include <span>
#include <vector>

#include "model/code.h"
#include "model/evidence.h"
#include "model/infrastructure.h"
#include "model/loader.h"
#include "model/module.h"

namespace kafkalint {

struct ProgramMatch {
  /// The file in which the program begins; kNoFile where nothing tells.
  FileId program = kNoFile;
  Evidence evidence = Evidence::kNone;
};

/// Which of a module's programs a workload runs: the one that its command names, else
/// the one that it is named after, else the module's only program.
ProgramMatch ProgramRunBy(Loader& loader, const Module& module, const Workload& workload,
                          std::span<const FileId> programs);

}  // namespace kafkalint
