#pragma once

#include <optional>
#include <string_view>

#include "model/client.h"
#include "model/loader.h"

namespace kafkalint {

/// What the lock files of npm, pnpm and Yarn, or else a package.json, say of a package's release.
struct NpmVersion {
  std::optional<Version> version;
  /// It is only the lowest that a range such as `^2.1.0` allows. The major release is certain.
  bool is_lowest = false;
};

/// By the files at or above the folder of a source.
NpmVersion FindNpmVersion(Loader& loader, FileId source, std::string_view package);

}  // namespace kafkalint
