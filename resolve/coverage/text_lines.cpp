#include "resolve/coverage/text_lines.h"

#include <algorithm>
#include <cstring>

#include "model/text.h"
#include "resolve/coverage/choices.h"

namespace kafkalint {
namespace {

/// Several times faster than string_view::find, where the word's first letter is a common one.
std::size_t Search(std::string_view text, std::string_view word, std::size_t from) {
  const void* found = memmem(text.data() + from, text.size() - from, word.data(), word.size());
  return found == nullptr ? std::string_view::npos : static_cast<const char*>(found) - text.data();
}

std::string_view WithoutMark(std::string_view text) { return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0); }

}  // namespace

std::vector<std::string_view> TextLines::Lines() const {
  std::vector<std::string_view> lines;
  const char separator = Contains(text_, "\n") ? '\n' : '\r';
  for (const std::string_view line : Split(WithoutMark(text_), separator)) {
    const std::string_view trimmed = Trim(line);
    if (!trimmed.empty() && !StartsWithChoice(trimmed, comments_)) lines.push_back(trimmed);
  }
  return lines;
}

std::optional<std::string_view> TextLines::Find(std::string_view word, std::size_t from) const {
  // No comment sign stands further back than this, and a minified file is one line.
  constexpr std::size_t kLongestLead = 200;
  for (std::size_t at = 0; from < text_.size() && (at = Search(text_, word, from)) != std::string_view::npos;) {
    std::string_view lead = text_.substr(at - std::min(at, kLongestLead), std::min(at, kLongestLead));
    lead.remove_prefix(lead.find_last_of("\r\n") + 1);
    if (!StartsWithChoice(Trim(WithoutMark(lead)), comments_)) return text_.substr(at, word.size());
    from = at + word.size();
  }
  return std::nullopt;
}

std::optional<std::string_view> TextLines::FindChoice(std::string_view choices) const {
  std::optional<std::string_view> found;
  AnyChoice(choices, [&](std::string_view word) { return (found = Find(word)).has_value(); });
  return found;
}

Span TextLines::SpanOf(std::string_view part) const {
  const auto begin = static_cast<std::uint32_t>(part.data() - text_.data());
  return {file_, begin, begin + static_cast<std::uint32_t>(part.size())};
}

bool IsUtf16(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return true;
  const auto is_letter_at = [text](std::size_t at) { return (text[at] == '\0') != (text[at + 1] == '\0'); };
  return text.size() >= 4 && is_letter_at(0) && is_letter_at(2) && (text[0] == '\0') == (text[2] == '\0');
}

bool SaysKafka(std::string_view text) {
  return !text.empty() &&
         (Search(text, "afka", 0) != std::string_view::npos || Search(text, "KAFKA", 0) != std::string_view::npos);
}

}  // namespace kafkalint
