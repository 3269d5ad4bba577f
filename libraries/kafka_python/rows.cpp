#include "libraries/kafka_python/rows.h"

#include <algorithm>
#include <array>
#include <utility>

#include "languages/python/payload_types.h"
#include "libraries/kafka_python/library.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/clients.h"
#include "resolve/code/evaluator.h"
#include "resolve/units/unit_clients.h"

// A name is that of the package and the class, whatever lies between.
namespace kafkalint::kafka_python {
namespace {

using enum Effect::Kind;

/// An assignor or a partitioner of the library, or a list of them, as its name.
Datum ByClassName(Call& call, const Datum& datum) {
  if (datum.As("List") != nullptr && !datum.object->incomplete) {
    std::vector<Datum> names = datum.object->items;
    for (Datum& name : names) {
      if (name.As("List") == nullptr) name = ByClassName(call, name);
    }
    return call.run.NewList(std::move(names), datum.object->span);
  }
  const Object* object = datum.object;
  const bool is_kafkas = object != nullptr && object->kind == Object::Kind::kStatics &&
                         (object->api.starts_with("kafka.") || object->api.starts_with("aiokafka."));
  return is_kafkas ? KnownDatum(object->api, datum.value.span, ValueType::kClass) : datum;
}

Datum NewKeywordClient(Call& call) {
  for (Keyword& keyword : call.keywords) {
    if (keyword.name.value.Is("partition_assignment_strategy")) keyword.value = ByClassName(call, keyword.value);
  }
  const Datum map = NewMap(call.run, {}, call.span);
  PutKeywords(call, *map.object);
  const Role role = RoleByName(call.name);
  const bool is_async = call.name.starts_with("aiokafka.");
  Datum client = NewUnitClient(call, is_async ? "AiokafkaClient" : "KafkaPythonClient", role,
                               Description(is_async ? Package::kAiokafka : Package::kKafkaPython), map);
  call.run.recorder().client(*client.object->client).name = AfterLast(call.name, '.');
  if (const Setting* group = map.object->settings.Find("group_id"))
    client.object->fields["group"].datum = {group->value};
  for (const char* key : {"key_serializer", "value_serializer"}) {
    const bool is_absent =
        map.object->settings.Find(key) == nullptr &&
        call.run.recorder().client(*client.object->client).settings.visibility() == Visibility::kClosed;
    const Datum& function = (*map.object)[key];
    if (!is_absent) client.object->fields[key].datum = function.object != nullptr ? function : Datum();
  }
  if (role != Role::kConsumer) return client;
  // Topics come first, so a list that is spread there may hold more of them.
  const bool spreads_list = std::ranges::find(call.written, "*", &Expr::text) != call.written.end();
  Datum topics = call.run.NewList(call.arguments, call.span);
  topics.object->incomplete = spreads_list && call.more;
  if (call.size() > 0 || topics.object->incomplete) SubscribeTo(call, client, topics);
  return client;
}

Datum SubscribePython(Call& call) {
  const Datum topics = call.Given("topics", 0);
  const Datum pattern = call.Given("pattern", 1);
  const bool has_topics = !topics.unassigned && !topics.IsNull();
  return has_topics || pattern.unassigned ? SubscribeTo(call, call.receiver, topics)
                                          : SubscribeToPattern(call, call.receiver, pattern);
}

template <Completion kCompletion>
Datum SendFromPython(Call& call) {
  // kafka-python takes the headers before the partition, and aiokafka after it.
  const Datum partition = call.Given("partition", call.self().api == "AiokafkaClient" ? 3 : 4);
  const Datum key = call.Given("key", 2);
  Datum sent =
      SendTo(call, call.receiver, call.Given("topic", 0), partition, key, kCompletion,
             python::PayloadsOf(call, {key, call.self()["key_serializer"]},
                                {call.Given("value", 1), call.self()["value_serializer"]}, Payload::Route::kBytesOnly));
  if (sent.result_of && call.self().api == "AiokafkaClient")
    call.run.tracer().EffectOf(*sent.result_of).is_started = !call.is_dropped;
  return sent;
}

Datum NewTopic(Call& call) {
  return DeclareTopic(call, call.Given("name", 0), call.Given("num_partitions", 1), call.Given("replication_factor", 2),
                      call.Given("topic_configs", 4));
}

constexpr auto kRows = std::to_array<ApiRow>({
    {"::",
     "kafka.KafkaProducer|kafka.KafkaConsumer|kafka.KafkaAdminClient|aiokafka.AIOKafkaProducer|"
     "aiokafka.AIOKafkaConsumer|aiokafka.AIOKafkaAdminClient",
     NewKeywordClient},
    {"::", "kafka.NewTopic|aiokafka.NewTopic", NewTopic},
    {"::", "kafka.TopicPartition|aiokafka.TopicPartition",
     [](Call& call) { return NewTopicPartition(call, call.Given("topic", 0), call.Given("partition", 1)); }},
    {"KafkaPythonClient|AiokafkaClient", "subscribe", SubscribePython},
    {"KafkaPythonClient|AiokafkaClient", "assign",
     [](Call& call) { return AssignTo(call, call.receiver, call.Given("partitions", 0)); }},
    {"KafkaPythonClient", "send", SendFromPython<Completion::kFuture>},
    {"::", "kafka.OffsetAndMetadata|aiokafka.OffsetAndMetadata", NewOffset},
    {"KafkaPythonClient|AiokafkaClient", "seek|seek_to_beginning|seek_to_end|seek_to_committed", Traced<kSought>},
    {"KafkaPythonClient|AiokafkaClient", "pause|resume", Traced<kPaused>},
    {"KafkaPythonClient|AiokafkaClient", "send_offsets_to_transaction", Traced<kEnlisted>},
    {"AiokafkaClient", "transaction|send_batch", Traced<kFlushed>},
    {"KafkaPythonClient", "poll",
     [](Call& call) {
       const Datum timeout = call.Given("timeout_ms", 0);
       return TracePoll(call, call.receiver, timeout.unassigned ? KnownDatum("0", call.span) : timeout);
     }},
    {"KafkaPythonClient", "commit", Traced<kCommitted>},
    {"KafkaPythonClient", "commit_async", Traced<kCommitted, Completion::kBackground>},
    {"KafkaPythonClient", "flush|commit_transaction", Traced<kFlushed>},
    {"KafkaPythonClient", "close", Traced<kClosed>},
    {"AiokafkaClient", "send", SendFromPython<Completion::kFutureOfFuture>},
    {"AiokafkaClient", "send_and_wait", SendFromPython<Completion::kFuture>},
    {"AiokafkaClient", "getone|getmany", Traced<kPolled, Completion::kFuture>},
    {"AiokafkaClient", "commit", Traced<kCommitted, Completion::kFuture>},
    {"AiokafkaClient", "flush|commit_transaction", Traced<kFlushed, Completion::kFuture>},
    {"AiokafkaClient", "stop|close", Traced<kClosed, Completion::kFuture>},
    {"KafkaPythonClient|AiokafkaClient", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> Rows() { return kRows; }

}  // namespace kafkalint::kafka_python
