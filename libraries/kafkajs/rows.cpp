#include "libraries/kafkajs/rows.h"

#include <array>

#include "languages/javascript/properties.h"
#include "libraries/kafkajs/clients.h"
#include "libraries/kafkajs/library.h"
#include "model/text.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/evaluator.h"
#include "resolve/units/unit_clients.h"

// Confluent's client has the same calls, and makes objects of the same types.
namespace kafkalint::kafkajs {
namespace {

using enum Effect::Kind;

Datum Argument(const Call& call) { return call.size() > 0 || call.more ? call[0] : Datum{.unassigned = true}; }

Datum NewKafka(Call& call) {
  Datum kafka = call.run.NewObject("KafkaJs", call.span);
  kafka.object->fields["<options>"].datum = CommonOptions(call, Argument(call));
  return kafka;
}

template <Role kRole>
Datum ClientOfKafka(Call& call) {
  return NewClientWith(call, kRole, call.self()["<options>"], Argument(call));
}

/// Its socket keeps the program running.
Datum Connect(Call& call) {
  call.run.tracer().Note(kLingered, call.span);
  return call.Unknown();
}

Datum SubscribeRow(Call& call) {
  AddOptions(call, call.receiver, Site::kSubscribe, call[0]);
  const Datum topics = OptionIn(call[0], "topics");
  const Datum topic = OptionIn(call[0], "topic");
  const bool has_topics = !topics.unassigned && (topic.unassigned || !topics.may_be_unset);
  AddTopics(call, call.receiver, has_topics ? topics : topic.unassigned ? call.Unknown() : topic);
  return call.Unknown();
}

Datum Run(Call& call) {
  AddOptions(call, call.receiver, Site::kRun, Argument(call));
  Datum handler = OptionIn(Argument(call), "eachMessage");
  if (!handler.IsFunction() && OptionIn(Argument(call), "eachBatch").IsFunction())
    handler = OptionIn(call[0], "eachBatch");
  // A handler that is not in view may commit through a consumer that it knows.
  if (!handler.IsFunction()) call.run.tracer().Add(&call.self(), kHandedOn, call.span);
  ForEachRecord(call, call.receiver, [&](const Datum& record) {
    const Datum payload = call.run.NewObject("KafkaJsPayload", call.span);
    payload.object->carries = record.result_of;
    payload.object->fields = {{"<consumer>", {call.receiver}}, {"<record>", {record}}};
    call.run.tracer().Await(javascript::CallWith(call, handler, {payload}));
  });
  return call.Unknown();
}

/// `resolveOffset` takes the record's own offset. Any other is a text, to which no fix can add one.
Datum TraceOffsets(Call& call, const Datum& client, Effect::Kind kind) {
  Datum result = TraceCall(call, client, kind);
  if (!result.result_of) return result;
  Effect& effect = call.run.tracer().EffectOf(*result.result_of);
  effect.is_offset_in_place = false;
  if (kind == kStored) effect.own_offset = {};
  return result;
}

/// A sum in the call's own text, of a record's offset and a number.
void NoteJoinedOffset(Call& call, const Expr& sum) {
  if (sum.kind != Expr::Kind::kBinary || sum.text != "+" || sum[1].kind != Expr::Kind::kLiteral || sum[1].text != "1")
    return;
  if (sum[0].kind != Expr::Kind::kName && (sum[0].kind != Expr::Kind::kField || sum[0][0].kind != Expr::Kind::kName))
    return;
  const Datum left = call.run.Evaluate(sum[0], call.scope);
  if (!left.result_of || !left.result_of->own_offset.InSource() || left.result_of->own_offset != left.value.span)
    return;
  call.run.recorder()
      .client(*call.self().client)
      .settings.Set({.key = std::string(kJoinedOffset),
                     .value = Value::Known(sum[0].text + " + 1", sum.span),
                     .route = Route::kCode});
}

Datum CommitOffsets(Call& call) {
  if (call.run.recorder().client(*call.self().client).library.description == &Description()) {
    for (const Expr& argument : call.written)
      ForEachExpr(argument, [&](const Expr& part) { NoteJoinedOffset(call, part); });
  }
  return TraceOffsets(call, call.receiver, kCommitted);
}

Datum CallOfPayload(Call& call, std::string_view name) {
  const Datum& consumer = call.self()["<consumer>"];
  if (name == "resolveOffset") return TraceOffsets(call, consumer, kStored);
  if (name == "commitOffsetsIfNecessary") return TraceOffsets(call, consumer, kCommitted);
  return TraceCall(call, consumer, name == "pause" ? kPaused : kAsked);
}

constexpr std::string_view kPayloadFunctions = "heartbeat pause resolveOffset commitOffsetsIfNecessary";

Datum PartOfPayload(Call& call) {
  if (!IsAmong(call.name, kPayloadFunctions)) {
    Datum part = call.self()["<record>"];
    part.value.span = call.span;
    return part;
  }
  Datum function = call.run.NewObject("KafkaJsCallback", call.span);
  function.object->class_name = call.name;
  function.object->fields["<consumer>"] = call.self().fields["<consumer>"];
  // Unseen code that gets it may do as much as with the consumer.
  function.object->client = call.self()["<consumer>"].object->client;
  if (call.name == "heartbeat") call.run.tracer().Add(function.object, kAsked, call.span);
  return function;
}

Datum SendRow(Call& call) {
  AddOptions(call, call.receiver, Site::kSend, call[0]);
  if (call.name == "send")
    return SendMessages(call, call.receiver, OptionIn(call[0], "topic"), OptionIn(call[0], "messages"));
  Datum sent = call.Unknown();
  for (const Datum& part : ItemsOf(OptionIn(call[0], "topicMessages"))) {
    sent = SendMessages(call, call.receiver, OptionIn(part, "topic"), OptionIn(part, "messages"));
    if (sent.result_of) call.run.tracer().EffectOf(*sent.result_of).is_batch = true;
  }
  return sent;
}

Datum CreateTopics(Call& call) {
  const Library& library = call.run.recorder().client(*call.self().client).library;
  // Before 2.0 KafkaJS asked for one partition and one replica, and did not leave them to the broker.
  const auto count = [&](const Datum& topic, std::string_view name) {
    Datum given = OptionIn(topic, name);
    if (!given.unassigned || library.description != &Description()) return given;
    if (!library.version || !OptionIn(topic, "replicaAssignment").unassigned) return call.Unknown();
    return *library.version < Version{2, 0} ? KnownDatum("1", topic.value.span, ValueType::kInt) : given;
  };
  for (const Datum& topic : ItemsOf(OptionIn(call[0], "topics"))) {
    if (topic.As("Map") == nullptr) continue;
    const Datum configs = NewMap(call.run, {}, call.span);
    if (const Datum entries = OptionIn(topic, "configEntries"); !entries.unassigned) {
      for (const Datum& entry : ItemsOf(entries))
        PutEntry(call, *configs.object, OptionIn(entry, "name"), OptionIn(entry, "value"));
    }
    Call at_topic = call;
    if (call.span.Contains(topic.object->span)) at_topic.span = topic.object->span;
    DeclareTopic(at_topic, OptionIn(topic, "topic"), count(topic, "numPartitions"), count(topic, "replicationFactor"),
                 configs);
  }
  return call.Unknown();
}

constexpr auto kRows = std::to_array<ApiRow>({
    {"::", "kafkajs.Kafka", NewKafka},
    {"KafkaJs", "producer", ClientOfKafka<Role::kProducer>},
    {"KafkaJs", "consumer", ClientOfKafka<Role::kConsumer>},
    {"KafkaJs", "admin", ClientOfKafka<Role::kAdmin>},
    {"KafkaJsProducer|KafkaJsConsumer|KafkaJsAdmin", "connect", Connect},
    {"KafkaJsProducer|KafkaJsConsumer", "disconnect", Traced<kClosed>},
    {"KafkaJsConsumer", "subscribe", SubscribeRow},
    {"KafkaJsConsumer", "run", Run},
    {"KafkaJsConsumer", "commitOffsets", CommitOffsets},
    {"KafkaJsConsumer", "seek", Traced<kSought>},
    {"KafkaJsConsumer", "pause|resume", Traced<kPaused>},
    {"KafkaJsPayload", "<attribute>", PartOfPayload},
    {"KafkaJsPayload", "heartbeat|pause|resolveOffset|commitOffsetsIfNecessary",
     [](Call& call) { return CallOfPayload(call, call.name); }},
    {"KafkaJsCallback", "operator()", [](Call& call) { return CallOfPayload(call, call.self().class_name); }},
    {"KafkaJsProducer", "send|sendBatch", SendRow},
    // A transaction sends as its producer does.
    {"KafkaJsProducer", "transaction",
     [](Call& call) {
       TraceCall(call, call.receiver, kBegun);
       return call.receiver;
     }},
    {"KafkaJsProducer", "sendOffsets", [](Call& call) { return TraceOffsets(call, call.receiver, kEnlisted); }},
    {"KafkaJsProducer", "commit|flush", Traced<kFlushed>},
    {"KafkaJsAdmin", "createTopics", CreateTopics},
    {"KafkaJs|KafkaJsProducer|KafkaJsConsumer|KafkaJsAdmin|KafkaJsPayload", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> Rows() { return kRows; }

}  // namespace kafkalint::kafkajs
