#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace kafkalint {

using PathTest = std::function<bool(std::string_view path)>;

struct GitTree {
  /// The text of each regular file, those of submodules included.
  std::map<std::string, std::string> files;
  /// Submodules that are not checked out, or whose clone lacks the commit that the ref names.
  std::vector<std::string> missing_submodules;
};

/// The files below `folder` at a git ref whose paths, relative to it, are `wanted`. Only git's object store is read.
/// Throws UsageError where git does not know the ref.
GitTree TreeAtRef(const std::string& folder, const std::string& ref, const PathTest& wanted);

}  // namespace kafkalint
