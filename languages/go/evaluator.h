#pragma once

#include <span>

#include "resolve/units/unit_evaluator.h"

namespace kafkalint::go {

class GoEvaluator final : public UnitEvaluator {
 public:
  using UnitEvaluator::UnitEvaluator;

  /// Calling a type converts to it.
  Datum CallValue(const Datum& callee, Call& call) override {
    const Object* type = callee.object;
    const bool converts = type != nullptr && type->kind == Object::Kind::kStatics && type->owner;
    return converts ? call[0] : UnitEvaluator::CallValue(callee, call);
  }

 private:
  /// The method of an embedded struct runs on that struct, and so is not inherited.
  MethodRef MethodNamed(std::span<const ClassRef> lineage, const Call& call) override {
    return UnitEvaluator::MethodNamed(lineage.first(lineage.empty() ? 0 : 1), call);
  }
};

}  // namespace kafkalint::go
