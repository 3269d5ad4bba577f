#include "resolve/platform/nodes.h"

#include <algorithm>
#include <cctype>

#include "model/text.h"

namespace kafkalint {
namespace {

std::size_t BlankLength(std::string_view text) {
  if (text.starts_with("${")) return text.find('}') + 1;
  const auto in_name = [](char c) { return std::isupper(static_cast<unsigned char>(c)) != 0 || c == '_'; };
  const auto length = static_cast<std::size_t>(std::find_if_not(text.begin() + 1, text.end(), in_name) - text.begin());
  return length > 2 ? length : 0;
}

bool IsNamedList(const Node& node) {
  return node.IsList() && !node.children.empty() &&
         std::ranges::all_of(node.children, [](const Node& item) { return item["name"].IsScalar(); });
}

void MergeByName(Node& base, const Node& patch) {
  for (const Node& item : patch.children) {
    const auto named = [&](const Node& other) { return other["name"].text == item["name"].text; };
    const auto existing = std::ranges::find_if(base.children, named);
    if (item["$patch"].text == "delete") {
      std::erase_if(base.children, named);
    } else if (existing == base.children.end()) {
      base.children.push_back(item);
    } else {
      MergeNodes(*existing, item);
    }
  }
}

}  // namespace

Value Filled(const Node& node) {
  Value value = node.ToValue();
  for (std::size_t at = value.text.find('$'); at != std::string::npos; at = value.text.find('$', at + 1)) {
    // A class's binary name has a dollar sign too.
    const bool in_word = at > 0 && std::isalpha(static_cast<unsigned char>(value.text[at - 1])) != 0;
    const std::size_t length = BlankLength(std::string_view(value.text).substr(at));
    if (length == 0 || (in_word && value.text[at + 1] != '{')) continue;
    value.text.replace(at, length, 1, kHole);
    value.certainty = Certainty::kHoles;
    value.cause = {Cause::kFilledLater};
  }
  return value.text == std::string(1, kHole) ? Value::Unknown(value.cause, value.span) : value;
}

std::optional<Value> FilledIfGiven(const Node& node) { return node ? std::optional(Filled(node)) : std::nullopt; }

Settings SettingsOf(const Node& map) {
  Settings settings;
  if (map && !map.IsMap()) settings.Open({Cause::kUnsupportedForm, "the configuration"}, map.span);
  if (!map.IsMap()) return settings;
  for (const Node& entry : map.children) {
    if (entry.key.empty() || entry.key.find(kHole) != std::string::npos || Contains(entry.key, "${")) {
      settings.Open({Cause::kFilledLater, "a key"}, entry.key_span);
    } else if (entry) {
      settings.SetAgain({.key = entry.key, .key_span = entry.key_span, .value = Filled(entry)});
    }
  }
  return settings;
}

std::vector<const Node*> ItemsOf(const Node& node) {
  std::vector<const Node*> items;
  if (node && !node.IsList()) items.push_back(&node);
  if (!node.IsList()) return items;
  for (const Node& item : node.children) items.push_back(&item);
  return items;
}

Node* FindChild(Node& map, std::string_view key) {
  const Node* found = map.Find(key);
  return found == nullptr ? nullptr : &map.children[static_cast<std::size_t>(found - map.children.data())];
}

Node& ChildOf(Node& map, std::string_view key) {
  if (!map.IsMap()) map = {.kind = Node::Kind::kMap, .key = map.key, .key_span = map.key_span, .span = map.span};
  Node* child = FindChild(map, key);
  return child != nullptr ? *child : map.children.emplace_back(Node{.key = std::string(key)});
}

void MergeNodes(Node& base, const Node& patch) {
  if (base.IsMap() && patch.IsMap()) {
    for (const Node& entry : patch.children) MergeNodes(ChildOf(base, entry.key), entry);
  } else if (IsNamedList(base) && IsNamedList(patch)) {
    MergeByName(base, patch);
  } else {
    base = patch;
  }
}

Node Scalar(std::string text, Span span) {
  return {.kind = Node::Kind::kScalar, .text = std::move(text), .span = span};
}

bool HasUnknownEntry(const Node& map) {
  return map.IsMap() && std::ranges::any_of(map.children, [](const Node& entry) { return HasHole(entry.key); });
}

void Blur(Node& node, bool keeps_names, bool is_item) {
  if (keeps_names && (node.key == "image" || node.key == "topicName" || node.key == "scaleTargetRef")) return;
  if (node.IsScalar()) node.text = std::string(1, kHole);
  for (Node& child : node.children) {
    if (!keeps_names || !is_item || child.key != "name") Blur(child, keeps_names, node.IsList());
  }
}

Node Substring(const Node& scalar, std::size_t begin, std::size_t size) {
  Node part = {.kind = Node::Kind::kScalar, .text = scalar.text.substr(begin, size), .span = scalar.span};
  const std::size_t quotes = scalar.span.end - scalar.span.begin - scalar.text.size();
  if (quotes == 0 || quotes == 2) {
    part.span.begin += static_cast<std::uint32_t>(quotes / 2 + begin);
    part.span.end = part.span.begin + static_cast<std::uint32_t>(part.text.size());
  }
  return part;
}

Node EntryOf(const Node& assignment) {
  const std::size_t equals = assignment.text.find('=');
  const Node key = Substring(assignment, 0, equals);
  Node entry = equals == std::string::npos ? Node{.span = key.span} : Substring(assignment, equals + 1);
  entry.key = Trim(key.text);
  entry.key_span = key.span;
  return entry;
}

}  // namespace kafkalint
