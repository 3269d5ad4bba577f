#pragma once

#include <string_view>

#include "resolve/units/unit_evaluator.h"

namespace kafkalint::javascript {

/// A promise is its value, and `await` takes it as it is. Its parts are evaluate_*.cpp.
///
/// Beside the rows of a language of units it knows those for two more types. "<require>" has the modules that do
/// something when they are loaded. "@" has decorators of classes, which get the class as their receiver, and evaluate
/// their arguments themselves.
class ScriptEvaluator final : public UnitEvaluator {
 public:
  using UnitEvaluator::UnitEvaluator;

  // evaluate_values.cpp
  Datum Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) override;
  Datum Truth(const Datum& datum) const override;
  // evaluate_modules.cpp
  void RunAsScript(ClassRef unit) override;
  // evaluate_functions.cpp
  Datum CallValue(const Datum& callee, Call& call) override;

 private:
  // evaluate_values.cpp
  Datum Name(const Expr& name, Scope& scope) override;
  Datum Access(const Expr& expr, Scope& scope) override;
  void Assign(const Expr& target, Datum datum, Scope& scope) override;
  Datum Arithmetic(const Expr& expr, const Datum& left, const Datum& right) const override;
  bool IsGetter(const Function& method) const override;
  Datum Coalesce(const Expr& expr, Scope& scope);
  // evaluate_modules.cpp
  Datum LibraryName(const Symbol& symbol, const Expr& name) override;
  Datum Require(const Expr& expr, Scope& scope);
  Datum JsonModule(std::string_view name, Span span);
  void Declared(const Expr& name, Scope& scope);
  void SetUpClass(Scope& scope);
  // evaluate_functions.cpp
  Datum CallExpr(const Expr& expr, Scope& scope) override;
  Datum CallPlain(const Expr& expr, Scope& scope);
  Datum CallUnseen(Call& call) override;
  MethodRef MethodNamed(std::span<const ClassRef> lineage, const Call& call) override;
  bool RunConstructor(const Datum& instance, Call& call) override;
  void SupplyArguments(const MethodRef& method, Object* self, Call& call) override;
  void StartTask(const Call& call);
};

}  // namespace kafkalint::javascript
