#include <algorithm>
#include <array>

#include "libraries/librdkafka/properties.h"
#include "libraries/librdkafka/rows.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/units/unit_clients.h"
#include "resolve/units/unit_evaluator.h"

// librdkafka's own C and C++ APIs.
namespace kafkalint::librdkafka {
namespace {

using enum Effect::Kind;

constexpr std::string_view kGlobalConf = "conf";
constexpr std::string_view kTopicConf = "topic conf";

Datum Result(const Call& call, std::string_view code) {
  return KnownDatum(std::string(code), call.span, ValueType::kLong);
}

/// A line is taken to succeed, so that the code after its check is seen. Only a topic conf turns a key down, since
/// programs then try it on the global conf.
Datum SetOn(Call& call, Datum conf, bool is_for_topic, std::size_t key_index) {
  if (conf.As("Map") == nullptr) conf = UnseenConf(call, Wrapper::kNone, is_for_topic);
  Object& map = *conf.object;
  const Datum& key = call[key_index];
  const Datum& value = call[key_index + 1];
  if (key.value.Is("default_topic_conf")) {
    SetDefaultTopicConf(call, conf, value);
    return Result(call, "0");
  }
  PutSetting(call, map, key, value.object != nullptr ? Datum{value.value} : Datum{call.Passed(key_index + 1)});
  if (!key.IsScalar()) return call.Unknown();
  is_for_topic = map.class_name == kTopicConf;
  for (Setting& setting : map.settings) {
    if (setting.key != key.value.text) continue;
    setting.result_dropped = call.is_dropped;
    setting.on_topic_conf = is_for_topic;
  }
  const Version newest = Releases().back();
  return Result(call,
                is_for_topic && FindProperty(key.value.text, newest, Property::Scope::kTopic) == nullptr ? "-2" : "0");
}

/// `conf->set(key, value, error)`, cppkafka's `set(key, value)`, or an assignment to an item of a std::map.
Datum SetMethod(Call& call) {
  if (call.size() == 3) return SetOn(call, call.receiver, false, 0);
  PutSetting(call, call.self(), call[0], call[1].object != nullptr ? call[1] : Datum{call.Passed(1)});
  return call.receiver;
}

Datum Duplicate(Call& call) {
  const bool is_for_topic = call.name == "rd_kafka_topic_conf_dup";
  Datum copy = NewConf(call, Wrapper::kNone, is_for_topic);
  PutEach(call, *copy.object, call[0]);
  return copy;
}

Datum NewFromC(Call& call) {
  const Datum conf = call[1].IsNull() ? NewConf(call, Wrapper::kNone) : call[1];
  const bool has_group = conf.object != nullptr && conf.object->settings.Find("group.id") != nullptr;
  const bool is_consumer = call[0].IsScalar() ? call[0].value.Is("1") : has_group;
  Datum handle = NewHandle(call, "Handle", is_consumer ? Role::kConsumer : Role::kProducer, Wrapper::kNone, conf);
  if (call[0].IsScalar()) return handle;
  Settings& settings = call.run.recorder().client(*handle.object->client).settings;
  settings.Open({Cause::kRunTime, "the client's role"}, call.span);
  for (Setting& setting : settings) setting.shared = true;
  return handle;
}

Datum AddBrokers(Call& call) {
  if (call[0].object == nullptr || !call[0].object->client) return call.Unknown();
  Settings& settings = call.run.recorder().client(*call[0].object->client).settings;
  if (settings.Find("bootstrap.servers") == nullptr && settings.Find("metadata.broker.list") == nullptr)
    settings.Set({.key = "bootstrap.servers", .key_span = call.span, .value = call.Passed(1), .route = Route::kCode});
  return call.Unknown();
}

Datum OpenTopic(Call& call) {
  Datum topic = call.run.NewObject("Topic", call.span);
  topic.object->fields = {{"client", {call[0]}}, {"name", {call[1]}}};
  if (call[0].object != nullptr && call[0].object->client && !call[2].IsNull()) {
    TopicConf conf = {call[1].value, call.span, SettingsOf(call[2], call.span)};
    call.run.recorder().client(*call[0].object->client).topic_confs.push_back(std::move(conf));
  }
  return topic;
}

/// The name of a topic that is given by its handle or by its name.
Datum TopicNameOf(const Datum& topic) {
  return topic.As("Topic") != nullptr ? (*topic.object)["name"] : Datum{topic.value};
}

Datum ProduceFromC(Call& call) {
  const Object* topic = call[0].As("Topic");
  return topic != nullptr
             ? SendTo(call, (*topic)["client"], TopicNameOf(call[0]), call[1], call[5], Completion::kBackground)
             : call.Unknown();
}

/// RD_KAFKA_V_TOPIC(name) and its like, which the stand-in leaves as calls.
Datum Tagged(Call& call) {
  Datum tag = NewTuple(call, {call[0]});
  tag.object->class_name = call.name;
  return tag;
}

Datum ProduceTagged(Call& call) {
  const auto tagged = [&](std::string_view name) -> Datum {
    for (const Datum& argument : call.arguments) {
      if (argument.As("Tuple") != nullptr && argument.object->class_name == name) return argument.object->items[0];
    }
    return {.unassigned = true};
  };
  const Datum name = tagged("RD_KAFKA_V_TOPIC");
  return SendTo(call, call[0], name.unassigned ? TopicNameOf(tagged("RD_KAFKA_V_RKT")) : name,
                tagged("RD_KAFKA_V_PARTITION"), tagged("RD_KAFKA_V_KEY"), Completion::kBackground);
}

/// The key follows the flags, the payload and its length, but for the overload that takes two vectors.
Datum ProduceFromCpp(Call& call) {
  return SendTo(call, call.receiver, TopicNameOf(call[0]), call[1], call[call.size() == 5 ? 3 : 5],
                Completion::kBackground);
}

Datum AddPartition(Call& call) {
  if (call[0].As("List") != nullptr) Builtin(call, "List", "add", call[0], {NewTopicPartition(call, call[1], call[2])});
  return call.Unknown();
}

Datum StartPartition(Call& call, const Datum& topic) {
  if (topic.As("Topic") == nullptr) return call.Unknown();
  return AssignTo(call, (*topic.object)["client"], NewTopicPartition(call, TopicNameOf(topic), call[1]));
}

Datum SetTopicConfig(Call& call) {
  if (const Object* request = call[0].As("TopicRequest"))
    PutSetting(call, *(*request)["configs"].object, call[1], call[2]);
  return Result(call, "0");
}

/// The rest of the API changes no setting and no list. A setter of a callback is a line of its own.
Datum OtherFunction(Call& call) {
  if (!call.name.starts_with("rd_kafka_")) return {.unassigned = true};
  const std::size_t set = call.name.find("_conf_set_");
  if (set != std::string_view::npos && call.name.ends_with("_cb") && call[0].As("Map") != nullptr) {
    call[0].object->settings.Set({.key = std::string(call.name.substr(set + std::string_view("_conf_set_").size())),
                                  .key_span = call.span,
                                  .value = Value::Unknown({Cause::kObject}, call.span),
                                  .route = Route::kImplied,
                                  .shared = true});
  }
  // A function may fill in what an address leads to.
  for (const Datum& argument : call.arguments) {
    if (argument.object == nullptr) call.run.Escape(argument, call.span);
  }
  if (call.name == "rd_kafka_conf_get_default_topic_conf") call.run.Escape(call[0], call.span);
  return ReturnUnknown(call);
}

/// A function whose first argument is a client, or a topic's handle.
Datum TraceFunction(Call& call, Effect::Kind kind, Completion completion) {
  const Datum client = call[0].As("Topic") != nullptr ? (*call[0].object)["client"] : call[0];
  const std::optional<EffectResult> effect = TraceCall(call, client, kind, completion).result_of;
  Datum result = OtherFunction(call);
  result.result_of = effect;
  return result;
}

template <Effect::Kind kKind>
Datum TracedFunction(Call& call) {
  return TraceFunction(call, kKind, Completion::kBlocks);
}

/// The legacy function adds one to the offset itself, and does not mind the automatic store.
Datum StoreOnTopic(Call& call) {
  call.arguments.resize(1);
  return TraceFunction(call, kCommitted, Completion::kBackground);
}

/// The third argument says whether it is asynchronous.
Datum CommitFromC(Call& call) {
  const bool waits = call[2].value.Is("0") || call[2].value.Is("false");
  return TraceFunction(call, kCommitted, waits ? Completion::kBlocks : Completion::kBackground);
}

Datum NewFromCpp(Call& call) {
  return NewHandle(call, "Handle", call.name.ends_with("Producer.create") ? Role::kProducer : Role::kConsumer,
                   Wrapper::kNone, call[0]);
}

constexpr auto kRdkafkaRows = std::to_array<ApiRow>({
    {"::", "rd_kafka_conf_new", [](Call& call) { return NewConf(call, Wrapper::kNone); }},
    {"::", "rd_kafka_topic_conf_new", [](Call& call) { return NewConf(call, Wrapper::kNone, true); }},
    {"::", "rd_kafka_conf_dup|rd_kafka_topic_conf_dup", Duplicate},
    {"<type>", "rd_kafka_conf_s|RdKafka.Conf", [](Call& call) { return UnseenConf(call, Wrapper::kNone); }},
    {"::", "rd_kafka_conf_set", [](Call& call) { return SetOn(call, call[0], false, 1); }},
    {"::", "rd_kafka_topic_conf_set", [](Call& call) { return SetOn(call, call[0], true, 1); }},
    {"::", "rd_kafka_conf_set_default_topic_conf",
     [](Call& call) {
       SetDefaultTopicConf(call, call[0], call[1]);
       return call.Unknown();
     }},
    {"::", "rd_kafka_new", NewFromC},
    {"::", "rd_kafka_share_consumer_new",
     [](Call& call) {
       call.name = "ShareConsumer";
       return NewHandle(call, "ShareConsumer", Role::kConsumer, Wrapper::kNone, call[0]);
     }},
    {"::", "rd_kafka_brokers_add", AddBrokers},
    {"::", "rd_kafka_topic_new|RdKafka.Topic.create", OpenTopic},
    {"::", "rd_kafka_produce", ProduceFromC},
    {"::", "rd_kafka_producev", ProduceTagged},
    {"::", "RD_KAFKA_V_TOPIC|RD_KAFKA_V_RKT|RD_KAFKA_V_PARTITION|RD_KAFKA_V_KEY", Tagged},
    {"::", "rd_kafka_topic_partition_list_new", [](Call& call) { return call.run.NewList({}, call.span); }},
    {"::", "rd_kafka_topic_partition_list_add", AddPartition},
    {"::", "rd_kafka_subscribe",
     [](Call& call) {
       call.written = call.written.subspan(std::min<std::size_t>(1, call.written.size()));
       return SubscribeTo(call, call[0], call[1]);
     }},
    {"::", "rd_kafka_assign",
     [](Call& call) { return call[1].IsNull() ? call.Unknown() : AssignTo(call, call[0], call[1]); }},
    {"::", "rd_kafka_consume_start", [](Call& call) { return StartPartition(call, call[0]); }},
    {"::", "rd_kafka_NewTopic_new",
     [](Call& call) { return DeclareTopic(call, call[0], call[1], call[2], {.unassigned = true}); }},
    {"::", "rd_kafka_NewTopic_set_config", SetTopicConfig},
    {"::", "rd_kafka_poll", [](Call& call) { return TracePoll(call, call[0], call[1]); }},
    {"::", "rd_kafka_consumer_poll|rd_kafka_consume|rd_kafka_consume_batch", TracedFunction<kPolled>},
    {"::", "rd_kafka_queue_get_main|rd_kafka_queue_get_consumer|rd_kafka_queue_get_partition",
     TracedFunction<kHandedOn>},
    {"::", "rd_kafka_seek|rd_kafka_seek_partitions", TracedFunction<kSought>},
    {"::", "rd_kafka_pause_partitions|rd_kafka_resume_partitions", TracedFunction<kPaused>},
    {"::", "rd_kafka_send_offsets_to_transaction", TracedFunction<kEnlisted>},
    {"::", "rd_kafka_offsets_store|rd_kafka_offset_store_message", TracedFunction<kStored>},
    {"::", "rd_kafka_offset_store", StoreOnTopic},
    {"::", "rd_kafka_commit|rd_kafka_commit_message|rd_kafka_commit_queue", CommitFromC},
    {"::", "rd_kafka_flush|rd_kafka_outq_len|rd_kafka_commit_transaction", TracedFunction<kFlushed>},
    {"::", "rd_kafka_consumer_close|rd_kafka_destroy", TracedFunction<kClosed>},
    {"::", "*", OtherFunction},

    {"::", "RdKafka.Conf.create", [](Call& call) { return NewConf(call, Wrapper::kNone, call[0].value.Is("1")); }},
    {"Map", "set", SetMethod},
    {"Map", "dump|c_ptr_topic|enable_sasl_queue", ReturnUnknown},
    {"Map", "c_ptr_global|get_handle", ReturnReceiver},
    {"::", "RdKafka.Producer.create|RdKafka.KafkaConsumer.create|RdKafka.Consumer.create", NewFromCpp},
    {"::", "RdKafka.TopicPartition.create", [](Call& call) { return NewTopicPartition(call, call[0], call[1]); }},
    {"Handle", "produce", ProduceFromCpp},
    {"Handle", "subscribe", [](Call& call) { return SubscribeTo(call, call.receiver, call[0]); }},
    {"Handle", "assign", [](Call& call) { return AssignTo(call, call.receiver, call[0]); }},
    {"Handle", "start", [](Call& call) { return StartPartition(call, call[0]); }},
    {"Handle", "poll|consume", [](Call& call) { return TracePoll(call, call.receiver, call[0]); }},
    {"::", "rd_kafka_begin_transaction", TracedFunction<kBegun>},
    {"Handle", "begin_transaction", Traced<kBegun>},
    {"Handle", "seek", Traced<kSought>},
    {"Handle", "pause|resume", Traced<kPaused>},
    {"Handle", "send_offsets_to_transaction", Traced<kEnlisted>},
    {"Handle", "offsets_store", Traced<kStored>},
    {"Handle", "commitSync", Traced<kCommitted>},
    {"Handle", "commitAsync", Traced<kCommitted, Completion::kBackground>},
    {"Handle", "flush|outq_len|commit_transaction", Traced<kFlushed>},
    {"Handle", "close", Traced<kClosed>},
    {"Handle", "c_ptr", ReturnReceiver},
    {"Handle|Topic|TopicPartition", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> RdkafkaRows() { return kRdkafkaRows; }

void PourTopicConf(Settings& settings, const Datum& topic_conf, Span where) {
  Settings lines = SettingsOf(topic_conf, where);
  for (Setting& line : lines) line.on_topic_conf = true;
  settings.Overlay(lines);
}

Datum NewConf(Call& call, Wrapper wrapper, bool is_for_topic) {
  Datum conf = NewMap(call.run, {}, call.span);
  conf.object->class_name = is_for_topic ? kTopicConf : kGlobalConf;
  call.run.recorder().NoteConf(
      *conf.object, {&Description(wrapper), StatedVersion(UnitRun(call).units().stated(), Description(wrapper))});
  return conf;
}

Datum UnseenConf(Call& call, Wrapper wrapper, bool is_for_topic) {
  Datum conf = NewConf(call, wrapper, is_for_topic);
  conf.object->incomplete = true;
  conf.object->settings.Open({Cause::kUnfollowedSource, "the conf"}, call.span);
  return conf;
}

void SetDefaultTopicConf(Call& call, const Datum& conf, const Datum& topic_conf) {
  if (conf.As("Map") == nullptr || topic_conf.IsNull()) return;
  Settings lines;
  PourTopicConf(lines, topic_conf, call.span);
  for (const Setting& line : conf.object->settings) {
    if (const Setting* tried = lines.Find(line.key); tried != nullptr && tried->key_span == line.key_span)
      lines.Remove(line.key);
  }
  PutAll(conf.object->settings, NewMap(call.run, std::move(lines), call.span), call.run.IsCertain(conf.object->born),
         call.span);
}

Datum NewHandle(Call& call, std::string api, Role role, Wrapper wrapper, const Datum& conf) {
  Datum handle = NewUnitClient(call, std::move(api), role, Description(wrapper), conf);
  Client& client = call.run.recorder().client(*handle.object->client);
  client.name = ReplaceAll(call.name, ".", "::");
  if (conf.object != nullptr && UnitRun(call).MayHaveChangedUnseen(*conf.object))
    client.settings.Open({Cause::kAddedBy, "a caller"}, call.span);
  return handle;
}

}  // namespace kafkalint::librdkafka
