#include <algorithm>
#include <array>

#include "model/text.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/library_maps.h"
#include "resolve/code/library_units.h"

// confluent-kafka-go, segmentio's kafka-go and sarama, whose packages are called "confluent", "kafka-go" and "sarama".
namespace kafkalint {
namespace {

Datum WithoutError(Call& call, const Datum& result) { return NewTuple(call, {result, NullDatum(call.span)}); }

Datum NewStruct(Call& call) {
  Datum made = call.run.NewObject("Struct", call.span);
  for (const Keyword& keyword : call.keywords)
    made.object->fields[keyword.name.value.text] = {keyword.value, made.object->born};
  made.object->incomplete = call.size() > 0;
  return made;
}

/// Unassigned where the field has its zero value.
Datum FieldOf(const Datum& whole, std::string_view name) {
  if (whole.unassigned) return whole;
  if (whole.object == nullptr || whole.object->kind != Object::Kind::kLibrary) return {whole.value};
  const Datum& field = (*whole.object)[name];
  if (field.unassigned && whole.object->incomplete) return UnknownDatum({Cause::kUnfollowedChange}, whole.object->span);
  return field.value.Is("") || field.IsNull() ? Datum{.unassigned = true} : field;
}

/// A balancer or a strategy as its name, unless it is given options.
Datum Named(Call& call) {
  const bool is_plain = call.size() == 0 && call.Given("Hasher").unassigned;
  return is_plain ? KnownDatum(std::string(call.name), call.span, ValueType::kClass) : call.Unknown();
}

/// Those that are not unassigned, under Kafka's keys.
Datum SettingsFrom(Call& call, std::initializer_list<std::pair<std::string_view, Datum>> fields) {
  Settings settings;
  for (const auto& [key, field] : fields) {
    if (field.unassigned) continue;
    Value value = SettingValue(field);
    if (!value.span.InSource()) value.span = call.span;
    settings.Set({.key = std::string(key), .key_span = value.span, .value = value, .route = Route::kCode});
  }
  return NewMap(call.run, std::move(settings), call.span);
}

Datum NewConfluentClient(Call& call) {
  const Role role = call.name.ends_with("Producer")   ? Role::kProducer
                    : call.name.ends_with("Consumer") ? Role::kConsumer
                                                      : Role::kAdmin;
  const Datum client = NewUnitClient(call, "ConfluentClient", role,
                                     {.family = LibraryFamily::kLibrdkafka, .wrapper = Wrapper::kGo}, call[0]);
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

/// A TopicPartition without a Partition names partition 0.
Datum PartitionIn(const Datum& place) {
  const Datum partition = FieldOf(place, "Partition");
  return partition.unassigned ? KnownDatum("0", place.value.span, ValueType::kLong) : partition;
}

Datum Produce(Call& call) {
  const Datum place = FieldOf(call[0], "TopicPartition");
  return SendTo(call, call.receiver, FieldOf(place, "Topic"), PartitionIn(place), FieldOf(call[0], "Key"));
}

Datum Assign(Call& call) {
  std::vector<Datum> places = ItemsOf(call[0]);
  for (Datum& place : places) place = NewTopicPartition(call, FieldOf(place, "Topic"), PartitionIn(place));
  return AssignTo(call, call.receiver, call.run.NewList(std::move(places), call.span));
}

Datum ConfluentTopic(Call& call) {
  return DeclareTopic(call, call.Given("Topic"), call.Given("NumPartitions"), call.Given("ReplicationFactor"),
                      call.Given("Config"));
}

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
  const Datum reader = NewUnitClient(call, "Reader", Role::kConsumer, {LibraryFamily::kKafkaGo}, settings);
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
    call.self().client =
        NewUnitClient(call, "Writer", Role::kProducer, {LibraryFamily::kKafkaGo}, settings).object->client;
    call.run.recorder().client(*call.self().client).span = call.self().span;
  }
  const Datum topic = FieldOf(writer, "Topic");
  for (std::size_t i = 1; i < call.size(); ++i) {
    const bool is_in_sight = call[i].As("Struct") != nullptr;
    SendTo(call, writer, topic.unassigned ? FieldOf(call[i], "Topic") : topic, {.unassigned = true},
           is_in_sight ? FieldOf(call[i], "Key") : Datum{.may_be_unset = true});
  }
  return call.Unknown();
}

/// An empty text stands for each default, so that a field that is set under a condition becomes unknown.
Datum NewSaramaConfig(Call& call) {
  const auto part = [&](std::initializer_list<std::pair<std::string_view, Datum>> fields) {
    Datum made = call.run.NewObject("Struct", call.span);
    for (const auto& [name, field] : fields) made.object->fields[std::string(name)] = {field, made.object->born};
    return made;
  };
  const Datum unset = KnownDatum("", {});
  const Datum group =
      part({{"InstanceId", unset}, {"Rebalance", part({{"Strategy", unset}, {"GroupStrategies", unset}})}});
  return part({{"Consumer", part({{"Group", group}})}, {"Producer", part({{"Partitioner", unset}})}});
}

Datum NewSaramaClient(Call& call) {
  Datum client = call.run.NewObject("Struct", call.span);
  client.object->fields = {{"brokers", {call[0]}}, {"config", {call[1]}}};
  return WithoutError(call, client);
}

/// The brokers and the config, from the first and last argument or from a client that is the last.
std::pair<Datum, Datum> SaramaArguments(const Call& call) {
  const Datum& last = call[call.size() - 1];
  if (call.name.ends_with("FromClient")) return {FieldOf(last, "brokers"), FieldOf(last, "config")};
  return {call[0], last.IsNull() ? Datum{.unassigned = true} : last};
}

Datum NewSaramaGroup(Call& call) {
  const auto [brokers, config] = SaramaArguments(call);
  const Datum group = FieldOf(FieldOf(config, "Consumer"), "Group");
  const Datum older = FieldOf(FieldOf(group, "Rebalance"), "Strategy");
  const Datum instance = FieldOf(group, "InstanceId");
  const Datum settings =
      SettingsFrom(call, {{"bootstrap.servers", brokers},
                          {"group.id", call[call.size() - 2]},
                          {"group.instance.id", instance.IsScalar() ? instance : Datum{.unassigned = true}},
                          {"partition.assignment.strategy",
                           older.unassigned ? FieldOf(FieldOf(group, "Rebalance"), "GroupStrategies") : older}});
  return WithoutError(call, NewUnitClient(call, "ConsumerGroup", Role::kConsumer, {LibraryFamily::kSarama}, settings));
}

Datum NewSaramaProducer(Call& call) {
  const auto [brokers, config] = SaramaArguments(call);
  const Datum settings = SettingsFrom(
      call, {{"bootstrap.servers", brokers}, {"partitioner", FieldOf(FieldOf(config, "Producer"), "Partitioner")}});
  return WithoutError(call, NewUnitClient(call, "SaramaProducer", Role::kProducer, {LibraryFamily::kSarama}, settings));
}

Datum SaramaSend(Call& call) {
  const Setting* partitioner = call.run.recorder().client(*call.self().client).settings.Find("partitioner");
  const bool is_manual = partitioner != nullptr && partitioner->value.Is("sarama.NewManualPartitioner");
  for (const Datum& message : ItemsOf(call[0])) {
    SendTo(call, call.receiver, FieldOf(message, "Topic"), is_manual ? PartitionIn(message) : Datum{.unassigned = true},
           message.As("Struct") != nullptr ? FieldOf(message, "Key") : Datum{.may_be_unset = true});
  }
  return call.Unknown();
}

constexpr auto kGoKafkaRows = std::to_array<ApiRow>({
    {"::",
     "confluent.Message|confluent.TopicPartition|kafka-go.ReaderConfig|kafka-go.ConsumerGroupConfig|"
     "kafka-go.WriterConfig|kafka-go.Message|kafka-go.ConfigEntry|sarama.ProducerMessage|sarama.TopicDetail",
     NewStruct},
    {"Struct|Reader|Writer|ConfluentClient|ConsumerGroup|SaramaProducer|ClusterAdmin", "*", ReturnUnknown},

    {"::", "confluent.NewProducer|confluent.NewConsumer|confluent.NewAdminClient", NewConfluentClient},
    {"::", "confluent.ConfigMap|confluent.ConfigValue|sarama.StringEncoder|sarama.ByteEncoder", ReturnFirstArgument},
    {"::", "confluent.TopicSpecification", ConfluentTopic},
    {"=", "confluent.PartitionAny", [](Call& call) { return KnownDatum("-1", call.span, ValueType::kLong); }},
    {"Map", "SetKey", SetKey},
    {"Map", "Set", SetPair},
    {"Map", "Get", [](Call& call) { return WithoutError(call, LikeJava(call, "Map", "get")); }},
    {"ConfluentClient", "Subscribe|SubscribeTopics",
     [](Call& call) { return SubscribeTo(call, call.receiver, call[0]); }},
    {"ConfluentClient", "Assign", Assign},
    {"ConfluentClient", "Produce|<send>", Produce},
    {"ConfluentClient|SaramaProducer", "ProduceChannel|Input", ReturnReceiver},

    {"::", "kafka-go.NewReader|kafka-go.NewConsumerGroup", NewReader},
    {"::", "kafka-go.Writer|kafka-go.NewWriter", NewWriter},
    {"::", "kafka-go.TopicConfig", KafkaGoTopic},
    {"::", "kafka-go.TCP",
     [](Call& call) { return call.more ? call.Unknown() : call.run.NewList(call.arguments, call.span); }},
    {"::",
     "kafka-go.RoundRobin|kafka-go.LeastBytes|kafka-go.Hash|kafka-go.ReferenceHash|kafka-go.CRC32Balancer|"
     "kafka-go.Murmur2Balancer|kafka-go.RangeGroupBalancer|kafka-go.RoundRobinGroupBalancer|"
     "sarama.NewBalanceStrategyRange|sarama.NewBalanceStrategyRoundRobin|sarama.NewBalanceStrategySticky|"
     "sarama.NewBalanceStrategyCooperativeSticky",
     Named},
    {"Writer", "WriteMessages", WriteMessages},

    {"=",
     "sarama.BalanceStrategyRange|sarama.BalanceStrategyRoundRobin|sarama.BalanceStrategySticky|"
     "sarama.NewHashPartitioner|sarama.NewReferenceHashPartitioner|sarama.NewConsistentCRCHashPartitioner|"
     "sarama.NewMurmur2Partitioner|sarama.NewRandomPartitioner|sarama.NewRoundRobinPartitioner|"
     "sarama.NewManualPartitioner",
     Named},
    {"::", "sarama.NewConfig", NewSaramaConfig},
    {"::", "sarama.NewClient", NewSaramaClient},
    {"::", "sarama.NewConsumerGroup|sarama.NewConsumerGroupFromClient", NewSaramaGroup},
    {"::",
     "sarama.NewSyncProducer|sarama.NewAsyncProducer|sarama.NewSyncProducerFromClient|sarama."
     "NewAsyncProducerFromClient",
     NewSaramaProducer},
    {"::", "sarama.NewClusterAdmin|sarama.NewClusterAdminFromClient",
     [](Call& call) { return WithoutError(call, call.run.NewObject("ClusterAdmin", call.span)); }},
    {"::", "sarama.NewConsumer", ReturnUnknown},
    {"ConsumerGroup", "Consume",
     [](Call& call) {
       // It is called again after each rebalance.
       if (!call.self()["listener"].unassigned) return call.Unknown();
       call.written = call.written.subspan(std::min<std::size_t>(1, call.written.size()));
       return SubscribeTo(call, call.receiver, call[1]);
     }},
    {"SaramaProducer", "SendMessage|SendMessages|<send>", SaramaSend},
    {"ClusterAdmin", "CreateTopic",
     [](Call& call) {
       DeclareTopic(call, call[0], FieldOf(call[1], "NumPartitions"), FieldOf(call[1], "ReplicationFactor"),
                    FieldOf(call[1], "ConfigEntries"));
       return call.Unknown();
     }},
});

}  // namespace

std::span<const ApiRow> GoKafkaRows() { return kGoKafkaRows; }

}  // namespace kafkalint
