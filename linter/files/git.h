#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "linter/files/child_process.h"

namespace kafkalint {

/// Runs git in a folder, such that no hook, filter or monitor of the repository runs and nothing is fetched.
/// Nothing where there is no git.
std::optional<ChildResult> RunGit(const std::string& folder, const std::vector<std::string>& arguments,
                                  std::string_view input = "");

/// The nearest folder, from this absolute one upwards, that has a .git.
std::optional<std::string> WorkTreeOf(const std::string& folder);

/// The files below the folder that git tracks although .gitignore matches them. None where git cannot tell.
std::vector<std::string> TrackedIgnoredFiles(const std::string& folder);

}  // namespace kafkalint
