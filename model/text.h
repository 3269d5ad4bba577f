#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace kafkalint {

/// Strips every byte up to the space from both ends, as Java's String.trim does.
std::string_view Trim(std::string_view text);
std::string Lower(std::string_view text);
std::string Upper(std::string_view text);
bool EqualsIgnoreCase(std::string_view a, std::string_view b);
bool ContainsIgnoreCase(std::string_view text, std::string_view part);
bool LongTextContains(std::string_view text, std::string_view part);
inline bool Contains(std::string_view text, std::string_view part) {
  return text.size() > 256 ? LongTextContains(text, part) : text.find(part) != std::string_view::npos;
}

/// Compares the lengths first. The standard library's own operator reads both texts, even for another length.
inline bool operator==(const std::string& text, const char* literal) { return std::string_view(text) == literal; }

/// Words with one space between them. Of a literal, the compiler works out what rules most other words out at once.
class WordList {
 public:
  template <std::size_t kSize>
  consteval WordList(const char (&words)[kSize]) : words_(words), shapes_(0) {  // NOLINT(google-explicit-constructor)
    for (std::string_view rest = words_; !rest.empty();) {
      const std::string_view word = rest.substr(0, rest.find(' '));
      if (!word.empty()) shapes_ |= ShapeOf(word);
      rest.remove_prefix(word.size() < rest.size() ? word.size() + 1 : word.size());
    }
  }
  template <typename Text>
    requires(!std::is_array_v<Text>)
  constexpr WordList(const Text& words) : words_(words) {}  // NOLINT(google-explicit-constructor)

  bool Has(std::string_view word) const { return !word.empty() && (shapes_ & ShapeOf(word)) != 0 && Search(word); }

 private:
  static constexpr std::uint64_t ShapeOf(std::string_view word) {
    return std::uint64_t{1} << ((static_cast<unsigned char>(word[0]) * std::size_t{7} + word.size()) % 64);
  }
  bool Search(std::string_view word) const;

  std::string_view words_;
  std::uint64_t shapes_ = UINT64_MAX;
};

inline bool IsAmong(std::string_view word, WordList words) { return words.Has(word); }

/// Keeps empty pieces.
std::vector<std::string_view> Split(std::string_view text, char separator);
std::string Join(std::span<const std::string> pieces, std::string_view separator);
std::string ReplaceAll(std::string_view text, std::string_view from, std::string_view to);
/// What follows the last separator, or all of the text.
inline std::string_view AfterLast(std::string_view text, char separator) {
  return text.substr(text.rfind(separator) + 1);
}

/// A whole decimal number with an optional sign, and nothing else.
std::optional<std::int64_t> ParseInteger(std::string_view text);

/// "1 consumer", "3 consumers".
std::string Counted(std::int64_t count, std::string_view noun);

/// Edits between two words, a swap of neighbours counting as one; `cap + 1` for anything further.
std::size_t EditDistance(std::string_view a, std::string_view b, std::size_t cap);
/// The candidate that `word` is most likely a slip for, if any is close.
std::optional<std::string_view> NearestWord(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace kafkalint
