#include "linter/fix/parsed_text.h"

#include <algorithm>

#include "parsers/documents.h"

namespace kafkalint {
namespace {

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

ParsedText::ParsedText(std::string_view text, FileId file, std::string_view path)
    : ParsedText(text, ParseDocument(IsLenientJson(path) ? WithoutTrailingCommas(text) : text, file, SyntaxFor(path)),
                 SyntaxFor(path), true) {}

ParsedText::ParsedText(std::string_view text, Document document, Syntax syntax, bool is_plain)
    : text_(text), document_(std::move(document)), syntax_(syntax), is_plain_(is_plain && !document_.is_template) {
  for (const Node& root : document_.roots) Index(root, nullptr);
}

void ParsedText::Index(const Node& node, const Occurrence* parent) {
  const Occurrence* own = &occurrences_.emplace_back(Occurrence{&node, parent});
  if (parent != nullptr && node.key_span.InSource()) keys_.emplace_hint(keys_.end(), node.key_span, own);
  if (node.IsScalar()) {
    scalars_.emplace_hint(scalars_.end(), node.span.begin, own);
    longest_scalar_ = std::max(longest_scalar_, node.span.end - node.span.begin);
  }
  for (const Node& child : node.children) Index(child, own);
}

std::vector<const ParsedText::Occurrence*> ParsedText::ScalarsAround(Span span) const {
  std::vector<const Occurrence*> found;
  for (auto at = scalars_.lower_bound(span.begin - std::min(span.begin, longest_scalar_));
       at != scalars_.end() && at->first <= span.begin; ++at) {
    if (at->second->node->span.Contains(span)) found.push_back(at->second);
  }
  return found;
}

ParsedText* ParsedText::EmbeddedIn(const Node& scalar) {
  if (!text_.substr(std::min<std::size_t>(scalar.span.begin, text_.size())).starts_with('|')) return nullptr;
  std::unique_ptr<ParsedText>& embedded = embedded_[&scalar];
  const Syntax syntax = SyntaxFor(scalar.key);
  if (!embedded) embedded.reset(new ParsedText(text_, ParseEmbedded(scalar, text_, syntax), syntax, is_plain_));
  return embedded.get();
}

std::vector<const Document*> ParsedText::Documents() {
  std::vector<const Document*> all = {&document_};
  for (const auto& [begin, scalar] : scalars_) {
    const ParsedText* embedded = SyntaxOf(scalar->node->key) ? EmbeddedIn(*scalar->node) : nullptr;
    if (embedded != nullptr) all.push_back(&embedded->document_);
  }
  return all;
}

std::optional<KeyChain> ParsedText::FindKey(Span key_span) {
  for (auto [key, end] = keys_.equal_range(key_span); key != end; ++key) {
    KeyChain chain = {.syntax = syntax_, .nodes = {key->second->node}, .is_plain = is_plain_};
    for (const Occurrence* above = key->second->parent; above != nullptr && !above->node->IsList();
         above = above->parent)
      chain.nodes.insert(chain.nodes.begin(), above->node);
    if (chain.nodes.size() > 1) return chain;
  }
  for (const Occurrence* scalar : ScalarsAround(key_span)) {
    ParsedText* embedded = EmbeddedIn(*scalar->node);
    if (std::optional<KeyChain> chain = embedded != nullptr ? embedded->FindKey(key_span) : std::nullopt) return chain;
  }
  return std::nullopt;
}

std::vector<std::vector<const ParsedText::Occurrence*>> ParsedText::OccurrencesAt(Span span, bool of_key) {
  const auto own_of = [&](const ParsedText& text) {
    std::vector<const Occurrence*> found = of_key ? std::vector<const Occurrence*>() : text.ScalarsAround(span);
    for (auto [key, end] = text.keys_.equal_range(span); of_key && key != end; ++key) found.push_back(key->second);
    std::erase_if(found, [](const Occurrence* each) { return each->parent == nullptr; });
    return found;
  };
  std::vector<std::vector<const Occurrence*>> all = {own_of(*this)};
  for (const Occurrence* scalar : ScalarsAround(span)) {
    const ParsedText* embedded = SyntaxOf(scalar->node->key) ? EmbeddedIn(*scalar->node) : nullptr;
    if (embedded != nullptr) all.push_back(own_of(*embedded));
  }
  return all;
}

bool ParsedText::HasPlaceholder(std::string_view name) {
  if (!placeholders_) {
    constexpr std::size_t kLongestName = 1024;
    placeholders_.emplace();
    for (std::size_t at = text_.find("${"); at != std::string_view::npos; at = text_.find("${", at + 2)) {
      const std::string_view rest = text_.substr(at + 2, kLongestName);
      placeholders_->insert(rest.substr(0, rest.find_first_of(":}")));
    }
  }
  return placeholders_->contains(name);
}

}  // namespace kafkalint
