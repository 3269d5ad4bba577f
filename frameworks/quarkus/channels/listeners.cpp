#include "frameworks/quarkus/channels/listeners.h"

#include <fmt/core.h>

#include <algorithm>

#include "frameworks/quarkus/channels/serde_detection.h"
#include "languages/jvm/payload_types.h"
#include "model/text.h"

namespace kafkalint::quarkus {
namespace {

constexpr Version kUsesWorkersSince = {3, 10};
constexpr std::int64_t kMostCopies = 1'000'000;

bool MayBeTrue(const Channel& channel, std::string_view key) {
  return channel.Has(key) && AsFlag(channel.Attribute(key)) != false;
}

bool IsStrategy(const Value& value, std::string_view name) {
  return value.IsKnown() && EqualsIgnoreCase(Trim(value.text), name);
}

/// The code does nothing with the message but read it, so it neither acknowledges it nor passes it on.
bool OnlyReads(const Function& method) {
  const std::string& message = method.parameters[0].name;
  std::ptrdiff_t other_uses = 0;
  ForEachExpr(method.body, [&](const Expr& part) {
    if (part.kind == Expr::Kind::kName && part.text == message) ++other_uses;
    const bool is_access = (part.kind == Expr::Kind::kCall || part.kind == Expr::Kind::kField) &&
                           part[0].kind == Expr::Kind::kName && part[0].text == message;
    if (is_access && IsAmong(Lower(part.text.starts_with("get") ? part.text.substr(3) : part.text),
                             "payload metadata key topic partition offset timestamp headers"))
      --other_uses;
  });
  return other_uses == 0;
}

class ListenerBuilder {
 public:
  ListenerBuilder(jvm::JvmEvaluator& run, Config& config, const Channel& channel)
      : program_(run.classes()), config_(config), channel_(channel), client_(run.recorder().client(*channel.client)) {}

  Listener Build() {
    const ChannelEnd* end = channel_.ends.empty() ? nullptr : channel_.ends[0];
    const Setting* group = client_.settings.Find("group.id");
    listener_ = {.name = end != nullptr ? fmt::format("{}.{}", end->owner.SimpleName(),
                                                      end->method != nullptr ? end->method->name : end->point->name)
                                        : channel_.name,
                 .span = end != nullptr ? end->span : channel_.span,
                 .client = channel_.client,
                 .group = group != nullptr ? group->value : client_.settings.gap(),
                 .assigns_manually = channel_.Has("assign-seek"),
                 .shares_partitions = MayBeTrue(channel_, "share-group") || MayBeTrue(channel_, "share-group.enabled"),
                 .is_doubted = !channel_.is_enabled ||
                               (end != nullptr && std::ranges::all_of(channel_.ends, &ChannelEnd::is_doubtful)),
                 .container = Container{.is_transactional = Value::Known("false"), .polls_meanwhile = true}};
    AddTopics(end);
    AddThreads();
    AddFailureStrategy();
    if (channel_.Has("batch")) listener_.container->batch = channel_.Attribute("batch");
    if (end != nullptr && end->method != nullptr && channel_.ends.size() == 1) AddHandler(*end);
    return std::move(listener_);
  }

 private:
  void AddTopics(const ChannelEnd* end) {
    const Value* gap = config_.Gap();
    Value name = gap != nullptr ? *gap : end != nullptr ? end->name : Value::Known(channel_.name, channel_.span);
    if (channel_.Has("topic") || channel_.Has("topics"))
      name = channel_.Attribute(channel_.Has("topic") ? "topic" : "topics");
    if (ReadsNamesOfCopies(config_, channel_)) name = Value::Unknown({Cause::kRefused, "the topic"}, name.span);
    listener_.topics_span = name.span;
    if (MayBeTrue(channel_, "pattern")) {
      listener_.pattern = name;
    } else if (channel_.Has("topic")) {
      listener_.topics = {{name}};
    } else {
      for (const Value& each : name.AsList()) listener_.topics.push_back({each});
    }
  }

  /// Each of the copies that `concurrency` makes has `partitions` consumers.
  void AddThreads() {
    const std::optional<Version> connector = ManagedConnector(config_.version());
    for (const char* key : {"partitions", "concurrency"}) {
      const bool is_too_new = connector && *connector <= FindAttribute(key, Direction::kIncoming)->lacked_by;
      if (!channel_.Has(key) || is_too_new) continue;
      const Value count = channel_.Attribute(key);
      const std::optional<std::int64_t> so_far = listener_.threads.AsInteger();
      if (!so_far || count.AsInteger() <= 1) {
        if (!count.AsInteger()) listener_.threads = Value::Unknown(count.cause.Or({Cause::kRefused, key}), count.span);
        continue;
      }
      listener_.threads = count;
      listener_.threads.text = std::to_string(*so_far * std::min(*count.AsInteger(), kMostCopies));
    }
    if (listener_.threads.span.InSource()) listener_.container->concurrency = listener_.threads;
  }

  void AddFailureStrategy() {
    ErrorHandling& errors = listener_.container->errors;
    const Value strategy = channel_.Has("failure-strategy") ? channel_.Attribute("failure-strategy")
                           : config_.Gap() != nullptr       ? Value()
                                                            : Value::Known("fail");
    errors.span = strategy.span;
    errors.record_remedy = "set the channel's failure-strategy to dead-letter-queue";
    if (IsStrategy(strategy, "fail")) errors.RecoverBy(ErrorHandling::Recovery::kStop);
    if (IsStrategy(strategy, "ignore")) errors.RecoverBy(ErrorHandling::Recovery::kLog);
    if (IsStrategy(strategy, "delayed-retry-topic")) errors.RecoverBy(ErrorHandling::Recovery::kRetryTopics);
    if (!IsStrategy(strategy, "dead-letter-queue")) return;
    errors.RecoverBy(ErrorHandling::Recovery::kDeadLetters);
    const bool is_named = channel_.Has("dead-letter-queue.topic");
    const Value topic = is_named ? channel_.Attribute("dead-letter-queue.topic")
                                 : Value::Known("dead-letter-topic-" + channel_.name, strategy.span);
    for (std::size_t i = 0; i < listener_.topics.size(); ++i) {
      errors.dead_letters.push_back({.writer = DeadLetters::Writer::kChannel,
                                     .span = topic.span,
                                     .source = i,
                                     .topic = {topic},
                                     .has_default_name = !is_named,
                                     .partition = DeadLetters::Partition::kAny});
    }
  }

  /// Lets the rules on delivery follow the method, where its return or its acknowledgment decides what is committed.
  void AddHandler(const ChannelEnd& end) {
    const Function& method = *end.method;
    const RecordTypes types = RecordTypesOf(end.carried);
    AddExpectedPayload(end, types);
    const Setting* timer = client_.settings.Find("enable.auto.commit");
    const Annotation* stated = program_.Annotated(end.owner, method.annotations, "Acknowledgment");
    const Value strategy =
        channel_.Has("commit-strategy") ? channel_.Attribute("commit-strategy") : Value::Known("throttled");
    if (timer == nullptr || AsFlag(timer->value) != false || method.parameters.empty()) return;
    if (IsStrategy(strategy, "ignore")) {
      const Setting* reset = client_.settings.Find("auto.offset.reset");
      // With `earliest`, the topic is replayed on purpose.
      if (reset == nullptr || reset->value.Is("latest"))
        NeverCommits(method, strategy.span, "nothing else commits, as its channel's commit-strategy is ignore",
                     "remove commit-strategy, so that the connector commits what is acknowledged");
      return;
    }
    if (!IsStrategy(strategy, "throttled") && !IsStrategy(strategy, "latest")) return;
    const bool passes_on = jvm::AnyAnnotation(program_, end.owner, method.annotations, "Outgoing Outgoings") != nullptr;
    if (passes_on ||
        (stated != nullptr && (*stated)["value"].text != (types.is_message ? "MANUAL" : "POST_PROCESSING")))
      return;
    if (types.is_message && method.body && OnlyReads(method)) {
      NeverCommits(method, method.parameters[0].span, "SmallRye leaves that to a method that takes a Message",
                   "return message.ack() after the work, or take the payload alone");
    } else if (!types.is_message && !IsAsynchronous(method) && !end.carried.name.empty()) {
      listener_.methods = {method.span};
    }
  }

  void NeverCommits(const Function& method, Span cause, std::string reason, std::string_view remedy) {
    listener_.methods = {method.span};
    listener_.parameters.emplace();
    listener_.container->ack_mode = Value::Known("MANUAL", cause);
    listener_.container->waits_because = std::move(reason);
    listener_.container->commit_remedy = remedy;
  }

  /// A converter of the project's, or one for JSON or cloud events, may make the parameter of something else.
  void AddExpectedPayload(const ChannelEnd& end, const RecordTypes& types) {
    if (end.method->parameters.empty() || types.value.name.empty()) return;
    PayloadType type = jvm::PayloadTypeOf(program_, types.value, end.method->parameters[0].span);
    if (type.kind != PayloadType::Kind::kOwn) return;
    const bool may_be_converted = !config_.files().CodeWith("MessageConverter").empty() ||
                                  !config_.files().CodeWith("IncomingInterceptor").empty() ||
                                  !config_.files().CodeWith("PublisherDecorator").empty();
    listener_.expects = ExpectedPayload{.type = std::move(type), .may_be_converted = may_be_converted};
  }

  jvm::ClassPath& program_;
  Config& config_;
  const Channel& channel_;
  const Client& client_;
  Listener listener_;
};

}  // namespace

bool RunsOnEventLoop(jvm::ClassPath& program, Config& config, const ChannelEnd& end) {
  const Function& method = *end.method;
  const auto has = [&](std::string_view names) {
    return jvm::AnyAnnotation(program, end.owner, method.annotations, names) != nullptr ||
           jvm::AnyAnnotation(program, end.owner, end.owner->annotations, names) != nullptr;
  };
  // A method that makes a stream runs once, at the start.
  const bool takes_stream = method.parameters.empty() || IsAsynchronous({.result = method.parameters[0].type});
  if (has("Blocking Transactional RunOnVirtualThread Asynchronous") || method.suspends || takes_stream) return false;
  if (has("NonBlocking") || IsAmong(AfterLast(method.result.name, '.'), "Uni Multi CompletionStage")) return true;
  if (config.version() && *config.version() < kUsesWorkersSince) return true;
  const std::optional<Setting> mode = config.Find("quarkus.messaging.blocking.signatures.execution.mode");
  return mode && mode->value.Is("event-loop");
}

bool ReadsNamesOfCopies(const Config& config, const Channel& channel) {
  return ManagedConnector(config.version()) > FindAttribute("concurrency", Direction::kIncoming)->lacked_by &&
         KnowsAllAttributes(config.version()) && channel.Attribute("concurrency").AsInteger() > 1 &&
         !channel.Has("topic") && !channel.Has("topics") && !config.MayBeCompleted();
}

void AddListeners(jvm::JvmEvaluator& run, Config& config, const Messaging& messaging) {
  for (const Channel& channel : messaging.channels) {
    if (!channel.client || channel.direction != Direction::kIncoming ||
        (channel.ends.empty() && !messaging.may_have_other_ends))
      continue;
    Listener listener = ListenerBuilder(run, config, channel).Build();
    listener.is_doubted = listener.is_doubted || (channel.ends.empty() && messaging.sources_at_hand);
    run.recorder().client(*channel.client).uses.push_back({Use::Kind::kReads, listener.span});
    run.recorder().application().listeners.push_back(std::move(listener));
  }
}

}  // namespace kafkalint::quarkus
