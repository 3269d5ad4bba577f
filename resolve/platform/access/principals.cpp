#include "resolve/platform/access/principals.h"

#include <string>

#include "resolve/platform/nodes.h"

namespace kafkalint {

Principal PrincipalNamed(const Value& written, AclTool tool) {
  Principal principal = {
      .name = written, .type = written, .span = written.span, .tool = tool, .acls_span = written.span};
  const std::size_t colon = written.text.find(':');
  if (colon == std::string::npos || written.text.find(kHole) < colon) {
    principal.type = written.IsKnown() ? Value::Known("", written.span) : Value();
    return principal;
  }
  principal.type = Value::Known(written.text.substr(0, colon), written.span);
  principal.name.text.erase(0, colon + 1);
  return principal;
}

Value FilledOr(const Node& node, std::string_view otherwise) {
  return node ? Filled(node) : Value::Known(std::string(otherwise));
}

void Imply(Principal& principal, std::string_view resource, const Value& name, bool is_prefix,
           std::initializer_list<std::string_view> operations, Span span) {
  for (const std::string_view operation : operations) {
    principal.acls.push_back({.span = span,
                              .resource = Value::Known(std::string(resource)),
                              .name = name,
                              .pattern = Value::Known(is_prefix ? "prefixed" : "literal"),
                              .operation = Value::Known(std::string(operation)),
                              .permission = Value::Known("allow"),
                              .host = Value::Known("*"),
                              .is_implied = true});
  }
}

}  // namespace kafkalint
