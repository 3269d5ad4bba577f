#include <algorithm>

#include "model/text.h"
#include "resolve/units/unit_evaluator.h"

// What a declared type tells of an unknown.
namespace kafkalint {
namespace {

constexpr std::string_view kSettingsNames[] = {"conf", "cfg", "setting", "option", "opts", "env", "params", "flags"};

}  // namespace

bool IsNamedForSettings(std::string_view name) {
  return std::ranges::any_of(kSettingsNames, [&](std::string_view word) { return ContainsIgnoreCase(name, word); }) &&
         !ContainsIgnoreCase(name, "envelope") && !ContainsIgnoreCase(name, "confirm");
}

Datum UnitEvaluator::Blank(ClassRef type, Span span) {
  Statics(UnitOf(*type.file));
  Datum instance = NewInstance(type);
  instance.value.span = instance.object->span = span;
  made_.insert(instance.object);
  return instance;
}

/// A program has one object of its settings, and one of each class that holds a client. Other classes are data.
std::optional<Datum> UnitEvaluator::OnlyInstance(ClassRef type, const Datum& unknown) {
  if (unknown.unassigned || unknown.result_of || unknown.value.cause.kind == Cause::kCondition) return std::nullopt;
  // Another field may hold the one that was made.
  const bool is_field = unknown.value.cause.kind == Cause::kUnfollowedSource;
  const bool is_settings = IsNamedForSettings(type.SimpleName());
  Object* only = nullptr;
  for (Object* instance : is_settings || IsKafkaCode(type) ? InstancesOf(type) : std::span<Object* const>()) {
    if (!made_.contains(instance)) continue;
    if (is_settings ? is_field : !HoldsClient(instance)) continue;
    // One line may make the settings anew for each caller.
    if (only != nullptr && (!is_settings || only->span != instance->span)) return std::nullopt;
    only = instance;
  }
  if (only != nullptr) return Datum{.value = Value::Unknown({Cause::kObject}, only->span), .object = only};
  const bool is_new = !made_unasked_.contains(type.decl);
  std::optional<Datum>& made = made_unasked_[type.decl];
  if (is_new) Detached([&] { made = MakeOnlyInstance(type, unknown); });
  return made;
}

/// An unknown of a class of the project becomes an instance, so that what is done with its fields is still seen.
Datum UnitEvaluator::Typed(Datum datum, ClassRef scope, const TypeName& type) {
  if (type.name.empty() || datum.object != nullptr || datum.place != nullptr ||
      datum.value.certainty != Certainty::kUnknown) {
    return datum;
  }
  if (const ApiRow* row = FindRow("<type>", type.name)) {
    Call call{*this, NewScope({}), datum.value.span, type.name};
    return row->run(call);
  }
  const ClassRef own = units_.FindClass(scope, type.name);
  if (!own) return datum;
  if (std::optional<Datum> only = OnlyInstance(own, datum)) return *std::move(only);
  if (!IsInstantiable(own)) return datum;
  Datum instance = NewInstance(own);
  instance.result_of = datum.result_of;
  instance.object->incomplete = instance.object->is_assumed = true;
  // What is read from it then depends on the same condition.
  if (datum.value.cause.kind == Cause::kCondition) instance.object->fields["<source>"].datum = datum;
  return instance;
}

bool UnitEvaluator::IsKafkaCode(ClassRef type) const {
  const auto leads = [&](ClassRef each) { return units_.LeadsToKafka(each->span.file); };
  return std::ranges::any_of(units_.Lineage(type), leads);
}

}  // namespace kafkalint
