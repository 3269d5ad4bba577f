#include "kafka/library/key_spelling.h"

#include <fmt/core.h>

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

/// Takes the first character off UTF-8 text. A stray byte stands for itself.
char32_t TakeCharacter(std::string_view& text) {
  const auto byte = [&](std::size_t at) -> char32_t { return static_cast<unsigned char>(text[at]); };
  const std::size_t length = byte(0) >= 0xF0 ? 4 : byte(0) >= 0xE0 ? 3 : byte(0) >= 0xC0 ? 2 : 1;
  char32_t character = byte(0) & (0xFFU >> (length + 1));
  std::size_t taken = 1;
  for (; taken < std::min(length, text.size()) && (byte(taken) & 0xC0U) == 0x80; ++taken)
    character = character << 6U | (byte(taken) & 0x3FU);
  if (length == 1 || taken < length) character = byte(0);
  text.remove_prefix(taken < length ? 1 : length);
  return character;
}

/// Zero where it looks like no ASCII character.
char AsciiTwin(char32_t character) {
  constexpr std::u32string_view kLookAlikes =
      U"\u0430\u0441\u0501\u0435\u0261\u04BB\u0456\u0458\u043A\u043C\u043F\u043E\u0440\u0433\u0455\u0442\u0445\u0443"
      U"\u03B1\u03B9\u03BA\u03BF\u03C1\u03BD\u0131\u2010\u2011\u2012\u2013\u2014\u2212\u2024\u3002";
  constexpr std::string_view kTwins = "acdeghijkmnoprstxyaikopvi------..";
  static_assert(kLookAlikes.size() == kTwins.size());
  constexpr char32_t kFullWidthOffset = 0xFEE0;
  if (character > U' ' + kFullWidthOffset && character <= U'~' + kFullWidthOffset) character -= kFullWidthOffset;
  if (character <= U'~') return static_cast<char>(character);
  const std::size_t at = kLookAlikes.find(character);
  return at != std::u32string_view::npos ? kTwins[at] : '\0';
}

}  // namespace

std::optional<std::string> ForeignCharacterIn(std::string_view key) {
  while (!key.empty()) {
    const bool is_hole = key.front() == kHole;
    const char32_t character = TakeCharacter(key);
    if (!is_hole && (character < U' ' || character > U'~'))
      return fmt::format("U+{:04X}", static_cast<unsigned>(character));
  }
  return std::nullopt;
}

std::string AsItLooks(std::string_view key) {
  std::string looks;
  while (!key.empty()) {
    if (const char twin = AsciiTwin(TakeCharacter(key)); twin != '\0') looks += twin;
  }
  return looks;
}

std::string Letters(std::string_view key) {
  std::string letters = Lower(key);
  std::erase_if(letters, [](unsigned char c) { return std::isalnum(c) == 0; });
  return letters;
}

std::optional<std::string_view> NearestKey(std::string_view key, std::span<const std::string_view> candidates) {
  if (const std::string looks = AsItLooks(key); looks != key) return NearestKey(looks, candidates);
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
