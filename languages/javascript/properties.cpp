#include "languages/javascript/properties.h"

#include <algorithm>

#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/operators.h"
#include "resolve/units/unit_evaluator.h"

namespace kafkalint::javascript {
namespace {

constexpr int kDeepestMerge = 8;

Datum Merged(Call& call, const Datum& base, const Datum& over, int depth) {
  const Object* map = over.As("Map");
  if (base.As("Map") == nullptr || map == nullptr || depth > kDeepestMerge) return OrElse(call, over, base);
  Datum merged = SpreadOf(call, std::array{base, over});
  for (const Setting& entry : map->settings) {
    if (base.object->settings.Find(entry.key) == nullptr) continue;
    if (!call.run.TakeStep(call.span)) return call.Unknown();
    merged.object->put_by.clear();
    SetProperty(call, merged, KnownDatum(entry.key, entry.key_span),
                Merged(call, OwnProperty(call, base, entry.key), OwnProperty(call, over, entry.key), depth + 1));
  }
  return merged;
}

}  // namespace

Datum OwnProperty(Call& call, const Datum& map, std::string_view name) {
  const Object& object = *map.object;
  const Datum key = KnownDatum(std::string(name), call.span);
  if (IsEnvironment(object)) return EnvironmentVariable(call, key);
  const Setting* setting = object.settings.Find(name);
  if (setting == nullptr && !object[kSpreadFrom].unassigned) return PropertyOf(call, object[kSpreadFrom], name);
  // A setting holds only the value. What else is known of it stays true until a branch changes the setting.
  const Datum& whole = object[name];
  if (setting != nullptr && !whole.unassigned && whole.value.span == setting->value.span &&
      whole.value.cause == setting->value.cause)
    return whole;
  Datum found = Builtin(call, "Map", "get", map, {key});
  if (found.object == nullptr && !found.value.IsKnown() && setting == nullptr) found.result_of = object.carries;
  return found;
}

Datum PropertyOf(Call& call, const Datum& object, std::string_view name) {
  if (object.IsNull() || object.unassigned) return NullDatum(call.span);
  return call.run.Attribute(object, name, call.scope, call.span);
}

Datum PropertyAt(Call& call, const Datum& object, const Datum& key) {
  const Object* map = object.As("Map");
  if (map != nullptr && IsEnvironment(*map)) return EnvironmentVariable(call, key);
  const bool has_items = object.As("List") != nullptr || object.As("Tuple") != nullptr;
  if (key.IsScalar() && !(has_items && key.value.AsInteger())) return PropertyOf(call, object, key.value.text);
  if (map == nullptr && !has_items) return {.value = call.UnknownFrom(object).value, .result_of = object.result_of};
  Call lookup{call.run, call.scope, call.span, "<at>", object, {key}, call.written};
  return call.run.FindRow(object.object->api, lookup.name)->run(lookup);
}

void SetProperty(Call& call, const Datum& object, const Datum& key, const Datum& value) {
  Object* target = object.object;
  if (object.As("List") != nullptr) {
    CallMethod(call, object, "set", {key, value});
  } else if (object.As("Map") != nullptr) {
    // A guess takes it that code which is not followed leaves the settings as they are.
    if (call.run.KeepsDefaults() && value.object == nullptr && value.value.certainty == Certainty::kUnknown &&
        (*target)[key.value.text].object != nullptr)
      return;
    PutSetting(call, *target, key, value);
    if (key.IsScalar() && value.object == nullptr && (value.may_be_unset || value.result_of || value.one_of != nullptr))
      target->fields[key.value.text] = {value, target->born};
    if (!target->carries && call.run.tracer().IsRecord(value) && value.result_of &&
        value.result_of->own_offset.InSource())
      target->carries = value.result_of;
  } else if (target != nullptr && key.IsScalar() && (target->owner || target->kind != Object::Kind::kStatics) &&
             !object.IsFunction()) {
    UnitRun(call).WriteSlot(UnitRun(call).FieldSlot(*target, key.value.text, true), value);
  } else if (value.As("Map") != nullptr || HoldsClient(value.object)) {
    call.run.Escape(value, call.span);
  }
}

void CopyProperties(Call& call, const Datum& target, const Datum& source) {
  if (source.IsNull() || source.IsScalar() || source.unassigned) return;
  if (source.object != nullptr && source.object == target.object) return;
  const Object* map = source.As("Map");
  if (target.As("Map") == nullptr) {
    for (const Setting& entry : map != nullptr ? map->settings : Settings())
      SetProperty(call, target, KnownDatum(entry.key, entry.key_span), OwnProperty(call, source, entry.key));
    if (map == nullptr && target.object != nullptr) target.object->incomplete = true;
    return;
  }
  Object& copy = *target.object;
  const bool is_plain = map != nullptr && !IsEnvironment(*map);
  if (is_plain || source.object == nullptr) PutEach(call, copy, source);
  if (!copy.carries && call.run.tracer().IsRecord(source))
    copy.carries = source.object != nullptr ? source.object->carries : source.result_of;
  if (is_plain || source.object == nullptr) return;
  // Its properties are looked up when they are read.
  copy.settings.Open({Cause::kUnfollowedSource, "the object"}, call.span);
  for (Setting& earlier : copy.settings) earlier.value = AsFallback({earlier.value}).value;
  copy.fields[std::string(kSpreadFrom)] = {source, copy.born};
}

Datum SpreadOf(Call& call, std::span<const Datum> sources) {
  Datum object = NewMap(call.run, {}, call.span);
  for (const Datum& source : sources) CopyProperties(call, object, source);
  return object;
}

Datum DeepMerge(Call& call, const Datum& base, const Datum& over) { return Merged(call, base, over, 0); }

Datum PropertyAtPath(Call& call, const Datum& object, const Datum& path) {
  if (!path.IsScalar()) return call.Unknown();
  Datum found = object;
  for (const std::string_view step : Split(path.value.text, '.')) {
    if (found.object == nullptr && !found.IsNull()) return UnknownDatum({Cause::kLookUp, path.value.text}, call.span);
    found = PropertyOf(call, found, step);
  }
  return found;
}

Datum OrElse(Call& call, const Datum& value, const Datum& fallback) {
  if (value.IsNull() || value.unassigned) return fallback;
  return value.object != nullptr || fallback.IsNull() ? value : GivenOr(call, value, fallback);
}

Datum CallWith(Call& call, const Datum& function, std::vector<Datum> arguments) {
  static const Expr kWritten;
  Call inner{call.run, call.scope, call.span, call.name, {}, std::move(arguments), {&kWritten, 0}};
  return UnitRun(call).CallValue(function, inner);
}

Datum CallMethod(Call& call, const Datum& receiver, std::string_view name, std::vector<Datum> arguments) {
  Call inner{call.run, call.scope, call.span, name, receiver, std::move(arguments), call.written};
  return call.run.Dispatch(inner);
}

Datum Bound(Call& call, const Datum& function, const Datum& self) {
  if (!function.IsFunction() || self.object == nullptr) return function;
  const Object& original = *function.object;
  if (original.lambda != nullptr ? (*original.lambda)[0][0].text != "this" : original.bound != nullptr) return function;
  if (original.function != nullptr && (original.function->is_static || !self.object->owner)) return function;
  Datum copy = call.run.NewObject("", original.span);
  *copy.object = original;
  copy.object->bound = self.object;
  function.object->touched = true;
  return copy;
}

}  // namespace kafkalint::javascript
