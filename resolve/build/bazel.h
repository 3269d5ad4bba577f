#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/loader.h"

namespace kafkalint {

/// The folders with `src/main` that the Bazel package in this folder depends on. All its targets count, and so do those
/// of the packages without sources in between.
std::vector<std::string> BazelDependencies(Loader& loader, std::string_view folder);

}  // namespace kafkalint
