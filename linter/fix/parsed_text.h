#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/document.h"

namespace kafkalint {

/// A key in a document, with the maps above it.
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

/// One state of a settings file, in which a node is found by its place. The text must outlive it.
class ParsedText {
 public:
  /// A YAML alias gives a node several of these.
  struct Occurrence {
    const Node* node = nullptr;
    /// Null at the top of a document.
    const Occurrence* parent = nullptr;
  };

  ParsedText(std::string_view text, FileId file, std::string_view path);

  bool Parses() const { return !document_.problem; }
  /// The file's own document, and after it those that are embedded in it as blocks.
  std::vector<const Document*> Documents();
  /// Also looks into documents that are embedded as YAML blocks, as in a ConfigMap.
  std::optional<KeyChain> FindKey(Span key_span);
  /// In the order of the text: the nodes with a key at the span, or the scalars around it. One list for each document.
  std::vector<std::vector<const Occurrence*>> OccurrencesAt(Span span, bool of_key);
  /// Whether the text has `${name}` or `${name:`.
  bool HasPlaceholder(std::string_view name);

 private:
  ParsedText(std::string_view text, Document document, Syntax syntax, bool is_plain);

  void Index(const Node& node, const Occurrence* parent);
  std::vector<const Occurrence*> ScalarsAround(Span span) const;
  /// Null for a scalar that is no block.
  ParsedText* EmbeddedIn(const Node& scalar);

  std::string_view text_;
  Document document_;
  Syntax syntax_;
  bool is_plain_;
  std::deque<Occurrence> occurrences_;
  std::multimap<Span, const Occurrence*> keys_;
  /// By where they begin.
  std::multimap<std::uint32_t, const Occurrence*> scalars_;
  std::uint32_t longest_scalar_ = 0;
  std::map<const Node*, std::unique_ptr<ParsedText>> embedded_;
  std::optional<std::set<std::string_view>> placeholders_;
};

}  // namespace kafkalint
