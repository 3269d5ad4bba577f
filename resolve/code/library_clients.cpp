#include "resolve/code/library_clients.h"

#include <algorithm>
#include <array>

#include "model/text.h"
#include "resolve/code/evaluator.h"

namespace kafkalint {
namespace {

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
                                                 Maker::kCode, call[0]);
  if (call.size() == 3) {
    SetSerde(client, true, call[1], call.SpanOf(1));
    SetSerde(client, false, call[2], call.SpanOf(2));
  }
  self.fields["copies"].datum.value = Copies(call);
  return call.receiver;
}

Datum NewAdmin(Call& call) {
  Datum admin = call.run.NewObject("AdminClient", call.span);
  call.run.recorder()
      .AddClient(*admin.object, Role::kAdmin, Maker::kCode, call[0])
      .uses.push_back({call.span, "it is made here"});
  return admin;
}

Datum ConstructRecord(Call& call) {
  const Datum none = NullDatum(call.span);
  if (call.size() == 2) return NewRecord(call.run, call.span, call[0], none, none, call[1]);
  if (call.size() == 3) return NewRecord(call.run, call.span, call[0], none, call[1], call[2]);
  // Of five arguments, either the third is a timestamp or the last the headers.
  const bool has_headers = call[4].As("List") != nullptr || ContainsIgnoreCase(call[4].type.name, "header") ||
                           (call.written.size() == 5 && ContainsIgnoreCase(call.written[4].text, "header"));
  const bool has_time =
      call.size() == 6 || (call.size() == 5 && !has_headers &&
                           (call[2].value.type == ValueType::kLong || EqualsIgnoreCase(call[2].type.name, "long") ||
                            (call.written.size() == 5 && ContainsIgnoreCase(call.written[2].text, "time"))));
  Datum record = NewRecord(call.run, call.span, call[0], call[1], call[has_time ? 3 : 2], call[has_time ? 4 : 3]);
  if (call.size() == 5 && !has_headers && !has_time) record.object->fields.erase("key");
  return record;
}

/// A consumer has one subscription, so a later call replaces the listener that an earlier one made.
Listener& ListenerOf(Call& call) {
  Object& consumer = call.self();
  Recorder& recorder = call.run.recorder();
  std::vector<Listener>& listeners = recorder.application().listeners;
  if (const auto index = consumer["listener"].value.AsInteger()) return listeners[static_cast<std::size_t>(*index)];
  consumer.fields["listener"].datum.value = Value::Number(std::ssize(listeners));
  Listener listener{.name = call.scope.owner ? std::string(call.scope.owner.SimpleName()) : "consumer",
                    .span = call.span,
                    .client = consumer.client,
                    .group = Value::Unknown({Cause::kUnfollowedSource, "the consumer"}, call.span),
                    .threads = consumer["copies"].value};
  if (consumer.client) {
    const Settings& settings = recorder.client(*consumer.client).settings;
    if (const Setting* group = settings.Find("group.id")) {
      listener.group = group->value;
    } else {
      listener.group = settings.visibility() == Visibility::kClosed
                           ? std::nullopt
                           : std::optional(Value::Unknown({Cause::kNotSet}, call.span));
    }
  }
  if (!consumer["group"].unassigned && !consumer["group"].IsNull()) listener.group = consumer["group"].value;
  recorder.Use(consumer, call.span, "it reads here");
  return listeners.emplace_back(std::move(listener));
}

Datum Subscribe(Call& call) {
  const bool is_uncertain = !call.self()["listener"].unassigned && !call.run.IsCertain(call.self().born);
  Listener& listener = ListenerOf(call);
  listener.topics_span = call.SpanOf(0);
  listener.assigns_manually = false;
  listener.topics.clear();
  if (const Object* pattern = call[0].As("Pattern")) {
    listener.pattern = (*pattern)["text"].value;
  } else {
    listener.topics =
        TopicRefsOf(is_uncertain ? UnknownDatum({Cause::kCondition, "the subscription"}, call.span) : call[0]);
  }
  return ReturnUnknown(call);
}

Datum AssignPartitions(Call& call) {
  const bool subscribes = !call.self()["listener"].unassigned;
  Listener& listener = ListenerOf(call);
  listener.assigns_manually = listener.assigns_manually || !subscribes;
  listener.topics_span = call.SpanOf(0);
  for (const Datum& item : ItemsOf(call[0])) {
    const Object* partition = item.As("TopicPartition");
    const Value topic = partition != nullptr ? (*partition)["topic"].value : item.value;
    if (std::ranges::none_of(listener.topics, [&](const TopicRef& each) { return each.name.text == topic.text; }))
      listener.topics.push_back({topic});
    if (partition != nullptr) call.run.recorder().AddPartitionUse(topic, (*partition)["partition"], false);
  }
  return call.Unknown();
}

constexpr auto kClientRows = std::to_array<ApiRow>({
    {"KafkaProducer|KafkaConsumer", "<init>", NewClient},
    {"Admin::|AdminClient::|KafkaAdminClient::", "create", NewAdmin},
    {"ProducerRecord", "<init>", ConstructRecord},
    {"KafkaProducer", "send", [](Call& call) { return SendRecord(call, call[0]); }},
    {"KafkaConsumer", "subscribe", Subscribe},
    {"KafkaConsumer", "assign", AssignPartitions},
    {"TopicPartition", "<init>",
     [](Call& call) {
       call.self().fields = {{"topic", {call[0]}}, {"partition", {call[1]}}};
       return call.receiver;
     }},
    {"KafkaProducer|KafkaConsumer|AdminClient|ProducerRecord|TopicPartition", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> ClientRows() { return kClientRows; }

Datum NewRecord(Evaluator& run, Span span, const Datum& topic, const Datum& partition, const Datum& key,
                const Datum& value) {
  Datum record = run.NewObject("ProducerRecord", span);
  record.object->fields = {{"topic", {topic}}, {"partition", {partition}}, {"key", {key}}, {"value", {value}}};
  return record;
}

Datum SendRecord(Call& call, const Datum& record) {
  Recorder& recorder = call.run.recorder();
  recorder.Use(call.self(), call.span, "it sends here");
  Send send{.span = call.span, .client = call.self().client, .topic = {record.value}, .in_loop = call.run.InLoop()};
  if (const Object* known = record.As("ProducerRecord")) {
    const Datum& key = (*known)["key"];
    send.span = known->span;
    send.topic.name = (*known)["topic"].IsNull() ? Value() : (*known)["topic"].value;
    send.names_partition = !(*known)["partition"].IsNull();
    send.key = key.value;
    send.key_kind = key.unassigned   ? KeyKind::kUnknown
                    : key.IsNull()   ? KeyKind::kNull
                    : key.IsScalar() ? KeyKind::kConstant
                                     : KeyKind::kVarying;
    send.value_type = (*known)["value"].type;
    if ((*known)["value"].value.certainty != Certainty::kUnknown && (*known)["value"].value.type == ValueType::kText)
      send.value_type = {"String"};
    Datum partition = (*known)["partition"];
    NoteOrigin(partition.value, Value::Unknown({}, known->span));
    recorder.AddPartitionUse(send.topic.name, partition, true);
  }
  if (send.value_type.name.empty() && call.receiver.type.arguments.size() == 2)
    send.value_type = call.receiver.type.arguments[1];
  recorder.AddSend(std::move(send));
  return ReturnUnknown(call);
}

}  // namespace kafkalint
