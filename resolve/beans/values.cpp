#include <algorithm>
#include <cctype>

#include "model/text.h"
#include "resolve/beans/context.h"
#include "resolve/beans/spel.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/operators.h"

namespace kafkalint {
namespace {

constexpr int kDeepestBinding = 6;

bool IsListType(std::string_view api) {
  return api == "Array" || api == "Collection" || api.ends_with("List") || api.ends_with("Set");
}

bool IsMapType(std::string_view api) { return api == "Properties" || api.ends_with("Map"); }

/// "groupId" as "group-id".
std::string Dashed(std::string_view name) {
  std::string dashed;
  for (const char c : name) {
    if (std::isupper(static_cast<unsigned char>(c)) != 0 && !dashed.empty() && dashed.back() != '-') dashed += '-';
    dashed += c == '_' ? '-' : c;
  }
  return Lower(dashed);
}

/// The brace that closes the `#{` at `open`.
std::size_t EndOfExpression(std::string_view text, std::size_t open) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = open + 1; i < text.size(); ++i) {
    quoted ^= text[i] == '\'';
    if (!quoted && text[i] == '{') ++depth;
    if (!quoted && text[i] == '}' && --depth == 0) return i;
  }
  return std::string_view::npos;
}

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

}  // namespace

Datum SpringContext::RunSpel(std::string_view expression, const Value& text, ClassRef scope, const Datum& listener) {
  const Expr& parsed = expressions_.emplace_back(ParseSpel(expression, text.span));
  if (!parsed || Contains(expression, std::string(1, kHole))) {
    return UnknownDatum(text.cause.Or({Cause::kUnsupportedForm, "the SpEL expression"}), text.span);
  }
  Scope& names = run_.NewScope({.owner = scope});
  ForEachExpr(parsed, [&](const Expr& part) {
    if (part.kind != Expr::Kind::kName) return;
    const std::optional<Datum> bean = part.text == "__listener" ? listener : Named(part.text, text.span);
    if (bean) names.variables.emplace_back(part.text, Slot{*bean});
  });
  Datum result;
  run_.Detached([&] { result = run_.Evaluate(parsed, names); });
  const auto trace = [&](Datum& datum) {
    NoteOrigin(datum.value, text);
    if (text.certainty == Certainty::kReplaceable) datum = AsFallback(datum);
  };
  if (result.As("List") == nullptr) {
    trace(result);
    return result;
  }
  std::vector<Datum> items = ItemsOf(result);
  std::ranges::for_each(items, trace);
  return run_.NewList(std::move(items), text.span);
}

Datum SpringContext::ResolveText(const Value& text, ClassRef scope, bool for_kafka, const Datum& listener) {
  if (text.certainty == Certainty::kUnknown || text.type != ValueType::kText) return {text};
  const Value expanded = environment_.Expand(text, for_kafka && has_boot_);
  if (!Contains(expanded.text, "#{")) return {expanded};
  Value joined = expanded;
  joined.text.clear();
  std::string_view rest = expanded.text;
  for (std::size_t open = rest.find("#{"); open != std::string_view::npos; open = rest.find("#{")) {
    const std::size_t close = EndOfExpression(rest, open);
    if (close == std::string_view::npos) return UnknownDatum({Cause::kUnreadable, "the SpEL expression"}, text.span);
    Datum result = RunSpel(rest.substr(open + 2, close - open - 2), expanded, scope, listener);
    if (open == 0 && close + 1 == expanded.text.size()) return result;
    joined.text += rest.substr(0, open);
    joined = Concatenate(joined, TextOf(result), expanded.span);
    rest.remove_prefix(close + 1);
  }
  return {Concatenate(joined, Value::Known(std::string(rest)), expanded.span)};
}

Datum SpringContext::ConvertTo(Datum datum, ClassRef scope, const TypeName& type) {
  const std::string api = program().ApiName(scope, type.name);
  if (datum.object != nullptr || datum.IsNull() || type.name.empty() || api == "Object" || api == "Any") return datum;
  if (const std::optional<ValueType> scalar = ScalarTypeOf(api)) return Convert(std::move(datum), *scalar);
  if (api == "Class" && datum.IsScalar()) {
    datum.value.type = ValueType::kClass;
    return datum;
  }
  if (!IsListType(api) || !datum.value.IsKnown()) {
    Datum converted = UnknownDatum(datum.value.cause.Or({Cause::kSuppliedBy, "Spring's conversion"}), datum.value.span);
    NoteOrigin(converted.value, datum.value);
    return converted;
  }
  std::vector<Datum> items;
  for (const Value& item : datum.value.AsList())
    items.push_back(ConvertTo({item}, scope, type.arguments.empty() ? TypeName() : type.arguments[0]));
  return run_.NewList(std::move(items), datum.value.span);
}

std::optional<Datum> SpringContext::BindField(ClassRef scope, const TypeName& type, const std::string& name,
                                              Span reader, int depth) {
  const std::string api = program().ApiName(scope, type.name);
  const TypeName item_type = type.arguments.empty() ? TypeName() : type.arguments.back();
  const auto is_bound_class = [&](const TypeName& candidate) {
    const ClassRef own = program().FindClass(scope, candidate.name);
    return own && !own->is_enum;
  };
  if (is_bound_class(type)) {
    Datum nested = run_.Allocate(program().FindClass(scope, type.name), false);
    BindProperties(*nested.object, name, depth + 1);
    return nested;
  }
  const bool has_objects = is_bound_class(item_type) || IsMapType(program().ApiName(scope, item_type.name));
  if (!IsMapType(api) && !has_objects) {
    // A class from a library, such as KafkaProperties.Consumer, reads everything below its name.
    if (!ScalarTypeOf(api) && !IsListType(api) && !environment_.BindMap(name, reader).empty())
      return UnknownDatum({Cause::kNotFound, "the class that holds it"}, reader);
    const std::optional<Value> value = environment_.Bind(name, reader);
    return value ? std::optional(ConvertTo({*value}, scope, type)) : std::nullopt;
  }
  const Settings entries = environment_.BindMap(name, reader);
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

void SpringContext::BindProperties(Object& target, const std::string& prefix, int depth) {
  if (target.kind != Object::Kind::kInstance) {
    target.settings.Overlay(environment_.BindMap(prefix, target.span));
    target.incomplete = target.api != "Map";
    return;
  }
  if (depth > kDeepestBinding) return;
  target.is_bean = true;
  const Value* gap = environment_.Gap();
  for (const ClassRef owner : program().Lineage(target.owner)) {
    for (const Variable& field : owner->fields) {
      if (field.is_static || program().Annotated(owner, field.annotations, "Value") != nullptr) continue;
      const std::string name = (prefix.empty() ? "" : prefix + ".") + Dashed(field.name);
      const Datum initial = field.is_property ? run_.EvaluateIn(owner, field.initial) : target[field.name];
      const bool infers_type = field.type.name.empty() && initial.value.type == ValueType::kInt;
      std::optional<Datum> bound =
          BindField(owner, infers_type ? TypeName{"Int"} : field.type, name, field.span, depth);
      if (bound && bound->As("Map") != nullptr && initial.As("Map") != nullptr) {
        initial.object->settings.Overlay(bound->object->settings);
        initial.object->fields.merge(bound->object->fields);
        bound = initial;
      }
      if (const Annotation* fallback = program().Annotated(owner, field.annotations, "DefaultValue");
          !bound && fallback != nullptr) {
        bound = ConvertTo(run_.EvaluateIn(owner, (*fallback)["value"]), owner, field.type);
      }
      if (!bound && gap != nullptr) bound = Datum{*gap};
      if (!bound && field.initial) bound = initial;
      target.fields[field.name] = {bound.value_or(UnknownDatum({Cause::kNotSet, std::string(name)}, field.span)),
                                   target.born};
    }
  }
}

}  // namespace kafkalint
