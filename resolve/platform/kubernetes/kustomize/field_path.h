#pragma once

#include <functional>
#include <string_view>

#include "model/document.h"

// Paths such as `spec.containers.[name=app].env.0.value`, as replacements and vars write them.
namespace kafkalint::kustomize {

/// Null where there is no such field.
const Node* FieldAt(const Node& object, std::string_view path);

/// Visits each field that the path of a target matches. There `[name=app]` is a search by a regular expression, and
/// `*` is every item. A text into which the path goes on becomes unknown.
void ForMatchingFields(Node& object, std::string_view path, bool creates, const std::function<void(Node&)>& visit);

}  // namespace kafkalint::kustomize
