#include "resolve/units/unit_clients.h"

#include <algorithm>

#include "model/path.h"
#include "resolve/build/optional_packages.h"
#include "resolve/build/pinned_version.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/client_api.h"
#include "resolve/code/clients.h"
#include "resolve/units/unit_evaluator.h"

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

Role RoleByName(std::string_view name) {
  return name.ends_with("Producer") ? Role::kProducer : name.ends_with("Consumer") ? Role::kConsumer : Role::kAdmin;
}

Datum NewUnitClient(Call& call, std::string api, Role role, const ClientLibrary& library, const Datum& settings) {
  const Units& units = UnitRun(call).units();
  Datum made = call.run.NewObject(std::move(api), call.span);
  made.object->fields["copies"].datum.value = call.run.Copies();
  Client& client = call.run.recorder().AddClient(*made.object, role, &kCodeMaker, settings);
  client.library = {&library, StatedVersion(units.stated(), library)};
  if (!client.library.version)
    client.library.version = PinnedVersion(units.loader(), call.span.file, library.api->distribution);
  client.packages = FindOptionalPackages(units.loader(), call.span.file, client.library, library.api->distribution);
  if (role == Role::kAdmin) client.uses.push_back({Use::Kind::kMade, call.span});
  if (settings.object != nullptr && UnitRun(call).MayHaveChangedUnseen(*settings.object)) client.settings.MarkPartial();
  return made;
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
  Subscribe(call, *consumer.object, call.run.NewList(std::move(names), call.span));
  Complete(call, *consumer.object);
  return ReturnUnknown(call);
}

Datum SubscribeToPattern(Call& call, const Datum& consumer, const Datum& pattern) {
  // Java's patterns match the whole name, and these its start.
  Datum open_ended = pattern;
  if (pattern.IsScalar() && !pattern.value.text.ends_with('$') && !pattern.value.text.ends_with(".*"))
    open_ended.value.text += ".*";
  Subscribe(call, *consumer.object, Builtin(call, "Pattern::", "compile", {}, {open_ended}));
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
  AssignPartitions(call, *consumer.object, partitions);
  Complete(call, *consumer.object);
  return call.Unknown();
}

Datum SendTo(Call& call, const Datum& producer, const Datum& topic, Datum partition, const Datum& key,
             Completion completion, std::vector<Payload> payloads) {
  if (producer.object == nullptr) return ReturnUnknown(call);
  const Datum none = NullDatum(call.span);
  if (partition.unassigned || partition.value.Is("-1")) partition = none;
  Datum record = NewRecord(call.run, call.span, topic, partition, key.unassigned ? none : key, {});
  // An unknown caller may give no key, and one that does not give it leaves only a default.
  const bool is_in_doubt = key.may_be_unset || key.value.certainty == Certainty::kReplaceable ||
                           (call.more && key.value.span == call.more->span);
  if (is_in_doubt) record.object->fields.erase("key");
  Call sending = call;
  sending.receiver = producer;
  return SendRecord(sending, record, completion, std::move(payloads));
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
