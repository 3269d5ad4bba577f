#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "model/code.h"
#include "model/loader.h"

namespace kafkalint::javascript {

/// The `export * from` lines of one file. An index file has hundreds, and only those that may give a name are parsed.
class StarExports {
 public:
  struct Line {
    std::string_view specifier;
    /// Null for a library.
    const SourceFile* source = nullptr;
  };

  StarExports(Loader& loader, const CodeFile& file);

  /// In the order of the file.
  std::vector<Line> MayGive(std::string_view name) const;

 private:
  std::vector<Line> lines_;
  /// Sorted: the hash of each word in a line's file, and that line's position.
  std::vector<std::pair<std::size_t, std::uint32_t>> words_;
  /// The positions of those whose names are not in their own text.
  std::vector<std::uint32_t> open_;
};

}  // namespace kafkalint::javascript
