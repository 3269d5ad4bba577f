#include "frameworks/spring/beans/context.h"

#include <fmt/core.h>

#include <algorithm>

#include "frameworks/spring/beans/suppliers.h"
#include "frameworks/spring/beans/unseen_properties.h"
#include "frameworks/spring/errors/error_rows.h"
#include "frameworks/spring/framework.h"
#include "frameworks/spring/settings/boot_versions.h"
#include "model/text.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/operators.h"

namespace kafkalint {
namespace {

/// The role of the client behind a bean of this family.
std::optional<Role> RoleOf(std::string_view family) {
  if (family == "ProducerFactory") return Role::kProducer;
  if (family == "ConsumerFactory" || family == "ShareConsumerFactory") return Role::kConsumer;
  return family == "KafkaAdmin" ? std::optional(Role::kAdmin) : std::nullopt;
}

}  // namespace

std::string_view SpringFamily(std::string_view api) {
  if (api == "DefaultKafkaProducerFactory") return "ProducerFactory";
  if (api == "DefaultKafkaConsumerFactory") return "ConsumerFactory";
  if (api == "DefaultShareConsumerFactory") return "ShareConsumerFactory";
  if (api == "KafkaOperations" || api == "ReplyingKafkaTemplate" || api == "RoutingKafkaTemplate")
    return "KafkaTemplate";
  if (api == "KafkaAdminOperations") return "KafkaAdmin";
  if (api == "ConfigurableEnvironment") return "Environment";
  return api.ends_with("KafkaListenerContainerFactory") ? "ContainerFactory" : ErrorHandlingFamily(api);
}

std::optional<bool> SpringContext::Since(int major, int minor) const {
  const std::optional<Version> version = SpringKafkaVersion(program().module());
  return version ? std::optional(*version >= Version{major, minor}) : std::nullopt;
}

const Datum& SpringContext::registrar() {
  if (registrar_.object == nullptr) {
    registrar_ = run().NewObject("KafkaListenerEndpointRegistrar", {});
    registrar_.object->born = 0;
  }
  return registrar_;
}

Datum SpringContext::CallFactory(const BeanDefinition& bean, ClassRef declarer) {
  const Function& method = *bean.method;
  Datum made = BeanContainer::CallFactory(bean, declarer);
  if (const auto prefix = PropertiesPrefix(declarer, method.annotations); prefix && made.object != nullptr)
    binder_.Bind(*made.object, *prefix);
  const std::string_view family = SpringFamily(jvm::ApiNameOf(bean.type.name));
  if (const std::optional<Role> role = RoleOf(family); role && (made.object == nullptr || !made.object->client)) {
    made = run().NewObject(std::string(family), method.span);
    recorder().AddClient(*made.object, *role, &spring::kFactoryMaker,
                         UnknownDatum({Cause::kUnfollowedSource, bean.name}, method.span));
  }
  if (made.object != nullptr && made.object->client && made.object->api != "KafkaTemplate" &&
      made.object->api != "ContainerFactory") {
    Client& client = recorder().client(*made.object->client);
    if (client.maker != &spring::kBootMaker) client.name = bean.name;
  }
  if (made.object != nullptr && made.object->kind == Object::Kind::kInstance) made.object->is_bean = true;
  PostProcess(made, bean.name);
  return made;
}

void SpringContext::Construct(ClassRef type, Datum& made) {
  const std::optional<std::string> prefix = PropertiesPrefix(type, type->annotations);
  made = run().Allocate(type, !prefix);
  Object& bean = *made.object;
  bean.is_bean = true;
  if (prefix) binder_.Bind(bean, *prefix);
  const Function* constructor = nullptr;
  for (const Function& function : type->functions) {
    if (function.name != kConstructor) continue;
    if (constructor == nullptr || program().Annotated(type, function.annotations, "Autowired") != nullptr)
      constructor = &function;
  }
  // Making what a class without Kafka code depends on would soon make the whole application.
  const bool is_near = program().MentionsKafka(type);
  if (constructor != nullptr && !prefix) {
    std::vector<Datum> arguments;
    for (const Variable& parameter : constructor->parameters) {
      const bool is_value = program().Annotated(type, parameter.annotations, "Value") != nullptr ||
                            parameter.type.name.ends_with("Properties");
      arguments.push_back(is_near || is_value ? Inject(type, parameter)
                                              : UnknownDatum({Cause::kObject}, parameter.span));
    }
    run().Invoke(type, *constructor, &bean, std::move(arguments));
  }
  for (const Expr& block : type->instance_blocks) run().EvaluateIn(type, block, &bean);
  for (const std::string_view step : {"Value", "Autowired", "Inject", "PostConstruct"}) {
    for (const ClassRef owner : program().Lineage(type)) {
      for (const Function& method : owner->functions) {
        const Annotation* annotation = program().Annotated(owner, method.annotations, step);
        if (annotation == nullptr || method.name == kConstructor ||
            (!is_near && step != "Value" && step != "PostConstruct"))
          continue;
        const bool sets_value = step == "Value" && method.parameters.size() == 1;
        run().Invoke(owner, method, &bean,
                     sets_value
                         ? std::vector{Inject(owner, {.type = method.parameters[0].type, .annotations = {*annotation}})}
                         : InjectAll(owner, method));
      }
    }
  }
}

std::optional<std::string> SpringContext::PropertiesPrefix(ClassRef scope, const std::vector<Annotation>& annotations) {
  const Annotation* annotation = program().Annotated(scope, annotations, "ConfigurationProperties");
  if (annotation == nullptr) return std::nullopt;
  const Expr& prefix = (*annotation)["prefix"] ? (*annotation)["prefix"] : (*annotation)["value"];
  const Value text = prefix ? run().EvaluateIn(scope, prefix).value : Value::Known("");
  return text.IsKnown() ? std::optional(text.text) : std::nullopt;
}

std::optional<Datum> SpringContext::Named(std::string_view name, Span where) {
  if (const BeanDefinition* bean = FindBean(name)) return Instance(*bean);
  if (name == "kafkaListenerContainerFactory") return BootBean("ContainerFactory", where);
  if (name == "environment") return run().NewObject("Environment", where);
  // @EnableConfigurationProperties names a bean by its prefix and its class.
  if (const std::size_t dash = name.rfind('-'); dash != std::string_view::npos) {
    const ClassRef bound = program().FindFileClass(ReplaceAll(name.substr(dash + 1), "$", "."), "");
    if (bound && PropertiesPrefix(bound, bound->annotations) == name.substr(0, dash)) return Component(bound);
  }
  // A bean without Kafka code, such as one that only holds names, is found by the name of its class.
  const std::string class_name = Upper(name.substr(0, 1)).append(name.substr(std::min<std::size_t>(1, name.size())));
  for (const SourceFile* file : program().sources()) {
    if (!Contains(file->path, "/" + class_name + ".")) continue;
    for (const ClassRef type : program().ClassesOf(*file)) {
      if (type->name == class_name && IsComponent(program(), type)) return Component(type);
    }
  }
  return UnseenProperties(*this, name, where);
}

Datum SpringContext::Inject(ClassRef scope, const Variable& point) {
  if (const Annotation* annotation = program().Annotated(scope, point.annotations, "Value")) {
    const Value text = run().EvaluateIn(scope, (*annotation)["value"]).value;
    const bool for_kafka = ContainsIgnoreCase(text.text, "kafka") || ContainsIgnoreCase(text.text, "topic");
    return binder_.ConvertTo(ResolveText(text, scope, for_kafka), scope, point.type);
  }
  std::string qualifier;
  for (const std::string_view api : {"Qualifier", "Named", "Resource"}) {
    const Annotation* annotation = program().Annotated(scope, point.annotations, api);
    if (annotation != nullptr)
      qualifier = run().EvaluateIn(scope, (*annotation)[api == "Resource" ? "name" : "value"]).value.text;
  }
  return InjectByType(scope, program().FullType(scope, point.type), qualifier, point);
}

std::optional<Datum> SpringContext::InjectLibraryType(const TypeName& type, const std::string& qualifier,
                                                      const Variable& point) {
  const std::string_view family = SpringFamily(jvm::ApiNameOf(type.name));
  const std::vector<const BeanDefinition*> candidates = BeansOf(family);
  std::optional<Datum> datum;
  if (const BeanDefinition* bean = jvm::ChooseBean(candidates, type, qualifier, point.name)) datum = Instance(*bean);
  if (candidates.empty()) datum = BootBean(family, point.span);
  if (datum && datum->object != nullptr && (family == "KafkaTemplate" || family == "KafkaAdmin")) {
    recorder().NoteUse(*datum->object, {Use::Kind::kInjected, point.span, std::string(family)});
  }
  if (!datum && !candidates.empty()) {
    for (const BeanDefinition* bean : candidates) run().Escape(Instance(*bean), point.span);
  }
  return datum;
}

/// A list or a map of the project's own type gets every bean of that type.
std::optional<Datum> SpringContext::InjectAllOfType(const TypeName& type, const Variable& point) {
  const std::string_view api = jvm::ApiNameOf(type.name);
  const bool is_map = api == "Map";
  if ((!is_map && api != "List" && api != "Set" && api != "Collection") || type.arguments.empty() ||
      !jvm::ApiNameOf(type.arguments.back().name).empty())
    return std::nullopt;
  const std::vector<const BeanDefinition*> found = BeansOfOwnType(type.arguments.back());
  if (found.empty()) return std::nullopt;
  Datum all = is_map ? NewMap(run(), {}, point.span) : run().NewList({}, point.span);
  Object& collection = *all.object;
  for (const BeanDefinition* bean : found) {
    if (bean->is_doubtful) continue;
    const Datum made = Instance(*bean);
    if (!is_map) collection.items.push_back(made);
    if (is_map) collection.settings.Set({.key = bean->name, .value = made.value});
    if (is_map) collection.fields[bean->name].datum = made;
  }
  // Components that say nothing of Kafka are not among the beans here.
  const auto is_sure = [](const BeanDefinition* bean) { return bean->method != nullptr && !bean->is_doubtful; };
  collection.incomplete = !std::ranges::all_of(found, is_sure);
  if (collection.incomplete) collection.settings.Open({Cause::kAddedBy, "further beans"}, point.span);
  return all;
}

Datum SpringContext::InjectByType(ClassRef scope, const TypeName& type, const std::string& qualifier,
                                  const Variable& point) {
  Datum datum = UnknownDatum({Cause::kNoBean, std::string(point.name)}, point.span);
  const std::string_view api = jvm::ApiNameOf(type.name);
  if (api == "ObjectProvider" && type.arguments.size() == 1) {
    const Datum provided = InjectByType(scope, type.arguments[0], qualifier, point);
    datum = run().NewObject("ObjectProvider", point.span);
    datum.object->fields["bean"].datum = provided;
    return datum;
  }
  if (std::optional<Datum> all = qualifier.empty() ? InjectAllOfType(type, point) : std::nullopt)
    return *std::move(all);
  if (!api.empty()) {
    if (!ScalarTypeOf(api) || !qualifier.empty()) datum = InjectLibraryType(type, qualifier, point).value_or(datum);
  } else {
    const std::vector<const BeanDefinition*> candidates = BeansOfOwnType(type);
    if (const BeanDefinition* bean = jvm::ChooseBean(candidates, type, qualifier, point.name)) {
      datum = Instance(*bean);
    } else if (const ClassRef own = candidates.empty() ? program().FindClass(scope, type.name) : ClassRef{}) {
      const bool is_bound = program().Annotated(own, own->annotations, "ConfigurationProperties") != nullptr;
      if (is_bound || (!program().MentionsKafka(own) && IsComponent(program(), own))) {
        datum = Component(own);
      } else if (const ClassRef only = OnlySettingsClass(program(), own)) {
        datum = Component(only);
      }
    } else if (candidates.empty()) {
      datum = UnseenProperties(*this, AfterLast(type.name, '.'), point.span).value_or(datum);
    }
  }
  // A text, a function or a type that Kotlin infers is told by the bean's name.
  const BeanDefinition* named = datum.value.cause.kind == Cause::kNoBean && datum.object == nullptr
                                    ? FindBean(qualifier.empty() ? point.name : qualifier)
                                    : nullptr;
  if (named != nullptr && named->method != nullptr &&
      (named->type.name == type.name || !Contains(named->type.name, ".")))
    datum = Instance(*named);
  datum.type = type;
  return datum;
}

/// A component may copy a property into a static field as it is set up.
std::optional<Datum> SpringContext::SetByComponent(ClassRef owner, const Variable& field) {
  if (!IsComponent(program(), owner) || program().MentionsKafka(owner)) return std::nullopt;
  Component(owner);
  const Datum& set = (*run().Statics(owner).object)[field.name];
  return set.value.cause.kind == Cause::kCircular ? std::nullopt : std::optional(set);
}

Datum SpringContext::BeanOfClass(ClassRef scope, std::string_view class_name, Span where) {
  return InjectByType(scope, {ReplaceAll(class_name, "$", ".")}, "", {.span = where});
}

std::optional<Datum> SpringContext::Supply(ClassRef owner, const Variable& field) {
  if (field.is_static) return field.initial || field.is_final ? std::nullopt : SetByComponent(owner, field);
  const auto has = [&](const std::vector<Annotation>& annotations, std::string_view api) {
    return program().Annotated(owner, annotations, api) != nullptr;
  };
  const bool by_lombok =
      !field.initial &&
      (has(owner->annotations, "AllArgsConstructor") ||
       (field.is_final && (has(owner->annotations, "RequiredArgsConstructor") || has(owner->annotations, "Data"))));
  const bool is_marked = has(field.annotations, "Value") || has(field.annotations, "Autowired") ||
                         has(field.annotations, "Resource") || has(field.annotations, "Inject");
  if (!is_marked && (!by_lombok || has(owner->annotations, "ConfigurationProperties"))) return std::nullopt;
  return Inject(owner, field);
}

void SpringContext::NoteEscape(Object& object, Span where) {
  if (object.api == "Acknowledgment") run().tracer().Note(Effect::Kind::kHandedOn, where);
  // Only a factory can be reconfigured once it is made.
  if (!object.client || !object.api.ends_with("erFactory") || object.api == "ContainerFactory") return;
  Client& client = recorder().client(*object.client);
  if (client.maker != &spring::kFactoryMaker) return;
  client.settings.MarkPartial();
  client.uses.push_back({Use::Kind::kHandedOn, where});
}

std::optional<Datum> SpringContext::Only(std::string_view api, Span span) {
  if (api != "KafkaTemplate" && api != "KafkaAdmin" && api != "KafkaProperties") return std::nullopt;
  const std::vector<const BeanDefinition*> candidates = BeansOf(api);
  if (!candidates.empty()) {
    const std::optional<Datum> made = candidates.size() == 1 ? AlreadyMade(*candidates[0]) : std::nullopt;
    return made && made->As(api) != nullptr ? made : std::nullopt;
  }
  return BootBean(api, span.InSource() && api == "KafkaProperties" ? span : Span{});
}

}  // namespace kafkalint
