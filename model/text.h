#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kafkalint {

/// Strips every byte up to the space from both ends, as Java's String.trim does.
std::string_view Trim(std::string_view text);
std::string Lower(std::string_view text);
std::string Upper(std::string_view text);
bool EqualsIgnoreCase(std::string_view a, std::string_view b);
bool ContainsIgnoreCase(std::string_view text, std::string_view part);
inline bool Contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// Whether it is one of the words, which have one space between them.
bool IsAmong(std::string_view word, std::string_view words);

/// Keeps empty pieces.
std::vector<std::string_view> Split(std::string_view text, char separator);
std::string Join(std::span<const std::string> pieces, std::string_view separator);
std::string ReplaceAll(std::string_view text, std::string_view from, std::string_view to);
/// What follows the last separator, or all of the text.
std::string_view AfterLast(std::string_view text, char separator);

/// A whole decimal number with an optional sign, and nothing else.
std::optional<std::int64_t> ParseInteger(std::string_view text);

/// "1 consumer", "3 consumers".
std::string Counted(std::int64_t count, std::string_view noun);

/// Edits between two words, a swap of neighbours counting as one; `cap + 1` for anything further.
std::size_t EditDistance(std::string_view a, std::string_view b, std::size_t cap);
/// The candidate that `word` is most likely a slip for, if any is close.
std::optional<std::string_view> NearestWord(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace kafkalint
