#include "resolve/beans/context.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/operators.h"

namespace kafkalint {
namespace {

bool IsOpenType(const TypeName& type) { return type.name == "?" || type.name.size() == 1; }

/// Spring chooses among beans by their type arguments too.
bool ArgumentsMatch(const TypeName& wanted, const TypeName& offered) {
  if (wanted.arguments.empty() || offered.arguments.size() != wanted.arguments.size()) return true;
  return std::ranges::equal(wanted.arguments, offered.arguments, [](const TypeName& a, const TypeName& b) {
    const auto simple = [](const TypeName& type) { return type.name == "Any" ? "Object" : AfterLast(type.name, '.'); };
    return IsOpenType(a) || IsOpenType(b) || simple(a) == simple(b);
  });
}

/// Narrows the candidates by a test, unless none passes it.
template <typename Test>
void Prefer(std::vector<const BeanDefinition*>& candidates, Test test) {
  if (std::ranges::any_of(candidates, test)) std::erase_if(candidates, [&](auto* bean) { return !test(bean); });
}

const BeanDefinition* Choose(std::vector<const BeanDefinition*> candidates, const TypeName& type,
                             const std::string& qualifier, const std::string& point_name) {
  if (!qualifier.empty()) std::erase_if(candidates, [&](auto* bean) { return !bean->IsNamed(qualifier); });
  Prefer(candidates, [&](auto* bean) { return ArgumentsMatch(type, bean->type); });
  Prefer(candidates, [](auto* bean) { return bean->is_primary; });
  Prefer(candidates, [&](auto* bean) { return bean->IsNamed(point_name); });
  return candidates.size() == 1 ? candidates[0] : nullptr;
}

/// The role of the client behind a bean of this family.
std::optional<Role> RoleOf(std::string_view family) {
  if (family == "ProducerFactory") return Role::kProducer;
  if (family == "ConsumerFactory") return Role::kConsumer;
  return family == "KafkaAdmin" ? std::optional(Role::kAdmin) : std::nullopt;
}

}  // namespace

std::string_view SpringFamily(std::string_view api) {
  if (api == "DefaultKafkaProducerFactory") return "ProducerFactory";
  if (api == "DefaultKafkaConsumerFactory") return "ConsumerFactory";
  if (api == "KafkaOperations" || api == "ReplyingKafkaTemplate" || api == "RoutingKafkaTemplate")
    return "KafkaTemplate";
  if (api == "KafkaAdminOperations") return "KafkaAdmin";
  if (api == "ConfigurableEnvironment") return "Environment";
  return api.ends_with("KafkaListenerContainerFactory") ? "ContainerFactory" : api;
}

void SpringContext::Define(ClassRef root, const std::vector<ClassRef>& classes) {
  beans_ = DefineBeans(*this, root, classes);
  // Kotlin may leave a method's type to be inferred.
  for (BeanDefinition& bean : beans_) {
    if (bean.method == nullptr || !bean.type.name.empty()) continue;
    const Expr* made = &bean.method->body;
    while (made->kind == Expr::Kind::kCall && (*made)[0] && !(*made)[0].operands.empty()) made = &(*made)[0];
    if (made->kind == Expr::Kind::kCall && !(*made)[0])
      bean.type = program().FullType(bean.owner, {made->text, made->type.arguments});
  }
  beans_by_type_.clear();
  for (const BeanDefinition& bean : beans_) {
    beans_by_name_.emplace(bean.name, &bean);
    for (const std::string& name : bean.other_names) beans_by_name_.emplace(name, &bean);
  }
}

std::vector<const BeanDefinition*> SpringContext::BeansOf(std::string_view api) const {
  const auto [entry, is_new] = beans_by_type_.try_emplace(std::string(api));
  std::vector<const BeanDefinition*>& found = entry->second;
  if (!is_new) return found;
  for (const BeanDefinition& bean : beans_) {
    const auto is_it = [&](const TypeName& above) { return SpringFamily(AfterLast(above.name, '.')) == api; };
    if (SpringFamily(jvm::ApiNameOf(bean.type.name)) == api ||
        (bean.method == nullptr && std::ranges::any_of(bean.owner->supertypes, is_it))) {
      found.push_back(&bean);
    }
  }
  return found;
}

Datum SpringContext::Instance(const BeanDefinition& bean) {
  if (bean.method == nullptr) return Component(bean.owner);
  const auto [entry, is_new] =
      instances_.try_emplace(bean.method, UnknownDatum({Cause::kCircular, "the bean"}, bean.span()));
  if (is_new) run_.Detached([&] { entry->second = FromMethod(bean); });
  return entry->second;
}

std::vector<Datum> SpringContext::InjectAll(ClassRef scope, const Function& function) {
  std::vector<Datum> arguments;
  arguments.reserve(function.parameters.size());
  for (const Variable& parameter : function.parameters) arguments.push_back(Inject(scope, parameter));
  return arguments;
}

Datum SpringContext::FromMethod(const BeanDefinition& bean) {
  const Function& method = *bean.method;
  const std::vector<ClassRef>& lineage = program().Lineage(bean.owner);
  const ClassRef declarer = *std::ranges::find_if(lineage, [&](ClassRef each) {
    return std::ranges::any_of(each->functions, [&](const Function& function) { return &function == &method; });
  });
  Object* self = Component(bean.owner).object;
  Datum made = run_.Invoke(declarer, method, self, InjectAll(declarer, method));
  if (const auto prefix = PropertiesPrefix(declarer, method.annotations); prefix && made.object != nullptr)
    BindProperties(*made.object, *prefix);
  const std::string_view family = SpringFamily(jvm::ApiNameOf(bean.type.name));
  if (const std::optional<Role> role = RoleOf(family); role && (made.object == nullptr || !made.object->client)) {
    made = run_.NewObject(std::string(family), method.span);
    recorder().AddClient(*made.object, *role, Maker::kSpringFactory,
                         UnknownDatum({Cause::kUnfollowedSource, bean.name}, method.span));
  }
  if (made.object != nullptr && made.object->client && made.object->api != "KafkaTemplate" &&
      made.object->api != "ContainerFactory") {
    Client& client = recorder().client(*made.object->client);
    if (client.maker != Maker::kSpringBoot) client.name = bean.name;
  }
  if (made.object != nullptr && made.object->kind == Object::Kind::kInstance) made.object->is_bean = true;
  return made;
}

Datum SpringContext::Component(ClassRef type) {
  const auto [entry, is_new] = instances_.try_emplace(type.decl);
  if (!is_new) return entry->second;
  const std::optional<std::string> prefix = PropertiesPrefix(type, type->annotations);
  run_.Detached([&] {
    entry->second = run_.Allocate(type, !prefix);
    Object& bean = *entry->second.object;
    bean.is_bean = true;
    if (prefix) BindProperties(bean, *prefix);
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
      run_.Invoke(type, *constructor, &bean, std::move(arguments));
    }
    for (const Expr& block : type->instance_blocks) run_.EvaluateIn(type, block, &bean);
    for (const std::string_view step : {"Value", "Autowired", "Inject", "PostConstruct"}) {
      for (const ClassRef owner : program().Lineage(type)) {
        for (const Function& method : owner->functions) {
          const Annotation* annotation = program().Annotated(owner, method.annotations, step);
          if (annotation == nullptr || method.name == kConstructor ||
              (!is_near && step != "Value" && step != "PostConstruct"))
            continue;
          const bool sets_value = step == "Value" && method.parameters.size() == 1;
          run_.Invoke(
              owner, method, &bean,
              sets_value ? std::vector{Inject(owner, {.type = method.parameters[0].type, .annotations = {*annotation}})}
                         : InjectAll(owner, method));
        }
      }
    }
  });
  return entry->second;
}

std::optional<std::string> SpringContext::PropertiesPrefix(ClassRef scope, const std::vector<Annotation>& annotations) {
  const Annotation* annotation = program().Annotated(scope, annotations, "ConfigurationProperties");
  if (annotation == nullptr) return std::nullopt;
  const Expr& prefix = (*annotation)["prefix"] ? (*annotation)["prefix"] : (*annotation)["value"];
  const Value text = prefix ? run_.EvaluateIn(scope, prefix).value : Value::Known("");
  return text.IsKnown() ? std::optional(text.text) : std::nullopt;
}

std::optional<Datum> SpringContext::Named(std::string_view name, Span where) {
  if (const auto bean = beans_by_name_.find(name); bean != beans_by_name_.end()) return Instance(*bean->second);
  if (name == "kafkaListenerContainerFactory") return BootBean("ContainerFactory", where);
  if (name == "environment") return run_.NewObject("Environment", where);
  // A bean without Kafka code, such as one that only holds names, is found by the name of its class.
  const std::string class_name = Upper(name.substr(0, 1)).append(name.substr(std::min<std::size_t>(1, name.size())));
  for (const SourceFile* file : program().sources()) {
    if (!Contains(file->path, "/" + class_name + ".")) continue;
    for (const ClassRef type : program().ClassesOf(*file)) {
      if (type->name == class_name && IsComponent(program(), type)) return Component(type);
    }
  }
  return std::nullopt;
}

Datum SpringContext::Inject(ClassRef scope, const Variable& point) {
  if (const Annotation* annotation = program().Annotated(scope, point.annotations, "Value")) {
    const Value text = run_.EvaluateIn(scope, (*annotation)["value"]).value;
    const bool for_kafka = ContainsIgnoreCase(text.text, "kafka") || ContainsIgnoreCase(text.text, "topic");
    return ConvertTo(ResolveText(text, scope, for_kafka), scope, point.type);
  }
  std::string qualifier;
  for (const std::string_view api : {"Qualifier", "Named", "Resource"}) {
    const Annotation* annotation = program().Annotated(scope, point.annotations, api);
    if (annotation != nullptr)
      qualifier = run_.EvaluateIn(scope, (*annotation)[api == "Resource" ? "name" : "value"]).value.text;
  }
  return InjectByType(scope, program().FullType(scope, point.type), qualifier, point);
}

std::optional<Datum> SpringContext::InjectLibraryType(const TypeName& type, const std::string& qualifier,
                                                      const Variable& point) {
  const std::string_view family = SpringFamily(jvm::ApiNameOf(type.name));
  const std::vector<const BeanDefinition*> candidates = BeansOf(family);
  std::optional<Datum> datum;
  if (const BeanDefinition* bean = Choose(candidates, type, qualifier, point.name)) datum = Instance(*bean);
  if (candidates.empty()) datum = BootBean(family, point.span);
  if (datum && datum->object != nullptr && (family == "KafkaTemplate" || family == "KafkaAdmin")) {
    recorder().Use(*datum->object, point.span, fmt::format("the {} is injected here", family));
  }
  if (!datum && !candidates.empty()) {
    for (const BeanDefinition* bean : candidates) run_.Escape(Instance(*bean), point.span);
  }
  return datum;
}

Datum SpringContext::InjectByType(ClassRef scope, const TypeName& type, const std::string& qualifier,
                                  const Variable& point) {
  Datum datum = UnknownDatum({Cause::kNoBean, std::string(point.name)}, point.span);
  const std::string_view api = jvm::ApiNameOf(type.name);
  if (api == "ObjectProvider" && type.arguments.size() == 1) {
    const Datum provided = InjectByType(scope, type.arguments[0], qualifier, point);
    datum = run_.NewObject("ObjectProvider", point.span);
    datum.object->fields["bean"].datum = provided;
    return datum;
  }
  if (!api.empty()) {
    if (!ScalarTypeOf(api) || !qualifier.empty()) datum = InjectLibraryType(type, qualifier, point).value_or(datum);
  } else {
    std::vector<const BeanDefinition*> candidates;
    for (const BeanDefinition& bean : beans_) {
      const auto is_it = [&](const TypeName& above) { return AfterLast(above.name, '.') == AfterLast(type.name, '.'); };
      if (bean.type.name == type.name || (bean.method == nullptr && std::ranges::any_of(bean.owner->supertypes, is_it)))
        candidates.push_back(&bean);
    }
    if (const BeanDefinition* bean = Choose(candidates, type, qualifier, point.name)) {
      datum = Instance(*bean);
    } else if (const ClassRef own = candidates.empty() ? program().FindClass(scope, type.name) : ClassRef{}) {
      const bool is_bound = program().Annotated(own, own->annotations, "ConfigurationProperties") != nullptr;
      if (is_bound || (!program().MentionsKafka(own) && IsComponent(program(), own))) datum = Component(own);
    }
  }
  datum.type = type;
  return datum;
}

std::optional<Datum> SpringContext::Supply(ClassRef owner, const Variable& field) {
  if (field.is_static) return std::nullopt;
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

std::optional<Datum> SpringContext::Intercept(const Function& function) {
  if (function.annotations.empty()) return std::nullopt;
  const auto bean = std::ranges::find(beans_, &function, &BeanDefinition::method);
  // Outside a @Configuration class the call is a plain one, and makes another object with the same settings.
  return bean != beans_.end() ? std::optional(Instance(*bean)) : std::nullopt;
}

std::optional<Datum> SpringContext::Only(std::string_view api, Span span) {
  if (api != "KafkaTemplate" && api != "KafkaAdmin" && api != "KafkaProperties") return std::nullopt;
  const std::vector<const BeanDefinition*> candidates = BeansOf(api);
  if (!candidates.empty()) {
    const auto made = candidates.size() == 1 ? instances_.find(candidates[0]->method) : instances_.end();
    return made != instances_.end() && made->second.As(api) != nullptr ? std::optional(made->second) : std::nullopt;
  }
  return BootBean(api, span.InSource() && api == "KafkaProperties" ? span : Span{});
}

}  // namespace kafkalint
