#include "frameworks/micronaut/beans/listeners.h"

#include <fmt/core.h>

#include <algorithm>

#include "frameworks/micronaut/beans/error_strategy.h"
#include "frameworks/micronaut/beans/producers.h"
#include "frameworks/micronaut/settings/naming.h"
#include "languages/jvm/code_digest.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint::micronaut {
namespace {

std::vector<Attributes> TopicsOn(Context& context, const jvm::Annotated& element) {
  std::vector<Attributes> topics;
  for (jvm::MergedAnnotation& each : FindAllMerged(context.program(), jvm::Hierarchy{element}, "Topic", false, false))
    topics.emplace_back(context, std::move(each));
  return topics;
}

/// The code form does not keep who may call a method, so its line is asked.
bool IsHidden(jvm::ClassPath& program, const Function& method) {
  const std::string_view before = program.loader().Text(method.span.file).substr(0, method.span.begin);
  const std::string_view line = AfterLast(before, '\n');
  return method.is_static || method.name == kConstructor || Contains(line, "private ") || Contains(line, "protected ");
}

/// A @Topic on the class stands for one on each of its other methods.
void AddMethodsOfTopicClass(Context& context, ClassRef type, std::vector<ListeningMethod>& found) {
  const std::vector<Attributes> topics = TopicsOn(context, {type});
  const std::size_t first = found.size();
  for (const Function& function : topics.empty() ? std::span<const Function>() : type->functions) {
    const jvm::Hierarchy method = {{type, &function}};
    if (!function.body || IsHidden(context.program(), function) || !TopicsOn(context, method[0]).empty()) continue;
    if (const auto listener = Attributes::Find(context, {{type}}, method, "KafkaListener"))
      found.push_back({type, method, *listener, topics});
  }
  for (std::size_t i = first; i < found.size(); ++i) found[i].is_doubted = found.size() > first + 1;
}

class ListenerMaker {
 public:
  ListenerMaker(Context& context, const ListeningMethod& listening)
      : context_(context),
        program_(context.program()),
        listening_(listening),
        annotation_(listening.listener),
        function_(*listening.method[0].method),
        strategy_(annotation_.Constant("offsetStrategy", "AUTO")),
        batch_(annotation_.Text("batch").value_or(Value::Known("false"))) {}

  Value Group() const {
    if (std::optional<Value> stated = annotation_.Text("groupId", "value")) return *std::move(stated);
    return context_.properties().ApplicationName().value_or(
        Value::Known(listening_.type.BinaryName(), listening_.type->span));
  }

  void Add(const jvm::BeanDefinition& bean) {
    const Attributes& topic = listening_.topics.back();
    Listener listener = {.name = fmt::format("{}.{}", listening_.type.SimpleName(), function_.name),
                         .span = topic.span(),
                         .is_doubted = listening_.is_doubted,
                         .threads = annotation_.Text("threadsValue", "threads").value_or(Value::Number(1)),
                         .parameters = Parameters(),
                         .code_digest = jvm::CodeDigestOf(program_, {listening_.method[0].owner, &function_})};
    const Datum consumer =
        context_.NewClient("KafkaConsumer", Role::kConsumer, ConsumerSettings(), listener.name, annotation_.span());
    context_.recorder().NoteUse(*consumer.object, {Use::Kind::kReads, listener.span});
    listener.client = consumer.object->client;
    const Settings settings = context_.recorder().client(*listener.client).settings;
    listener.group = settings.Find("group.id")->value;
    Subscribe(listener);
    listener.container = ContainerFor(settings, listener.threads);
    if (!ReturnsBeforeItIsDone() && !(ReplaysOnPurpose(settings) && !listener.container->waits_because.empty()))
      listener.methods = {function_.span};
    if (bean.is_doubtful) listener.threads = Value::Unknown({Cause::kRunTime, "the number of its beans"}, bean.span());
    AddReplies(*listener.group);
    context_.recorder().application().listeners.push_back(std::move(listener));
  }

 private:
  std::vector<ListenerParameter> Parameters() const {
    std::vector<ListenerParameter> parameters;
    for (const Variable& parameter : function_.parameters) {
      ListenerParameter& described = parameters.emplace_back(
          ListenerParameter{program_.FullType(listening_.method[0].owner, parameter.type), parameter.span});
      for (const Annotation& each : parameter.annotations)
        described.annotations.emplace_back(AfterLast(each.name, '.'));
    }
    return parameters;
  }

  /// An attribute only fills a key that the properties lack.
  void Fill(Settings& settings, const std::string& key, Value value, std::string_view attribute) const {
    const Span written = annotation_.SpanOf(attribute);
    const Setting* line = settings.Find(key);
    if (line == nullptr) return settings.Set(SettingFrom(key, std::move(value), written));
    // An environment's own file is there to override.
    const bool is_everywhere =
        line->key_span.InSource() && Stem(program_.loader().Path(line->key_span.file)) == "application";
    if (!written.InSource() || !is_everywhere || !value.IsKnown() || line->value.certainty != Certainty::kKnown ||
        EqualsIgnoreCase(line->value.text, value.text) || (attribute == "offsetStrategy" && value.Is("true")) ||
        annotation_.Properties().Find(key) != nullptr || context_.properties().release().IsBeyondCatalog())
      return;
    context_.facts().unread.push_back(
        {.key = attribute == "offsetStrategy" ? "the part of offsetStrategy that turns auto commit off"
                                              : std::string(attribute),
         .key_span = written,
         .reason = fmt::format("gives way to {}={} in the properties", key, Display(*line)),
         .remedy = fmt::format("remove one of the two, or set {} in the annotation's properties, which win", key)});
  }

  Settings ConsumerSettings() const {
    Value group = Group();
    Settings settings = context_.properties().For(Role::kConsumer, group);
    if (const Value reset = annotation_.Constant("offsetReset", "LATEST"); reset.Is("EARLIEST"))
      Fill(settings, "auto.offset.reset", Value::Known("earliest", reset.span), "offsetReset");
    Value commits = strategy_;
    commits.text = strategy_.Is("AUTO") ? "true" : "false";
    Fill(settings, "enable.auto.commit", commits, "offsetStrategy");
    if (const std::optional<Value> interval = annotation_.Millis("heartbeatInterval"))
      Fill(settings, "heartbeat.interval.ms", *interval, "heartbeatInterval");
    if (const std::optional<Value> timeout = annotation_.Millis("sessionTimeout"))
      Fill(settings, "session.timeout.ms", *timeout, "sessionTimeout");
    if (Value isolation = annotation_.Constant("isolation", ""); !isolation.Is("")) {
      isolation.text = Lower(isolation.text);
      Fill(settings, "isolation.level", isolation, "isolation");
    }
    if (const std::optional<Value> is_unique = annotation_.Text("uniqueGroupId");
        is_unique && !is_unique->Is("false")) {
      const Value random = Value::Unknown({Cause::kGenerated, "the end of a unique group"}, is_unique->span);
      group = Concatenate(Concatenate(group, Value::Known("_"), group.span), random, group.span);
    }
    const Span named_at = annotation_.SpanOf(annotation_.SpanOf("groupId").InSource() ? "groupId" : "value");
    settings.Set(SettingFrom("group.id", group, named_at));
    if (const std::optional<Value> id = ClientId()) settings.Set(SettingFrom("client.id", *id, {}));
    settings.Overlay(annotation_.Properties());
    AddSerdes(context_, Role::kConsumer, RecordTypesOf(program_, listening_.method, batch_.Is("true")), settings);
    return settings;
  }

  /// Micronaut adds a number where several consumers would have it.
  std::optional<Value> ClientId() const {
    if (std::optional<Value> stated = annotation_.Text("clientId")) return stated;
    const std::optional<Value> application = context_.properties().ApplicationName();
    if (!application) return std::nullopt;
    return Concatenate(*application, Value::Known("-" + Hyphenate(listening_.type.SimpleName())), {});
  }

  void Subscribe(Listener& listener) const {
    const bool is_checked = !context_.properties().release().IsBeyondCatalog();
    for (const Attributes& topic : listening_.topics) {
      if (&topic != &listening_.topics.back() && is_checked) {
        context_.facts().unread.push_back({.key = "this @Topic",
                                           .key_span = topic.span(),
                                           .reason = "is replaced by the subscription of the next one",
                                           .remedy = R"(list all the topics in one: @Topic({"a", "b"}))"});
        continue;
      }
      const std::vector<Value> patterns = topic.Texts("patterns");
      listener.topics_span = topic.SpanOf(patterns.empty() ? "value" : "patterns");
      if (!patterns.empty()) listener.pattern = patterns.back();
      for (const Value& text : topic.Texts("value")) {
        for (Value& name : text.IsKnown() ? text.AsList() : std::vector{text})
          listener.topics.push_back({std::move(name)});
      }
    }
    if (!listener.pattern && listener.topics.empty())
      listener.topics.push_back({Value::Unknown({Cause::kNotSet}, listener.span)});
  }

  Container ContainerFor(const Settings& settings, const Value& threads) const {
    Container container = {
        .concurrency = threads,
        .ack_mode = strategy_,
        .batch = batch_,
        .converts_messages = true,
        .errors = ErrorsOf(context_, listening_, batch_.Is("true")),
        .is_transactional = Value::Known(strategy_.Is("SEND_TO_TRANSACTION") ? "true" : "false", strategy_.span)};
    const Value& commits = settings.Find("enable.auto.commit")->value;
    if (commits.AsBool() != false) return container;
    if (strategy_.Is("DISABLED")) {
      container.waits_because = "its offset strategy is DISABLED";
      container.commit_remedy = "take an Acknowledgement and call ack() after the work, or use OffsetStrategy.SYNC";
    } else if (strategy_.Is("AUTO")) {
      container.ack_mode->span = commits.span;
      container.waits_because = "its offset strategy AUTO relies on enable.auto.commit, which is false";
      container.commit_remedy = "use OffsetStrategy.SYNC, or remove enable.auto.commit";
    }
    return container;
  }

  bool ReturnsBeforeItIsDone() const {
    return function_.suspends || IsAmong(AfterLast(function_.result.name, '.'),
                                         "Mono Flux Publisher Flowable Single Maybe Completable CompletableFuture");
  }

  /// It steers the consumer itself, or it only rebuilds its state from the start of the topic.
  bool ReplaysOnPurpose(const Settings& settings) const {
    const auto takes = [&](std::string_view types) {
      return std::ranges::any_of(function_.parameters,
                                 [&](const Variable& each) { return IsAmong(AfterLast(each.type.name, '.'), types); });
    };
    const auto implements = [&](std::string_view api) { return program_.Implements(listening_.type, api); };
    if (takes("KafkaSeekOperations") || implements("ConsumerAware") || implements("KafkaConsumerAware") ||
        implements("ConsumerSeekAware"))
      return true;
    const auto is_its_work = [&](const Effect& effect) {
      return effect.is_work && std::ranges::count(effect.path, Frame{Frame::Kind::kRecord, function_.span}) > 0;
    };
    const Setting* reset = settings.Find("auto.offset.reset");
    return strategy_.Is("DISABLED") && !takes("Acknowledgement KafkaAcknowledgement") && reset != nullptr &&
           reset->value.Is("earliest") && std::ranges::none_of(context_.recorder().application().trace, is_its_work);
  }

  void AddReplies(const Value& group) const {
    const std::optional<Attributes> send_to = Attributes::Find(context_, {}, listening_.method, "SendTo");
    if (!send_to) return;
    const bool is_transactional = strategy_.Is("SEND_TO_TRANSACTION");
    const std::optional<Value> id = annotation_.Text("producerClientId");
    const Datum producer =
        ProducerWithId(context_, id || is_transactional ? id : group,
                       is_transactional ? annotation_.Text("producerTransactionalId") : std::nullopt, send_to->span());
    context_.recorder().NoteUse(*producer.object, {Use::Kind::kSends, send_to->span()});
    for (const Value& topic : send_to->Texts("value"))
      context_.recorder().AddSend({.span = send_to->span(), .client = producer.object->client, .topic = {topic}});
  }

  Context& context_;
  jvm::ClassPath& program_;
  const ListeningMethod& listening_;
  const Attributes& annotation_;
  const Function& function_;
  const Value strategy_;
  const Value batch_;
};

}  // namespace

std::vector<ListeningMethod> FindListeningMethods(Context& context, std::span<const ClassRef> classes) {
  std::vector<ListeningMethod> found;
  jvm::ClassPath& program = context.program();
  for (const ClassRef type : classes) {
    if (!IsBeanClass(program, type, kWords)) continue;
    const jvm::Hierarchy types = HierarchyOf(program, type);
    for (const jvm::Hierarchy& method : AnnotatedMethods(program, type)) {
      const auto has_topic = [&](const jvm::Annotated& each) { return !TopicsOn(context, each).empty(); };
      const auto declared = std::ranges::find_if(method, has_topic);
      const std::optional<Attributes> listener =
          declared != method.end() ? Attributes::Find(context, types, method, "KafkaListener") : std::nullopt;
      if (!listener) continue;
      const bool is_inherited = listener->scope() != type && listener->scope() != method[0].owner;
      found.push_back({type, method, *listener, TopicsOn(context, *declared), is_inherited});
    }
    AddMethodsOfTopicClass(context, type, found);
  }
  return found;
}

void AddListener(Context& context, const ListeningMethod& listening) {
  ListenerMaker maker(context, listening);
  const Value group = maker.Group();
  context.NoteName(Role::kConsumer, group);
  // The producer of @SendTo, and that which delivers a record again, go by the group unless they have an id.
  context.NoteName(Role::kProducer, listening.listener.Text("producerClientId").value_or(group));
  const auto bean = std::ranges::find_if(context.beans(), [&](const jvm::BeanDefinition& each) {
    return each.owner == listening.type && each.method == nullptr;
  });
  if (bean != context.beans().end() && context.HasKafka()) maker.Add(*bean);
}

}  // namespace kafkalint::micronaut
