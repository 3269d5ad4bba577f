#include "languages/jvm/code_digest.h"

#include <functional>
#include <string>

namespace kafkalint::jvm {

/// The same words mean other code where they name fields of other types.
std::size_t CodeDigestOf(Program& program, const MethodRef& method) {
  std::string text;
  ForEachExpr(method.function->body, [&](const Expr& part) {
    const Variable* field =
        part.kind == Expr::Kind::kName ? program.FindField(method.owner, part.text).variable : nullptr;
    text.append(field != nullptr ? field->type.name : "").append(part.text).push_back(' ');
  });
  std::erase_if(text, [](char c) { return c >= '0' && c <= '9'; });
  return std::hash<std::string>()(text);
}

}  // namespace kafkalint::jvm
