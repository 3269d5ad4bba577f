#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kafkalint {

/// Patterns in the syntax of .gitignore, from any number of folders. A later pattern wins over an earlier one.
class IgnoreList {
 public:
  /// Adds the lines of a .gitignore that stands in `folder`.
  void Add(std::string_view folder, std::string_view lines);
  /// Judges the path itself; that a folder above it is ignored is for the caller to know.
  bool Ignores(std::string_view path, bool is_folder) const;
  /// Judges a file and each folder above it.
  bool Hides(std::string_view file) const;
  bool empty() const { return patterns_.empty(); }

 private:
  struct Pattern {
    std::string folder;
    std::string glob;
    /// What every match ends with, which rules most paths out at once.
    std::string ending;
    bool negated = false;
    bool folders_only = false;
    /// It has a slash, so it matches the path below `folder` rather than a name at any depth.
    bool anchored = false;
    bool literal = false;
  };

  std::vector<Pattern> patterns_;
};

}  // namespace kafkalint
