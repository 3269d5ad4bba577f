// Confluent.Kafka's builders and clients.

#include <algorithm>
#include <array>

#include "kafka/library/client_library.h"
#include "languages/csharp/evaluator.h"
#include "libraries/librdkafka/dotnet_config.h"
#include "libraries/librdkafka/library.h"
#include "libraries/librdkafka/rows.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/clients.h"
#include "resolve/units/unit_clients.h"

namespace kafkalint::librdkafka {
namespace {

using enum Effect::Kind;
using csharp::TypeArgument;

/// Variables often add the brokers, the group or a login to a section. One that lacks none of them is taken to be
/// whole.
void CloseIfWhole(Role role, Settings& settings) {
  const auto has = [&](std::string_view key) { return settings.Find(key) != nullptr; };
  const auto is_of_security = [](const Setting& each) {
    return each.key.starts_with("sasl.") || each.key.starts_with("ssl.") || each.key == "security.protocol";
  };
  const bool is_whole =
      has("bootstrap.servers") && (role != Role::kConsumer || has("group.id")) &&
      (std::ranges::none_of(settings, is_of_security) || (has("sasl.username") && has("sasl.password")));
  if (settings.visibility() != Visibility::kPartial || !is_whole) return;
  Settings closed;
  for (const Setting& setting : settings) closed.Set(setting);
  settings = std::move(closed);
}

/// The builder picks one by the type, unless it is given another. It is null for a type that has none.
void AddBuiltInSerde(const Object& builder, RecordPart part, Client& client) {
  static constexpr std::pair<std::string_view, std::string_view> kStems[] = {{"string", "Utf8"},   {"int", "Int32"},
                                                                             {"long", "Int64"},    {"float", "Single"},
                                                                             {"double", "Double"}, {"Null", "Null"}};
  const Datum& chosen = builder[PartName(part)];
  const auto* stem = std::ranges::find(kStems, chosen.type.name, &std::pair<std::string_view, std::string_view>::first);
  const std::string_view kind = client.role == Role::kConsumer ? "Deserializer" : "Serializer";
  const std::string key = std::string(PartName(part)) + "." + Lower(kind);
  if (builder.incomplete || client.settings.Find(key) != nullptr) return;
  if (stem != std::end(kStems)) {
    const std::string name = std::string("Confluent.Kafka.").append(stem->second).append(kind);
    client.settings.Set({.key = key, .value = Value::Known(name, builder.span), .route = Route::kImplied});
  } else if (chosen.type.name.starts_with('.') ||
             IsAmong(chosen.type.name, "Guid DateTime GenericRecord bool short decimal")) {
    client.settings.Set(
        {.key = key, .value = Value::Known("", builder.span, ValueType::kNull), .route = Route::kImplied});
  }
}

Datum SetSerde(Call& call) {
  call.self().fields[Contains(call.name, "Key") ? "key" : "value"].datum.type = {};
  return call.receiver;
}

Datum SetOwnPartitioner(Call& call) {
  call.self().fields["partitioner"].datum = call.Unknown();
  return call.receiver;
}

/// It sends through another producer, with types of its own.
Datum BuildDependent(Call& call) {
  const Object* owner = call.self()["handle"].object;
  if (owner == nullptr || !owner->client) return call.Unknown();
  Settings& settings = call.run.recorder().client(*owner->client).settings;
  for (const std::string_view key : {"key.serializer", "value.serializer"}) settings.Remove(key);
  Datum producer = call.run.NewObject("DependentProducer", call.span);
  producer.object->client = owner->client;
  return producer;
}

/// A topic and a partition, from either constructor of a place.
Datum NewPlace(Call& call) {
  if (call[0].As("TopicPartition") != nullptr)
    return NewTopicPartition(call, (*call[0].object)["topic"], (*call[0].object)["partition"]);
  const bool names_topic = call.size() > 2 || call.name == "TopicPartition";
  return names_topic ? NewTopicPartition(call, call.Given("topic", 0), call.Given("partition", 1))
                     : NewTopicPartition(call, call.Unknown(), call.Unknown());
}

template <Completion kCompletion>
Datum ProduceFromDotnet(Call& call) {
  const Datum place =
      call.size() > 0 ? call[0] : call.Given(call.Given("topic").unassigned ? "topicPartition" : "topic");
  const Datum message = call.Given("message", 1);
  const bool is_plain = message.object != nullptr && !message.object->owner && !message.object->incomplete;
  Datum key = is_plain ? (*message.object)["Key"] : Datum{.may_be_unset = true};
  const std::string& key_type = call.self()["key"].type.name;
  // A number that is not given is zero.
  if (key.unassigned && key_type != "string" && key_type != "[]") key = {.may_be_unset = true};
  if (key_type == "Null") key = NullDatum(call.span);
  const Object* partition = place.As("TopicPartition");
  // Partition.Any leaves no value that has a place in the source.
  const bool names_partition = partition != nullptr && (*partition)["partition"].value.span.InSource();
  const Datum sent = SendTo(call, call.receiver, partition != nullptr ? (*partition)["topic"] : place,
                            names_partition ? (*partition)["partition"] : Datum{.unassigned = true}, key, kCompletion);
  return kCompletion == Completion::kBackground ? WithCallback(call, sent, call.Given("deliveryHandler", 2)) : sent;
}

Datum Consume(Call& call) {
  csharp::Run(call).host().NotePoll(call.span, call.written.empty() ||
                                                   ContainsIgnoreCase(call.written[0].text, "token") ||
                                                   call.written[0].text == "ct");
  return TracePoll(call, call.receiver, call[0]);
}

Datum CreateTopics(Call& call) {
  for (const Datum& item : ItemsOf(call[0])) {
    if (item.object == nullptr || item.object->owner) continue;
    const Object& topic = *item.object;
    Call declaring = call;
    declaring.span = topic.span;
    DeclareTopic(declaring, topic["Name"], topic["NumPartitions"], topic["ReplicationFactor"], topic["Configs"]);
  }
  return call.Unknown();
}

Datum NewPlainObject(Call& call) { return call.run.NewObject(std::string(call.name), call.span); }

constexpr auto kDotnetRows = std::to_array<ApiRow>({
    {"::", "ConsumerBuilder|ProducerBuilder|AdminClientBuilder",
     [](Call& call) {
       return NewDotnetBuilder(call, RoleByName(call.name.substr(0, call.name.find("Builder"))),
                               call.Given("config", 0));
     }},
    {"<service>", "ConsumerBuilder|ProducerBuilder|AdminClientBuilder|IConsumer|IProducer|IAdminClient", ReturnUnknown},
    {"ClientBuilder", "Build", [](Call& call) { return BuildDotnetClient(call, call.self()); }},
    {"ClientBuilder", "SetKeySerializer|SetValueSerializer|SetKeyDeserializer|SetValueDeserializer", SetSerde},
    {"ClientBuilder", "SetPartitioner|SetDefaultPartitioner", SetOwnPartitioner},
    {"ClientBuilder|DependentBuilder",
     "SetErrorHandler|SetLogHandler|SetStatisticsHandler|SetOAuthBearerTokenRefreshHandler|SetOffsetsCommittedHandler|"
     "SetPartitionsAssignedHandler|SetPartitionsRevokedHandler|SetPartitionsLostHandler",
     ReturnReceiver},
    {"ClientBuilder", "*",
     [](Call& call) {
       // A package's extension may set serializers.
       call.self().incomplete = true;
       return call.name.starts_with("Build") ? BuildDotnetClient(call, call.self()) : call.receiver;
     }},
    {"::", "DependentProducerBuilder",
     [](Call& call) {
       Datum builder = call.run.NewObject("DependentBuilder", call.span);
       builder.object->fields["handle"].datum = call[0];
       return builder;
     }},
    {"DependentBuilder", "Build", BuildDependent},
    {"DependentBuilder", "*", ReturnReceiver},
    {"::", "DependentAdminClientBuilder", NewPlainObject},
    {"DependentAdminClientBuilder", "Build", [](Call& call) { return call.run.NewObject("AdminClient", call.span); }},
    {"::", "Message|TopicSpecification", NewPlainObject},
    {"::", "TopicPartition|TopicPartitionOffset|TopicPartitionTimestamp", NewPlace},
    {"::", "Partition|Offset", ReturnFirstArgument},
    {"=", "Partition.Any", [](Call& call) { return KnownDatum("-1", call.span, ValueType::kInt); }},
    {"Consumer|Producer", "<attribute>",
     [](Call& call) { return call.name == "Handle" ? call.receiver : call.Unknown(); }},
    {"Consumer", "Subscribe",
     [](Call& call) {
       return SubscribeTo(call, call.receiver, call.AllArguments().empty() ? call[0] : call.AllArguments()[0]);
     }},
    {"Consumer", "Assign", [](Call& call) { return AssignTo(call, call.receiver, call[0]); }},
    {"Consumer", "Consume", Consume},
    {"Consumer", "Commit", Traced<kCommitted>},
    {"Consumer", "StoreOffset", Traced<kStored>},
    {"Consumer", "Seek", Traced<kSought>},
    {"Consumer", "Pause|Resume", Traced<kPaused>},
    {"Consumer|Producer", "Close|Dispose", Traced<kClosed>},
    {"Producer|DependentProducer", "Produce", ProduceFromDotnet<Completion::kBackground>},
    {"Producer|DependentProducer", "ProduceAsync", ProduceFromDotnet<Completion::kFuture>},
    {"Producer|DependentProducer", "Poll", [](Call& call) { return TracePoll(call, call.receiver, call[0]); }},
    {"Producer|DependentProducer", "Flush|CommitTransaction", Traced<kFlushed>},
    {"Producer|DependentProducer", "BeginTransaction", Traced<kBegun>},
    {"Producer|DependentProducer", "SendOffsetsToTransaction", Traced<kEnlisted>},
    {"AdminClient", "CreateTopicsAsync", CreateTopics},
    {"Consumer|Producer|DependentProducer|AdminClient", "*", ReturnUnknown},
});

}  // namespace

std::optional<Version> DotnetVersion(Call& call) {
  const csharp::Names& names = csharp::Run(call).names();
  if (const std::optional<Version> stated = StatedVersion(names.stated(), Description(Wrapper::kDotnet))) return stated;
  return names.project() != nullptr ? names.solution().projects().VersionOf(*names.project(), "Confluent.Kafka")
                                    : std::nullopt;
}

Datum NewDotnetClient(Call& call, Role role, const Datum& config) {
  const Datum& given = config.object != nullptr && config.object->owner ? (*config.object)["<base>"] : config;
  Datum map = given;
  if (given.As("Map") == nullptr) {
    map = NewMap(call.run, {}, call.span);
    PutEach(call, *map.object, given.unassigned ? call.Unknown() : given);
  }
  const std::string api = role == Role::kConsumer ? "Consumer" : role == Role::kProducer ? "Producer" : "AdminClient";
  const bool may_have_changed = map.object != nullptr && UnitRun(call).MayHaveChangedUnseen(*map.object);
  Datum made = NewUnitClient(call, api, role, Description(Wrapper::kDotnet), map);
  Client& client = call.run.recorder().client(*made.object->client);
  client.library.version = DotnetVersion(call);
  if (!may_have_changed) CloseIfWhole(role, client.settings);
  made.type = {"I" + api};
  return made;
}

Datum NewDotnetBuilder(Call& call, Role role, const Datum& config) {
  Datum builder = call.run.NewObject("ClientBuilder", call.span);
  builder.object->class_name = RoleName(role);
  builder.object->fields = {{"config", {config}},
                            {"key", {{.type = TypeArgument(call, 0)}}},
                            {"value", {{.type = TypeArgument(call, 1)}}},
                            {"types", {{.type = {"", {TypeArgument(call, 0), TypeArgument(call, 1)}}}}}};
  return builder;
}

Datum BuildDotnetClient(Call& call, const Object& builder) {
  Call making = call;
  making.span = call.span.Contains(builder.span) ? builder.span : call.span;
  Datum made = NewDotnetClient(making, ParseRole(builder.class_name).value_or(Role::kAdmin), builder["config"]);
  Client& client = call.run.recorder().client(*made.object->client);
  if (client.role == Role::kAdmin) return made;
  made.type.arguments = builder["types"].type.arguments;
  made.object->fields["key"].datum.type = made.type.arguments[0];
  for (const RecordPart part : {RecordPart::kKey, RecordPart::kValue}) AddBuiltInSerde(builder, part, client);
  if (!builder["partitioner"].unassigned)
    client.settings.Set({.key = "partitioner_cb", .value = builder["partitioner"].value, .route = Route::kImplied});
  return made;
}

std::span<const ApiRow> DotnetRows() {
  static const std::vector<ApiRow> kRows = JoinRows({DotnetConfigRows(), kDotnetRows});
  return kRows;
}

}  // namespace kafkalint::librdkafka
