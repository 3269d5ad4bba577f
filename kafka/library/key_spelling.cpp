#include "kafka/library/key_spelling.h"

#include <algorithm>
#include <cctype>

#include "model/text.h"
#include "model/value.h"

namespace kafkalint {
namespace {

bool Extends(std::string_view whole, std::string_view stem, std::string_view ending) {
  return whole.starts_with(stem) && whole.substr(stem.size()) == ending;
}

std::vector<std::string> SortedWords(std::string_view key) {
  std::vector<std::string> words;
  for (const std::string_view word : Split(key, '.')) words.emplace_back(word);
  std::ranges::sort(words);
  return words;
}

}  // namespace

std::string Letters(std::string_view key) {
  std::string letters = Lower(key);
  std::erase_if(letters, [](unsigned char c) { return std::isalnum(c) == 0; });
  return letters;
}

std::optional<std::string_view> NearestKey(std::string_view key, std::span<const std::string_view> candidates) {
  const std::string letters = Letters(key);
  const std::vector<std::string> words = SortedWords(key);
  for (const std::string_view candidate : candidates) {
    if (candidate.size() == key.size() && SortedWords(candidate) == words) return candidate;
    if (!letters.starts_with(Letters(candidate.substr(0, 1)))) continue;
    const std::string other = Letters(candidate);
    if (other == letters || Extends(other, letters, "ms") || Extends(letters, other, "ms") ||
        Extends(letters, other, "config")) {
      return candidate;
    }
  }
  return NearestWord(ReplaceAll(ReplaceAll(Lower(key), "-", "."), "_", "."), candidates);
}

bool IsUnfitToJudge(std::string_view key) {
  return key.starts_with(kByteOrderMark) || key.find(kHole) != std::string_view::npos || Contains(key, "${") ||
         (key.size() >= 40 && key.find_first_of(".-_") == std::string_view::npos);
}

}  // namespace kafkalint
