#pragma once

#include <map>
#include <span>

#include "linter/files/workspace.h"

namespace kafkalint {

/// For files that are gone, the added file that has at least half of their lines, the most alike first.
std::map<FileId, FileId> FindRenames(Workspace& earlier, std::span<const FileId> gone, Workspace& today,
                                     std::span<const FileId> added);

}  // namespace kafkalint
