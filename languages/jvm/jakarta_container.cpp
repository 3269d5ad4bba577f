#include "languages/jvm/jakarta_container.h"

#include <algorithm>
#include <array>
#include <utility>

#include "model/text.h"
#include "resolve/code/operators.h"

namespace kafkalint::jvm {
namespace {

/// They hand out the bean of their type argument when `get()` is called.
constexpr std::string_view kProviders = "Provider Instance BeanProvider";

/// Such a class holds names, so it is worth making for a bean that says nothing of Kafka.
bool MayHoldSettings(const TypeName& type) {
  return Contains(type.name, "Config") || type.name.ends_with("Properties") || type.name.ends_with("Settings");
}

}  // namespace

const Annotation* AnyAnnotation(ClassPath& program, ClassRef scope, const std::vector<Annotation>& annotations,
                                std::string_view names) {
  const auto found = std::ranges::find_if(annotations, [&](const Annotation& each) {
    return IsAmong(AfterLast(each.name, '.'), names) && !program.ApiName(scope, each.name).empty();
  });
  return found == annotations.end() ? nullptr : &*found;
}

bool IsBeanClass(ClassPath& program, ClassRef type, const InjectionWords& words) {
  if (type->is_abstract || type->is_interface || type->is_file) return false;
  const auto is_stereotype = [&](const Annotation& each) {
    const ClassRef own = program.FindClass(type, each.name);
    return own && AnyAnnotation(program, own, own->annotations, words.scopes) != nullptr;
  };
  const auto is_marked = [&](const auto& member) {
    return AnyAnnotation(program, type, member.annotations, words.members) != nullptr;
  };
  const auto has_mark = [&](const Function& method) {
    return is_marked(method) || std::ranges::any_of(method.parameters, is_marked);
  };
  return AnyAnnotation(program, type, type->annotations, words.scopes) != nullptr ||
         std::ranges::any_of(type->annotations, is_stereotype) ||
         (!words.members.empty() &&
          (std::ranges::any_of(type->fields, is_marked) || std::ranges::any_of(type->functions, has_mark)));
}

/// A name, or one of the project's own qualifiers as "@Name".
std::string JakartaContainer::QualifierOf(ClassRef scope, const std::vector<Annotation>& annotations) {
  for (const Annotation& annotation : annotations) {
    if (IsAmong(AfterLast(annotation.name, '.'), "Named Identifier") && annotation["value"])
      return run().EvaluateIn(scope, annotation["value"]).value.text;
    const ClassRef own = program().FindClass(scope, annotation.name);
    if (own && program().Annotated(own, own->annotations, "Qualifier") != nullptr) return "@" + own->name;
  }
  return "";
}

BeanDefinition JakartaContainer::Describe(ClassRef scope, const std::vector<Annotation>& annotations,
                                          std::string_view name) {
  BeanDefinition bean{.name = Lower(name.substr(0, 1)).append(name.substr(std::min<std::size_t>(1, name.size()))),
                      .owner = scope,
                      .is_primary = AnyAnnotation(program(), scope, annotations, words_.primary) != nullptr};
  if (std::string qualifier = QualifierOf(scope, annotations); !qualifier.empty())
    bean.other_names.push_back(std::move(qualifier));
  return bean;
}

void JakartaContainer::DefineBeans(std::span<const ClassRef> classes) {
  std::vector<BeanDefinition> defined;
  std::vector<BeanDefinition> yielding;
  const auto add = [&](BeanDefinition bean, ClassRef scope, const std::vector<Annotation>& annotations) {
    (AnyAnnotation(program(), scope, annotations, words_.yielding) != nullptr ? yielding : defined)
        .push_back(std::move(bean));
  };
  for (const ClassRef type : classes) {
    if (!IsBeanClass(program(), type, words_)) continue;
    const Presence of_class = PresenceOf(type, type->annotations);
    if (of_class == Presence::kAbsent) {
      absent_.insert(type.decl);
      continue;
    }
    BeanDefinition bean = Describe(type, type->annotations, type.SimpleName());
    bean.type.name = program().FullName(type, type->name);
    bean.is_doubtful = of_class == Presence::kDoubtful;
    add(std::move(bean), type, type->annotations);
    for (const Function& method : type->functions) {
      const Annotation* factory = AnyAnnotation(program(), type, method.annotations, words_.factories);
      // JAX-RS has a @Produces too, which names media types.
      if (!method.body || method.name == kConstructor || factory == nullptr ||
          (factory->name.ends_with("Produces") && !factory->arguments.empty()))
        continue;
      factory_methods_.insert(&method);
      const Presence presence = std::max(of_class, PresenceOf(type, method.annotations));
      if (presence == Presence::kAbsent) continue;
      BeanDefinition made = Describe(type, method.annotations, method.name);
      made.type = program().FullType(type, method.result);
      made.method = &method;
      made.is_doubtful = presence == Presence::kDoubtful;
      add(std::move(made), type, method.annotations);
    }
  }
  for (BeanDefinition& bean : yielding) {
    const auto replaces = [&](const BeanDefinition& other) {
      return other.type.name == bean.type.name && other.other_names == bean.other_names && !other.is_doubtful;
    };
    if (std::ranges::none_of(defined, replaces)) defined.push_back(std::move(bean));
  }
  Define(std::move(defined));
}

std::vector<Receiver> JakartaContainer::StartBeans() {
  std::vector<Receiver> receivers;
  for (const BeanDefinition& bean : beans()) {
    const Datum made = Instance(bean);
    if (made.object == nullptr || made.object->kind != Object::Kind::kInstance) continue;
    for (const ClassRef owner : program().Lineage(made.object->owner)) {
      if (!program().MentionsKafka(owner)) continue;
      receivers.push_back({owner, made.object});
      // Other fields wait until they are used, but these read a setting or make a client by merely being there.
      for (const Variable& field : owner->fields) {
        if (!field.is_static && AnyAnnotation(program(), owner, field.annotations, words_.values) != nullptr)
          run().Attribute(made, field.name, run().NewScope({.owner = owner}), field.span);
      }
    }
  }
  return receivers;
}

Datum JakartaContainer::CallFactory(const BeanDefinition& bean, ClassRef declarer) {
  Datum made = BeanContainer::CallFactory(bean, declarer);
  if (made.object != nullptr && made.object->kind == Object::Kind::kInstance) made.object->is_bean = true;
  return made;
}

void JakartaContainer::Construct(ClassRef type, Datum& made) {
  if (IsGenerated(type)) return Generate(type, made);
  made = run().Allocate(type, true);
  made.object->is_bean = true;
  Initialise(type, *made.object);
}

/// Making what a class without Kafka code depends on would soon make the whole application.
Datum JakartaContainer::InjectParameter(ClassRef scope, const Variable& parameter) {
  const bool is_wanted = program().MentionsKafka(scope) || MayHoldSettings(parameter.type) ||
                         AnyAnnotation(program(), scope, parameter.annotations, words_.values) != nullptr;
  return is_wanted ? Inject(scope, parameter) : UnknownDatum({Cause::kObject}, parameter.span);
}

void JakartaContainer::Initialise(ClassRef type, Object& bean) {
  const auto invoke = [&](ClassRef owner, const Function& function) {
    // On a setter, the annotation of a value may stand on the method.
    const Annotation* value = AnyAnnotation(program(), owner, function.annotations, words_.values);
    std::vector<Datum> arguments;
    arguments.reserve(function.parameters.size());
    for (const Variable& parameter : function.parameters) {
      arguments.push_back(value != nullptr && function.parameters.size() == 1
                              ? Inject(owner, {.span = parameter.span, .type = parameter.type, .annotations = {*value}})
                              : InjectParameter(owner, parameter));
    }
    run().Invoke(owner, function, &bean, std::move(arguments));
  };
  const Function* constructor = nullptr;
  for (const Function& function : type->functions) {
    if (function.name != kConstructor) continue;
    if (constructor == nullptr || program().Annotated(type, function.annotations, "Inject") != nullptr)
      constructor = &function;
  }
  if (constructor != nullptr) invoke(type, *constructor);
  for (const Expr& block : type->instance_blocks) run().EvaluateIn(type, block, &bean);
  for (const std::string_view step : {"Inject", "PostConstruct"}) {
    for (const ClassRef owner : program().Lineage(type)) {
      for (const Function& method : owner->functions) {
        const bool sets_value = step == "Inject" && method.name.starts_with("set") &&
                                AnyAnnotation(program(), owner, method.annotations, words_.values) != nullptr;
        if (method.name != kConstructor && method.body &&
            (sets_value || program().Annotated(owner, method.annotations, step) != nullptr))
          invoke(owner, method);
      }
    }
  }
}

/// The class behind a type that was not among those defined, as it says nothing of Kafka.
ClassRef JakartaContainer::UndefinedBean(ClassRef wanted) {
  const auto exists = [&](ClassRef type) {
    return !absent_.contains(type.decl) && IsBeanClass(program(), type, words_) &&
           PresenceOf(type, type->annotations) != Presence::kAbsent;
  };
  if (IsGenerated(wanted) || exists(wanted)) return wanted;
  if (!wanted->is_interface && !wanted->is_abstract) return {};
  const bool is_near = program().MentionsKafka(wanted) || MayHoldSettings({wanted->name});
  std::vector<ClassRef> found =
      is_near ? program().ClassesMentioning(std::array{wanted.SimpleName()}) : program().kafka_classes();
  std::erase_if(found, [&](ClassRef type) {
    return std::ranges::count(program().Lineage(type), wanted) == 0 || !(IsGenerated(type) || exists(type));
  });
  return found.size() == 1 ? found[0] : ClassRef{};
}

Datum JakartaContainer::InjectByType(ClassRef scope, const TypeName& type, const Variable& point) {
  const std::string_view api = ApiNameOf(type.name);
  if (!api.empty() && IsAmong(api, kProviders) && type.arguments.size() == 1) {
    const Datum provided = Inject(
        scope, {.name = point.name, .span = point.span, .type = type.arguments[0], .annotations = point.annotations});
    Datum provider = run().NewObject("BeanProvider", point.span);
    provider.object->fields["bean"].datum = provided;
    return provider;
  }
  Datum datum = UnknownDatum({Cause::kNoBean, point.name}, point.span);
  const std::string qualifier = QualifierOf(scope, point.annotations);
  const std::vector<const BeanDefinition*> candidates = api.empty() ? BeansOfOwnType(type) : BeansOf(Family(api));
  if (const BeanDefinition* bean = ChooseBean(candidates, type, qualifier, point.name)) {
    if (!ScalarTypeOf(api) || !qualifier.empty()) datum = Instance(*bean);
  } else if (!api.empty()) {
    for (const BeanDefinition* each : candidates) run().Escape(Instance(*each), point.span);
  } else if (const ClassRef own = candidates.empty() ? program().FindClass(scope, type.name) : ClassRef{}) {
    if (const ClassRef found = UndefinedBean(own)) datum = Component(found);
  }
  datum.type = type;
  return datum;
}

Datum JakartaContainer::Inject(ClassRef scope, const Variable& point) {
  if (std::optional<Datum> own = InjectOwn(scope, point)) return *std::move(own);
  return InjectByType(scope, program().FullType(scope, point.type), point);
}

std::optional<Datum> JakartaContainer::Supply(ClassRef owner, const Variable& field) {
  if (field.is_static) return std::nullopt;
  const auto has = [&](const std::vector<Annotation>& annotations, std::string_view names) {
    return AnyAnnotation(program(), owner, annotations, names) != nullptr;
  };
  const bool by_lombok = !field.initial && !IsGenerated(owner) &&
                         has(owner->annotations,
                             field.is_final ? "AllArgsConstructor RequiredArgsConstructor Data" : "AllArgsConstructor");
  const bool is_marked = has(field.annotations, "Inject") || has(field.annotations, words_.values);
  return is_marked || by_lombok ? std::optional(Inject(owner, field)) : std::nullopt;
}

}  // namespace kafkalint::jvm
