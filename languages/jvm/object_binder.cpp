#include "languages/jvm/object_binder.h"

#include <algorithm>
#include <utility>

#include "model/text.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/operators.h"

namespace kafkalint::jvm {
namespace {

constexpr int kDeepestBinding = 6;

bool IsListType(std::string_view api) {
  return api == "Array" || api == "Collection" || api.ends_with("List") || api.ends_with("Set");
}

bool IsMapType(std::string_view api) { return api == "Properties" || api.ends_with("Map"); }

/// The distinct first parts of the keys: "a" of "a.b", "[0]" of "[0].c".
std::vector<const Setting*> FirstOfEachEntry(const Settings& entries, std::vector<std::string>& names) {
  std::vector<const Setting*> firsts;
  for (const Setting& entry : entries) {
    const std::string name =
        entry.key.substr(0, entry.key.starts_with('[') ? entry.key.find(']') + 1 : entry.key.find_first_of(".["));
    if (std::ranges::find(names, name) != names.end()) continue;
    names.push_back(name);
    firsts.push_back(&entry);
  }
  return firsts;
}

/// Of a text such as "30s". A bare number has the unit that an annotation gives it, and so is not read.
std::optional<std::int64_t> MillisecondsOf(const Value& duration) {
  static constexpr std::pair<std::string_view, std::int64_t> kUnits[] = {
      {"ms", 1}, {"s", 1000}, {"m", 60'000}, {"h", 3'600'000}, {"d", 86'400'000}};
  for (const auto& [unit, factor] : kUnits) {
    if (!duration.IsKnown() || !duration.text.ends_with(unit)) continue;
    const std::optional<std::int64_t> count = ParseInteger(duration.text.substr(0, duration.text.size() - unit.size()));
    return count && *count >= 0 && *count <= INT32_MAX ? std::optional(*count * factor) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

Datum ObjectBinder::ConvertTo(Datum datum, ClassRef scope, const TypeName& type) {
  const std::string api = run_.classes().ApiName(scope, type.name);
  if (datum.object != nullptr || datum.IsNull() || type.name.empty() || api == "Object" || api == "Any") return datum;
  if (const std::optional<ValueType> scalar = ScalarTypeOf(api)) return Convert(std::move(datum), *scalar);
  if (api == "Class" && datum.IsScalar()) {
    datum.value.type = ValueType::kClass;
    return datum;
  }
  if (const std::optional<std::int64_t> millis = api == "Duration" ? MillisecondsOf(datum.value) : std::nullopt) {
    Datum duration = run_.NewObject("Duration", datum.value.span);
    datum.value.text = std::to_string(*millis);
    datum.value.type = ValueType::kLong;
    duration.object->fields["millis"].datum = std::move(datum);
    return duration;
  }
  if (!IsListType(api) || !datum.value.IsKnown()) {
    Datum converted =
        UnknownDatum(datum.value.cause.Or({Cause::kSuppliedBy, std::string(rules_.converter)}), datum.value.span);
    NoteOrigin(converted.value, datum.value);
    return converted;
  }
  std::vector<Datum> items;
  for (const Value& item : datum.value.AsList())
    items.push_back(ConvertTo({item}, scope, type.arguments.empty() ? TypeName() : type.arguments[0]));
  return run_.NewList(std::move(items), datum.value.span);
}

std::optional<Datum> ObjectBinder::BindField(ClassRef scope, const TypeName& type, const std::string& name, Span reader,
                                             int depth) {
  const std::string api = run_.classes().ApiName(scope, type.name);
  const TypeName item_type = type.arguments.empty() ? TypeName() : type.arguments.back();
  const auto is_bound_class = [&](const TypeName& candidate) {
    const ClassRef own = run_.classes().FindClass(scope, candidate.name);
    return own && !own->is_enum;
  };
  if (is_bound_class(type)) {
    Datum nested = run_.Allocate(run_.classes().FindClass(scope, type.name), false);
    Bind(*nested.object, name, depth + 1);
    return nested;
  }
  const bool has_objects = is_bound_class(item_type) || IsMapType(run_.classes().ApiName(scope, item_type.name));
  if (!IsMapType(api) && !has_objects) {
    // A class from a library, such as KafkaProperties.Consumer, reads everything below its name.
    if (!ScalarTypeOf(api) && !IsListType(api) && !properties_.BindEntries(name, reader).empty())
      return UnknownDatum({Cause::kNotFound, "the class that holds it"}, reader);
    const std::optional<Value> value = properties_.BindField(name, reader);
    return value ? std::optional(ConvertTo({*value}, scope, type)) : std::nullopt;
  }
  const Settings entries = properties_.BindEntries(name, reader);
  if (entries.empty()) return std::nullopt;
  if (!has_objects) return NewMap(run_, entries, reader);
  Datum collection = IsMapType(api) ? NewMap(run_, {}, reader) : run_.NewList({}, reader);
  std::vector<std::string> keys;
  const std::vector<const Setting*> firsts = FirstOfEachEntry(entries, keys);
  for (std::size_t i = 0; i < keys.size() && depth < kDeepestBinding; ++i) {
    const std::string below = name + (keys[i].starts_with('[') ? keys[i] : "." + Lower(keys[i]));
    const Datum item = BindField(scope, item_type, below, reader, depth + 1).value_or(Datum());
    collection.object->items.push_back(item);
    collection.object->settings.Set({.key = keys[i], .key_span = firsts[i]->key_span});
    collection.object->fields[keys[i]].datum = item;
  }
  return collection;
}

void ObjectBinder::Bind(Object& target, const std::string& prefix, int depth) {
  if (target.kind != Object::Kind::kInstance) {
    target.settings.Overlay(properties_.BindEntries(prefix, target.span));
    target.incomplete = target.api != "Map";
    return;
  }
  if (depth > kDeepestBinding) return;
  target.is_bean = true;
  const std::optional<Value>& gap = properties_.gap;
  for (const ClassRef owner : run_.classes().Lineage(target.owner)) {
    for (const Variable& field : owner->fields) {
      if (field.is_static || run_.classes().Annotated(owner, field.annotations, rules_.injected_annotation) != nullptr)
        continue;
      const std::string name = (prefix.empty() ? "" : prefix + ".") + rules_.key_of_field(field.name);
      const Datum initial = field.is_property ? run_.EvaluateIn(owner, field.initial) : target[field.name];
      const bool infers_type = field.type.name.empty() && initial.value.type == ValueType::kInt;
      std::optional<Datum> bound =
          BindField(owner, infers_type ? TypeName{"Int"} : field.type, name, field.span, depth);
      if (bound && bound->As("Map") != nullptr && initial.As("Map") != nullptr) {
        initial.object->settings.Overlay(bound->object->settings);
        initial.object->fields.merge(bound->object->fields);
        bound = initial;
      }
      if (const Annotation* fallback = run_.classes().Annotated(owner, field.annotations, rules_.default_annotation);
          !bound && fallback != nullptr) {
        bound = ConvertTo(run_.EvaluateIn(owner, (*fallback)["value"]), owner, field.type);
      }
      if (!bound && gap) bound = Datum{*gap};
      if (!bound && field.initial) bound = initial;
      target.fields[field.name] = {bound.value_or(UnknownDatum({Cause::kNotSet, std::string(name)}, field.span)),
                                   target.born};
    }
  }
}

}  // namespace kafkalint::jvm
