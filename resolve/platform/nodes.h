#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/document.h"
#include "model/settings.h"

// Small readings of documents that all deployment formats share.
namespace kafkalint {

/// As Node::ToValue, with a hole for each `${NAME}` or `$NAME` that envsubst, Flux or Terraform is meant to fill in.
Value Filled(const Node& node);
/// Absent for a node that is.
std::optional<Value> FilledIfGiven(const Node& node);

/// The entries of a map. A map that a template or an expression stands for is open.
Settings SettingsOf(const Node& map);

/// A scalar as a list of one.
std::vector<const Node*> ItemsOf(const Node& node);

/// The child with this key, which is added where there is none.
Node& ChildOf(Node& map, std::string_view key);
Node* FindChild(Node& map, std::string_view key);

/// Lays `patch` over `base`: maps merge by key, lists of named maps by name, a null removes, and the rest replaces.
void MergeNodes(Node& base, const Node& patch);

Node Scalar(std::string text, Span span = {});
inline bool HasHole(std::string_view text) { return text.find(kHole) != std::string_view::npos; }
/// Whether something unknown may add keys to a map.
bool HasUnknownEntry(const Node& map);
/// Makes every value unknown. With `keeps_names`, those stay that tell what a thing is, such as a variable's name.
void Blur(Node& node, bool keeps_names, bool is_item = false);

/// Splits "NAME=value" into an entry of a map; a name alone gives a null.
Node EntryOf(const Node& assignment);

/// A part of a scalar's text, with its own span where the text is written as it stands.
Node Substring(const Node& scalar, std::size_t begin, std::size_t size = std::string::npos);

}  // namespace kafkalint
