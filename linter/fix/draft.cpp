#include "linter/fix/draft.h"

#include <algorithm>
#include <utility>

#include "linter/files/kafka_mention.h"
#include "linter/secrets/secrets.h"

namespace kafkalint {

Draft::Draft(std::string_view text, FileId file, std::string_view path)
    : file_(file), path_(path), original_(text), pieces_{{0, text.size()}}, size_(text.size()) {
  state_->text = text;
}

std::string_view Draft::text() const {
  if (!std::exchange(is_state_stale_, false)) return state_->text;
  state_ = std::make_shared<State>();
  state_->made.reserve(size_);
  for (const Piece& piece : pieces_)
    state_->made += piece.text ? *piece.text : original_.substr(piece.origin, piece.size);
  return state_->text = state_->made;
}

bool Draft::IsCode() const { return KindOfFile(path_) == FileKind::kCode; }

std::optional<Span> Draft::Now(Span original) const {
  std::size_t at = 0;
  for (const Piece& piece : pieces_) {
    const bool holds_it = !piece.text && piece.origin <= original.begin && original.end <= piece.origin + piece.size;
    if (holds_it && original.begin < original.end) {
      const auto begin = static_cast<std::uint32_t>(at + original.begin - piece.origin);
      return Span{file_, begin, begin + original.end - original.begin};
    }
    at += piece.size;
  }
  return std::nullopt;
}

ParsedText* Draft::Parsed() const {
  if (IsCode()) return nullptr;
  const std::string_view now = text();
  if (!state_->parsed) state_->parsed.emplace(now, file_, path_);
  return &*state_->parsed;
}

std::optional<KeyChain> Draft::FindKey(Span key_span) const {
  return IsCode() ? std::nullopt : Parsed()->FindKey(key_span);
}

std::ptrdiff_t Draft::SplitAt(std::size_t offset) {
  auto piece = pieces_.begin();
  for (; piece != pieces_.end() && offset >= piece->size && offset > 0; ++piece) offset -= piece->size;
  if (piece == pieces_.end() || offset == 0) return piece - pieces_.begin();
  Piece rest = {piece->origin + offset, piece->size - offset};
  if (piece->text) rest.text = piece->text->substr(offset);
  if (piece->text) piece->text->resize(offset);
  piece->size = offset;
  const auto added = pieces_.insert(piece + 1, std::move(rest));
  return added - pieces_.begin();
}

void Draft::Replace(std::size_t begin, std::size_t end, std::string_view text) {
  if (begin == end && text.empty()) return;
  const std::ptrdiff_t first = SplitAt(begin);
  const std::ptrdiff_t last = SplitAt(end);
  const auto at = pieces_.erase(pieces_.begin() + first, pieces_.begin() + last);
  if (!text.empty()) pieces_.insert(at, {0, text.size(), std::string(text)});
  size_ += text.size() - (end - begin);
  is_state_stale_ = true;
}

void Draft::ReplaceAll(std::span<const Edit> edits) {
  pieces_.clear();
  std::size_t kept = 0;
  for (const Edit& edit : edits) {
    pieces_.push_back({kept, edit.span.begin - kept});
    pieces_.push_back({0, edit.text.size(), edit.text});
    size_ += edit.text.size() - (edit.span.end - edit.span.begin);
    kept = edit.span.end;
  }
  pieces_.push_back({kept, original_.size() - kept});
  std::erase_if(pieces_, [](const Piece& piece) { return piece.size == 0; });
  is_state_stale_ = true;
}

std::vector<Edit> Draft::Edits() const {
  const std::vector<bool> hidden = carries_text_ ? FindSecretBytes(text(), path_) : std::vector<bool>();
  std::vector<Edit> edits;
  std::size_t expected = 0;
  std::size_t at = 0;
  std::string added;
  const auto reach = [&](std::size_t origin) {
    if (origin == expected && added.empty()) return;
    const Span span = {file_, static_cast<std::uint32_t>(expected), static_cast<std::uint32_t>(origin)};
    Edit& edit = edits.emplace_back(Edit{span, std::exchange(added, {})});
    if (!carries_text_) return;
    if (std::string shown = Mask(text(), hidden, at - edit.text.size(), at); shown != edit.text)
      edit.masked = std::move(shown);
  };
  for (const Piece& piece : pieces_) {
    if (piece.text) {
      added += *piece.text;
    } else {
      reach(piece.origin);
      expected = piece.origin + piece.size;
    }
    at += piece.size;
  }
  reach(original_.size());
  return edits;
}

std::optional<std::string> PrefixBefore(std::string_view path, std::string_view name) {
  if (!path.ends_with(name)) return std::nullopt;
  path.remove_suffix(name.size());
  return path.empty() || path.ends_with('.') ? std::optional(std::string(path)) : std::nullopt;
}

}  // namespace kafkalint
