#pragma once

#include <span>
#include <string_view>

#include "resolve/units/unit_evaluator.h"

namespace kafkalint::c {

/// C and C++: members without `this`, overloads, and arrays that are also pointers.
class CEvaluator final : public UnitEvaluator {
 public:
  using UnitEvaluator::UnitEvaluator;

  Datum CallValue(const Datum& callee, Call& call) override;

 private:
  Datum Name(const Expr& name, Scope& scope) override;
  Datum LibraryName(const Symbol& symbol, const Expr& name) override;
  Slot* Place(const Expr& target, Scope& scope) override;
  Datum Arithmetic(const Expr& expr, const Datum& left, const Datum& right) const override;
  bool IsInstantiable(ClassRef type) const override { return !type->is_abstract && !type->fields.empty(); }
  Datum CallExpr(const Expr& expr, Scope& scope) override;
  Datum CallSymbol(const Symbol& symbol, Call& call) override;
  MethodRef MethodNamed(std::span<const ClassRef> lineage, const Call& call) override;
  bool RunConstructor(const Datum& instance, Call& call) override;
  bool IsMember(std::string_view name, const Scope& scope);
};

}  // namespace kafkalint::c
