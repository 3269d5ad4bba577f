#include "frameworks/micronaut/beans/attributes.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/jvm/payload_types.h"
#include "model/text.h"

namespace kafkalint::micronaut {
namespace {

/// What a batch, a publisher or a future holds.
TypeName ItemType(TypeName type, bool is_batch) {
  const std::string_view name = AfterLast(type.name, '.');
  const bool is_bytes = type.arguments.size() == 1 && type.arguments[0].name == "byte";
  const bool holds_items = IsAmong(name, "Publisher Flux Mono Flowable Single Maybe Observable CompletableFuture") ||
                           (is_batch && !is_bytes && IsAmong(name, "List Set Collection Iterable Array"));
  return holds_items && type.arguments.size() == 1 ? std::move(type.arguments[0]) : std::move(type);
}

/// Kafka's own class where it has one for the type. Otherwise Micronaut uses JSON, or a registry of the application's.
Value SerdeFor(jvm::ClassPath& program, const TypeName& type, std::string_view fallback, std::string_view suffix) {
  const PayloadType payload = type.name.empty() ? PayloadType() : jvm::PayloadTypeOf(program, type, {});
  const std::string name = type.name.empty()          ? std::string(fallback)
                           : payload.name == "byte[]" ? "ByteArray"
                                                      : payload.name;
  if (!IsAmong(name, "String Short Integer Long Float Double ByteArray ByteBuffer Bytes UUID"))
    return Value::Unknown({Cause::kSuppliedBy, "Micronaut's SerdeRegistry"});
  return Value::Known(fmt::format("org.apache.kafka.common.serialization.{}{}", name, suffix), {}, ValueType::kObject);
}

}  // namespace

std::optional<Attributes> Attributes::Find(Context& context, const jvm::Hierarchy& types, const jvm::Hierarchy& method,
                                           std::string_view api) {
  std::optional<jvm::MergedAnnotation> of_class = FindMerged(context.program(), types, api);
  std::optional<jvm::MergedAnnotation> own = FindMerged(context.program(), method, api);
  if (!own && !of_class) return std::nullopt;
  if (own && of_class) {
    // `value` is another name for the group or the id.
    if ((*own)["value"].value || (*own)["groupId"].value || (*own)["id"].value)
      std::erase_if(of_class->attributes, [](const auto& each) { return IsAmong(each.first, "value groupId id"); });
    own->attributes.merge(of_class->attributes);
  }
  return Attributes(context, own ? *std::move(own) : *std::move(of_class));
}

std::vector<Value> Attributes::Texts(std::string_view name) const {
  const jvm::MergedAnnotation::Attribute& attribute = annotation_[name];
  std::vector<Value> texts;
  if (!attribute.value) return texts;
  for (const Datum& item : ItemsOf(context_->run().EvaluateIn(attribute.scope, attribute.value)))
    texts.push_back(context_->Resolve(item.value, Audience::kKafkaCode));
  return texts;
}

std::optional<Value> Attributes::Text(std::string_view name, std::string_view alias) const {
  for (const std::string_view each : {name, alias}) {
    if (std::vector<Value> texts = Texts(each); !texts.empty() && !texts[0].Is("")) return std::move(texts[0]);
  }
  return std::nullopt;
}

Value Attributes::Constant(std::string_view name, std::string fallback) const {
  const Expr& written = annotation_[name].value;
  if (!written) return Value::Known(std::move(fallback));
  const bool is_named = written.kind == Expr::Kind::kField || written.kind == Expr::Kind::kName;
  return is_named ? Value::Known(written.text, written.span) : Value::Unknown({Cause::kUnsupportedForm}, written.span);
}

std::optional<Value> Attributes::Millis(std::string_view name) const {
  static constexpr std::pair<std::string_view, std::int64_t> kUnits[] = {
      {"ms", 1}, {"s", 1000}, {"m", 60'000}, {"h", 3'600'000}, {"d", 86'400'000}};
  std::optional<Value> duration = Text(name);
  if (!duration || !duration->IsKnown()) return duration;
  std::string text = duration->text.starts_with("PT") ? Lower(duration->text.substr(2)) : duration->text;
  for (const auto& [unit, factor] : kUnits) {
    const auto count = text.ends_with(unit) ? ParseInteger(text.substr(0, text.size() - unit.size())) : std::nullopt;
    if (!count || *count < 0 || *count > INT32_MAX) continue;
    duration->text = std::to_string(*count * factor);
    return duration;
  }
  return Value::Unknown({Cause::kSuppliedBy, "Micronaut's conversion"}, duration->span);
}

Attributes Attributes::Nested(std::string_view name) const {
  const jvm::MergedAnnotation::Attribute& attribute = annotation_[name];
  const std::vector<Annotation> nested = NestedAnnotations(attribute.value);
  return {*context_, {attribute.scope, nested.empty() ? Annotation() : nested[0]}};
}

Settings Attributes::Properties() const {
  const jvm::MergedAnnotation::Attribute& list = annotation_["properties"];
  Settings settings;
  for (const Annotation& each : NestedAnnotations(list.value)) {
    const Attributes property(*context_, {list.scope, each});
    const std::optional<Value> key = property.Text("name");
    const std::optional<Value> value = property.Text("value");
    if (!key || !key->IsKnown()) {
      settings.Open({Cause::kUnknownName, "a @Property"}, each.span);
    } else if (value) {
      settings.SetAgain(
          {.key = key->text, .key_span = property.SpanOf("name"), .value = *value, .route = Route::kCode});
    }
  }
  return settings;
}

Setting SettingFrom(std::string key, Value value, Span attribute) {
  value.type = ValueType::kText;
  return {.key = std::move(key),
          .key_span = attribute,
          .value = std::move(value),
          .route = attribute.InSource() ? Route::kConverted : Route::kImplied};
}

std::optional<std::size_t> ParameterWith(const jvm::Hierarchy& method, std::string_view annotation) {
  const auto is_it = [&](const Annotation& each) { return IsAmong(AfterLast(each.name, '.'), annotation); };
  for (const jvm::Annotated& declared : method) {
    const std::vector<Variable>& parameters = declared.method->parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (std::ranges::any_of(parameters[i].annotations, is_it)) return i;
    }
  }
  return std::nullopt;
}

RecordTypes RecordTypesOf(jvm::ClassPath& program, const jvm::Hierarchy& method, bool is_batch) {
  const std::vector<Variable>& parameters = method[0].method->parameters;
  const auto type_of = [&](std::size_t index) { return program.FullType(method[0].owner, parameters[index].type); };
  const auto is_record = [&](const TypeName& type) {
    return IsAmong(AfterLast(type.name, '.'), "ConsumerRecord ConsumerRecords ProducerRecord");
  };
  const auto is_bound = [](const Annotation& each) {
    const std::string_view name = AfterLast(each.name, '.');
    return name.starts_with("Kafka") || IsAmong(name, "Topic Header MessageHeader");
  };
  RecordTypes types = {.body = ParameterWith(method, "MessageBody Body")};
  for (std::size_t i = 0; i < parameters.size() && !types.body; ++i) {
    if (is_record(parameters[i].type)) types.body = i;
  }
  for (std::size_t i = 0; i < parameters.size() && !types.body; ++i) {
    const auto binds_it = [&](const jvm::Annotated& declared) {
      return std::ranges::any_of(declared.method->parameters[i].annotations, is_bound);
    };
    if (std::ranges::none_of(method, binds_it)) types.body = i;
  }
  if (types.body) types.value = ItemType(type_of(*types.body), is_batch);
  types.takes_record = is_record(types.value);
  if (types.takes_record) {
    const std::vector<TypeName> parts = std::move(types.value.arguments);
    types.key = parts.size() == 2 ? parts[0] : TypeName{"?"};
    types.value = parts.size() == 2 ? parts[1] : TypeName{"?"};
  }
  if (const std::optional<std::size_t> key = ParameterWith(method, "KafkaKey"))
    types.key = is_batch ? TypeName{"?"} : type_of(*key);
  return types;
}

void AddSerdes(Context& context, Role role, const RecordTypes& types, Settings& settings) {
  const std::string_view suffix = role == Role::kProducer ? "Serializer" : "Deserializer";
  const std::string of_key = "key." + Lower(suffix);
  const std::string of_value = "value." + Lower(suffix);
  const bool names_one = settings.Find(of_key) != nullptr || settings.Find(of_value) != nullptr;
  // Micronaut refuses to pair one that it picks with one that the settings name, so the other is missing.
  if (names_one && !context.properties().release().IsBeyondCatalog()) return;
  const bool may_be_set = settings.visibility() == Visibility::kOpen;
  for (const std::string& key : {of_key, of_value}) {
    if (settings.Find(key) != nullptr) continue;
    const Value picked = key == of_key ? SerdeFor(context.program(), types.key, "ByteArray", suffix)
                                       : SerdeFor(context.program(), types.value, "String", suffix);
    settings.Set({.key = key, .value = may_be_set ? settings.gap() : picked, .route = Route::kImplied});
  }
}

}  // namespace kafkalint::micronaut
