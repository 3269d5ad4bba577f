#include <algorithm>
#include <array>

#include "languages/javascript/properties.h"
#include "languages/javascript/rows.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/variables.h"
#include "resolve/units/unit_evaluator.h"

// Plain objects, `Map`, and functions as objects.
namespace kafkalint::javascript {
namespace {

/// The `class_name` of a "Map" that is a `Map`, and no plain object.
constexpr std::string_view kDictionary = "Map";

Datum ObjectLiteral(Call& call) {
  const Datum object = NewMap(call.run, {}, call.span);
  const bool is_near = UnitRun(call).units().LeadsToKafka(call.span.file);
  for (std::size_t i = 0; i + 1 < call.size(); i += 2) {
    const Datum& value = call[i + 1];
    call[i].IsNull() ? CopyProperties(call, object, value) : SetProperty(call, object, call[i], value);
    // A method that nothing calls is run in the end, which is only worth it near Kafka.
    if (value.IsFunction() && !is_near) value.object->touched = true;
  }
  object.object->put_by.clear();
  return object;
}

Datum Without(Call& call) {
  const Datum rest = SpreadOf(call, std::span(call.arguments).first(1));
  for (const Datum& key : std::span(call.arguments).subspan(1)) Builtin(call, "Map", "remove", rest, {key});
  return rest;
}

Datum Delete(Call& call) {
  return call[0].As("Map") != nullptr ? Builtin(call, "Map", "remove", call[0], {call[1]}) : call.Unknown();
}

Datum Has(Call& call, const Datum& object, const Datum& key) {
  const Object* map = object.As("Map");
  if (map == nullptr || !key.IsScalar()) return call.Unknown();
  const Setting* entry = map->settings.Find(key.value.text);
  if (entry != nullptr)
    return entry->value.cause.kind == Cause::kCondition ? call.Unknown() : BoolDatum(true, call.span);
  return map->settings.visibility() == Visibility::kClosed ? BoolDatum(false, call.span) : call.Unknown();
}

Datum TypeOf(Call& call) {
  const Datum& value = call[0];
  std::string_view name;
  if (value.IsFunction()) {
    name = "function";
  } else if (const Object* object = value.object) {
    name = object->kind == Object::Kind::kInstance || IsAmong(object->api, "Map List") ? "object" : "";
  } else if (value.IsNull()) {
    name = value.value.text.empty() ? "undefined" : "object";
  } else if (value.value.certainty != Certainty::kUnknown) {
    name = value.value.type == ValueType::kText   ? "string"
           : value.value.type == ValueType::kBool ? "boolean"
                                                  : "number";
  }
  return name.empty() ? call.UnknownFrom(value) : KnownDatum(std::string(name), call.span);
}

Datum InstanceOf(Call& call) {
  const Object* object = call[0].object;
  const Object* type = call[1].object;
  if (call[0].value.IsKnown()) return BoolDatum(false, call.span);
  if (object == nullptr || type == nullptr) return call.Unknown();
  if (IsAmong(type->api, "Array RegExp") && IsAmong(object->api, "List Pattern Map"))
    return BoolDatum(object->api == (type->api == "Array" ? "List" : "Pattern"), call.span);
  if (!object->owner || !type->owner || object->is_assumed) return call.Unknown();
  return BoolDatum(std::ranges::count(call.run.program().Lineage(object->owner), type->owner) > 0, call.span);
}

/// The keys, the values or both, by the last word of the call's name.
Datum Listed(Call& call, const Datum& object) {
  const Object* map = object.As("Map");
  if (map == nullptr) return call.UnknownFrom(object);
  const std::string_view part = AfterLast(call.name, '.');
  const Datum list = call.run.NewList({}, call.span);
  list.object->incomplete = map->settings.visibility() == Visibility::kOpen;
  for (const Setting& entry : Settings(map->settings)) {
    const Datum key = KnownDatum(entry.key, entry.key_span);
    const Datum value = part == "keys" ? key : OwnProperty(call, object, entry.key);
    list.object->items.push_back(part == "keys" || part == "values" ? value
                                                                    : call.run.NewList({key, value}, call.span));
  }
  return list;
}

Datum FromEntries(Call& call) {
  const Datum object = NewMap(call.run, {}, call.span);
  for (const Datum& pair : call.size() > 0 ? ItemsOf(Iterated(call, call[0])) : std::vector<Datum>()) {
    const std::vector<Datum> parts = ItemsOf(pair);
    SetProperty(call, object, parts.size() == 2 ? parts[0] : call.Unknown(), parts.empty() ? pair : parts.back());
    object.object->put_by.clear();
  }
  if (call.name == kDictionary) object.object->class_name = kDictionary;
  return object;
}

Datum Assign(Call& call) {
  for (const Datum& source : std::span(call.arguments).subspan(std::min<std::size_t>(1, call.size())))
    CopyProperties(call, call[0], source);
  if (call.more) CopyProperties(call, call[0], {*call.more});
  return call[0];
}

Datum MergeDeeply(Call& call) {
  Datum merged = call[0];
  std::vector<Datum> sources = call.arguments;
  if (call.name.ends_with("defaults") || call.name.ends_with("defaultsDeep")) std::ranges::reverse(sources);
  for (const Datum& source : sources) {
    merged = &source == sources.data()                                    ? source
             : source.As("Map") != nullptr && merged.As("Map") != nullptr ? DeepMerge(call, merged, source)
                                                                          : SpreadOf(call, std::array{merged, source});
  }
  if (call.name.starts_with("lodash")) CopyProperties(call, call[0], merged);
  return merged;
}

Datum CallDictionary(Call& call) {
  const Datum& map = call.receiver;
  if (call.name == "get") return PropertyAt(call, map, call[0]);
  if (call.name == "has") return Has(call, map, call[0]);
  if (call.name == "delete") return Builtin(call, "Map", "remove");
  if (IsAmong(call.name, "keys values entries")) return Listed(call, map);
  if (call.name == "set") {
    SetProperty(call, map, call[0], call[1]);
    map.object->put_by.clear();
    return map;
  }
  if (call.name != "forEach") return Builtin(call, "Map", "*");
  call.run.ForEachItem(Listed(call, map), [&](const Datum& pair) {
    const std::vector<Datum> parts = ItemsOf(pair);
    CallWith(call, call[0], {parts.back(), parts.front()});
  });
  return call.Unknown();
}

Datum CallMember(Call& call) {
  const Object& map = call.self();
  if (map.class_name == kDictionary) return CallDictionary(call);
  const bool is_own = map.settings.Find(call.name) != nullptr;
  if (!is_own && call.name == "hasOwnProperty") return Has(call, call.receiver, call[0]);
  if (!is_own && !map[kSpreadFrom].unassigned) {
    call.receiver = Datum(map[kSpreadFrom]);
    return call.run.Dispatch(call);
  }
  Datum member = OwnProperty(call, call.receiver, call.name);
  if (member.IsNull()) return member;
  return UnitRun(call).CallValue(Bound(call, member, call.receiver), call);
}

Datum UseFunction(Call& call) {
  if (call.receiver.As("Map") != nullptr) return CallMember(call);
  if (!call.receiver.IsFunction()) return UnitRun(call).CallValue({}, call);
  Datum function = Bound(call, call.receiver, call[0]);
  if (call.name == "bind") return call.size() <= 1 ? function : (call.run.Escape(function, call.span), call.Unknown());
  if (call.size() > 0) call.arguments.erase(call.arguments.begin());
  if (call.name == "apply") {
    if (call.size() > 0 && (call[0].As("List") == nullptr || call[0].object->incomplete))
      call.more = call.Unknown().value;
    call.arguments = call[0].As("List") != nullptr ? std::vector(call[0].object->items) : std::vector<Datum>();
  }
  return UnitRun(call).CallValue(function, call);
}

constexpr auto kObjectRows = std::to_array<ApiRow>({
    {"::", "<object>", ObjectLiteral},
    {"::", "<without>", Without},
    {"::", "<delete>", Delete},
    {"::", "<typeof>", TypeOf},
    {"::", "<instanceof>", InstanceOf},
    {"::", "<in>", [](Call& call) { return Has(call, call[1], call[0]); }},
    {"::", "Object.hasOwn", [](Call& call) { return Has(call, call[0], call[1]); }},
    {"::", "Object.keys|Object.values|Object.entries", [](Call& call) { return Listed(call, call[0]); }},
    {"::", "Object.fromEntries|Map", FromEntries},
    {"::", "Object.assign|lodash.assign|lodash.extend", Assign},
    {"::", "lodash.merge|lodash/merge|lodash.defaults|lodash.defaultsDeep|deepmerge", MergeDeeply},
    {"::", "Object.freeze|Object.seal|Symbol|Symbol.for|util.promisify", ReturnFirstArgument},
    {"::", "structuredClone|lodash.cloneDeep|lodash.clone",
     [](Call& call) { return call[0].As("Map") != nullptr ? SpreadOf(call, call.arguments) : call[0]; }},
    {"::", "lodash.get|lodash/get",
     [](Call& call) { return OrElse(call, PropertyAtPath(call, call[0], call[1]), call.Given("", 2)); }},
    {"::", "assert|assert.ok|assert.strictEqual|assert.equal", ReturnUnknown},
    {"Map", "*|set", CallMember},
    {"Any", "bind|call|apply", UseFunction},
});

}  // namespace

std::span<const ApiRow> ObjectRows() { return kObjectRows; }

Datum Iterated(Call& call, const Datum& iterable) {
  if (iterable.As("Map") != nullptr) return Listed(call, iterable);
  return iterable;
}

}  // namespace kafkalint::javascript
