#pragma once

#include <optional>

#include "model/client.h"
#include "model/loader.h"

namespace kafkalint {

/// The release of a Python or Go library by the nearest requirements, pyproject, lock file or go.mod above a source
/// that names it. Nothing where that leaves the minor release open.
std::optional<Version> PinnedVersion(Loader& loader, FileId source, std::string_view package);

}  // namespace kafkalint
