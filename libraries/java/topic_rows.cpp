#include <array>

#include "libraries/java/rows.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/evaluator.h"

namespace kafkalint::java_client {
namespace {

Datum SetCount(Call& call) {
  call.run.WriteField(call.self(), call.name, {call.Passed(0)});
  return call.receiver;
}

Datum SetAssignments(Call& call) {
  const Datum unknown = UnknownDatum({Cause::kSuppliedBy, "the replica assignment"}, call.span);
  for (const char* field : {"partitions", "replicas"}) call.run.WriteField(call.self(), field, unknown);
  return call.receiver;
}

Datum ConstructTopic(Call& call) {
  Object& topic = call.self();
  topic.fields["name"].datum.value = call.Passed(0);
  if (call.size() != 3) return SetAssignments(call);
  topic.fields["partitions"].datum.value = call.Passed(1);
  topic.fields["replicas"].datum.value = call.Passed(2);
  return call.receiver;
}

Datum StartBuilder(Call& call) {
  Datum builder = call.run.NewObject("TopicBuilder", call.span);
  builder.object->fields["name"].datum.value = call.Passed(0);
  builder.object->fields["configs"].datum = NewMap(call.run, {}, call.span);
  return builder;
}

Datum Configure(Call& call) {
  Object& configs = *call.self()["configs"].object;
  if (call.name == "compact") {
    // A chain's span starts at its first call, so the method's own name is picked out of its end.
    const Span word = {call.span.file, call.span.end - static_cast<std::uint32_t>(call.name.size()) - 2, call.span.end};
    PutEntry(call, configs, KnownDatum("cleanup.policy", word), KnownDatum("compact", word));
  } else if (call.name == "config") {
    PutEntry(call, configs, call[0], {call.Passed(1)});
  } else {
    PutAll(configs.settings, call[0], call.run.IsCertain(configs.born), call.span);
  }
  return call.receiver;
}

Datum Build(Call& call) {
  Datum topic = call.run.NewObject("NewTopic", call.self().span);
  topic.object->fields = call.self().fields;
  topic.object->fields["configs"].datum = NewMap(call.run, SettingsOf(call.self()["configs"], call.span), call.span);
  if (call.self().incomplete) topic.object->fields.try_emplace("partitions", Slot{call.Unknown()});
  return topic;
}

Datum CreateTopics(Call& call) {
  Recorder& recorder = call.run.recorder();
  recorder.NoteUse(call.self(), {Use::Kind::kCreatesTopic, call.span});
  for (const Datum& argument : call.arguments) {
    for (const Datum& topic : ItemsOf(argument)) recorder.AddTopic(topic);
  }
  return call.Unknown();
}

Datum GatherTopics(Call& call) {
  for (const Datum& argument : call.arguments) {
    for (const Datum& topic : ItemsOf(argument)) call.self().items.push_back(topic);
  }
  return call.receiver;
}

constexpr auto kTopicRows = std::to_array<ApiRow>({
    {"NewTopic", "<init>", ConstructTopic},
    {"NewTopic", "configs",
     [](Call& call) {
       if (call.size() == 0) return call.Unknown();
       call.run.WriteField(call.self(), "configs", call[0]);
       return call.receiver;
     }},
    {"NewTopic", "name", [](Call& call) { return call.self()["name"]; }},
    {"NewTopic", "*", ReturnUnknown},
    {"NewTopics", "<init>", GatherTopics},
    {"TopicBuilder::", "name", StartBuilder},
    {"TopicBuilder", "partitions|replicas", SetCount},
    {"TopicBuilder", "assignReplicas|replicasAssignments", SetAssignments},
    {"TopicBuilder", "config|configs|compact", Configure},
    {"TopicBuilder", "build", Build},
    {"AdminClient|KafkaAdmin", "createTopics|createOrModifyTopics", CreateTopics},
});

}  // namespace

std::span<const ApiRow> TopicRows() { return kTopicRows; }

}  // namespace kafkalint::java_client
