#include "linter/files/word_search.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace kafkalint {
namespace {

constexpr std::size_t kPieceBytes = sizeof(std::uint32_t);

std::size_t HashOfPiece(const char* bytes) {
  std::uint32_t piece = 0;
  std::memcpy(&piece, bytes, sizeof piece);
  return piece * 0x9E3779B1U >> 16U;
}

}  // namespace

WordSearch::WordSearch(std::span<const std::string_view> words)
    : words_(words), step_(std::ranges::min(words, {}, &std::string_view::size).size() - kPieceBytes + 1) {
  for (const std::string_view word : words) {
    for (std::size_t offset = 0; offset < step_; ++offset) pieces_[HashOfPiece(word.data() + offset)] = true;
  }
}

bool WordSearch::IsWorthIt(std::span<const std::string_view> words) {
  return words.size() > 2 &&
         std::ranges::all_of(words, [](std::string_view word) { return word.size() > kPieceBytes + 1; });
}

bool WordSearch::IsAnyIn(std::string_view text) const {
  for (std::size_t at = 0; at + kPieceBytes <= text.size(); at += step_) {
    if (!pieces_[HashOfPiece(text.data() + at)]) continue;
    for (std::size_t start = at - std::min(at, step_ - 1); start <= at; ++start) {
      const auto is_here = [&](std::string_view word) {
        return word[0] == text[start] && text.substr(start).starts_with(word);
      };
      if (std::ranges::any_of(words_, is_here)) return true;
    }
  }
  return false;
}

}  // namespace kafkalint
