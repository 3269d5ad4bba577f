#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace kafkalint {

/// Each with its LF, the only ending that a patch knows.
std::vector<std::string_view> LinesWithEndings(std::string_view text);

/// Lines that go and lines that come in their place.
struct Difference {
  std::size_t old_begin = 0;
  std::size_t old_end = 0;
  std::size_t new_begin = 0;
  std::size_t new_end = 0;
};

std::vector<Difference> CompareLines(const std::vector<std::string_view>& before,
                                     const std::vector<std::string_view>& after);

}  // namespace kafkalint
