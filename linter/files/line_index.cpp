#include "linter/files/line_index.h"

#include <algorithm>

#include "linter/terminal.h"

namespace kafkalint {
namespace {

constexpr std::uint32_t kBytesBetweenMilestones = 256;

}  // namespace

LineIndex::LineIndex(std::string_view text) : text_(text), starts_{text.starts_with("\xEF\xBB\xBF") ? 3U : 0U} {
  Milestone last = {starts_[0]};
  for (std::uint32_t at = starts_[0]; at < text.size(); ++at) {
    const bool starts_character = (static_cast<unsigned char>(text[at]) & 0xC0U) != 0x80;
    if (at - last.offset >= kBytesBetweenMilestones && starts_character) {
      last.column += static_cast<std::uint32_t>(CountCodePoints(text.substr(last.offset, at - last.offset)));
      last.offset = at;
      milestones_.push_back(last);
    }
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at + 1).starts_with('\n')))
      last = {starts_.emplace_back(at + 1)};
  }
}

std::pair<std::size_t, std::size_t> LineIndex::Position(std::size_t offset) const {
  offset = std::clamp<std::size_t>(offset, starts_.front(), text_.size());
  const auto line = static_cast<std::size_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin());
  Milestone from = {starts_[line - 1]};
  const auto next = std::ranges::upper_bound(milestones_, offset, {}, &Milestone::offset);
  if (next != milestones_.begin() && std::prev(next)->offset > from.offset) from = *std::prev(next);
  return {line, from.column + CountCodePoints(text_.substr(from.offset, offset - from.offset))};
}

std::pair<std::uint32_t, std::uint32_t> LineIndex::Bounds(std::size_t line) const {
  const std::uint32_t begin = starts_.at(line - 1);
  if (line == starts_.size()) return {begin, static_cast<std::uint32_t>(text_.size())};
  return {begin, starts_[line] - (text_.substr(begin, starts_[line] - begin).ends_with("\r\n") ? 2 : 1)};
}

}  // namespace kafkalint
