#include <array>

#include "languages/python/payload_types.h"
#include "libraries/librdkafka/rows.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/evaluator.h"
#include "resolve/units/unit_clients.h"

// confluent-kafka for Python. A name is that of the package and the class, whatever lies between.
namespace kafkalint::librdkafka {
namespace {

using enum Effect::Kind;

Datum NewConfluentPythonClient(Call& call) {
  const std::string_view name = AfterLast(call.name, '.');
  const bool takes_keywords = name == "Producer" || name == "Consumer" || name == "AdminClient";
  Datum given = call.size() > 0 ? call[0] : call.Given("conf");
  if (given.unassigned) given = call.Given("config");
  if (!takes_keywords && given.unassigned)
    given = call.Given(name.ends_with("Producer") ? "producer_conf" : "consumer_conf");
  const Datum map = NewMap(call.run, {}, call.span);
  if (!given.unassigned) PutEach(call, *map.object, given);
  if (takes_keywords && (call.size() > 0 || call.Given("conf").object == nullptr)) PutKeywords(call, *map.object);
  map.object->settings.Remove("conf");
  if (map.object->settings.Find("default.topic.config") != nullptr)
    PourTopicConf(map.object->settings, (*map.object)["default.topic.config"], call.span);
  if (given.object != nullptr) map.object->born = given.object->born;
  Datum client = NewUnitClient(call, name.starts_with("AIO") ? "AsyncClient" : "ConfluentClient", RoleByName(name),
                               Description(Wrapper::kPython), map);
  call.run.recorder().client(*client.object->client).name = name;
  return client;
}

template <Completion kCompletion>
Datum ProduceFromPython(Call& call) {
  const Object& self = call.self();
  const std::string producer = self.client ? call.run.recorder().client(*self.client).name : "";
  // SerializingProducer takes the key before the value, and AIOProducer drops a partition that is not named.
  const Datum key = call.Given("key", producer == "SerializingProducer" ? 1 : 2);
  const Datum partition = producer == "AIOProducer" ? call.Given("partition") : call.Given("partition", 3);
  // The other producers have serializers.
  const Datum none = {.unassigned = producer == "Producer"};
  const Datum sent =
      SendTo(call, call.receiver, call.Given("topic", 0), partition, key, kCompletion,
             python::PayloadsOf(call, {key, none}, {call.Given("value", 1), none}, Payload::Route::kBytesOrText));
  return WithCallback(call, WithCallback(call, sent, call.Given("callback", 4)), call.Given("on_delivery"));
}

Datum CommitFromPython(Call& call) {
  const bool waits = call.Given("asynchronous", 2).value.Is("false");
  const Completion when_waiting = call.self().api == "AsyncClient" ? Completion::kFuture : Completion::kBlocks;
  return TraceCall(call, call.receiver, kCommitted, waits ? when_waiting : Completion::kBackground);
}

constexpr auto kPythonRows = std::to_array<ApiRow>({
    {"::",
     "confluent_kafka.Producer|confluent_kafka.Consumer|confluent_kafka.AdminClient|"
     "confluent_kafka.SerializingProducer|confluent_kafka.DeserializingConsumer|confluent_kafka.AvroProducer|"
     "confluent_kafka.AvroConsumer|confluent_kafka.AIOProducer|confluent_kafka.AIOConsumer",
     NewConfluentPythonClient},
    {"::", "confluent_kafka.NewTopic",
     [](Call& call) {
       return DeclareTopic(call, call.Given("topic", 0), call.Given("num_partitions", 1),
                           call.Given("replication_factor", 2), call.Given("config", 4));
     }},
    {"::", "confluent_kafka.TopicPartition",
     [](Call& call) { return NewTopicPartition(call, call.Given("topic", 0), call.Given("partition", 1)); }},
    {"ConfluentClient|AsyncClient", "subscribe",
     [](Call& call) { return SubscribeTo(call, call.receiver, call.Given("topics", 0)); }},
    {"ConfluentClient|AsyncClient", "assign",
     [](Call& call) { return AssignTo(call, call.receiver, call.Given("partitions", 0)); }},
    {"ConfluentClient|AsyncClient", "commit", CommitFromPython},
    {"ConfluentClient", "produce", ProduceFromPython<Completion::kBackground>},
    {"ConfluentClient", "poll|consume",
     [](Call& call) {
       return TracePoll(call, call.receiver, call.Given("timeout", call.name == "poll" ? 0 : 1), 1e6);
     }},
    {"ConfluentClient|AsyncClient", "begin_transaction", Traced<kBegun>},
    {"ConfluentClient|AsyncClient", "seek", Traced<kSought>},
    {"ConfluentClient|AsyncClient", "pause|resume", Traced<kPaused>},
    {"ConfluentClient|AsyncClient", "send_offsets_to_transaction", Traced<kEnlisted>},
    {"ConfluentClient", "offsets_for_times|committed|position", ReturnFirstArgument},
    {"ConfluentClient", "store_offsets", Traced<kStored>},
    {"ConfluentClient", "flush|commit_transaction", Traced<kFlushed>},
    {"ConfluentClient", "close", Traced<kClosed>},
    {"AsyncClient", "produce", ProduceFromPython<Completion::kFutureOfFuture>},
    {"AsyncClient", "poll|consume", Traced<kPolled, Completion::kFuture>},
    {"AsyncClient", "store_offsets", Traced<kStored, Completion::kFuture>},
    {"AsyncClient", "flush|commit_transaction", Traced<kFlushed, Completion::kFuture>},
    {"AsyncClient", "close", Traced<kClosed, Completion::kFuture>},
    {"ConfluentClient|AsyncClient", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> PythonRows() { return kPythonRows; }

}  // namespace kafkalint::librdkafka
