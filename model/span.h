#pragma once

#include <compare>
#include <cstdint>

namespace kafkalint {

/// Ids follow the order of paths, so sorting by id is the same on every run.
using FileId = std::uint32_t;
inline constexpr FileId kNoFile = UINT32_MAX;

/// Byte offsets into a file as it is on disk; the end is exclusive.
struct Span {
  FileId file = kNoFile;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  /// False for what no line states, such as a default.
  bool InSource() const { return file != kNoFile; }
  Span Or(Span other) const { return InSource() ? *this : other; }
  bool Contains(Span other) const { return file == other.file && begin <= other.begin && other.end <= end; }
  auto operator<=>(const Span&) const = default;
};

}  // namespace kafkalint
