#include <array>
#include <utility>

#include "languages/go/structs.h"
#include "libraries/librdkafka/rows.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/evaluator.h"
#include "resolve/units/unit_clients.h"

// confluent-kafka-go, whose package the rows call "confluent".
namespace kafkalint::librdkafka {
namespace {

using enum Effect::Kind;
using go::FieldOf;
using go::NewStruct;
using go::PartitionIn;
using go::WithoutError;

Datum NewConfluentClient(Call& call) {
  const Datum client =
      NewUnitClient(call, "ConfluentClient", RoleByName(call.name), Description(Wrapper::kGo), call[0]);
  Client& made = call.run.recorder().client(*client.object->client);
  made.name = AfterLast(call.name, '.');
  if (made.settings.Find("default.topic.config") != nullptr)
    PourTopicConf(made.settings, (*call[0].object)["default.topic.config"], call.span);
  return WithoutError(call, client);
}

Datum SetKey(Call& call) {
  PutSetting(call, call.self(), call[0], call[1].object != nullptr ? call[1] : Datum{call.Passed(1)});
  return NullDatum(call.span);
}

/// `Set("key=value")`
Datum SetPair(Call& call) {
  Datum key = call[0];
  Datum value = call[0];
  const std::size_t equals = key.value.text.find('=');
  if (equals == std::string::npos || key.value.text.find(kHole) < equals) {
    key = call.Unknown();
  } else {
    key = KnownDatum(key.value.text.substr(0, equals), key.value.span);
    value.value.text.erase(0, equals + 1);
  }
  PutSetting(call, call.self(), key, value);
  return NullDatum(call.span);
}

Datum Produce(Call& call) {
  const Datum place = FieldOf(call[0], "TopicPartition");
  const Datum sent = SendTo(call, call.receiver, FieldOf(place, "Topic"), PartitionIn(place), FieldOf(call[0], "Key"),
                            Completion::kBackground);
  return WithCallback(call, sent, call.Given("", 1));
}

Datum AssignPlaces(Call& call) {
  std::vector<Datum> places = ItemsOf(call[0]);
  for (Datum& place : places) place = NewTopicPartition(call, FieldOf(place, "Topic"), PartitionIn(place));
  return AssignTo(call, call.receiver, call.run.NewList(std::move(places), call.span));
}

Datum ConfluentTopic(Call& call) {
  return DeclareTopic(call, call.Given("Topic"), call.Given("NumPartitions"), call.Given("ReplicationFactor"),
                      call.Given("Config"));
}

constexpr auto kGoRows = std::to_array<ApiRow>({
    {"::", "confluent.Message|confluent.TopicPartition", NewStruct},
    {"::", "confluent.NewProducer|confluent.NewConsumer|confluent.NewAdminClient", NewConfluentClient},
    {"::", "confluent.ConfigMap|confluent.ConfigValue", ReturnFirstArgument},
    {"::", "confluent.TopicSpecification", ConfluentTopic},
    {"=", "confluent.PartitionAny", [](Call& call) { return KnownDatum("-1", call.span, ValueType::kLong); }},
    {"Map", "SetKey", SetKey},
    {"Map", "Set", SetPair},
    {"Map", "Get", [](Call& call) { return WithoutError(call, Builtin(call, "Map", "get")); }},
    {"ConfluentClient", "Subscribe|SubscribeTopics",
     [](Call& call) { return SubscribeTo(call, call.receiver, call[0]); }},
    {"ConfluentClient", "Assign", AssignPlaces},
    {"ConfluentClient", "Produce|<send>", Produce},
    {"ConfluentClient", "ProduceChannel", ReturnReceiver},
    {"ConfluentClient", "Poll|ReadMessage|Events", Traced<kPolled>},
    {"ConfluentClient", "StoreOffsets|StoreMessage", Traced<kStored>},
    {"ConfluentClient", "OffsetsForTimes", [](Call& call) { return NewTuple(call, {call[0], call.Unknown()}); }},
    {"ConfluentClient", "Commit|CommitMessage|CommitOffsets", Traced<kCommitted>},
    {"ConfluentClient", "Flush|Len|CommitTransaction", Traced<kFlushed>},
    {"ConfluentClient", "BeginTransaction", Traced<kBegun>},
    {"ConfluentClient", "Seek|SeekPartitions", Traced<kSought>},
    {"ConfluentClient", "Pause|Resume", Traced<kPaused>},
    {"ConfluentClient", "SendOffsetsToTransaction", Traced<kEnlisted>},
    {"ConfluentClient", "Close", Traced<kClosed>},
    {"ConfluentClient", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> GoRows() { return kGoRows; }

}  // namespace kafkalint::librdkafka
