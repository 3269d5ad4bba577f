#include "libraries/kafka_go/rows.h"

#include <algorithm>
#include <array>

#include "languages/go/field_settings.h"
#include "languages/go/structs.h"
#include "libraries/kafka_go/checks.h"
#include "libraries/kafka_go/fields.h"
#include "libraries/kafka_go/library.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/units/unit_clients.h"
#include "resolve/units/unit_evaluator.h"

namespace kafkalint::kafka_go {
namespace {

using enum Effect::Kind;
using go::FieldOf;
using go::Named;
using go::NewStruct;
using go::PartitionIn;
using go::SettingsFrom;
using go::WithoutError;

Datum KafkaGoTopic(Call& call) {
  const Datum configs = NewMap(call.run, {}, call.span);
  if (const Datum entries = call.Given("ConfigEntries"); !entries.unassigned) {
    for (const Datum& entry : ItemsOf(entries))
      PutSetting(call, *configs.object, FieldOf(entry, "ConfigName"), FieldOf(entry, "ConfigValue"));
  }
  return DeclareTopic(call, call.Given("Topic"), call.Given("NumPartitions"), call.Given("ReplicationFactor"), configs);
}

Datum NewConfig(Call& call) {
  Datum config = NewStruct(call);
  go::AddDefaults(call, config, kFields);
  return config;
}

Datum NewMessage(Call& call) {
  Datum message = NewStruct(call);
  go::AddDefaults(call, message, {FindField(kFields, "Topic"), 1});
  return message;
}

/// As FieldOf, but a zero is unknown where a deployment or unseen code may replace it.
Datum GivenField(const Datum& config, std::string_view name) {
  Datum field = FieldOf(config, name);
  if (!field.unassigned) return field;
  const Datum written = go::FieldAt(config, name);
  if (written.unassigned || written.value.certainty == Certainty::kKnown) return field;
  return UnknownDatum({Cause::kFilledLater}, written.value.span);
}

/// An empty slice may be filled by unseen code.
Datum BrokersIn(const Datum& config) {
  const Datum brokers = GivenField(config, "Brokers");
  const Object* list = brokers.As("List");
  return list != nullptr && list->items.empty() ? UnknownDatum({Cause::kFilledLater}, list->span) : brokers;
}

Datum NewReader(Call& call) {
  const bool is_group = call.name.ends_with("Group");
  const Datum group = GivenField(call[0], is_group ? "ID" : "GroupID");
  const Datum settings = SettingsFrom(call, {{"bootstrap.servers", BrokersIn(call[0])},
                                             {"group.id", group},
                                             {"partition.assignment.strategy", FieldOf(call[0], "GroupBalancers")}});
  go::PutFields(call, settings.object->settings, call[0], kFields);
  const Datum reader = NewUnitClient(call, "Reader", Role::kConsumer, Description(), settings);
  if (is_group) call.run.recorder().client(*reader.object->client).name = kGroupClient;
  reader.object->fields["config"].datum = call[0];
  const Datum topics = FieldOf(call[0], is_group ? "Topics" : "GroupTopics");
  const Datum topic = FieldOf(call[0], "Topic");
  if (group.unassigned) {
    AssignTo(call, reader, NewTopicPartition(call, topic, PartitionIn(call[0])));
  } else {
    SubscribeTo(call, reader, topics.unassigned ? topic : topics);
  }
  return is_group ? WithoutError(call, reader) : reader;
}

Datum NewWriter(Call& call) {
  const bool has_config = call.name.ends_with("NewWriter");
  if (has_config && call[0].As("Struct") == nullptr) return call.Unknown();
  Datum writer = has_config ? call.run.NewObject("", call.span) : NewConfig(call);
  if (has_config) {
    // One config may serve several Writers.
    writer.object->fields = call[0].object->fields;
    writer.object->incomplete = call[0].object->incomplete;
    for (auto& [name, slot] : writer.object->fields) slot.born = writer.object->born;
    writer.object->class_name = kConfiguredWriter;
  }
  writer.object->api = "Writer";
  return writer;
}

/// Programs look at a Writer's Topic to decide whether a message needs one.
Datum WriterField(Call& call) {
  Datum field = FieldOf(call.receiver, call.name);
  if (!field.unassigned) return field;
  return call.name == "Topic" && go::FieldAt(call.receiver, "Topic").unassigned ? KnownDatum("", call.span)
                                                                                : call.Unknown();
}

/// A Writer's fields can be set until it first writes, so that is when it becomes a client.
void StartWriter(Call& call) {
  const Datum& writer = call.receiver;
  const Datum address = GivenField(writer, "Addr");
  const Datum settings = SettingsFrom(call, {{"bootstrap.servers", address.unassigned ? BrokersIn(writer) : address},
                                             {"partitioner", FieldOf(writer, "Balancer")}});
  go::PutFields(call, settings.object->settings, writer, kFields);
  call.self().client = NewUnitClient(call, "Writer", Role::kProducer, Description(), settings).object->client;
  Client& client = call.run.recorder().client(*call.self().client);
  client.span = call.self().span;
  if (!call.self().class_name.empty()) client.name = call.self().class_name;
}

/// Exactly one of the Writer and the message must have a topic.
void NoteTopicClash(Call& call, const Datum& message) {
  const Datum own = go::FieldAt(call.receiver, "Topic");
  const Datum given = go::FieldAt(message, "Topic");
  const auto is_filled = [](const Datum& topic) { return !topic.value.text.empty(); };
  Settings& settings = call.run.recorder().client(*call.self().client).settings;
  if (is_filled(own) && is_filled(given)) go::PutField(call, settings, kMessageTopic, given);
  if (own.unassigned && given.unassigned && !UnitRun(call).MayHaveChangedUnseen(call.self()))
    go::PutField(call, settings, kMessageTopic, KnownDatum("", message.value.span));
}

Datum WriteMessages(Call& call) {
  const Datum& writer = call.receiver;
  if (!call.self().client) StartWriter(call);
  const Datum topic = FieldOf(writer, "Topic");
  const Datum async = FieldOf(writer, "Async");
  const Completion completion =
      async.unassigned || async.value.Is("false") ? Completion::kBlocks : Completion::kBackground;
  const bool spreads = std::ranges::count(call.written, "*", &Expr::text) > 0;
  for (std::size_t i = 1; i < call.size(); ++i) {
    NoteTopicClash(call, call[i]);
    const Object* message = call[i].As("Struct");
    const bool is_in_sight = message != nullptr && (!message->incomplete || !(*message)["Key"].unassigned);
    const Datum sent = SendTo(call, writer, topic.unassigned ? FieldOf(call[i], "Topic") : topic, {.unassigned = true},
                              is_in_sight ? FieldOf(call[i], "Key") : Datum{.may_be_unset = true}, completion);
    WithCallback(call, sent, FieldOf(writer, "Completion"));
    if (sent.result_of) call.run.tracer().EffectOf(*sent.result_of).is_batch = call.size() > 2 || spreads;
  }
  // A slice that is not known still holds messages.
  if (call.more) {
    if (const auto sent = call.run.tracer().Add(&call.self(), kSent, call.span, completion))
      call.run.tracer().EffectOf(*sent).is_batch = call.run.tracer().EffectOf(*sent).is_checked = true;
  }
  return call.Unknown();
}

/// With a CommitInterval, a commit is only queued.
Datum CommitMessages(Call& call) {
  const Datum interval = FieldOf(call.self()["config"], "CommitInterval");
  const bool waits = interval.unassigned || interval.value.Is("0");
  return TraceCall(call, call.receiver, kCommitted, waits ? Completion::kBlocks : Completion::kBackground);
}

/// In a group it commits the message before it returns it.
Datum ReadMessage(Call& call) {
  Datum message = TraceCall(call, call.receiver, kPolled);
  if (!FieldOf(call.self()["config"], "GroupID").unassigned) {
    call.arguments.clear();
    CommitMessages(call);
  }
  return message;
}

constexpr auto kRows = std::to_array<ApiRow>({
    {"::", "kafka-go.ReaderConfig|kafka-go.ConsumerGroupConfig|kafka-go.WriterConfig", NewConfig},
    {"::", "kafka-go.Message", NewMessage},
    {"::", "kafka-go.ConfigEntry", NewStruct},
    {"::", "kafka-go.NewReader|kafka-go.NewConsumerGroup", NewReader},
    {"::", "kafka-go.Writer|kafka-go.NewWriter", NewWriter},
    {"::", "kafka-go.TopicConfig", KafkaGoTopic},
    {"::", "kafka-go.TCP",
     [](Call& call) { return call.more ? call.Unknown() : call.run.NewList(call.arguments, call.span); }},
    {"::",
     "kafka-go.RoundRobin|kafka-go.LeastBytes|kafka-go.Hash|kafka-go.ReferenceHash|kafka-go.CRC32Balancer|"
     "kafka-go.Murmur2Balancer|kafka-go.RangeGroupBalancer|kafka-go.RoundRobinGroupBalancer",
     Named},
    {"Writer", "<attribute>", WriterField},
    {"Writer", "WriteMessages", WriteMessages},
    {"Reader", "FetchMessage", Traced<kPolled>},
    {"Reader", "SetOffset|SetOffsetAt", Traced<kSought>},
    {"Reader", "ReadMessage", ReadMessage},
    {"Reader", "CommitMessages", CommitMessages},
    {"Reader|Writer", "Close", Traced<kClosed>},
    {"Reader|Writer", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> Rows() { return kRows; }

}  // namespace kafkalint::kafka_go
