#pragma once

#include <string_view>

#include "resolve/units/unit_evaluator.h"

namespace kafkalint::python {

class PythonEvaluator final : public UnitEvaluator {
 public:
  using UnitEvaluator::UnitEvaluator;

  void RunAsScript(ClassRef unit) override;
  Datum Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) override;
  Datum CallValue(const Datum& callee, Call& call) override;

 private:
  Datum Name(const Expr& name, Scope& scope) override;
  Datum Truth(const Datum& datum) const override;
  Datum Arithmetic(const Expr& expr, const Datum& left, const Datum& right) const override;
  std::vector<Frame::Kind> FramesOf(const Function& function, Caller caller) const override;
  bool IsGetter(const Function& method) const override;
  /// A type hint promises nothing.
  bool IsInstantiable(ClassRef /*type*/) const override { return false; }
  std::optional<Datum> MakeOnlyInstance(ClassRef type, const Datum& unknown) override;
  Datum Access(const Expr& expr, Scope& scope) override;
  Datum CallUnseen(Call& call) override;
  /// Calls the receiver's special method of the call's name, such as `__getitem__`, if it has one.
  std::optional<Datum> CallSpecial(Call& call);
  void SupplyCommandOptions(Object& command, Call& call);
  Datum CallInherited(Call& call) override;
  bool RunConstructor(const Datum& instance, Call& call) override;
  void Initialise(const Datum& instance, Call& call);
  void SupplyArguments(const MethodRef& method, Object* self, Call& call) override;
  std::optional<Datum> SpecialAttribute(const Datum& target, std::string_view name, Span span);

  ClassRef script_;
};

}  // namespace kafkalint::python
