#include <algorithm>
#include <array>

#include "languages/jvm/evaluator.h"
#include "languages/jvm/runtime_rows.h"

// Lombok's builders. A builder has the values that it was given, and the class as "<class>".
namespace kafkalint::jvm {
namespace {

/// A field that was not given is null, unless it is marked to keep its initial value.
Datum Build(Call& call) {
  const Object& builder = call.self();
  const ClassRef type = builder["<class>"].object->owner;
  Datum made = EvaluatorOf(call).Allocate(type, false);
  for (const ClassRef owner : ClassesOf(call).Lineage(type)) {
    for (const Variable& field : owner->fields) {
      const bool has_default =
          std::ranges::any_of(field.annotations, [](const Annotation& each) { return each.name.ends_with("Default"); });
      const Datum& given = builder[field.name];
      const bool is_constant = field.is_static || (field.is_final && field.initial && !has_default);
      if (is_constant || (given.unassigned && has_default && !builder.incomplete)) continue;
      made.object->fields[field.name] = {
          given.unassigned ? UnknownDatum({Cause::kNotSet, field.name}, call.span) : given, made.object->born};
    }
  }
  return made;
}

/// Any other method, such as one that @Singular adds, changes a field that cannot be told.
Datum SetBuilderField(Call& call) {
  const ClassRef type = call.self()["<class>"].object->owner;
  const Variable* field = ClassesOf(call).FindField(type, call.name).variable;
  const bool adds = field != nullptr && std::ranges::count(field->annotations, "Singular", &Annotation::name) > 0;
  if (field != nullptr && call.size() == 1)
    call.run.WriteField(call.self(), call.name, adds ? call.Unknown() : call[0]);
  if (field == nullptr || adds) {
    for (const Datum& argument : call.arguments) call.run.Escape(argument, call.span);
  }
  return call.receiver;
}

constexpr auto kLombokRows = std::to_array<ApiRow>({
    {"LombokBuilder", "build", Build},
    {"LombokBuilder", "*", SetBuilderField},
});

}  // namespace

std::optional<Datum> LombokBuilder(Call& call) {
  const Object& receiver = call.self();
  if (call.size() > 0 || call.name != (receiver.kind == Object::Kind::kStatics ? "builder" : "toBuilder"))
    return std::nullopt;
  const auto has = [&](std::string_view api) {
    return ClassesOf(call).Annotated(receiver.owner, receiver.owner->annotations, api) != nullptr;
  };
  // A constructor of the class's own may change what it is given.
  if ((!has("Builder") && !has("SuperBuilder")) || !receiver.owner->FunctionsNamed(kConstructor).empty())
    return std::nullopt;
  Datum builder = call.run.NewObject("LombokBuilder", call.span);
  for (const auto& [name, slot] : receiver.fields) {
    if (receiver.kind == Object::Kind::kInstance) builder.object->fields[name] = {slot.datum, builder.object->born};
  }
  builder.object->fields["<class>"].datum = call.run.Statics(receiver.owner);
  return builder;
}

std::span<const ApiRow> LombokRows() { return kLombokRows; }

}  // namespace kafkalint::jvm
