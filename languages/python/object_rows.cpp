#include <algorithm>
#include <array>

#include "languages/python/rows.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/operators.h"
#include "resolve/units/unit_evaluator.h"

// What Python can do with any object or function.
namespace kafkalint::python {
namespace {

constexpr int kDeepestDump = 4;

bool IsOwnObject(const Datum& datum) { return datum.object != nullptr && datum.object->owner && !datum.IsFunction(); }

Datum Dump(Call& call, const Datum& owner, int levels) {
  const bool is_namespace = owner.As("Options") != nullptr || owner.As("Namespace") != nullptr;
  if (!IsOwnObject(owner) && !is_namespace) return call.Unknown();
  std::vector<std::pair<std::string, Span>> names;
  const auto add = [&](const std::string& name, Span place) {
    const bool is_own = name.starts_with('_') || name.starts_with('<') || name == "model_config";
    if (!is_own && std::ranges::count(names, name, &decltype(names)::value_type::first) == 0)
      names.emplace_back(name, place);
  };
  for (const ClassRef type : is_namespace ? std::vector<ClassRef>() : call.run.program().Lineage(owner.object->owner)) {
    for (const Variable& field : type->fields) add(field.name, field.span);
  }
  for (const auto& [name, slot] : owner.object->fields) add(name, slot.datum.value.span);
  Datum map = NewMap(call.run, {}, call.span);
  for (const auto& [name, place] : names) {
    Datum value = call.run.Attribute(owner, name, call.scope, call.span);
    if (levels > 0 && IsOwnObject(value)) value = Dump(call, value, levels - 1);
    PutEntry(call, *map.object, KnownDatum(name, place), value);
  }
  if (owner.object->incomplete) map.object->settings.Open({Cause::kUnfollowedChange, "the object"}, call.span);
  return map;
}

Datum GetAttribute(Call& call) {
  if (!call[1].IsScalar()) return call.UnknownFrom(call[1]);
  Datum value = call.run.Attribute(call[0], call[1].value.text, call.scope, call.span);
  const bool is_missing =
      value.value.cause.kind == Cause::kNotFound && (value.object == nullptr || value.object->incomplete);
  return is_missing && call.size() > 2 && IsOwnObject(call[0]) ? AsFallback(call[2]) : value;
}

/// That it lacks one is never sure, as code that is not followed may add it.
Datum HasAttribute(Call& call) {
  if (!IsOwnObject(call[0]) || !call[1].IsScalar()) return call.Unknown();
  const Datum value = call.run.Attribute(call[0], call[1].value.text, call.scope, call.span);
  const bool has_it = value.value.IsKnown() || (value.object != nullptr && !value.object->MayBeNull());
  return has_it ? BoolDatum(true, call.span) : call.Unknown();
}

void SetFields(Call& call, const Datum& owner, const Datum& map) {
  if (!IsOwnObject(owner)) return;
  if (map.As("Map") == nullptr || map.object->settings.visibility() == Visibility::kOpen)
    call.run.Escape(owner, call.span);
  for (const Setting& entry : map.As("Map") != nullptr ? map.object->settings : Settings()) {
    const Datum& object = (*map.object)[entry.key];
    UnitRun(call).WriteSlot(UnitRun(call).FieldSlot(*owner.object, entry.key, true),
                            object.object != nullptr ? object : Datum{entry.value});
  }
}

Datum KeywordMap(Call& call) {
  Datum map = NewMap(call.run, {}, call.span);
  PutKeywords(call, *map.object);
  return map;
}

Datum SetAttribute(Call& call) {
  const Datum map = NewMap(call.run, {}, call.span);
  PutEntry(call, *map.object, call[1], call[2]);
  SetFields(call, call[0], map);
  return NullDatum(call.span);
}

Datum CopyWith(Call& call, const Datum& original, const Datum& changes) {
  if (!IsOwnObject(original)) return call.Unknown();
  Datum copy = UnitRun(call).Blank(original.object->owner, call.span);
  copy.object->incomplete = original.object->incomplete;
  for (const auto& [name, slot] : original.object->fields) copy.object->fields[name] = {slot.datum, copy.object->born};
  if (!changes.unassigned) SetFields(call, copy, changes);
  return copy;
}

/// What the decorator returns is not called in the function's place, so it needs no run of its own.
Datum Decorate(Call& call) {
  if (!call[0].IsFunction() && !IsOwnObject(call[0])) return call.Unknown();
  Call applying{call.run, call.scope, call.span, call.name, {}, {call[1]}};
  const Datum result = UnitRun(call).CallValue(call[0], applying);
  if (result.IsFunction() && result.object != call[1].object) result.object->touched = true;
  return call.Unknown();
}

Datum NewPartial(Call& call) {
  Datum partial = call.run.NewObject("Partial", call.span);
  partial.object->items = call.arguments;
  partial.object->fields["keywords"].datum = KeywordMap(call);
  return call.size() > 0 ? partial : call.Unknown();
}

Datum CallPartial(Call& call) {
  const std::vector<Datum> bound = call.self().items;
  const Object& keywords = *call.self()["keywords"].object;
  call.arguments.insert(call.arguments.begin(), bound.begin() + 1, bound.end());
  for (const Setting& entry : keywords.settings) {
    const Datum& object = keywords[entry.key];
    call.keywords.push_back(
        {KnownDatum(entry.key, entry.key_span), object.object != nullptr ? object : Datum{entry.value}});
  }
  call.receiver = {};
  return UnitRun(call).CallValue(bound[0], call);
}

/// Only the built-in containers and texts are told apart.
Datum IsInstance(Call& call) {
  const Datum& subject = call[0];
  const std::string_view own =
      subject.As("Map") != nullptr                                                               ? "dict"
      : subject.As("List") != nullptr                                                            ? "list"
      : subject.value.certainty != Certainty::kUnknown && subject.value.type == ValueType::kText ? "str"
                                                                                                 : "";
  bool is_any = false;
  for (const Datum& type : ItemsOf(call[1])) {
    const std::string_view name = type.object != nullptr ? std::string_view(type.object->api) : "";
    // A list here may be a tuple or a set.
    const bool is_sequence = name == "list" || name == "tuple" || name == "set";
    if (own.empty() || (!is_sequence && name != "dict" && name != "str") ||
        (own == "list" && is_sequence && name != own && !is_any))
      return call.Unknown();
    is_any = is_any || name == own;
  }
  return BoolDatum(is_any, call.span);
}

Datum NewNamespace(Call& call) {
  Datum made = call.run.NewObject("Namespace", call.span);
  for (const Keyword& keyword : call.keywords)
    made.object->fields[keyword.name.value.text] = {keyword.value, made.object->born};
  return made;
}

/// Its class is an object whose items are the names of the fields.
Datum NewTupleClass(Call& call) {
  const Datum names = call.Given("field_names", 1);
  Datum type = call.run.NewObject("TupleClass", call.span);
  type.object->fields["defaults"].datum = call.Given("defaults");
  for (const Datum& name : ItemsOf(names)) {
    if (!name.IsScalar()) return call.Unknown();
    const std::string words = ReplaceAll(name.value.text, ",", " ");
    for (const std::string_view word : Split(words, ' ')) {
      if (!word.empty()) type.object->items.push_back(KnownDatum(std::string(word), name.value.span));
    }
  }
  return type;
}

Datum NewNamedTuple(Call& call) {
  const std::vector<Datum>& names = call.self().items;
  const Datum& given = call.self()["defaults"];
  const std::vector<Datum> defaults = given.unassigned ? std::vector<Datum>() : ItemsOf(given);
  Datum made = NewTuple(call, {});
  for (std::size_t i = 0; i < names.size(); ++i) {
    Datum value = call.Given(names[i].value.text, i);
    // The defaults belong to the last fields.
    if (value.unassigned && i + defaults.size() >= names.size()) value = defaults[i + defaults.size() - names.size()];
    if (value.unassigned) value = call.Unknown();
    made.object->fields[names[i].value.text].datum = made.object->items.emplace_back(value);
  }
  return made;
}

constexpr auto kObjectRows = std::to_array<ApiRow>({
    {"::", "<decorate>", Decorate},
    {"::", "getattr", GetAttribute},
    {"::", "hasattr", HasAttribute},
    {"::", "setattr", SetAttribute},
    {"::", "isinstance", IsInstance},
    {"::", "type",
     [](Call& call) { return IsOwnObject(call[0]) ? call.run.Statics(call[0].object->owner) : call.Unknown(); }},
    {"::", "typing.cast", [](Call& call) { return call[1]; }},
    {"::", "functools.partial", NewPartial},
    {"Partial", "operator()", CallPartial},
    {"::", "types.SimpleNamespace", NewNamespace},
    {"::", "collections.namedtuple", NewTupleClass},
    {"TupleClass", "operator()", NewNamedTuple},
    {"::", "vars", [](Call& call) { return Dump(call, call[0], 0); }},
    {"::", "dataclasses.asdict|attr.asdict|attrs.asdict", [](Call& call) { return Dump(call, call[0], kDeepestDump); }},
    {"::", "dataclasses.replace", [](Call& call) { return CopyWith(call, call[0], KeywordMap(call)); }},
    {"Instance", "copy|model_copy", [](Call& call) { return CopyWith(call, call.receiver, call.Given("update")); }},
    {"Fields", "update",
     [](Call& call) {
       SetFields(call, call.self()["owner"], call.size() > 0 ? call[0] : KeywordMap(call));
       return NullDatum(call.span);
     }},
    // Munch, Box and OmegaConf read a key as an attribute.
    {"Map", "<attribute>",
     [](Call& call) {
       const Datum value = Builtin(call, "Map", "get", call.receiver, {KnownDatum(std::string(call.name), {})});
       return value.IsNull() ? call.Unknown() : value;
     }},
    {"::", "munch.munchify|munch.Munch|munch.Munch.fromDict|box.Box|easydict.EasyDict|addict.Dict",
     [](Call& call) { return call.size() == 1 ? call[0] : KeywordMap(call); }},
});

}  // namespace

std::span<const ApiRow> ObjectRows() { return kObjectRows; }

Datum MapOfFields(Call& call, const Datum& owner, bool is_deep) {
  return Dump(call, owner, is_deep ? kDeepestDump : 0);
}

Datum Cast(Call& call, const Datum& cast, const Datum& value) {
  if (cast.unassigned || cast.IsNull() || !value.IsScalar() || value.value.type != ValueType::kText) return value;
  Call casting{call.run, call.scope, call.span, call.name, {}, {value}};
  return UnitRun(call).CallValue(cast, casting);
}

}  // namespace kafkalint::python
