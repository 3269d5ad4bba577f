#include "languages/c/evaluator.h"

#include "resolve/code/overloads.h"

namespace kafkalint::c {

bool CEvaluator::IsMember(std::string_view name, const Scope& scope) {
  return scope.owner && !scope.owner->is_file && units().FindField(scope.owner, name).variable != nullptr;
}

Datum CEvaluator::Name(const Expr& name, Scope& scope) {
  if (!IsMember(name.text, scope)) return UnitEvaluator::Name(name, scope);
  return Attribute({.object = scope.self}, name.text, scope, name.span);
}

Datum CEvaluator::LibraryName(const Symbol& symbol, const Expr& name) {
  if (FindRow("=", symbol.name) != nullptr) return ValueOf(symbol, name.span);
  return UnknownDatum({Cause::kNotFound, std::string(PlainName(name.text))}, name.span);
}

Slot* CEvaluator::Place(const Expr& target, Scope& scope) {
  const bool is_own_field = target.kind == Expr::Kind::kName && scope.self != nullptr &&
                            scope.Find(target.text) == nullptr && IsMember(target.text, scope);
  return is_own_field ? &FieldSlot(*scope.self, target.text, true) : UnitEvaluator::Place(target, scope);
}

Datum CEvaluator::Arithmetic(const Expr& expr, const Datum& left, const Datum& right) const {
  const bool moves_pointer = expr.text == "+" && left.value.certainty != Certainty::kUnknown &&
                             left.value.type == ValueType::kText && right.value.type == ValueType::kLong;
  if (moves_pointer) return UnknownDatum({Cause::kRunTime, "the place in the text"}, expr.span);
  return UnitEvaluator::Arithmetic(expr, left, right);
}

Datum CEvaluator::CallExpr(const Expr& expr, Scope& scope) {
  Datum result = UnitEvaluator::CallExpr(expr, scope);
  if (expr.kind == Expr::Kind::kList) result.object->class_name = "array";
  return result;
}

Datum CEvaluator::CallSymbol(const Symbol& symbol, Call& call) {
  Object* self = call.scope.self;
  const bool is_method =
      symbol.kind == Symbol::Kind::kLibrary && self != nullptr &&
      (MethodNamed(units().Lineage(self->owner), call).function != nullptr || IsMember(call.name, call.scope));
  if (!is_method) return UnitEvaluator::CallSymbol(symbol, call);
  call.receiver.object = self;
  return Dispatch(call);
}

MethodRef CEvaluator::MethodNamed(std::span<const ClassRef> lineage, const Call& call) {
  const MethodRef best = lineage.empty() ? MethodRef{} : BestOverload(units(), lineage[0], call);
  return best.function != nullptr ? best : UnitEvaluator::MethodNamed(lineage, call);
}

Datum CEvaluator::CallValue(const Datum& callee, Call& call) {
  if (callee.IsFunction() && callee.object->function != nullptr) {
    call.name = callee.object->function->name;
    if (const MethodRef best = BestOverload(units(), callee.object->owner, call); best.function != nullptr)
      return Follow(best, callee.object->bound, call);
  }
  return UnitEvaluator::CallValue(callee, call);
}

bool CEvaluator::RunConstructor(const Datum& instance, Call& call) {
  // A class may have a default constructor that the source does not show.
  const MethodRef any = call.size() == 0 ? MethodNamed(units().Lineage(instance.object->owner), call) : MethodRef{};
  if (any.function != nullptr && BestOverload(units(), any.owner, call).function == nullptr) return true;
  return UnitEvaluator::RunConstructor(instance, call);
}

}  // namespace kafkalint::c
