#include <algorithm>

#include "model/text.h"
#include "parsers/document/expressions.h"
#include "parsers/document/reading.h"

namespace kafkalint {
namespace {

void PlaceAllAt(Node& node, Span span) {
  node.span = span;
  if (node.key_span.InSource()) node.key_span = span;
  for (Node& child : node.children) PlaceAllAt(child, span);
}

/// `native` is what the string would be in the native syntax. All of it stands at the string's place.
Node ParseNative(const std::string& native, Span span) {
  const std::string text = "x = " + native + "\n";
  Source source(text, span.file);
  std::vector<Node> roots;
  try {
    ReadHcl(source, roots);
  } catch (const ParseFailure&) {
    return Form(form::kOpaque, span);
  }
  if (roots[0].children.size() != 1) return Form(form::kOpaque, span);
  PlaceAllAt(roots[0].children[0], span);
  return roots[0].children[0];
}

bool HasTemplate(std::string_view text) { return Contains(text, "${") || Contains(text, "%{"); }

Node JsonString(const std::string& text, Span span) {
  if (!HasTemplate(text)) return Literal(text, span, true);
  Node node = ParseNative("<<END_OF_JSON_STRING\n" + text + "\nEND_OF_JSON_STRING", span);
  Node& last = form::Is(node, form::kJoin) ? node.children.back() : node;
  if (!last.IsScalar() || !last.text.ends_with('\n')) return Form(form::kOpaque, span);
  last.text.pop_back();
  if (last.text.empty() && &last != &node) node.children.pop_back();
  return node;
}

Node JsonExpression(const Node& value) {
  if (value.IsScalar() && value.quoted) return JsonString(value.text, value.span);
  if (!value.IsList() && !value.IsMap()) return value;
  const bool has_computed_key = std::ranges::any_of(value.children, HasTemplate, &Node::key);
  Node node = value.IsMap() && !has_computed_key ? Node{.kind = Node::Kind::kMap, .span = value.span}
                                                 : Form(has_computed_key ? form::kObject : "", value.span);
  for (const Node& child : value.children) {
    if (has_computed_key) node.children.push_back(JsonString(child.key, child.key_span));
    Node& item = node.children.emplace_back(JsonExpression(child));
    item.key = child.key;
    item.key_span = child.key_span;
  }
  return node;
}

Node JsonBody(const Node& object, std::string_view type) {
  Node body = {.kind = Node::Kind::kMap, .span = object.span};
  for (const Node& entry : object.children) {
    if (entry.key == "//") continue;
    const bool is_reference =
        (type == "variable" && entry.key == "type") || (type == "resource" && entry.key == "provider");
    // A variable's other arguments are no templates.
    Node& value = body.children.emplace_back(is_reference         ? ParseNative(entry.text, entry.span)
                                             : type == "variable" ? entry
                                                                  : JsonExpression(entry));
    value.key = entry.key;
    value.key_span = entry.key_span;
  }
  return body;
}

/// One for each body below `node`, wrapped in a map for each label. A list may stand at any level.
std::vector<Node> JsonBlocks(const Node& node, std::string_view type, int labels) {
  if (node.IsMap() && labels == 0) return {JsonBody(node, type)};
  std::vector<Node> blocks;
  for (const Node& child : node.children) {
    for (Node& inner : JsonBlocks(child, type, node.IsMap() ? labels - 1 : labels)) {
      if (node.IsList()) {
        blocks.push_back(std::move(inner));
        continue;
      }
      inner.key = child.key;
      inner.key_span = child.key_span;
      blocks.push_back({.kind = Node::Kind::kMap, .span = child.span, .children = {std::move(inner)}});
    }
  }
  return blocks;
}

}  // namespace

void ReadHclJson(Source& source, std::vector<Node>& roots) {
  std::vector<Node> documents;
  ReadJson(source, documents);
  for (const Node& document : documents) {
    Node& root = roots.emplace_back(Node{.kind = Node::Kind::kMap, .span = document.span});
    for (const Node& entry : document.children) {
      const int labels = entry.key == "resource" || entry.key == "data" ? 2 : entry.key == "locals" ? 0 : 1;
      for (Node& block : JsonBlocks(entry, entry.key, labels)) {
        block.key = entry.key;
        block.key_span = entry.key_span;
        root.children.push_back(std::move(block));
      }
    }
  }
}

}  // namespace kafkalint
