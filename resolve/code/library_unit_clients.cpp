#include <algorithm>

#include "model/path.h"
#include "resolve/build/pinned_version.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/library_clients.h"
#include "resolve/code/library_maps.h"
#include "resolve/code/library_units.h"

// Clients, subscriptions, sends and topics, whichever library of Python, Go or C makes them.
namespace kafkalint {
namespace {

bool HaveSameTopics(const Listener& one, const Listener& other) {
  const auto name = [](const TopicRef& topic) { return topic.name.text; };
  return std::ranges::equal(one.topics, other.topics, {}, name, name);
}

/// Names the consumer's listener. Consumers that are alike count only where each has a thread of its own.
void Complete(Call& call, const Object& consumer) {
  std::vector<Listener>& listeners = call.run.recorder().application().listeners;
  Listener& listener = listeners[static_cast<std::size_t>(consumer["listener"].value.AsInteger().value_or(0))];
  listener.name = Stem(call.run.program().loader().Path(call.span.file));
  const auto is_twin = [&](const Listener& other) {
    return &other != &listener && other.group && listener.group && other.group->text == listener.group->text &&
           HaveSameTopics(listener, other);
  };
  if (!call.run.IsSpawned() && std::ranges::any_of(listeners, is_twin))
    listener.group = Value::Unknown({Cause::kMayTakeTurns}, call.span);
}

}  // namespace

Datum NewUnitClient(Call& call, std::string api, Role role, Library library, const Datum& settings) {
  const Units& units = *call.run.program().units();
  Datum made = call.run.NewObject(std::move(api), call.span);
  made.object->fields["copies"].datum.value = call.run.Copies();
  Client& client = call.run.recorder().AddClient(*made.object, role, Maker::kCode, settings);
  if (library.family == LibraryFamily::kLibrdkafka) library.version = units.stated().librdkafka_version;
  if (!library.version) library.version = PinnedVersion(units.loader(), call.span.file, library);
  client.library = library;
  if (role == Role::kAdmin) client.uses.push_back({call.span, "it is made here"});
  if (settings.object != nullptr && call.run.MayHaveChangedUnseen(*settings.object)) {
    client.settings.TakeAtItsWord();
    if (units.language() == Language::kC) client.settings.Open({Cause::kAddedBy, "a caller"}, call.span);
  }
  return made;
}

void PourTopicConf(Settings& settings, const Datum& topic_conf, Span where) {
  Settings lines = SettingsOf(topic_conf, where);
  for (Setting& line : lines) line.on_topic_conf = true;
  settings.Overlay(lines);
}

Datum SubscribeTo(Call& call, const Datum& consumer, const Datum& topics) {
  if (consumer.object == nullptr || !consumer.object->client) return ReturnUnknown(call);
  std::vector<Datum> names = ItemsOf(topics);
  for (Datum& name : names) {
    if (name.As("TopicPartition") != nullptr) name = Datum((*name.object)["topic"]);
    if (!name.value.text.starts_with('^')) continue;
    if (names.size() == 1) return SubscribeToPattern(call, consumer, name);
    name = UnknownDatum({Cause::kUnsupportedForm, "the pattern"}, name.value.span);
  }
  LikeJava(call, "KafkaConsumer", "subscribe", consumer, {call.run.NewList(std::move(names), call.span)});
  Complete(call, *consumer.object);
  return ReturnUnknown(call);
}

Datum SubscribeToPattern(Call& call, const Datum& consumer, const Datum& pattern) {
  // Java's patterns match the whole name, and these its start.
  Datum open_ended = pattern;
  if (pattern.IsScalar() && !pattern.value.text.ends_with('$') && !pattern.value.text.ends_with(".*"))
    open_ended.value.text += ".*";
  LikeJava(call, "KafkaConsumer", "subscribe", consumer, {LikeJava(call, "Pattern::", "compile", {}, {open_ended})});
  Complete(call, *consumer.object);
  return ReturnUnknown(call);
}

Datum NewTopicPartition(Call& call, const Datum& topic, const Datum& partition) {
  Datum made = call.run.NewObject("TopicPartition", call.span);
  made.object->fields = {{"topic", {topic}}, {"partition", {partition.value.Is("-1") ? Datum() : partition}}};
  return made;
}

Datum AssignTo(Call& call, const Datum& consumer, const Datum& partitions) {
  // After a subscription it only takes up what the group hands out.
  if (consumer.object == nullptr || !consumer.object->client || !(*consumer.object)["listener"].unassigned)
    return call.Unknown();
  LikeJava(call, "KafkaConsumer", "assign", consumer, {partitions});
  Complete(call, *consumer.object);
  return call.Unknown();
}

Datum SendTo(Call& call, const Datum& producer, const Datum& topic, Datum partition, const Datum& key) {
  if (producer.object == nullptr) return ReturnUnknown(call);
  const Datum none = NullDatum(call.span);
  if (partition.unassigned || partition.value.Is("-1")) partition = none;
  Datum record = NewRecord(call.run, call.span, topic, partition, key.unassigned ? none : key, {});
  // A caller out of sight may give no key, and one that does not give it leaves only a default.
  const bool is_in_doubt = key.may_be_unset || key.value.certainty == Certainty::kReplaceable ||
                           (call.more && key.value.span == call.more->span);
  if (is_in_doubt) record.object->fields.erase("key");
  Call sending = call;
  sending.receiver = producer;
  return SendRecord(sending, record);
}

Datum DeclareTopic(Call& call, const Datum& name, const Datum& partitions, const Datum& replicas,
                   const Datum& configs) {
  Datum topic = call.run.NewObject("NewTopic", call.span);
  Settings settings = configs.unassigned || configs.IsNull() ? Settings() : SettingsOf(configs, call.span);
  // They reach the broker as text.
  for (Setting& setting : settings) {
    if (setting.value.type == ValueType::kDouble || setting.value.type == ValueType::kNull)
      setting.value = Value::Unknown({Cause::kRunTime, "its text"}, setting.value.span);
    setting.value.type = ValueType::kText;
  }
  topic.object->fields = {{"name", {name}}, {"configs", {NewMap(call.run, std::move(settings), call.span)}}};
  if (!partitions.value.Is("0")) topic.object->fields["partitions"].datum = partitions;
  if (!replicas.value.Is("0")) topic.object->fields["replicas"].datum = replicas;
  call.run.recorder().AddTopic(topic);
  // What unseen code does with it changes none of this.
  Datum handle = call.run.NewObject("TopicRequest", call.span);
  handle.object->fields["configs"] = topic.object->fields["configs"];
  return handle;
}

}  // namespace kafkalint
