#include "resolve/platform/containers/compose_node.h"

#include <algorithm>
#include <utility>

#include "model/limits.h"

namespace kafkalint {

ComposeNode ComposeNode::Of(Value value) { return {.kind = Kind::kValue, .value = std::move(value)}; }

ComposeNode ComposeNode::Map() { return {.kind = Kind::kMap}; }

const ComposeNode& ComposeNode::operator[](std::string_view name) const {
  static const ComposeNode kAbsent;
  const auto found = std::ranges::find(children, name, &ComposeNode::key);
  return found == children.end() ? kAbsent : *found;
}

ComposeNode* ComposeNode::Find(std::string_view name) {
  const auto found = std::ranges::find(children, name, &ComposeNode::key);
  return found == children.end() ? nullptr : &*found;
}

std::string ComposeNode::Text() const {
  return kind != Kind::kAbsent && value.certainty == Certainty::kUnknown ? std::string(1, kHole) : value.text;
}

void ComposeNode::Add(ComposeNode entry) {
  if (!entry) return;
  if (ComposeNode* earlier = Find(entry.key)) return earlier->Merge(std::move(entry));
  if (children.size() < kMostSettings) return children.push_back(std::move(entry));
  if (!gap || gap->cause.kind != Cause::kTooManySettings)
    gap = Value::Unknown({Cause::kTooManySettings}, entry.key_span);
}

void ComposeNode::Merge(ComposeNode later) {
  if (kind != Kind::kMap || later.kind != Kind::kMap) {
    later.overrode.insert(later.overrode.begin(), overrode.begin(), overrode.end());
    if (key_span != later.key_span && later.overrode.size() < kMostSettings) later.overrode.push_back(key_span);
    later.former_texts = std::move(former_texts);
    if (later.former_texts.size() < kMostSettings) later.former_texts.push_back(value.text);
    *this = std::move(later);
    return;
  }
  if (later.gap) Doubt(*later.gap);
  is_list = key == "environment";
  for (ComposeNode& entry : later.children) Add(std::move(entry));
}

void ComposeNode::Doubt(const Value& why) {
  if (kind == Kind::kValue) {
    *this = {.kind = kind, .key = key, .key_span = key_span, .value = why};
    return;
  }
  for (ComposeNode& child : children) child.Doubt(why);
  if (!gap) gap = why;
}

void ComposeNode::Clear(const Node& later) {
  if (kind != Kind::kMap || is_list || !later.IsMap()) return;
  for (const Node& entry : later.children) {
    if (entry.tag == Node::Tag::kReset || entry.tag == Node::Tag::kOverride) {
      std::erase_if(children, [&](const ComposeNode& child) { return child.key == entry.key; });
    } else if (ComposeNode* child = entry.IsMap() ? Find(entry.key) : nullptr) {
      child->Clear(entry);
    }
  }
}

}  // namespace kafkalint
