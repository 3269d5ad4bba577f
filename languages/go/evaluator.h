#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "resolve/units/unit_evaluator.h"

namespace kafkalint::go {

/// Its parts are evaluator.cpp, and providers.cpp for the objects that code out of view makes.
class GoEvaluator final : public UnitEvaluator {
 public:
  using UnitEvaluator::UnitEvaluator;

  /// Calling a type converts to it.
  Datum CallValue(const Datum& callee, Call& call) override;
  /// A container of dependencies will call this function for an object of its result's type.
  void NoteProvider(const Datum& function);
  /// What a decoder fills when it is given `target`. For the address of a nil pointer it makes the struct.
  Datum Allocated(const Datum& target, const Call& call);
  /// Whether a struct, met at a depth, has tags for settings. Generated code has thousands that hold each other.
  std::map<std::pair<const Class*, int>, bool>& tagged_structs() { return tagged_structs_; }

 private:
  Datum Arithmetic(const Expr& expr, const Datum& left, const Datum& right) const override;
  std::vector<Frame::Kind> FramesOf(const Function& function, Caller caller) const override;
  bool IsFailedResult(const Datum& result) const override;
  std::optional<bool> TestFirstUse(const Expr& branch, Scope& scope) override;
  Datum Access(const Expr& expr, Scope& scope) override;
  Datum CopyOfStruct(const Datum& whole, int depth);
  void Assign(const Expr& target, Datum datum, Scope& scope) override;
  Object& HolderOfField(Object& instance, std::string_view name) override;
  std::vector<Datum> Embedded(Object& instance) override;
  Datum CallUnseen(Call& call) override;
  Object* FindPromoted(Object& instance, std::string_view name, int depth);

  // providers.cpp
  std::optional<Datum> MakeOnlyInstance(ClassRef type, const Datum& unknown) override;
  std::optional<Datum> OnlyImplementation(ClassRef interface, const Datum& unknown);
  MethodRef OnlyMaker(ClassRef type, bool gives_defaults);
  std::optional<Datum> RunMaker(const MethodRef& maker);

  std::map<const Class*, MethodRef> providers_;
  std::map<std::pair<const Class*, int>, bool> tagged_structs_;
};

}  // namespace kafkalint::go
