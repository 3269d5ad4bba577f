#include "model/code.h"

#include <algorithm>

namespace kafkalint {
namespace {

const Expr& Absent() {
  static const Expr kAbsent;
  return kAbsent;
}

}  // namespace

const Expr& Expr::operator[](std::size_t index) const { return index < operands.size() ? operands[index] : Absent(); }

const Expr& Annotation::operator[](std::string_view argument) const {
  const auto found = std::ranges::find(arguments, argument, &Expr::text);
  return found == arguments.end() ? Absent() : (*found)[0];
}

std::vector<Annotation> NestedAnnotations(const Expr& value) {
  std::vector<Annotation> annotations;
  if (!value) return annotations;
  const bool is_list = value.kind == Expr::Kind::kList || value.text == "arrayOf";
  for (const Expr& item : is_list ? value.operands : std::vector{value}) {
    if (!item) continue;
    Annotation& annotation = annotations.emplace_back(Annotation{item.text, item.span});
    // Kotlin writes one as a call, whose first operand is an absent receiver.
    for (const Expr& argument : item.operands) {
      if (!argument) continue;
      annotation.arguments.push_back(argument.kind == Expr::Kind::kNamed
                                         ? argument
                                         : Expr{.kind = Expr::Kind::kNamed, .text = "value", .operands = {argument}});
    }
  }
  return annotations;
}

bool NamesVariable(const Expr& code, std::string_view variable) {
  bool found = false;
  ForEachExpr(code, [&](const Expr& part) { found |= part.kind == Expr::Kind::kName && part.text == variable; });
  return found;
}

}  // namespace kafkalint
