#pragma once

#include <bitset>
#include <cstddef>
#include <span>
#include <string_view>

namespace kafkalint {

/// Looks for many words in one pass. Each has at least four bytes, and the longer they are, the more is skipped.
class WordSearch {
 public:
  explicit WordSearch(std::span<const std::string_view> words);

  /// Whether they are so many and so long that it is faster than a search for each.
  static bool IsWorthIt(std::span<const std::string_view> words);
  bool IsAnyIn(std::string_view text) const;

 private:
  std::span<const std::string_view> words_;
  /// Four bytes at every such step fall inside any word that is there.
  std::size_t step_;
  /// By their hashes, the four bytes that a word has at each offset below the step.
  std::bitset<std::size_t{1} << 16U> pieces_;
};

}  // namespace kafkalint
