#include "frameworks/spring/beans/listeners.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "frameworks/spring/beans/containers.h"
#include "frameworks/spring/beans/endpoints.h"
#include "frameworks/spring/beans/retry_topics.h"
#include "frameworks/spring/errors/listener_errors.h"
#include "languages/jvm/code_digest.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// How many annotations and supertypes may stand between a bean and its @KafkaListener in files without Kafka.
constexpr int kMostIndirections = 4;

bool RepliesLater(const Function& method) {
  const std::string_view result = AfterLast(method.result.name, '.');
  return method.suspends || result == "CompletableFuture" || result == "Mono";
}

/// A parameter also has the annotations of those that it overrides.
std::vector<ListenerParameter> ParametersOf(jvm::ClassPath& program, const Hierarchy& method) {
  std::vector<ListenerParameter> parameters;
  for (const Variable& parameter : method[0].method->parameters) {
    ListenerParameter described{program.FullType(method[0].owner, parameter.type), parameter.span};
    for (const Annotated& declared : method) {
      for (const Annotation& annotation : declared.method->parameters[parameters.size()].annotations)
        described.annotations.emplace_back(AfterLast(annotation.name, '.'));
    }
    if (parameter.never_null) described.annotations.emplace_back("NotNull");
    parameters.push_back(std::move(described));
  }
  return parameters;
}

const Object* NamedDefaultFactory(SpringContext& context, Span where) {
  return context.Named("kafkaListenerContainerFactory", where).value_or(Datum()).As("ContainerFactory");
}

const Object* DefaultFactory(SpringContext& context, Span where) {
  const Object& registrar = *context.registrar().object;
  const Datum& chosen = registrar["setContainerFactory"];
  if (!chosen.unassigned) return chosen.As("ContainerFactory");
  return registrar.incomplete ? nullptr : NamedDefaultFactory(context, where);
}

class BeanListeners {
 public:
  BeanListeners(SpringContext& context, const BeanDefinition& bean, ClassRef type,
                std::vector<const Object*>& factories)
      : context_(context),
        program_(context.program()),
        bean_(bean),
        types_(HierarchyOf(program_, type)),
        methods_(AnnotatedMethods(program_, type)),
        by_name_(context.Since(4, 0) != true),
        factories_(factories) {}

  void Run() {
    for (const MergedAnnotation& annotation : ListenersOn(types_)) {
      Listener listener{.name = std::string(annotation.scope.SimpleName())};
      std::vector<const Function*> called;
      for (const Hierarchy& method : methods_) {
        if (!FindMerged(program_, method, "KafkaHandler")) continue;
        listener.handlers.push_back({NameOf(method[0].owner, method), ParametersOf(program_, method)});
        called.push_back(method[0].method);
        listener.methods.push_back(method[0].method->span);
        NoteReplies(method);
      }
      Add(annotation, types_, std::ranges::any_of(called, [](auto* each) { return RepliesLater(*each); }), listener);
    }
    for (const Hierarchy& method : methods_) {
      for (const MergedAnnotation& annotation : ListenersOn(method)) {
        Add(annotation, method, RepliesLater(*method[0].method),
            {.name = NameOf(annotation.scope, method),
             .parameters = ParametersOf(program_, method),
             .code_digest = jvm::CodeDigestOf(program_, {method[0].owner, method[0].method}),
             .methods = {method[0].method->span}});
      }
    }
  }

 private:
  /// From Spring Kafka 3.1 on, repeated annotations do not pass to a subclass or to a method that overrides.
  std::vector<MergedAnnotation> ListenersOn(const Hierarchy& element) {
    std::vector<MergedAnnotation> found =
        FindAllMerged(program_, element, "KafkaListener", by_name_, context_.Since(3, 1) == false);
    // Micronaut has an annotation of the same name.
    std::erase_if(found, [&](const MergedAnnotation& each) {
      return program_.FullName(each.scope, "KafkaListener").starts_with("io.micronaut.");
    });
    return found;
  }

  static std::string NameOf(ClassRef owner, const Hierarchy& method) {
    return fmt::format("{}.{}", owner.SimpleName(), method[0].method->name);
  }

  void NoteReplies(const Hierarchy& element) {
    const std::optional<MergedAnnotation> reply = FindMerged(program_, element, "SendTo");
    const Object* sender = reply ? context_.Only("KafkaTemplate", {}).value_or(Datum()).object : nullptr;
    if (sender != nullptr) context_.recorder().NoteUse(*sender, {Use::Kind::kSends, reply->span});
  }

  bool HasLateDeadLetterHandler() {
    return std::ranges::any_of(methods_, [&](const Hierarchy& method) {
      return RepliesLater(*method[0].method) && FindMerged(program_, method, "DltHandler");
    });
  }

  std::optional<RetryPlan> PlanFor(const Hierarchy& element, const Object& endpoint) {
    const bool is_class = element[0].method == nullptr;
    if ((is_class && context_.Since(3, 2) == false) || endpoint["topics"].As("Pattern") != nullptr) return std::nullopt;
    const std::optional<MergedAnnotation> own = FindMerged(program_, element, "RetryableTopic", by_name_);
    if (!own) return ConfiguredRetryPlan(context_, endpoint);
    RetryPlan plan = AnnotatedRetryPlan(context_, Attributes(context_, bean_, *own));
    plan.dead_letters_reply_later = HasLateDeadLetterHandler();
    return plan;
  }

  void Add(const MergedAnnotation& annotation, const Hierarchy& element, bool replies_later, Listener listener) {
    Attributes attributes(context_, bean_, annotation);
    attributes.Enhance();
    listener.span = annotation.span;
    if (replies_later) listener.methods.clear();
    for (const char* name : {"topics", "topicPattern", "topicPartitions"}) {
      const Expr& written = annotation[name].value;
      const bool is_empty = written.kind == Expr::Kind::kList
                                ? written.operands.empty()
                                : written.kind == Expr::Kind::kLiteral && written.text.empty();
      if (written && !is_empty) listener.topics_span = written.span;
    }
    if (bean_.is_doubtful)
      listener.threads = Value::Unknown({Cause::kRunTime, "the number of its beans"}, bean_.span());
    Object& endpoint = EndpointOf(context_, attributes);
    if (replies_later) endpoint.fields["<replies later>"].datum = BoolDatum(true, annotation.span);
    const std::optional<RetryPlan> plan = PlanFor(element, endpoint);
    if (plan) endpoint.fields["<wrapped>"].datum = {};
    // With retry topics, a KafkaListenerConfigurer's default factory is passed over.
    const Datum named = attributes.Bean("containerFactory");
    const Object* factory = !named.unassigned ? named.As("ContainerFactory")
                            : plan            ? NamedDefaultFactory(context_, annotation.span)
                                              : DefaultFactory(context_, annotation.span);
    factories_.push_back(factory);
    AddContainer(context_, MakeContainer(context_, factory, endpoint), listener);
    std::vector<Listener>& listeners = context_.recorder().application().listeners;
    const std::size_t first = listeners.size() - 1;
    if (plan) {
      AddRetryTopics(context_, *plan, factory, endpoint, listener);
      UseRetryTopics(*plan, std::span(listeners).subspan(first));
      if (!plan->factory.unassigned) factories_.push_back(plan->factory.As("ContainerFactory"));
    }
    Listener described = listeners[first];
    AddMethodErrors(context_, bean_, attributes, element, described);
    listeners[first] = std::move(described);
    NoteReplies(element);
  }

  SpringContext& context_;
  jvm::ClassPath& program_;
  const BeanDefinition& bean_;
  const Hierarchy types_;
  const std::vector<Hierarchy> methods_;
  const bool by_name_;
  std::vector<const Object*>& factories_;
};

/// Whether other classes become listeners by naming it.
bool PassesListenersOn(jvm::ClassPath& program, ClassRef type) {
  const auto listens = [&](const Hierarchy& element) {
    return !FindAllMerged(program, element, "KafkaListener", false, true).empty();
  };
  static constexpr auto kConsumers =
      std::to_array<std::string_view>({"KafkaConsumer", "ListenerContainer", "StreamsBuilder"});
  if (type->is_abstract && !type->is_interface && program.loader().Mentions(type.file->id, kConsumers)) return true;
  return !type->is_file && !IsComponent(program, type) &&
         (listens(HierarchyOf(program, type)) || std::ranges::any_of(AnnotatedMethods(program, type), listens));
}

}  // namespace

std::vector<ClassRef> FindIndirectListeners(jvm::ClassPath& program) {
  std::vector<ClassRef> found;
  std::set<const Class*> seen;
  std::vector<ClassRef> candidates = program.kafka_classes();
  for (int step = 0; step < kMostIndirections; ++step) {
    std::vector<std::string_view> names;
    for (const ClassRef type : candidates) {
      if (!seen.insert(type.decl).second) continue;
      if (step > 0) found.push_back(type);
      if (PassesListenersOn(program, type)) names.push_back(type.SimpleName());
    }
    if (names.empty()) break;
    candidates = program.ClassesMentioning(names);
  }
  return found;
}

void ConfigureListeners(SpringContext& context) {
  for (const BeanDefinition* bean : context.Implementers("KafkaListenerConfigurer")) {
    const Datum configurer = context.Instance(*bean);
    context.IfPresent(*bean, [&] {
      context.run().CallBack(configurer, "configureKafkaListeners", {context.registrar()}, bean->span());
    });
  }
}

std::vector<const Object*> AddListeners(SpringContext& context) {
  std::vector<const Object*> factories;
  for (const BeanDefinition& bean : context.beans()) {
    const Object* made = context.Instance(bean).object;
    if (made != nullptr && made->kind == Object::Kind::kInstance)
      BeanListeners(context, bean, made->owner, factories).Run();
  }
  std::vector<const Object*> containers = context.containers();
  for (const Datum& registered : std::vector(context.registrar().object->items)) {
    const Object& endpoint = *registered.object;
    const Datum& own = endpoint["<factory>"];
    Object& container = MakeContainer(
        context, own.unassigned ? DefaultFactory(context, endpoint.span) : own.As("ContainerFactory"), endpoint);
    container.span = endpoint.span;
    containers.push_back(&container);
  }
  for (const Object* container : containers) {
    AddContainer(context, *container, {.name = "a container", .span = container->span, .topics_span = container->span});
    factories.push_back(container);
  }
  return factories;
}

}  // namespace kafkalint
