#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/diagnostic.h"
#include "model/document.h"

namespace kafkalint {

/// A key in a draft's document, with the maps above it. It lasts until the draft is next changed.
struct KeyChain {
  Syntax syntax = Syntax::kYaml;
  /// From the top of the document, or from the nearest item of a list, down to the key's own node.
  std::vector<const Node*> nodes;
  /// Lines may be added and moved: the document is no template.
  bool is_plain = true;

  const Node& node() const { return *nodes.back(); }
  const Node& parent() const { return *nodes[nodes.size() - 2]; }
  /// The keys, joined as Spring joins them.
  std::string Path() const;
};

/// A file's text while changes are made to it, one after another. It knows where each byte came from.
class Draft {
 public:
  Draft(std::string_view text, FileId file, std::string_view path);

  std::string_view text() const { return text_; }
  std::string_view path() const { return path_; }
  bool IsCode() const;

  /// Where a span of the original stands now. Absent once a change has touched it.
  std::optional<Span> Now(Span original) const;
  /// Also looks into documents that are embedded as YAML blocks, as in a ConfigMap.
  std::optional<KeyChain> FindKey(Span key_span);
  bool Parses();
  /// The file's own document, and after it those that are embedded in it as blocks. None for code.
  std::vector<std::shared_ptr<const Document>> Documents();

  void Replace(std::size_t begin, std::size_t end, std::string_view text);
  /// Says that new text repeats some of the file's own, which may be a secret.
  void NoteCarriedText() { carries_text_ = true; }

  /// What turns the original into the draft.
  std::vector<Edit> Edits() const;

 private:
  const Document& Parsed();
  bool Descend(const Node& node, Span key_span, KeyChain& chain);

  FileId file_;
  std::string_view path_;
  std::uint32_t original_size_;
  std::string text_;
  /// For each byte, its offset in the original.
  std::vector<std::uint32_t> origins_;
  /// The file's own comes first.
  std::vector<std::shared_ptr<const Document>> documents_;
  bool carries_text_ = false;
};

/// What stands before `name` in a path that ends with it, up to and with its dot.
std::optional<std::string> PrefixBefore(std::string_view path, std::string_view name);

}  // namespace kafkalint
