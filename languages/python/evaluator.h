#pragma once

#include <string_view>

#include "resolve/units/unit_evaluator.h"

namespace kafkalint::python {

class PythonEvaluator final : public UnitEvaluator {
 public:
  using UnitEvaluator::UnitEvaluator;

  void RunAsScript(ClassRef unit) override;
  Datum Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) override;
  /// A type hint changes no value.
  Datum Typed(Datum datum, ClassRef /*scope*/, const TypeName& /*type*/) override { return datum; }
  Datum CallValue(const Datum& callee, Call& call) override;

 private:
  Datum Name(const Expr& name, Scope& scope) override;
  Datum Truth(const Datum& datum) const override;
  bool IsGetter(const Function& method) const override;
  Datum CallInherited(Call& call) override;
  bool RunConstructor(const Datum& instance, Call& call) override;

  ClassRef script_;
};

}  // namespace kafkalint::python
