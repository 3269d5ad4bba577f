#include <algorithm>
#include <array>

#include "model/text.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/library_maps.h"
#include "resolve/code/library_units.h"

// confluent-kafka, kafka-python and aiokafka. A name is that of the package and the class, whatever lies between.
namespace kafkalint {
namespace {

Role RoleOfClass(std::string_view name) {
  return name.ends_with("Producer") ? Role::kProducer : name.ends_with("Consumer") ? Role::kConsumer : Role::kAdmin;
}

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
  Datum client = NewUnitClient(call, "ConfluentClient", RoleOfClass(name),
                               {.family = LibraryFamily::kLibrdkafka, .wrapper = Wrapper::kPython}, map);
  call.run.recorder().client(*client.object->client).name = name;
  return client;
}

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
  const Role role = RoleOfClass(call.name);
  const auto family = call.name.starts_with("aiokafka.") ? LibraryFamily::kAiokafka : LibraryFamily::kKafkaPython;
  Datum client = NewUnitClient(call, "KeywordClient", role, {family}, map);
  call.run.recorder().client(*client.object->client).name = AfterLast(call.name, '.');
  if (const Setting* group = map.object->settings.Find("group_id"))
    client.object->fields["group"].datum = {group->value};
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
  const Datum pattern = call.Given("pattern", call.self().api == "KeywordClient" ? 1 : SIZE_MAX);
  const bool has_topics = !topics.unassigned && !topics.IsNull();
  return has_topics || pattern.unassigned ? SubscribeTo(call, call.receiver, topics)
                                          : SubscribeToPattern(call, call.receiver, pattern);
}

Datum SendPython(Call& call) {
  return SendTo(call, call.receiver, call.Given("topic", 0), call.Given("partition", 3), call.Given("key", 2));
}

Datum NewTopic(Call& call) {
  const bool is_confluent = call.name.starts_with("confluent_kafka.");
  return DeclareTopic(call, call.Given(is_confluent ? "topic" : "name", 0), call.Given("num_partitions", 1),
                      call.Given("replication_factor", 2), call.Given(is_confluent ? "config" : "topic_configs", 4));
}

constexpr auto kPythonKafkaRows = std::to_array<ApiRow>({
    {"::",
     "confluent_kafka.Producer|confluent_kafka.Consumer|confluent_kafka.AdminClient|"
     "confluent_kafka.SerializingProducer|confluent_kafka.DeserializingConsumer|confluent_kafka.AvroProducer|"
     "confluent_kafka.AvroConsumer|confluent_kafka.AIOProducer|confluent_kafka.AIOConsumer",
     NewConfluentPythonClient},
    {"::",
     "kafka.KafkaProducer|kafka.KafkaConsumer|kafka.KafkaAdminClient|aiokafka.AIOKafkaProducer|"
     "aiokafka.AIOKafkaConsumer|aiokafka.AIOKafkaAdminClient",
     NewKeywordClient},
    {"::", "confluent_kafka.NewTopic|kafka.NewTopic|aiokafka.NewTopic", NewTopic},
    {"::", "confluent_kafka.TopicPartition|kafka.TopicPartition|aiokafka.TopicPartition",
     [](Call& call) { return NewTopicPartition(call, call.Given("topic", 0), call.Given("partition", 1)); }},
    {"ConfluentClient|KeywordClient", "subscribe", SubscribePython},
    {"ConfluentClient|KeywordClient", "assign",
     [](Call& call) { return AssignTo(call, call.receiver, call.Given("partitions", 0)); }},
    {"ConfluentClient", "produce", SendPython},
    {"KeywordClient", "send|send_and_wait", SendPython},
    {"ConfluentClient|KeywordClient", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> PythonKafkaRows() { return kPythonKafkaRows; }

}  // namespace kafkalint
