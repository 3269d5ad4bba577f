#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "linter/fix/parsed_text.h"
#include "model/diagnostic.h"

namespace kafkalint {

/// A file's text while changes are made to it, one after another. It knows where each byte came from. A copy shares
/// the text and the parse, and a change costs nothing in the size of the file until the text is asked for again.
class Draft {
 public:
  /// The text must outlive the draft.
  Draft(std::string_view text, FileId file, std::string_view path);

  /// It lasts until it is asked for after the next change, and so does a parse.
  std::string_view text() const;
  std::size_t size() const { return size_; }
  std::string_view path() const { return path_; }
  bool IsCode() const;
  bool IsChanged() const { return pieces_.size() != 1 || pieces_[0].text || size_ != original_.size(); }

  /// Where a span of the original stands now. Absent once a change has touched it.
  std::optional<Span> Now(Span original) const;
  /// Null for code.
  ParsedText* Parsed() const;
  std::optional<KeyChain> FindKey(Span key_span) const;

  void Replace(std::size_t begin, std::size_t end, std::string_view text);
  /// Makes edits of the original, which are sorted and do not overlap, in a draft that has no changes yet.
  void ReplaceAll(std::span<const Edit> edits);
  /// Says that new text repeats some of the file's own, which may be a secret.
  void NoteCarriedText() { carries_text_ = true; }

  /// What turns the original into the draft.
  std::vector<Edit> Edits() const;

 private:
  /// Some bytes of the original, or else new ones.
  struct Piece {
    std::size_t origin = 0;
    std::size_t size = 0;
    std::optional<std::string> text;
  };
  struct State {
    std::string made;
    std::string_view text;
    std::optional<ParsedText> parsed;
  };

  /// The position of the piece that starts at this offset of the draft, after a split if there was none.
  std::ptrdiff_t SplitAt(std::size_t offset);

  FileId file_;
  std::string_view path_;
  std::string_view original_;
  std::vector<Piece> pieces_;
  std::size_t size_;
  mutable std::shared_ptr<State> state_ = std::make_shared<State>();
  mutable bool is_state_stale_ = false;
  bool carries_text_ = false;
};

/// What stands before `name` in a path that ends with it, up to and with its dot.
std::optional<std::string> PrefixBefore(std::string_view path, std::string_view name);

}  // namespace kafkalint
