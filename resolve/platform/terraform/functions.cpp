#include "resolve/platform/terraform/functions.h"

#include <algorithm>
#include <vector>

namespace kafkalint::terraform {
namespace {

using enum Term::Type;

Term Coalesced(const Call& call) {
  std::vector<Term*> each;
  for (Term& argument : call.arguments) each.push_back(&argument);
  Unify(each);
  for (const Term& argument : call.arguments) {
    const bool is_empty = call.name == "coalesce" ? argument.Is(kString) && argument.text.empty()
                                                  : argument.IsSequence() && argument.items.empty();
    if (!argument.Is(kNull) && !is_empty) return argument;
  }
  return call.Error();
}

std::optional<Term> CallOnAnything(const Call& call) {
  const Term& first = call.arguments[0];
  if (call.name == "tostring") return Converted(first, kString);
  if (call.name == "tonumber") return Converted(first, kNumber);
  if (call.name == "tobool") return Converted(first, kBool);
  if (call.name == "sensitive" || call.name == "nonsensitive") return first;
  if (call.name == "coalesce" || call.name == "coalescelist") return Coalesced(call);
  if (call.name == "!") {
    const Term operand = Converted(first, kBool);
    return operand.Is(kBool) ? Term::Bool(!operand.IsTrue(), call.span) : call.Unknown();
  }
  if ((call.name != "==" && call.name != "!=") || call.arguments.size() != 2) return std::nullopt;
  const std::optional<bool> is_equal = AreEqual(first, call.arguments[1]);
  return is_equal ? Term::Bool(*is_equal == (call.name == "=="), call.span) : call.Unknown();
}

}  // namespace

Term CallFunction(const Call& call) {
  if (call.arguments.empty()) return call.name == "merge" ? Term::Collection(kMap, {}, call.span) : call.Unknown();
  if (std::ranges::count(call.arguments, kError, &Term::type) > 0) return call.Error();
  for (const auto family : {CallOnAnything, CallOnNumbers, CallOnCollections, CallOnStrings}) {
    if (std::optional<Term> result = family(call)) return *std::move(result);
  }
  return call.Unknown();
}

}  // namespace kafkalint::terraform
