#include <algorithm>
#include <array>

#include "languages/rust/packages.h"
#include "languages/rust/rows.h"
#include "libraries/librdkafka/rows.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/clients.h"
#include "resolve/units/unit_clients.h"

// The rdkafka crate. A ClientConfig is a map.
namespace kafkalint::librdkafka {
namespace {

using enum Effect::Kind;

constexpr std::string_view kClientConfig = "rdkafka.ClientConfig";
/// A client whose type the code has not shown yet.
constexpr std::string_view kUntyped = "RustClient";

/// rdkafka-sys 4.10.0+2.12.1 builds librdkafka 2.12.1, unless a feature links the system's.
std::optional<Version> BundledVersion(Loader& loader, FileId source) {
  const std::string locked = rust::LockedVersion(loader, source, "rdkafka-sys");
  if (!Contains(locked, "+") || rust::ManifestMentions(loader, source, "dynamic-linking") ||
      rust::ManifestMentions(loader, source, "dynamic_linking"))
    return std::nullopt;
  return ParseVersion(AfterLast(locked, '+'));
}

Datum NewRustConfig(Call& call) {
  Datum config = NewMap(call.run, {}, call.span);
  config.object->class_name = kClientConfig;
  return config;
}

Datum AsClientConfig(Call& call) {
  const Datum& source = call[0];
  if (source.As("Map") != nullptr && source.object->class_name == kClientConfig) return source;
  if (source.object != nullptr && source.object->owner)
    return call.run.Typed(source, call.scope.owner, {std::string(kClientConfig)});
  if (source.As("OnceCell") != nullptr) return source;
  Datum config = rust::MapOfPairs(call, source);
  config.object->class_name = kClientConfig;
  config.object->incomplete = source.object == nullptr;
  return config;
}

Datum SetRustKey(Call& call) {
  PutSetting(call, call.self(), call[0], {call.Passed(1)});
  return call.receiver;
}

bool HasOwnPartitioner(const Datum& context) {
  return context.object != nullptr && context.object->owner &&
         !context.object->owner->FunctionsNamed("get_custom_partitioner").empty();
}

/// Until its type is seen, its role is a guess, so no key is out of place and none is missing.
Datum CreateFromConfig(Call& call) {
  const Datum config = call.receiver.As("Map") != nullptr ? call.receiver : call[0];
  Settings settings = SettingsOf(config, call.span);
  const Datum context = call.name.ends_with("context") ? call[call.size() - 1] : Datum{.unassigned = true};
  if (HasOwnPartitioner(context)) settings.Set({.key = "partitioner_cb", .route = Route::kImplied});
  if (config.object != nullptr && UnitRun(call).MayHaveChangedUnseen(*config.object)) settings.MarkPartial();
  const Role role = settings.Find("group.id") != nullptr ? Role::kConsumer : Role::kProducer;
  const Datum own = NewMap(call.run, std::move(settings), call.span);
  Datum made = NewUnitClient(call, std::string(kUntyped), role, Description(Wrapper::kRust), own);
  made.object->fields["<settings>"].datum = own;
  made.object->fields["<context>"].datum = context;
  Client& client = call.run.recorder().client(*made.object->client);
  client.name = "ClientConfig";
  if (!client.library.version) client.library.version = BundledVersion(call.run.program().loader(), call.span.file);
  client.settings.MarkPartial();
  for (Setting& setting : client.settings) setting.shared = true;
  return made;
}

Datum WithClientType(Call& call, const Datum& made, std::string_view type) {
  Object* holder = made.As(kUntyped);
  if (holder == nullptr) return made;
  Client& client = call.run.recorder().client(*holder->client);
  client.name = type;
  client.role = RoleByName(type);
  client.settings = (*holder)["<settings>"].object->settings;
  if (client.role == Role::kAdmin) client.uses.push_back({Use::Kind::kMade, client.span});
  holder->api = client.role == Role::kConsumer   ? "RustConsumer"
                : client.role == Role::kProducer ? "RustProducer"
                                                 : "RustAdmin";
  return made;
}

/// `StreamConsumer::from_config(&config)`
Datum FromConfig(Call& call) {
  return WithClientType(call, CreateFromConfig(call), AfterLast(call.name.substr(0, call.name.rfind('.')), '.'));
}

/// The first method that only one kind of client has tells its type.
Datum CallOnUntyped(Call& call) {
  const bool is_future = call.name == "send_result" || (call.name == "send" && call.size() == 2);
  const std::string_view type = IsAmong(call.name, "recv stream")                    ? "StreamConsumer"
                                : IsAmong(call.name, "subscribe assign")             ? "Consumer"
                                : is_future                                          ? "FutureProducer"
                                : IsAmong(call.name, "send init_transactions flush") ? "Producer"
                                : IsAmong(call.name, "create_topics delete_topics")  ? "AdminClient"
                                                                                     : "";
  if (type.empty()) return ReturnUnknown(call);
  WithClientType(call, call.receiver, type);
  return call.run.Dispatch(call);
}

/// A method that the crate does not have is of some trait, and may do anything with the client.
Datum OtherMethodOfClient(Call& call) {
  const std::string type = call.run.recorder().client(*call.self().client).name;
  if (std::optional<Datum> result = rust::RustRun(call).CallExtension(type, call)) return *std::move(result);
  return Traced<kHandedOn>(call);
}

Datum NewRustRecord(Call& call) {
  Datum record = call.run.NewObject("RustRecord", call.span);
  for (const char* field : {"key", "partition"}) {
    const Datum given = call.Given(field);
    record.object->fields[field] = {given.unassigned ? NullDatum(call.span) : given, record.object->born};
  }
  record.object->fields["topic"] = {call.Given("topic", 0), record.object->born};
  return record;
}

Datum SetRecordField(Call& call) {
  call.run.WriteField(call.self(), call.name, call[0]);
  return call.receiver;
}

Datum SendRustRecord(Call& call) {
  const auto field = [&](std::string_view name) {
    return call[0].As("RustRecord") != nullptr ? (*call[0].object)[name] : Datum{call.Unknown().value};
  };
  Datum key = field("key");
  key.may_be_unset = call[0].As("RustRecord") == nullptr || key.value.cause.kind == Cause::kCondition;
  const bool gives_future = call.name == "send_result" || call.size() == 2;
  Datum sent = SendTo(call, call.receiver, field("topic"), field("partition"), key,
                      gives_future ? Completion::kFuture : Completion::kBackground);
  if (!gives_future) return WithCallback(call, sent, call.self()["<context>"]);
  if (!sent.result_of) return sent;
  // Futures are joined in too many ways to follow, so one counts as awaited unless it is seen to be dropped.
  Effect& effect = call.run.tracer().EffectOf(*sent.result_of);
  effect.awaited = effect.is_checked = true;
  if (call.name == "send") sent.type.name = rust::kLazyFuture;
  return sent;
}

Datum PollRust(Call& call, const Datum& consumer) { return TracePoll(call, consumer, call[0]); }

Datum NewMessageStream(Call& call) {
  Datum stream = call.run.NewObject("RustStream", call.span);
  stream.object->fields["consumer"].datum = call.receiver;
  return stream;
}

/// A combinator runs its closure for each message, for as long as the stream lasts.
Datum HandleStream(Call& call) {
  const Datum function = call[call.size() - 1];
  if (!function.IsFunction()) return call.receiver;
  call.run.tracer().Note(kLingered, call.span);
  call.run.Repeatedly(call.Unknown().value, [&] {
    call.run.Round({Frame::Kind::kService, call.span}, [&] {
      Call poll{call.run, call.scope, call.span, call.name};
      rust::RustRun(call).CallWith(function, {PollRust(poll, call.self()["consumer"])}, call);
    });
  });
  return Contains(call.name, "for_each") ? call.Unknown() : call.receiver;
}

/// These add one to the offset themselves, and work whether or not the automatic store is on.
Datum StoreOneOffset(Call& call) {
  Datum result = Traced<kStored, Completion::kBackground>(call);
  if (result.result_of) call.run.tracer().EffectOf(*result.result_of).own_offset = {};
  return result;
}

Datum AddToPartitionList(Call& call) {
  const Object* offset = call[2].object;
  if (offset != nullptr && offset->carries) call.self().carries = offset->carries;
  if (call.name == "set_partition_offset") return call.Unknown();
  const bool is_one = IsAmong(call.name, "add_partition add_partition_offset");
  return Builtin(call, "List", "add", call.receiver, {NewTopicPartition(call, call[0], is_one ? call[1] : Datum())});
}

Datum SetNewTopicKey(Call& call) {
  PutSetting(call, *call.self()["configs"].object, call[0], {call.Passed(1)});
  return call.receiver;
}

constexpr auto kRustRows = std::to_array<ApiRow>({
    {"::", "rdkafka.ClientConfig.new|rdkafka.ClientConfig.default", NewRustConfig},
    {"::", "rdkafka.ClientConfig.from|rdkafka.ClientConfig.try_from|rdkafka.ClientConfig.from_iter", AsClientConfig},
    {"<convert>", "rdkafka.ClientConfig", AsClientConfig},
    {"Map", "set", SetRustKey},
    {"Map", "set_log_level|config_map", ReturnReceiver},
    {"Map", "remove",
     [](Call& call) {
       const Datum removed = Builtin(call, "Map", "remove");
       return call.self().class_name == kClientConfig ? call.receiver : removed;
     }},
    {"Map", "create|create_with_context", CreateFromConfig},
    {"<convert>",
     "rdkafka.StreamConsumer|rdkafka.BaseConsumer|rdkafka.FutureProducer|rdkafka.BaseProducer|rdkafka.ThreadedProducer|"
     "rdkafka.AdminClient",
     [](Call& call) { return WithClientType(call, call[0], AfterLast(call.name, '.')); }},
    {"::",
     "rdkafka.StreamConsumer.from_config|rdkafka.BaseConsumer.from_config|rdkafka.FutureProducer.from_config|"
     "rdkafka.BaseProducer.from_config|rdkafka.ThreadedProducer.from_config|rdkafka.AdminClient.from_config|"
     "rdkafka.StreamConsumer.from_config_and_context|rdkafka.BaseConsumer.from_config_and_context|"
     "rdkafka.FutureProducer.from_config_and_context|rdkafka.BaseProducer.from_config_and_context|"
     "rdkafka.ThreadedProducer.from_config_and_context|rdkafka.AdminClient.from_config_and_context",
     FromConfig},
    {"RustClient", "*", CallOnUntyped},
    {"RustConsumer|RustProducer", "*", OtherMethodOfClient},
    {"RustAdmin", "*", ReturnUnknown},
    {"RustConsumer|RustProducer",
     "client|context|unsubscribe|unassign|incremental_unassign|subscription|assignment|assignment_lost|committed|"
     "committed_offsets|position|fetch_metadata|fetch_watermarks|fetch_group_list|group_metadata|rebalance_protocol|"
     "offsets_for_timestamp|init_transactions|abort_transaction|purge|closed|close_queue",
     ReturnUnknown},
    {"RustConsumer", "offsets_for_times", ReturnFirstArgument},
    {"RustConsumer", "subscribe", [](Call& call) { return SubscribeTo(call, call.receiver, call[0]); }},
    {"RustConsumer", "assign|incremental_assign", [](Call& call) { return AssignTo(call, call.receiver, call[0]); }},
    {"RustConsumer|RustProducer", "poll", [](Call& call) { return PollRust(call, call.receiver); }},
    {"RustConsumer", "recv|iter|into_iter", [](Call& call) { return PollRust(call, call.receiver); }},
    {"RustConsumer", "stream|start", NewMessageStream},
    {"RustStream", "next|try_next", [](Call& call) { return PollRust(call, call.self()["consumer"]); }},
    {"RustStream",
     "for_each|try_for_each|for_each_concurrent|try_for_each_concurrent|map|map_ok|then|and_then|filter_map",
     HandleStream},
    {"RustStream", "take|filter|*", ReturnReceiver},
    {"RustConsumer", "commit|commit_message|commit_consumer_state", Traced<kCommitted>},
    {"RustConsumer", "store_offset|store_offset_from_message", StoreOneOffset},
    {"RustConsumer", "store_offsets", Traced<kStored>},
    {"RustConsumer", "seek|seek_partitions", Traced<kSought>},
    {"RustConsumer", "pause|resume", Traced<kPaused>},
    {"=", "rdkafka.CommitMode.Sync|rdkafka.CommitMode.Async",
     [](Call& call) { return KnownDatum(std::string(call.name), call.span); }},
    {"::", "rdkafka.Offset.Offset|rdkafka.Offset.from_raw", NewOffset},
    {"::", "rdkafka.TopicPartitionList.new|rdkafka.TopicPartitionList.with_capacity",
     [](Call& call) { return call.run.NewList({}, call.span); }},
    {"List", "add_partition|add_partition_offset|add_partition_range|add_topic_unassigned|set_partition_offset",
     AddToPartitionList},
    {"::",
     "rdkafka.FutureRecord.to|rdkafka.FutureRecord|rdkafka.BaseRecord.to|rdkafka.BaseRecord.with_opaque_to|"
     "rdkafka.BaseRecord",
     NewRustRecord},
    {"RustRecord", "key|partition|topic", SetRecordField},
    {"RustRecord", "payload|headers|timestamp|delivery_opaque", ReturnReceiver},
    {"::", "rdkafka.Timeout.After", ReturnFirstArgument},
    {"RustProducer", "send|send_result", SendRustRecord},
    {"RustProducer", "flush|in_flight_count|commit_transaction", Traced<kFlushed>},
    {"RustProducer", "begin_transaction", Traced<kBegun>},
    {"RustProducer", "send_offsets_to_transaction", Traced<kEnlisted>},
    {"::", "rdkafka.TopicReplication.Fixed", ReturnFirstArgument},
    {"::", "rdkafka.NewTopic.new",
     [](Call& call) { return DeclareTopic(call, call[0], call[1], call[2], {.unassigned = true}); }},
    {"::", "rdkafka.NewTopic",
     [](Call& call) {
       return DeclareTopic(call, call.Given("name"), call.Given("num_partitions"), call.Given("replication"),
                           rust::MapOfPairs(call, call.Given("config")));
     }},
    {"TopicRequest", "set", SetNewTopicKey},
});

}  // namespace

std::span<const ApiRow> RustRows() { return kRustRows; }

}  // namespace kafkalint::librdkafka
