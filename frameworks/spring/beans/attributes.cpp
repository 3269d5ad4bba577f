#include "frameworks/spring/beans/attributes.h"

#include <algorithm>

#include "model/text.h"
#include "resolve/builtins/maps.h"

namespace kafkalint {
namespace {

/// Those of @KafkaListener that bear on its container.
constexpr const char* kEnhanceable[] = {
    "id",          "groupId",     "idIsGroup", "topics",  "topicPattern", "topicPartitions",  "clientIdPrefix",
    "concurrency", "autoStartup", "batch",     "ackMode", "properties",   "containerFactory", "containerPostProcessor"};

bool IsNoText(std::string_view attribute) {
  return attribute == "idIsGroup" || attribute == "topics" || attribute == "topicPartitions" ||
         attribute == "properties";
}

}  // namespace

Datum Attributes::Written(std::string_view name) const {
  if (const auto changed = enhanced_.find(name); changed != enhanced_.end()) return changed->second;
  const MergedAnnotation::Attribute& attribute = annotation_[name];
  return attribute.value ? context_.run().EvaluateIn(attribute.scope, attribute.value) : Datum{.unassigned = true};
}

std::vector<Datum> Attributes::Resolved(std::string_view name) const {
  const Datum all = Written(name);
  std::vector<Datum> resolved;
  for (const Datum& written : all.unassigned ? std::vector<Datum>() : ItemsOf(all)) {
    if (written.value.IsKnown() && Trim(written.value.text).empty() && name != "topics") continue;
    const Datum self = Contains(written.value.text, "__listener") ? context_.Instance(bean_) : Datum();
    for (Datum item : ItemsOf(context_.ResolveText(written.value, annotation_.scope, true, self))) {
      NoteOrigin(item.value, Value::Unknown({}, SpanOf(name)));
      resolved.push_back(std::move(item));
    }
  }
  return resolved;
}

std::vector<Value> Attributes::Texts(std::string_view name) const {
  std::vector<Value> texts;
  for (const Datum& item : Resolved(name)) {
    const bool is_text = !item.IsNull() && item.object == nullptr;
    texts.push_back(is_text ? item.value : Value::Unknown({Cause::kUnsupportedForm}, SpanOf(name)));
  }
  return texts;
}

std::optional<Value> Attributes::Text(std::string_view name) const {
  const std::vector<Value> texts = Texts(name);
  return texts.empty() ? std::nullopt : std::optional(texts[0]);
}

Datum Attributes::Bean(std::string_view name) const {
  const std::vector<Datum> resolved = Resolved(name);
  if (resolved.empty() || resolved[0].value.Is("")) return {.unassigned = true};
  const Datum& given = resolved[0];
  if (!given.IsScalar()) return given;
  return context_.Named(given.value.text, span()).value_or(UnknownDatum({Cause::kNoBean, given.value.text}, span()));
}

std::optional<Value> Attributes::Constant(std::string_view name) const {
  const Datum written = Written(name);
  if (written.unassigned) return std::nullopt;
  const Object* constant = written.As("Enum");
  return constant != nullptr ? (*constant)["<name>"].value : Value::Unknown({Cause::kUnsupportedForm}, SpanOf(name));
}

std::vector<Attributes> Attributes::Nested(std::string_view name) const {
  std::vector<Attributes> nested;
  for (const Annotation& each : NestedAnnotations(annotation_[name].value))
    nested.emplace_back(context_, bean_, MergedAnnotation(annotation_[name].scope, each));
  return nested;
}

void Attributes::Enhance() {
  const std::vector<const BeanDefinition*> enhancers = context_.Implementers("AnnotationEnhancer");
  jvm::JvmEvaluator& run = context_.run();
  for (const BeanDefinition* enhancer : enhancers) {
    const Datum given = NewMap(run, {}, span());
    for (const char* name : kEnhanceable) {
      const Datum written = IsNoText(name) ? Datum() : Written(name);
      given.object->settings.Set({.key = name, .value = written.unassigned ? Value::Known("") : written.value});
    }
    const Datum function = context_.Instance(*enhancer);
    const Datum returned = run.CallBack(function, "apply", {given, Datum()}, enhancer->span());
    // Before 3.1 only what is changed in place counts.
    const std::optional<bool> takes_result = context_.Since(3, 1);
    const Object* map = takes_result == false ? given.object : returned.As("Map");
    const bool is_followed = map != nullptr && map->settings.visibility() == Visibility::kClosed &&
                             (takes_result.has_value() || map == given.object);
    const Datum unknown = UnknownDatum({Cause::kChangedBy, "an AnnotationEnhancer"}, enhancer->span());
    for (const char* name : kEnhanceable) {
      const Setting* entry = is_followed ? map->settings.Find(name) : nullptr;
      if (entry != nullptr && !entry->key_span.InSource()) continue;
      // The order of several is not known.
      const bool is_sure = entry != nullptr && enhancers.size() == 1 && !enhancer->is_doubtful;
      enhanced_[name] = is_sure && (*map)[name].object != nullptr ? (*map)[name]
                        : is_sure && entry->value.IsKnown()       ? Datum{entry->value}
                                                                  : unknown;
    }
  }
}

}  // namespace kafkalint
