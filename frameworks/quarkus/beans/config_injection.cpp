#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "frameworks/quarkus/beans/container.h"
#include "languages/jvm/library_types.h"
#include "model/text.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/operators.h"

// @ConfigProperty, @ConfigMapping and @ConfigProperties.
namespace kafkalint::quarkus {
namespace {

/// "groupId" as "group-id", and "clientURLPrefix" as "client-url-prefix".
std::string Skewered(std::string_view name, char separator) {
  const auto is_capital = [&](std::size_t i) {
    return i < name.size() && std::isupper(static_cast<unsigned char>(name[i])) != 0;
  };
  std::string key;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && is_capital(i) && (!is_capital(i - 1) || (i + 1 < name.size() && !is_capital(i + 1)))) key += separator;
    key += name[i];
  }
  return Lower(key);
}

constexpr jvm::BindingRules kDashedFields = {
    .key_of_field = [](std::string_view field) { return Skewered(field, '-'); },
    .injected_annotation = "ConfigProperty",
    .converter = "a converter"};

std::string KeyBelow(const std::string& prefix, std::string_view name) {
  return fmt::format("{}{}{}", prefix, prefix.empty() || name.empty() ? "" : ".", name);
}

/// An Optional is its value to the evaluator.
TypeName WithoutOptional(const TypeName& type) {
  const std::string_view name = AfterLast(type.name, '.');
  if (name == "OptionalInt" || name == "OptionalLong") return {name == "OptionalInt" ? "int" : "long"};
  return name == "Optional" ? jvm::TypeArgumentOf(type, 0) : type;
}

}  // namespace

CdiContainer::CdiContainer(jvm::JvmEvaluator& run, Config& config)
    : JakartaContainer(run, kCdiWords), config_(config), binder_(run, config.resolver(), kDashedFields) {}

std::optional<Value> CdiContainer::TextIn(ClassRef scope, const Annotation* annotation, std::string_view argument) {
  if (annotation == nullptr || !(*annotation)[argument]) return std::nullopt;
  return run().EvaluateIn(scope, (*annotation)[argument]).value;
}

Datum CdiContainer::PropertyAs(const Value& name, const std::optional<Value>& fallback, ClassRef scope,
                               const TypeName& type, Span reader) {
  if (!name.IsKnown()) return UnknownDatum(name.cause, reader);
  PropertyResolver& resolver = config_.resolver();
  const TypeName held = WithoutOptional(type);
  if (AfterLast(held.name, '.') == "Map") {
    Settings entries = config_.Below(name.text + ".", reader);
    for (Setting& entry : entries) entry.key = ReplaceAll(entry.key, "\"", "");
    if (resolver.gap) entries.Open(resolver.gap->cause, resolver.gap->span);
    return NewMap(run(), std::move(entries), reader);
  }
  std::optional<Value> value = resolver.Get(name.text, reader);
  if (value && value->Is("") && held.name != type.name) return NullDatum(value->span);
  if (value) NoteOrigin(*value, name);
  if (!value && fallback && config_.Gap() == nullptr) {
    value = resolver.Expand(*fallback, Audience::kAnyone);
    value->certainty = std::max(value->certainty, Certainty::kReplaceable);
  }
  if (value) return binder_.ConvertTo({*value}, scope, held);
  Datum unset =
      UnknownDatum(config_.Gap() != nullptr ? config_.Gap()->cause : Cause{Cause::kNotSet, name.text}, reader);
  unset.may_be_unset = config_.Gap() == nullptr && held.name != type.name;
  return unset;
}

Datum CdiContainer::InjectProperty(ClassRef scope, const Variable& point, const Annotation& annotation) {
  const std::optional<Value> prefix =
      TextIn(scope, program().Annotated(scope, scope->annotations, "ConfigProperties"), "prefix");
  Value name =
      TextIn(scope, &annotation, "name")
          .value_or(Value::Known(prefix ? point.name : KeyBelow(program().FullName(scope, scope->name), point.name),
                                 annotation.span));
  if (prefix) name = Concatenate(Concatenate(*prefix, Value::Known("."), name.span), name, name.span);
  return PropertyAs(name, TextIn(scope, &annotation, "defaultValue"), scope, point.type, annotation.span);
}

bool CdiContainer::IsGenerated(ClassRef type) {
  return jvm::AnyAnnotation(program(), type, type->annotations,
                            type->is_interface ? "ConfigMapping" : "ConfigProperties") != nullptr;
}

Datum CdiContainer::NewMapping(ClassRef type, const std::string& prefix, const std::string& strategy, Span span) {
  Datum mapping = run().NewObject("ConfigMapping", span);
  mapping.object->class_name = program().FullName(type, type->name);
  mapping.object->fields = {{"prefix", {KnownDatum(prefix, span)}}, {"strategy", {KnownDatum(strategy, span)}}};
  return mapping;
}

void CdiContainer::Generate(ClassRef type, Datum& made) {
  const Annotation* annotation =
      jvm::AnyAnnotation(program(), type, type->annotations, "ConfigMapping ConfigProperties");
  const Value prefix = TextIn(type, annotation, "prefix").value_or(Value::Known(""));
  if (!prefix.IsKnown()) {
    made = UnknownDatum(prefix.cause, annotation->span);
  } else if (type->is_interface) {
    made = NewMapping(type, prefix.text, (*annotation)["namingStrategy"].text, annotation->span);
  } else {
    made = run().Allocate(type, true);
    made.object->is_bean = true;
    // Quarkus's own annotation, which 3.0 removed, wants dashes. MicroProfile's takes a field's name as it is.
    if (program().FullName(type, annotation->name).starts_with("io.quarkus."))
      return binder_.Bind(*made.object, prefix.text);
    for (const Variable& field : type->fields) {
      if (field.is_static || program().Annotated(type, field.annotations, "ConfigProperty") != nullptr) continue;
      const std::optional<Value> initial =
          field.initial ? std::optional(TextOf(run().EvaluateIn(type, field.initial))) : std::nullopt;
      run().WriteField(
          *made.object, field.name,
          PropertyAs(Value::Known(KeyBelow(prefix.text, field.name)), initial, type, field.type, field.span));
    }
  }
}

Datum CdiContainer::CallMapping(Call& call) {
  const Object& mapping = call.self();
  const ClassRef type = program().FindClass({}, mapping.class_name);
  const std::string& strategy = mapping["strategy"].value.text;
  for (const ClassRef owner : type ? program().Lineage(type) : std::vector<ClassRef>()) {
    const auto method = std::ranges::find(owner->functions, call.name, &Function::name);
    if (method == owner->functions.end()) continue;
    const auto annotated = [&](std::string_view api) { return program().Annotated(owner, method->annotations, api); };
    if (method->body || annotated("WithConverter") != nullptr) break;
    const Value own =
        Value::Known(annotated("WithParentName") != nullptr ? ""
                     : strategy == "VERBATIM"               ? method->name
                                              : Skewered(method->name, strategy == "SNAKE_CASE" ? '_' : '-'));
    const Value element = TextIn(owner, annotated("WithName"), "value").value_or(own);
    const std::string name = KeyBelow(mapping["prefix"].value.text, element.text);
    const TypeName held = WithoutOptional(method->result);
    const auto is_group = [&](const TypeName& each) {
      const ClassRef found = program().FindClass(owner, each.name);
      return found && found->is_interface;
    };
    if (!element.IsKnown() || std::ranges::any_of(held.arguments, is_group)) break;
    if (!is_group(held))
      return PropertyAs(Value::Known(name, method->span), TextIn(owner, annotated("WithDefault"), "value"), owner,
                        method->result, method->span);
    if (held.name != method->result.name && config_.NamesAfter(name + ".").empty()) break;
    return NewMapping(program().FindClass(owner, held.name), name, strategy, method->span);
  }
  return call.Unknown();
}

}  // namespace kafkalint::quarkus
