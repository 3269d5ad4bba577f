#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace kafkalint {

/// Lines and columns of one text, which must outlive it. A look-up is as quick in a long line as in a short one.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text);

  /// The line and the column, both from 1. Columns count code points.
  std::pair<std::size_t, std::size_t> Position(std::size_t offset) const;
  /// Where a line begins and ends, without its ending or a byte order mark.
  std::pair<std::uint32_t, std::uint32_t> Bounds(std::size_t line) const;

 private:
  struct Milestone {
    std::uint32_t offset = 0;
    std::uint32_t column = 1;
  };

  std::string_view text_;
  std::vector<std::uint32_t> starts_;
  /// Places in long lines whose columns are known.
  std::vector<Milestone> milestones_;
};

}  // namespace kafkalint
