#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace kafkalint {

struct GitFile {
  /// From the folder that was asked for.
  std::string path;
  std::string object;
  /// How much of `path` is the folder of its submodule, with the slash.
  std::size_t prefix = 0;
  bool is_link = false;
  /// The index or its hash shows that the file on disk is this one. Otherwise it may or may not be.
  bool is_unchanged = false;
};

struct GitTree {
  /// Sorted by path, with those of submodules, and without those that a sparse checkout leaves out.
  std::vector<GitFile> files;
  /// Submodules that are not checked out, or whose clone lacks the commit that the ref names.
  std::vector<std::string> missing_submodules;
};

/// The files below `folder` at a git ref. Git reads only its index and its object store.
/// Throws UsageError, with what to fetch, where git does not know the ref.
GitTree TreeAtRef(const std::string& folder, const std::string& ref);

/// The text of each file, or nothing for one past the limit of size. Throws UsageError where git lacks one.
std::vector<std::optional<std::string>> ReadGitFiles(const std::string& folder, std::span<const GitFile> files);

}  // namespace kafkalint
