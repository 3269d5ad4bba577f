#include "linter/fix/draft.h"

#include <algorithm>
#include <numeric>

#include "linter/files/kafka_mention.h"
#include "linter/secrets/secrets.h"
#include "parsers/documents.h"

namespace kafkalint {
namespace {

constexpr std::uint32_t kNew = UINT32_MAX;

/// Spring's reading of .properties is Java's, but for the separator of documents.
Syntax SyntaxFor(std::string_view path) {
  const Syntax syntax = SyntaxOf(path).value_or(Syntax::kProperties);
  return syntax == Syntax::kProperties ? Syntax::kSpringProperties : syntax;
}

}  // namespace

std::string KeyChain::Path() const {
  std::string path;
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    path += (path.empty() || nodes[i]->key.starts_with('[') ? "" : ".") + nodes[i]->key;
  }
  return path;
}

Draft::Draft(std::string_view text, FileId file, std::string_view path)
    : file_(file),
      path_(path),
      original_size_(static_cast<std::uint32_t>(text.size())),
      text_(text),
      origins_(text.size()) {
  std::iota(origins_.begin(), origins_.end(), 0);
}

bool Draft::IsCode() const { return KindOfFile(path_) == FileKind::kCode; }

std::optional<Span> Draft::Now(Span original) const {
  const auto begin = static_cast<std::uint32_t>(std::ranges::find(origins_, original.begin) - origins_.begin());
  const std::uint32_t end = begin + original.end - original.begin;
  if (original.end <= original.begin || end > origins_.size()) return std::nullopt;
  for (std::uint32_t at = begin; at < end; ++at) {
    if (origins_[at] != original.begin + at - begin) return std::nullopt;
  }
  return Span{file_, begin, end};
}

const Document& Draft::Parsed() {
  if (documents_.empty())
    documents_.push_back(std::make_shared<Document>(
        ParseDocument(IsLenientJson(path_) ? WithoutTrailingCommas(text_) : text_, file_, SyntaxFor(path_))));
  return *documents_.front();
}

bool Draft::Parses() { return !Parsed().problem; }

std::vector<std::shared_ptr<const Document>> Draft::Documents() {
  if (IsCode()) return {};
  const Document& own = Parsed();
  std::vector<std::shared_ptr<const Document>> all = {documents_.front()};
  const auto add_embedded = [&](const auto& self, const Node& node) -> void {
    if (node.IsScalar() && node.span.begin < text_.size() && text_[node.span.begin] == '|' && SyntaxOf(node.key))
      all.push_back(std::make_shared<Document>(ParseEmbedded(node, text_, SyntaxFor(node.key))));
    for (const Node& child : node.children) self(self, child);
  };
  for (const Node& root : own.roots) add_embedded(add_embedded, root);
  return all;
}

bool Draft::Descend(const Node& node, Span key_span, KeyChain& chain) {
  chain.nodes.push_back(&node);
  if (node.key_span == key_span && chain.nodes.size() > 1) return true;
  const auto start_anew = [&](const Node& top, Syntax syntax, bool is_plain) {
    KeyChain inner = {.syntax = syntax, .is_plain = chain.is_plain && is_plain};
    if (!Descend(top, key_span, inner)) return false;
    chain = std::move(inner);
    return true;
  };
  for (const Node& child : node.children) {
    if (node.IsList() ? start_anew(child, chain.syntax, true) : Descend(child, key_span, chain)) return true;
  }
  if (node.IsScalar() && node.span.Contains(key_span) && text_[node.span.begin] == '|') {
    const Syntax syntax = SyntaxFor(node.key);
    const Document& embedded = *documents_.emplace_back(std::make_shared<Document>(ParseEmbedded(node, text_, syntax)));
    for (const Node& root : embedded.roots) {
      if (start_anew(root, syntax, !embedded.is_template)) return true;
    }
  }
  chain.nodes.pop_back();
  return false;
}

std::optional<KeyChain> Draft::FindKey(Span key_span) {
  if (IsCode()) return std::nullopt;
  const Document& document = Parsed();
  for (const Node& root : document.roots) {
    KeyChain chain = {.syntax = SyntaxFor(path_), .is_plain = !document.is_template};
    if (Descend(root, key_span, chain)) return chain;
  }
  return std::nullopt;
}

void Draft::Replace(std::size_t begin, std::size_t end, std::string_view text) {
  const auto first = origins_.begin() + static_cast<std::ptrdiff_t>(begin);
  origins_.insert(origins_.erase(first, first + static_cast<std::ptrdiff_t>(end - begin)), text.size(), kNew);
  text_.replace(begin, end - begin, text);
  documents_.clear();
}

std::vector<Edit> Draft::Edits() const {
  const std::vector<bool> hidden = carries_text_ ? FindSecretBytes(text_, path_) : std::vector<bool>(text_.size());
  std::vector<Edit> edits;
  std::uint32_t expected = 0;
  std::size_t first_new = 0;
  for (std::size_t at = 0; at <= text_.size(); ++at) {
    const std::uint32_t origin = at < text_.size() ? origins_[at] : original_size_;
    if (origin == kNew) continue;
    if (origin != expected || first_new != at) {
      Edit& edit = edits.emplace_back(Edit{{file_, expected, origin}, text_.substr(first_new, at - first_new)});
      if (std::string shown = Mask(text_, hidden, first_new, at); shown != edit.text) edit.masked = std::move(shown);
    }
    expected = origin + 1;
    first_new = at + 1;
  }
  return edits;
}

std::optional<std::string> PrefixBefore(std::string_view path, std::string_view name) {
  if (!path.ends_with(name)) return std::nullopt;
  path.remove_suffix(name.size());
  return path.empty() || path.ends_with('.') ? std::optional(std::string(path)) : std::nullopt;
}

}  // namespace kafkalint
