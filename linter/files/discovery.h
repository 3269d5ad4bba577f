#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kafkalint {

/// The regular files below `root`, an absolute path without links, relative to it and sorted. Left out is what
/// .gitignore names, build output, vendored code, unit-test sources, and links to folders or out of the root.
/// .gitignore does not hide a file that git tracks, nor one of those `named`.
/// A folder that cannot be listed is given as if it were a file, with a trailing slash, so that it gets reported.
std::vector<std::string> DiscoverFiles(const std::string& root, std::size_t jobs, std::vector<std::string> named = {});

/// Whether discovery would leave the file out of a tree that has these sorted files, whatever .gitignore says.
bool IsLeftOutOf(const std::vector<std::string>& tree, std::string_view file);

/// Whether the folder is in one that is never read, wherever it stands: a tool's, a vendor's or a test source set.
bool IsSkippedByName(std::string_view folder);

/// The files below `folder`/src/SET/`part`, for each source set of tests. The paths are relative to `root`.
std::vector<std::string> DiscoverTestFiles(const std::string& root, std::string_view folder, std::string_view part);

/// The nearest folder with `.git`, from an absolute one upwards.
std::optional<std::string> GitRootOf(const std::string& folder);

/// The root for a file that is named on its own: the nearest folder above it with kafkalint.toml, else the git root,
/// else the nearest with a build file.
std::optional<std::string> ProjectRootOf(const std::string& absolute_file);

}  // namespace kafkalint
