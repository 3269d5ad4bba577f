#include "languages/python/evaluator.h"

#include <algorithm>

#include "resolve/code/operators.h"

namespace kafkalint::python {

void PythonEvaluator::RunAsScript(ClassRef unit) {
  script_ = unit;
  UnitEvaluator::RunAsScript(unit);
}

Datum PythonEvaluator::Name(const Expr& name, Scope& scope) {
  if (name.text == "__name__") return KnownDatum(scope.owner == script_ ? "__main__" : "module", name.span);
  // A class's own names are visible only in the class's body.
  const bool is_class_body =
      scope.owner && !scope.owner->is_file && scope.self == nullptr && scope.Frame().variables.empty();
  const Variable* member = is_class_body ? units().FindField(scope.owner, name.text).variable : nullptr;
  if (member != nullptr && !IsRunning(member)) return Attribute(Statics(scope.owner), name.text, scope, name.span);
  return UnitEvaluator::Name(name, scope);
}

Datum PythonEvaluator::Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) {
  // A member of an enum is its value.
  if (target.object == nullptr && name == "value" && target.IsScalar()) return target;
  return UnitEvaluator::Attribute(target, name, scope, span);
}

Datum PythonEvaluator::Truth(const Datum& datum) const { return TruthOf(datum, true); }

bool PythonEvaluator::IsGetter(const Function& method) const {
  return std::ranges::any_of(method.annotations, [](const Annotation& a) { return a.name.ends_with("property"); });
}

Datum PythonEvaluator::CallValue(const Datum& callee, Call& call) {
  const Object* type = callee.object;
  const auto is_enum = [](const TypeName& above) { return above.name.ends_with("Enum"); };
  const bool makes_member = type != nullptr && type->kind == Object::Kind::kStatics && type->owner &&
                            std::ranges::any_of(type->owner->supertypes, is_enum);
  return makes_member ? call[0] : UnitEvaluator::CallValue(callee, call);
}

/// `start` of a Thread or a Process calls the subclass's `run`.
Datum PythonEvaluator::CallInherited(Call& call) {
  if (call.name != "start") return CallRow(call);
  call.name = "run";
  Concurrently(call.span, [&] { Dispatch(call); });
  return call.Unknown();
}

/// A subclass without `__init__` passes its arguments to the library's class above it.
bool PythonEvaluator::RunConstructor(const Datum& instance, Call& call) {
  if (UnitEvaluator::RunConstructor(instance, call)) return true;
  Object& object = *instance.object;
  if (object.owner->supertypes.empty()) return false;
  const std::string& base = object.owner->supertypes[0].name;
  const Symbol above = units().FindType(object.owner, object.owner->span.file, base);
  if (above.kind != Symbol::Kind::kLibrary || FindRow("::", above.name) == nullptr) return false;
  object.fields[base] = {CallLibrary(above.name, call), object.born};
  return true;
}

}  // namespace kafkalint::python
