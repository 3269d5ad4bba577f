#include "libraries/kafka_go/rows.h"

#include <array>

#include "languages/go/structs.h"
#include "libraries/kafka_go/library.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/evaluator.h"
#include "resolve/units/unit_clients.h"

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

Datum NewReader(Call& call) {
  const bool is_group = call.name.ends_with("Group");
  const Datum group = FieldOf(call[0], is_group ? "ID" : "GroupID");
  const Datum settings = SettingsFrom(call, {{"bootstrap.servers", FieldOf(call[0], "Brokers")},
                                             {"group.id", group},
                                             {"partition.assignment.strategy", FieldOf(call[0], "GroupBalancers")}});
  const Datum reader = NewUnitClient(call, "Reader", Role::kConsumer, Description(), settings);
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
  Datum writer = call.name.ends_with("NewWriter") ? call[0] : NewStruct(call);
  if (writer.As("Struct") == nullptr) return call.Unknown();
  writer.object->api = "Writer";
  return writer;
}

/// A Writer's fields can be set until it first writes, so that is when it becomes a client.
Datum WriteMessages(Call& call) {
  const Datum& writer = call.receiver;
  if (!call.self().client) {
    const Datum address = FieldOf(writer, "Addr");
    const Datum settings =
        SettingsFrom(call, {{"bootstrap.servers", address.unassigned ? FieldOf(writer, "Brokers") : address},
                            {"partitioner", FieldOf(writer, "Balancer")}});
    call.self().client = NewUnitClient(call, "Writer", Role::kProducer, Description(), settings).object->client;
    call.run.recorder().client(*call.self().client).span = call.self().span;
  }
  const Datum topic = FieldOf(writer, "Topic");
  const Datum async = FieldOf(writer, "Async");
  const Completion completion =
      async.unassigned || async.value.Is("false") ? Completion::kBlocks : Completion::kBackground;
  for (std::size_t i = 1; i < call.size(); ++i) {
    const bool is_in_sight = call[i].As("Struct") != nullptr;
    SendTo(call, writer, topic.unassigned ? FieldOf(call[i], "Topic") : topic, {.unassigned = true},
           is_in_sight ? FieldOf(call[i], "Key") : Datum{.may_be_unset = true}, completion);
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
  if (!FieldOf(call.self()["config"], "GroupID").unassigned) CommitMessages(call);
  return message;
}

constexpr auto kRows = std::to_array<ApiRow>({
    {"::",
     "kafka-go.ReaderConfig|kafka-go.ConsumerGroupConfig|kafka-go.WriterConfig|kafka-go.Message|kafka-go.ConfigEntry",
     NewStruct},
    {"::", "kafka-go.NewReader|kafka-go.NewConsumerGroup", NewReader},
    {"::", "kafka-go.Writer|kafka-go.NewWriter", NewWriter},
    {"::", "kafka-go.TopicConfig", KafkaGoTopic},
    {"::", "kafka-go.TCP",
     [](Call& call) { return call.more ? call.Unknown() : call.run.NewList(call.arguments, call.span); }},
    {"::",
     "kafka-go.RoundRobin|kafka-go.LeastBytes|kafka-go.Hash|kafka-go.ReferenceHash|kafka-go.CRC32Balancer|"
     "kafka-go.Murmur2Balancer|kafka-go.RangeGroupBalancer|kafka-go.RoundRobinGroupBalancer",
     Named},
    {"Writer", "WriteMessages", WriteMessages},
    {"Reader", "FetchMessage", Traced<kPolled>},
    {"Reader", "ReadMessage", ReadMessage},
    {"Reader", "CommitMessages", CommitMessages},
    {"Reader|Writer", "Close", Traced<kClosed>},
    {"Reader|Writer", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> Rows() { return kRows; }

}  // namespace kafkalint::kafka_go
