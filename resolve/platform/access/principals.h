#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "model/access.h"
#include "model/document.h"

// What the readers of ACLs share.
namespace kafkalint {

/// From a name such as "User:billing".
Principal PrincipalNamed(const Value& written, AclTool tool);

/// The node's value, or a default that no line gives.
Value FilledOr(const Node& node, std::string_view otherwise);

/// Adds what a tool's shorthand stands for. The name is literal unless `is_prefix`.
void Imply(Principal& principal, std::string_view resource, const Value& name, bool is_prefix,
           std::initializer_list<std::string_view> operations, Span span);

}  // namespace kafkalint
