#include <algorithm>
#include <array>

#include "kafka/catalog/java_constants.h"
#include "languages/jvm/payload_types.h"
#include "languages/jvm/runtime_rows.h"
#include "libraries/java/rows.h"
#include "model/text.h"
#include "resolve/code/clients.h"
#include "resolve/code/evaluator.h"

namespace kafkalint::java_client {
namespace {

using enum Effect::Kind;

/// A loop makes several members only if it hands each to a thread; otherwise they may well take turns.
Value Copies(const Call& call) {
  const Value& times = call.run.Times();
  if (times.Is("1") || !times.IsKnown()) return times;
  static constexpr auto kWords =
      std::to_array<std::string_view>({"Thread", "Executor", "thread {", "thread(", "launch"});
  return call.run.program().loader().Mentions(call.span.file, kWords) ||
                 (times.span.InSource() && call.run.program().loader().Mentions(times.span.file, kWords))
             ? times
             : Value::Unknown({Cause::kMayTakeTurns}, times.span);
}

Datum NewClient(Call& call) {
  Object& self = call.self();
  Client& client = call.run.recorder().AddClient(self, self.api == "KafkaProducer" ? Role::kProducer : Role::kConsumer,
                                                 &kCodeMaker, call[0]);
  if (call.size() == 3) {
    SetSerde(client, true, call[1], call.SpanOf(1));
    SetSerde(client, false, call[2], call.SpanOf(2));
  }
  self.fields["copies"].datum.value = Copies(call);
  return call.receiver;
}

/// It is driven as a consumer is. Kafka adds settings for it, so none is taken to be missing or out of place.
Datum NewShareConsumer(Call& call) {
  Object& self = call.self();
  self.api = "KafkaConsumer";
  self.fields["<share>"].datum = KnownDatum("true", call.span);
  Datum consumer = NewClient(call);
  call.run.recorder().client(*self.client).settings.MarkPartial();
  return consumer;
}

Datum SubscribeConsumer(Call& call) {
  Subscribe(call, call.self(), call[0]);
  if (call.self()["<share>"].unassigned) return ReturnUnknown(call);
  for (Listener& listener : call.run.recorder().application().listeners)
    listener.shares_partitions = listener.shares_partitions || listener.client == call.self().client;
  return ReturnUnknown(call);
}

Datum NewAdmin(Call& call) {
  if (call.size() == 2) return NewVertxAdmin(call);
  Datum admin = call.run.NewObject("AdminClient", call.span);
  call.run.recorder()
      .AddClient(*admin.object, Role::kAdmin, &kCodeMaker, call[0])
      .uses.push_back({Use::Kind::kMade, call.span});
  return admin;
}

Datum ConstructRecord(Call& call) {
  const Datum none = NullDatum(call.span);
  if (call.size() == 2)
    return jvm::WithPayloadTypes(call, NewRecord(call.run, call.span, call[0], none, none, call[1]), SIZE_MAX, 1);
  if (call.size() == 3)
    return jvm::WithPayloadTypes(call, NewRecord(call.run, call.span, call[0], none, call[1], call[2]), 1, 2);
  // Of five arguments, either the third is a timestamp or the last the headers.
  const bool has_headers = call[4].As("List") != nullptr || ContainsIgnoreCase(call[4].type.name, "header") ||
                           (call.written.size() == 5 && ContainsIgnoreCase(call.written[4].text, "header"));
  const bool has_time =
      call.size() == 6 || (call.size() == 5 && !has_headers &&
                           (call[2].value.type == ValueType::kLong || EqualsIgnoreCase(call[2].type.name, "long") ||
                            (call.written.size() == 5 && ContainsIgnoreCase(call.written[2].text, "time"))));
  Datum record = NewRecord(call.run, call.span, call[0], call[1], call[has_time ? 3 : 2], call[has_time ? 4 : 3]);
  if (call.size() == 4 || has_headers || call.size() == 6)
    jvm::WithPayloadTypes(call, record, has_time ? 3 : 2, has_time ? 4 : 3);
  if (call.size() == 5 && !has_headers && !has_time) record.object->fields.erase("key");
  return record;
}

/// The JDK and many projects have a Producer, a Consumer or an Admin too.
Datum UnseenClient(Call& call) {
  const std::string_view type = AfterLast(call.name, '.');
  const bool is_kafkas = call.name.starts_with("org.apache.kafka.") || call.name == "Producer";
  if (type == "Producer" || type == "Consumer" || type == "Admin") {
    if (!is_kafkas) return {.unassigned = true};
    return jvm::UnseenObject(call, type == "Admin" ? "AdminClient" : "Kafka" + std::string(type));
  }
  return jvm::UnseenObject(call, std::string(type));
}

Datum Constant(Call& call) {
  const std::optional<std::string_view> text = JavaConstant(call.receiver.value.text, call.name);
  return text ? KnownDatum(std::string(*text), call.span) : Datum{.unassigned = true};
}

constexpr auto kClientRows = std::to_array<ApiRow>({
    {"KafkaProducer|KafkaConsumer", "<init>", NewClient},
    {"KafkaShareConsumer", "<init>", NewShareConsumer},
    {"Admin::|AdminClient::|KafkaAdminClient::", "create", NewAdmin},
    {"ProducerRecord", "<init>", ConstructRecord},
    {"KafkaProducer", "send",
     [](Call& call) {
       return WithCallback(call, SendRecord(call, call[0], Completion::kFuture, jvm::PayloadsOf(call, call[0])),
                           call.Given("", 1));
     }},
    {"KafkaProducer", "beginTransaction", Traced<kBegun>},
    {"KafkaProducer", "sendOffsetsToTransaction", Traced<kEnlisted>},
    {"KafkaConsumer", "seek|seekToBeginning|seekToEnd", Traced<kSought>},
    {"KafkaConsumer", "pause|resume", Traced<kPaused>},
    {"KafkaConsumer",
     "unsubscribe|position|committed|assignment|subscription|paused|endOffsets|beginningOffsets|currentLag",
     Traced<kAsked>},
    {"KafkaConsumer", "subscribe", SubscribeConsumer},
    {"KafkaConsumer", "assign",
     [](Call& call) {
       AssignPartitions(call, call.self(), call[0]);
       return call.Unknown();
     }},
    // One item stands for all the topic's partitions.
    {"KafkaConsumer", "partitionsFor",
     [](Call& call) {
       const Datum partition = call.run.NewObject("TopicPartition", call.span);
       partition.object->fields = {{"topic", {call[0]}}, {"partition", {call.Unknown()}}};
       Datum partitions = call.run.NewObject("Range", call.span);
       partitions.object->fields = {{"count", {call.Unknown()}}, {"item", {partition}}};
       return partitions;
     }},
    {"TopicPartition", "topic", [](Call& call) { return call.self()["topic"]; }},
    {"KafkaConsumer", "poll", [](Call& call) { return TracePoll(call, call.receiver, call[0]); }},
    {"KafkaConsumer", "commitSync", Traced<kCommitted>},
    {"KafkaConsumer", "commitAsync", Traced<kCommitted, Completion::kBackground>},
    {"KafkaProducer", "flush|commitTransaction", Traced<kFlushed>},
    {"KafkaProducer|KafkaConsumer|AdminClient", "close", Traced<kClosed>},
    {"<type>", "KafkaProducer|Producer|KafkaConsumer|Consumer|AdminClient|Admin|StreamsBuilder", UnseenClient},
    {"=", "*", Constant},
    {"=", "SecurityProtocol|CompressionType|IsolationLevel|OffsetResetStrategy|GroupProtocol", jvm::EnumConstant},
    {"TopicPartition", "<init>",
     [](Call& call) {
       call.self().fields = {{"topic", {call[0]}}, {"partition", {call[1]}}};
       return call.receiver;
     }},
    {"KafkaProducer|KafkaConsumer|AdminClient|ProducerRecord|TopicPartition", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> ClientRows() { return kClientRows; }

}  // namespace kafkalint::java_client
