#include <array>

#include "libraries/librdkafka/rows.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/code/evaluator.h"
#include "resolve/units/unit_clients.h"

// cppkafka and modern-cpp-kafka, whose names start with "cppkafka." and "kafka.".
namespace kafkalint::librdkafka {
namespace {

using enum Effect::Kind;

Wrapper WrapperCalled(const Call& call) {
  return call.name.starts_with("cppkafka.") ? Wrapper::kCppkafka : Wrapper::kModernCpp;
}

/// Braces around the pairs may stand for the configuration itself.
Datum NewConfiguration(Call& call) {
  Datum conf = NewConf(call, WrapperCalled(call), Contains(call.name, "Topic"));
  if (call.size() > 0)
    PutEach(call, *conf.object, call.size() == 1 ? call[0] : call.run.NewList(call.arguments, call.span));
  conf.object->put_by.clear();
  for (Setting& setting : conf.object->settings) setting.on_topic_conf |= Contains(call.name, "Topic");
  return conf;
}

Datum NewWrappedClient(Call& call) {
  if (call[0].object != nullptr && call[0].object->client) return call[0];
  if (call.size() == 0) return call.Unknown();
  Call making = call;
  making.arguments.resize(1);
  return NewHandle(call, "WrappedHandle", RoleByName(call.name), WrapperCalled(call),
                   call[0].As("List") != nullptr ? NewConfiguration(making) : call[0]);
}

Datum NewMessage(Call& call, const Datum& topic, const Datum& partition, const Datum& key) {
  Datum message = call.run.NewObject("Message", call.span);
  const std::size_t born = message.object->born;
  message.object->fields = {{"topic", {topic, born}}, {"partition", {partition, born}}, {"key", {key, born}}};
  return message;
}

Datum NewMessageBuilder(Call& call) {
  if (call[0].As("Message") != nullptr) return call[0];
  const bool is_of_topic = call.size() == 1 && call[0].object == nullptr;
  return is_of_topic ? NewMessage(call, call[0], NullDatum(call.span), NullDatum(call.span)) : call.Unknown();
}

/// (topic, key, value), with a partition after the topic or an id at the end.
Datum NewWrappedRecord(Call& call) {
  if (call[0].As("Message") != nullptr) return call[0];
  const bool has_partition = call.size() == 5 || call[1].value.type == ValueType::kLong || call[1].highest ||
                             (call.size() == 4 && call[1].As("Buffer") == nullptr && !call[1].IsNull());
  const Datum& key = call[has_partition ? 2 : 1];
  return NewMessage(call, call[0], has_partition ? call[1] : NullDatum(call.span),
                    key.As("Buffer") != nullptr ? key.object->items[0] : key);
}

Datum NewBuffer(Call& call) {
  if (call[0].As("Buffer") != nullptr) return call[0];
  Datum buffer = call.run.NewObject("Buffer", call.span);
  buffer.object->items = {call.size() == 0 ? NullDatum(call.span) : call[0]};
  return buffer;
}

Datum SetOnMessage(Call& call) {
  if (call.size() == 0) return call.Unknown();
  const std::string field = Lower(call.name.starts_with("set") ? call.name.substr(3) : call.name);
  call.run.WriteField(call.self(), field, call[0].As("Buffer") != nullptr ? call[0].object->items[0] : Datum{call[0]});
  return call.receiver;
}

Datum SendWrapped(Call& call) {
  const Completion completion = call.name.starts_with("sync") ? Completion::kBlocks : Completion::kBackground;
  const Object* message = call[0].As("Message");
  if (message == nullptr || message->incomplete)
    return SendTo(call, call.receiver, {}, {}, {.may_be_unset = true}, completion);
  return SendTo(call, call.receiver, (*message)["topic"], (*message)["partition"], (*message)["key"], completion);
}

Datum AssignWrapped(Call& call) {
  std::vector<Datum> places = ItemsOf(call[0]);
  for (Datum& place : places) {
    if (place.object != nullptr && place.object->items.size() >= 2)
      place = NewTopicPartition(call, place.object->items[0], place.object->items[1]);
  }
  return AssignTo(call, call.receiver, call.run.NewList(std::move(places), call.span));
}

Datum CreateWrappedTopics(Call& call) {
  for (const Datum& name : ItemsOf(call[0])) DeclareTopic(call, name, call[1], call[2], call.Given("", 3));
  return call.Unknown();
}

Datum SetCallback(Call& call) {
  if (call.name == "set_partitioner_callback")
    PutSetting(call, call.self(), KnownDatum("partitioner_cb", call.span), call.Unknown());
  ReturnUnknown(call);
  return call.receiver;
}

constexpr auto kCppWrapperRows = std::to_array<ApiRow>({
    {"::",
     "cppkafka.Configuration|cppkafka.TopicConfiguration|kafka.Properties|kafka.Config|kafka.ProducerConfig|"
     "kafka.ConsumerConfig|kafka.AdminClientConfig",
     NewConfiguration},
    {"<type>", "cppkafka.Configuration|kafka.Properties|kafka.ProducerConfig|kafka.ConsumerConfig",
     [](Call& call) { return UnseenConf(call, WrapperCalled(call)); }},
    {"::", "cppkafka.ConfigurationOption",
     [](Call& call) { return call.size() == 1 ? call[0] : NewTuple(call, call.arguments); }},
    {"::", "kafka.ValueType", ReturnFirstArgument},
    {"Map", "put", [](Call& call) { return call.run.FindRow("Map", "set")->run(call); }},
    {"Map", "remove", [](Call& call) { return Builtin(call, "Map", "remove"); }},
    {"Map", "set_default_topic_configuration",
     [](Call& call) {
       SetDefaultTopicConf(call, call.receiver, call[0]);
       return call.receiver;
     }},
    {"Map",
     "set_delivery_report_callback|set_offset_commit_callback|set_error_callback|set_throttle_callback|"
     "set_log_callback|set_stats_callback|set_socket_callback|set_background_event_callback|set_partitioner_callback|"
     "set_oauthbearer_token_refresh_callback|set_events",
     SetCallback},
    {"Map", "toString|getProperty|has_property|get_all", ReturnUnknown},
    {"::",
     "cppkafka.Producer|cppkafka.BufferedProducer|cppkafka.Consumer|kafka.KafkaProducer|kafka.KafkaConsumer|"
     "kafka.AdminClient",
     NewWrappedClient},
    {"::", "cppkafka.MessageBuilder", NewMessageBuilder},
    {"::", "kafka.ProducerRecord", NewWrappedRecord},
    {"::", "kafka.ConstBuffer", NewBuffer},
    {"=", "kafka.NullKey|kafka.NullValue", [](Call& call) { return NullDatum(call.span); }},
    {"::", "cppkafka.TopicPartition",
     [](Call& call) { return call[0].object != nullptr ? call[0] : NewTopicPartition(call, call[0], call[1]); }},
    {"Message", "topic|partition|key|setPartition|setKey", SetOnMessage},
    {"Message", "*", ReturnReceiver},
    {"WrappedHandle", "produce|sync_produce|add_message|send|syncSend", SendWrapped},
    {"WrappedHandle", "subscribe", [](Call& call) { return SubscribeTo(call, call.receiver, call[0]); }},
    {"WrappedHandle", "assign", AssignWrapped},
    {"WrappedHandle", "createTopics", CreateWrappedTopics},
    {"WrappedHandle", "poll|poll_batch|pollEvents", Traced<kPolled>},
    {"WrappedHandle", "store_offset|store_offsets|store_consumed_offsets", Traced<kStored>},
    {"WrappedHandle", "commit|commitSync", Traced<kCommitted>},
    {"WrappedHandle", "async_commit|commitAsync", Traced<kCommitted, Completion::kBackground>},
    {"WrappedHandle", "flush|get_out_queue_length|wait_for_acks|commitTransaction", Traced<kFlushed>},
    {"WrappedHandle", "seek|seekToBeginning|seekToEnd", Traced<kSought>},
    {"WrappedHandle", "get_handle|get_main_queue|get_consumer_queue", Traced<kHandedOn>},
    {"WrappedHandle", "close", Traced<kClosed>},
    {"WrappedHandle", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> CppWrapperRows() { return kCppWrapperRows; }

}  // namespace kafkalint::librdkafka
