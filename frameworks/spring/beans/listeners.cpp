#include "frameworks/spring/beans/listeners.h"

#include <fmt/core.h>

#include <algorithm>

#include "frameworks/spring/beans/retry_topics.h"
#include "frameworks/spring/framework.h"
#include "model/text.h"

namespace kafkalint {
namespace {

std::optional<Value> Setup(const Object* factory, std::string_view setter) {
  if (factory == nullptr) return Value::Unknown({Cause::kNotFound, "the container factory"});
  if (!(*factory)[setter].unassigned)
    return (*factory)[setter].IsNull() ? std::nullopt : std::optional((*factory)[setter].value);
  return factory->incomplete
             ? std::optional(Value::Unknown({Cause::kUnfollowedChange, "its container factory"}, factory->span))
             : std::nullopt;
}

/// An asynchronous container may go manual by itself.
void GoManual(Container& container) {
  if (!container.ack_mode || !container.ack_mode->text.starts_with("MANUAL")) container.ack_mode = Value();
}

/// What a container has before an annotation has its say.
Listener FromFactory(SpringContext& context, const Object* factory, Span span) {
  Listener listener{.span = span, .client_id_prefix = Setup(factory, "setClientId")};
  listener.container = {.concurrency = Setup(factory, "setConcurrency"),
                        .ack_mode = Setup(factory, "setAckMode"),
                        .batch = Setup(factory, "setBatchListener"),
                        .converts_messages = factory == nullptr || factory->incomplete};
  if (const std::optional<Value> async = Setup(factory, "setAsyncAcks"); async && async->AsBool() != false)
    GoManual(*listener.container);
  if (factory == nullptr) return listener;
  if (!(*factory)["setGroupId"].unassigned) listener.group = Setup(factory, "setGroupId");
  for (const char* setter :
       {"setMessageConverter", "setRecordMessageConverter", "setBatchMessageConverter", "setBatchToRecordAdapter"}) {
    listener.container->converts_messages |= !(*factory)[setter].unassigned;
  }
  if (const Object* consumers = (*factory)["setConsumerFactory"].object; consumers != nullptr && consumers->client) {
    listener.client = consumers->client;
    context.recorder().NoteUse(*consumers, {Use::Kind::kReads, span});
    if (!(*factory)["consumerProperties"].unassigned) {
      context.recorder()
          .client(*listener.client)
          .settings.Open({Cause::kAddedBy, "the listener container"}, (*factory)["consumerProperties"].value.span);
    }
  }
  if (const Value& observes = (*factory)["setObservationEnabled"].value; observes.AsBool() == true) {
    context.UseAdmin({Use::Kind::kAsksForClusterId, observes.span});
  }
  return listener;
}

void Complete(SpringContext& context, const Object* factory, Listener listener) {
  if (!listener.group) {
    const Settings* settings = listener.client ? &context.recorder().client(*listener.client).settings : nullptr;
    if (const Setting* group = settings != nullptr ? settings->Find("group.id") : nullptr) {
      listener.group = group->value;
    } else if (settings == nullptr || settings->visibility() != Visibility::kClosed || factory == nullptr ||
               factory->incomplete) {
      listener.group = Value::Unknown({Cause::kNotFound, "a part of the consumer's configuration"}, listener.span);
    }
  }
  if (listener.container->concurrency && listener.threads.IsKnown())
    listener.threads = *listener.container->concurrency;
  // The container polls and commits, and is not followed.
  const Object consumer = {.client = listener.client};
  context.run().tracer().Add(&consumer, Effect::Kind::kSubscribed, listener.span);
  context.run().tracer().Add(&consumer, Effect::Kind::kHandedOn, listener.span);
  context.recorder().application().listeners.push_back(std::move(listener));
}

class AnnotatedListener {
 public:
  AnnotatedListener(SpringContext& context, const BeanDefinition& bean, ClassRef scope, const Annotation& annotation)
      : context_(context), bean_(bean), scope_(scope), annotation_(annotation) {}

  /// Returns its container factory. `method` is null for an annotation on the class.
  const Object* Add(const Function* method) {
    const Value factory_name = Text("containerFactory").value_or(Value::Known("kafkaListenerContainerFactory"));
    const Object* factory =
        factory_name.IsKnown()
            ? context_.Named(factory_name.text, annotation_.span).value_or(Datum()).As("ContainerFactory")
            : nullptr;
    Listener listener = FromFactory(context_, factory, annotation_.span);
    listener.name =
        fmt::format("{}{}{}", scope_.SimpleName(), method != nullptr ? "." : "", method != nullptr ? method->name : "");
    ReadTopics(listener);
    ReadProperties(listener);
    ReadGroup(listener);
    if (auto prefix = Text("clientIdPrefix")) listener.client_id_prefix = prefix;
    if (auto concurrency = Text("concurrency")) listener.container->concurrency = concurrency;
    if (auto batch = Text("batch")) listener.container->batch = batch;
    if (auto mode = Text("ackMode")) listener.container->ack_mode = mode;
    const std::optional<Value> starts = Text("autoStartup")  ? Text("autoStartup")
                                        : factory != nullptr ? std::optional((*factory)["setAutoStartup"].value)
                                                             : std::nullopt;
    if (bean_.is_doubtful)
      listener.threads = Value::Unknown({Cause::kRunTime, "the number of its beans"}, bean_.span());
    if (starts && starts->AsBool() == false) listener.threads = Value::Unknown({Cause::kStartedByCode}, starts->span);
    if (method != nullptr) ReadSignature(*method, listener);
    Complete(context_, factory, std::move(listener));
    const auto& annotations = method != nullptr ? method->annotations : scope_->annotations;
    if (const Annotation* retry = context_.program().Annotated(scope_, annotations, "RetryableTopic"))
      AddRetryTopics(context_, scope_, *retry);
    if (const Annotation* reply = context_.program().Annotated(scope_, annotations, "SendTo")) {
      if (const Object* sender = context_.Only("KafkaTemplate", {}).value_or(Datum()).object)
        context_.recorder().NoteUse(*sender, {Use::Kind::kSends, reply->span});
    }
    return factory;
  }

 private:
  /// Each string of an attribute with placeholders and SpEL resolved, which may make a list of it.
  std::vector<Datum> Texts(const Annotation& annotation, std::string_view attribute) {
    std::vector<Datum> texts;
    for (const Expr& argument : annotation.arguments) {
      if (argument.text != attribute) continue;
      for (const Datum& written : ItemsOf(context_.run().EvaluateIn(scope_, argument[0]))) {
        if (written.value.Is("") && attribute != "topics") continue;
        const Datum self = Contains(written.value.text, "__listener") ? context_.Instance(bean_) : Datum();
        for (Datum item : ItemsOf(context_.ResolveText(written.value, scope_, true, self))) {
          NoteOrigin(item.value, Value::Unknown({}, argument[0].span));
          if (item.IsNull() || item.object != nullptr) item = UnknownDatum({Cause::kUnsupportedForm}, argument[0].span);
          texts.push_back(std::move(item));
        }
      }
    }
    return texts;
  }

  std::optional<Value> Text(std::string_view attribute) {
    const std::vector<Datum> texts = Texts(annotation_, attribute);
    return texts.empty() ? std::nullopt : std::optional(texts[0].value);
  }

  void ReadTopics(Listener& listener) {
    for (const Datum& name : Texts(annotation_, "topics")) listener.topics.push_back({name.value});
    listener.pattern = Text("topicPattern");
    for (const char* attribute : {"topics", "topicPattern", "topicPartitions"}) {
      if (annotation_[attribute]) listener.topics_span = annotation_[attribute].span;
    }
    for (const Annotation& assignment : NestedAnnotations(annotation_["topicPartitions"])) {
      listener.assigns_manually = true;
      std::vector<Datum> partitions = Texts(assignment, "partitions");
      for (const Annotation& offset : NestedAnnotations(assignment["partitionOffsets"])) {
        std::ranges::copy(Texts(offset, "partition"), std::back_inserter(partitions));
      }
      for (const Datum& topic : Texts(assignment, "topic")) {
        listener.topics.push_back({topic.value});
        for (const Datum& written : partitions) {
          // Each is a list of numbers and ranges, as in "0-5, 7".
          for (Value range : written.value.AsList()) {
            range.text = std::string(AfterLast(range.text, '-'));
            context_.recorder().AddPartitionUse(topic.value, {range}, false);
          }
        }
      }
    }
  }

  /// Settings of its own make it a client of its own.
  void ReadProperties(Listener& listener) {
    const std::vector<Datum> lines = Texts(annotation_, "properties");
    if (lines.empty() || !listener.client) return;
    std::vector<Client>& clients = context_.recorder().application().clients;
    Client own = clients[*listener.client];
    own.name += " for " + listener.name;
    own.maker = &spring::kFactoryMaker;
    own.uses = {{Use::Kind::kReads, annotation_.span}};
    for (const Datum& line : lines) {
      const std::string_view text = Trim(line.value.text);
      const std::size_t end = text.find_first_of("=: ");
      if (end == std::string_view::npos || text.substr(0, end).find(kHole) != std::string_view::npos ||
          Contains(text, "\n")) {
        own.settings.Open({Cause::kRunTime, "a property of the listener"}, line.value.span);
        continue;
      }
      Value value = line.value;
      value.text = text.substr(std::min(text.find_first_not_of("=: ", end), text.size()));
      const std::string key(text.substr(0, end));
      if (key == "group.id") listener.group = value;
      own.settings.Set({.key = key, .key_span = line.value.span, .value = value});
    }
    listener.client = clients.size();
    clients.push_back(std::move(own));
  }

  void ReadGroup(Listener& listener) {
    const bool id_is_group =
        !annotation_["idIsGroup"] || context_.run().EvaluateIn(scope_, annotation_["idIsGroup"]).value.Is("true");
    const std::optional<Value> group = Text("groupId") ? Text("groupId") : id_is_group ? Text("id") : std::nullopt;
    if (group && !group->Is("")) listener.group = group;
    for (const BeanDefinition* enhancer : context_.BeansOf("AnnotationEnhancer")) {
      listener.group = Value::Unknown({Cause::kChangedBy, "an AnnotationEnhancer"}, enhancer->span());
    }
  }

  void ReadSignature(const Function& method, Listener& listener) {
    listener.parameters.emplace();
    for (const Variable& parameter : method.parameters) {
      ListenerParameter described{context_.program().FullType(scope_, parameter.type), parameter.span};
      for (const Annotation& annotation : parameter.annotations)
        described.annotations.emplace_back(AfterLast(annotation.name, '.'));
      if (parameter.never_null) described.annotations.emplace_back("NotNull");
      listener.parameters->push_back(std::move(described));
    }
    if (method.suspends || method.result.name.ends_with("Future") || method.result.name.ends_with("Mono"))
      GoManual(*listener.container);
  }

  SpringContext& context_;
  const BeanDefinition& bean_;
  ClassRef scope_;
  const Annotation& annotation_;
};

std::vector<Annotation> ListenerAnnotations(jvm::ClassPath& program, ClassRef scope,
                                            const std::vector<Annotation>& annotations) {
  std::vector<Annotation> found;
  for (const Annotation& annotation : annotations) {
    const std::string api = Contains(annotation.name, "KafkaListener") ? program.ApiName(scope, annotation.name) : "";
    if (api == "KafkaListener") found.push_back(annotation);
    if (api == "KafkaListeners") std::ranges::copy(NestedAnnotations(annotation["value"]), std::back_inserter(found));
  }
  return found;
}

}  // namespace

std::vector<const Object*> AddListeners(SpringContext& context) {
  std::vector<const Object*> factories;
  jvm::ClassPath& program = context.program();
  for (const BeanDefinition& bean : context.beans()) {
    const Object* made = context.Instance(bean).object;
    if (made == nullptr || made->kind != Object::Kind::kInstance) continue;
    for (const ClassRef owner : program.Lineage(made->owner)) {
      const auto add = [&](const std::vector<Annotation>& annotations, const Function* method) {
        for (const Annotation& annotation : ListenerAnnotations(program, owner, annotations)) {
          factories.push_back(AnnotatedListener(context, bean, owner, annotation).Add(method));
        }
      };
      add(owner->annotations, nullptr);
      for (const Function& method : owner->functions) add(method.annotations, &method);
    }
  }
  for (const Object* container : context.containers()) {
    Listener listener = FromFactory(context, container, container->span);
    listener.name = "a container";
    listener.topics_span = container->span;
    if (const Object* pattern = (*container)["topics"].As("Pattern")) {
      listener.pattern = (*pattern)["text"].value;
    } else {
      listener.topics = TopicRefsOf((*container)["topics"]);
    }
    Complete(context, container, std::move(listener));
    factories.push_back(container);
  }
  return factories;
}

}  // namespace kafkalint
