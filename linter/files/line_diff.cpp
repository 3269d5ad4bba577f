#include "linter/files/line_diff.h"

#include <algorithm>

#include "model/text.h"

namespace kafkalint {
namespace {

/// How far ahead the two texts are searched for where they meet again.
constexpr std::size_t kLookAhead = 1000;

using TextLines = std::vector<std::string_view>;

/// Grows a difference by the fewest lines after which the texts agree again.
void Extend(const TextLines& before, const TextLines& after, Difference& difference) {
  for (std::size_t skipped = 1; skipped <= kLookAhead; ++skipped) {
    for (std::size_t removed = 0; removed <= skipped; ++removed) {
      const std::size_t i = difference.old_begin + removed;
      const std::size_t j = difference.new_begin + skipped - removed;
      if (i >= before.size() || j >= after.size() || before[i] != after[j] || Trim(before[i]).empty()) continue;
      difference.old_end = i;
      difference.new_end = j;
      return;
    }
  }
  difference.old_end = before.size();
  difference.new_end = after.size();
}

}  // namespace

TextLines LinesWithEndings(std::string_view text) {
  TextLines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::vector<Difference> CompareLines(const TextLines& before, const TextLines& after) {
  std::vector<Difference> differences;
  for (std::size_t i = 0, j = 0; i < before.size() || j < after.size();) {
    if (i < before.size() && j < after.size() && before[i] == after[j]) {
      ++i;
      ++j;
      continue;
    }
    Difference& found = differences.emplace_back(Difference{i, i, j, j});
    Extend(before, after, found);
    for (; found.old_end > i && found.new_end > j && before[found.old_end - 1] == after[found.new_end - 1];
         --found.old_end) {
      --found.new_end;
    }
    i = found.old_end;
    j = found.new_end;
  }
  return differences;
}

}  // namespace kafkalint
