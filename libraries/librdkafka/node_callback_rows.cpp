#include <algorithm>
#include <array>

#include "languages/javascript/forms.h"
#include "languages/javascript/properties.h"
#include "libraries/kafkajs/clients.h"
#include "libraries/librdkafka/node.h"
#include "libraries/librdkafka/properties.h"
#include "model/text.h"
#include "resolve/code/evaluator.h"
#include "resolve/units/unit_clients.h"

// The calls of node-rdkafka, which Confluent's client has too.
namespace kafkalint::librdkafka {
namespace {

using enum Effect::Kind;
using kafkajs::OptionIn;

Settings LinesOfConf(const Call& call, const Datum& conf) {
  Settings lines = SettingsOf(conf, call.span);
  for (Setting& line : lines) {
    if (OptionIn(conf, line.key).IsFunction())
      line.value = Value::Known("function", line.value.span, ValueType::kObject);
  }
  return lines;
}

void AddTopicConf(const Call& call, Wrapper wrapper, Settings& settings) {
  const bool is_given = call.size() > 1 && !call[1].IsNull();
  // Confluent's client leaves the topic settings of the first argument alone where there is no second.
  if (wrapper == Wrapper::kNodeRdkafka || (is_given && call[1].object != nullptr)) {
    settings.Set({.key = std::string(kNodeTopicConf),
                  .value = Value::Known("the second argument", {}, ValueType::kObject),
                  .route = Route::kImplied,
                  .on_topic_conf = true});
  }
  if (!is_given) return;
  const Settings lines = LinesOfConf(call, call[1]);
  if (lines.visibility() == Visibility::kOpen) settings.Open(lines.gap().cause, lines.gap().span);
  for (Setting line : lines) {
    line.on_topic_conf = true;
    // A few names stand for one setting of each scope.
    const Property* global = FindProperty(line.key);
    if (global != nullptr && global->scope == Property::Scope::kGlobal && settings.Find(line.key) != nullptr)
      line.key.insert(0, "topic.");
    settings.Remove(line.key);
    settings.Set(std::move(line));
  }
}

Datum NewCallbackClient(Call& call, Role role) {
  const Wrapper wrapper = call.name.starts_with("node-rdkafka") ? Wrapper::kNodeRdkafka : Wrapper::kConfluentCallbacks;
  Settings settings = LinesOfConf(call, call[0]);
  if (role != Role::kAdmin) AddTopicConf(call, wrapper, settings);
  const char* api = role == Role::kConsumer ? "NodeConsumer" : role == Role::kProducer ? "NodeProducer" : "NodeAdmin";
  Datum made = NewNodeClient(call, api, role, wrapper, std::move(settings), call[0]);
  if (call.name.ends_with("HighLevelProducer"))
    call.run.recorder().client(*made.object->client).name = "HighLevelProducer";
  return made;
}

/// A RegExp reaches librdkafka as its source, which is a pattern if it starts with '^'.
Datum SubscribeFromNode(Call& call, const Datum& consumer, const Datum& topics) {
  std::vector<Datum> names = ItemsOf(topics);
  for (Datum& name : names) {
    if (const Object* pattern = name.As("Pattern")) name = Datum((*pattern)["text"]);
  }
  SubscribeTo(call, consumer, call.run.NewList(std::move(names), call.span));
  return consumer;
}

/// A stream is taken for the client inside it.
Datum NewReadStream(Call& call) {
  const Datum topics = OptionIn(call[2], "topics");
  return SubscribeFromNode(call, NewCallbackClient(call, Role::kConsumer), topics.unassigned ? call.Unknown() : topics);
}

Datum NewWriteStream(Call& call) {
  Datum stream = NewCallbackClient(call, Role::kProducer);
  stream.object->fields["<topic>"].datum = OptionIn(call[2], "topic");
  call.run.tracer().Add(stream.object, kHandedOn, call.span);
  return stream;
}

/// Such a function returns at its first `await`, and the emitter goes on.
bool Awaits(const Datum& function) {
  if (!function.IsFunction()) return false;
  const Object& code = *function.object;
  const bool is_async =
      code.function != nullptr ? code.function->suspends : code.lambda->type.name == javascript::kAsync;
  bool awaits = false;
  ForEachExpr(code.function != nullptr ? code.function->body : *code.lambda,
              [&](const Expr& part) { awaits |= part.kind == Expr::Kind::kAwait; });
  return is_async && awaits;
}

/// `errors` is how many parameters of the handler come before the record.
void HandleEach(Call& call, const Datum& handler, std::size_t errors) {
  kafkajs::ForEachRecord(call, call.receiver, [&](const Datum& record) {
    std::vector<Datum> arguments(errors, call.Unknown());
    arguments.push_back(record);
    const auto handle = [&] { javascript::CallWith(call, handler, arguments); };
    Awaits(handler) ? call.run.Concurrently(call.span, handle, Frame::Kind::kTask) : handle();
  });
  if (!handler.IsFunction()) call.run.tracer().Add(&call.self(), kHandedOn, call.span);
}

Datum OnEvent(Call& call) {
  if (call[0].value.Is("data") && call.self().api == "NodeConsumer" && call.name != "once") {
    HandleEach(call, call[1], 0);
  } else if (call[0].value.Is("ready")) {
    call.run.Apply(call[1], {}, call.span);
  } else {
    ReturnUnknown(call);
  }
  return call.receiver;
}

/// With a count it polls once, and without one for ever.
Datum ConsumeInNode(Call& call) {
  if (call[0].IsFunction()) {
    HandleEach(call, call[0], 1);
  } else if (call.size() > 1) {
    const InFrame later(call.run.tracer(), {Frame::Kind::kCallback, call.span});
    Datum records = call.Unknown();
    records.result_of = call.run.tracer().Add(&call.self(), kPolled, call.span);
    javascript::CallWith(call, call[1], {call.Unknown(), records});
  }
  return call.Unknown();
}

/// Its thread keeps the program running.
Datum ConnectFromNode(Call& call) {
  call.run.tracer().Note(kLingered, call.span);
  if (const auto done = std::ranges::find_if(call.arguments, &Datum::IsFunction); done != call.arguments.end())
    call.run.Apply(*done, {}, call.span);
  return call.receiver;
}

/// Only `commitMessage` adds one, so a record that is given to `commit` stands for its own offset.
Datum CommitFromNode(Call& call) {
  const Completion completion = call.name.ends_with("Sync") ? Completion::kBlocks : Completion::kBackground;
  const Datum result = TraceCall(call, call.receiver, kCommitted, completion);
  if (!result.result_of) return call.receiver;
  Effect& commit = call.run.tracer().EffectOf(*result.result_of);
  const Datum& given = call[0];
  const bool is_the_record = given.object == nullptr && call.run.tracer().IsRecord(given) &&
                             given.value.cause.kind == Cause::kCaller && call.size() == 1 &&
                             call.written[0].kind == Expr::Kind::kName;
  if (call.name.starts_with("commitMessage")) {
    commit.own_offset = {};
  } else if (is_the_record) {
    commit.own_offset = call.SpanOf(0);
  }
  return call.receiver;
}

Datum ProduceFromNode(Call& call) {
  const auto given = [&](std::size_t at) {
    return at < call.size() || call.more ? call[at] : Datum{.unassigned = true};
  };
  const Datum sent = SendTo(call, call.receiver, call[0], given(1), given(3), Completion::kBackground);
  const bool is_high_level = call.run.recorder().client(*call.self().client).name == "HighLevelProducer";
  return is_high_level && call.size() > 5 ? WithCallback(call, sent, call[call.size() - 1]) : sent;
}

Datum WriteToStream(Call& call) {
  const Datum& topic = call.self()["<topic>"];
  if (!topic.unassigned)
    return SendTo(call, call.receiver, topic, {.unassigned = true}, {.unassigned = true}, Completion::kBackground);
  return SendTo(call, call.receiver, OptionIn(call[0], "topic"), OptionIn(call[0], "partition"),
                OptionIn(call[0], "key"), Completion::kBackground);
}

Datum CreateTopicFromNode(Call& call) {
  if (call[0].As("Map") != nullptr) {
    DeclareTopic(call, OptionIn(call[0], "topic"), OptionIn(call[0], "num_partitions"),
                 OptionIn(call[0], "replication_factor"), OptionIn(call[0], "config"));
  }
  return ReturnUnknown(call);
}

#define KAFKALINT_EXPORT(name) \
  "node-rdkafka." name "|@confluentinc/kafka-javascript." name "|@confluentinc/kafka-javascript.RdKafka." name

constexpr auto kNodeCallbackRows = std::to_array<ApiRow>({
    {"::", KAFKALINT_EXPORT("KafkaConsumer") "|" KAFKALINT_EXPORT("Consumer"),
     [](Call& call) { return NewCallbackClient(call, Role::kConsumer); }},
    {"::", KAFKALINT_EXPORT("Producer") "|" KAFKALINT_EXPORT("HighLevelProducer"),
     [](Call& call) { return NewCallbackClient(call, Role::kProducer); }},
    {"::", KAFKALINT_EXPORT("AdminClient.create"), [](Call& call) { return NewCallbackClient(call, Role::kAdmin); }},
    {"::", KAFKALINT_EXPORT("createReadStream") "|" KAFKALINT_EXPORT("KafkaConsumer.createReadStream"), NewReadStream},
    {"::", KAFKALINT_EXPORT("createWriteStream") "|" KAFKALINT_EXPORT("Producer.createWriteStream"), NewWriteStream},
    {"NodeConsumer|NodeProducer", "<attribute>",
     [](Call& call) { return IsAmong(call.name, "consumer producer") ? call.receiver : call.Unknown(); }},
    {"NodeConsumer|NodeProducer", "on|once|addListener", OnEvent},
    {"NodeConsumer|NodeProducer", "connect", ConnectFromNode},
    {"NodeConsumer|NodeProducer", "disconnect|close|destroy", Traced<kClosed>},
    {"NodeConsumer", "subscribe", [](Call& call) { return SubscribeFromNode(call, call.receiver, call[0]); }},
    {"NodeConsumer", "assign",
     [](Call& call) {
       // A rebalance callback takes up what the group hands out, and may be seen before the subscription.
       if (call[0].As("List") == nullptr) return call.Unknown();
       std::vector<Datum> partitions = ItemsOf(call[0]);
       for (Datum& each : partitions)
         each = NewTopicPartition(call, OptionIn(each, "topic"), OptionIn(each, "partition"));
       return AssignTo(call, call.receiver, call.run.NewList(std::move(partitions), call.span));
     }},
    {"NodeConsumer", "consume", ConsumeInNode},
    {"NodeConsumer", "commit|commitSync|commitCb|commitMessage|commitMessageSync", CommitFromNode},
    {"NodeConsumer", "offsetsStore", Traced<kStored>},
    {"NodeConsumer", "seek", Traced<kSought>},
    {"NodeConsumer", "pause|resume", Traced<kPaused>},
    {"NodeConsumer", "pipe", Traced<kHandedOn>},
    {"NodeProducer", "produce", ProduceFromNode},
    {"NodeProducer", "write", WriteToStream},
    {"NodeProducer", "poll", Traced<kPolled, Completion::kBackground>},
    {"NodeProducer", "setPollInterval|setPollInBackground",
     [](Call& call) {
       const InFrame on_timer(call.run.tracer(), {Frame::Kind::kCallback, call.span});
       TraceCall(call, call.receiver, kPolled, Completion::kBackground);
       return call.receiver;
     }},
    {"NodeProducer", "flush|commitTransaction", Traced<kFlushed>},
    {"NodeProducer", "beginTransaction", Traced<kBegun>},
    {"NodeProducer", "sendOffsetsToTransaction", Traced<kEnlisted>},
    {"NodeAdmin", "createTopic", CreateTopicFromNode},
    {"NodeConsumer|NodeProducer|NodeAdmin", "*", ReturnUnknown},
});

#undef KAFKALINT_EXPORT

}  // namespace

std::span<const ApiRow> NodeCallbackRows() { return kNodeCallbackRows; }

}  // namespace kafkalint::librdkafka
