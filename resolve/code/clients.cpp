#include "resolve/code/clients.h"

#include <algorithm>
#include <utility>

#include "resolve/code/evaluator.h"

namespace kafkalint {
namespace {

/// A consumer has one subscription, so a later call replaces the listener that an earlier one made.
Listener& ListenerOf(Call& call, Object& consumer) {
  Recorder& recorder = call.run.recorder();
  recorder.tracer().Add(&consumer, Effect::Kind::kSubscribed, call.span);
  std::vector<Listener>& listeners = recorder.application().listeners;
  if (const auto index = consumer["listener"].value.AsInteger()) return listeners[static_cast<std::size_t>(*index)];
  consumer.fields["listener"].datum.value = Value::Number(std::ssize(listeners));
  Listener listener{.name = call.scope.owner ? std::string(call.scope.owner.SimpleName()) : "consumer",
                    .span = call.span,
                    .client = consumer.client,
                    .group = Value::Unknown({Cause::kUnfollowedSource, "the consumer"}, call.span),
                    .threads = consumer["copies"].value};
  if (consumer.client) {
    const Settings& settings = recorder.client(*consumer.client).settings;
    if (const Setting* group = settings.Find("group.id")) {
      listener.group = group->value;
    } else {
      listener.group = settings.visibility() == Visibility::kClosed
                           ? std::nullopt
                           : std::optional(Value::Unknown({Cause::kNotSet}, call.span));
    }
  }
  if (!consumer["group"].unassigned && !consumer["group"].IsNull()) listener.group = consumer["group"].value;
  recorder.NoteUse(consumer, {Use::Kind::kReads, call.span});
  return listeners.emplace_back(std::move(listener));
}

bool MentionsHeaders(const Call& call, Span place) {
  static constexpr std::string_view kWords[] = {"header", "Header"};
  return !place.InSource() || call.run.program().loader().Mentions(place.file, kWords);
}

}  // namespace

void Subscribe(Call& call, Object& consumer, const Datum& topics) {
  const bool is_uncertain = !consumer["listener"].unassigned && !call.run.IsCertain(consumer.born);
  Listener& listener = ListenerOf(call, consumer);
  const Object* pattern = topics.As("Pattern");
  std::vector<TopicRef> names = pattern != nullptr ? std::vector<TopicRef>() : TopicRefsOf(topics);
  const auto is_same = [](const TopicRef& one, const TopicRef& other) { return other.name.Is(one.name.text); };
  if (is_uncertain && pattern == nullptr && !listener.assigns_manually) {
    if (std::ranges::is_permutation(listener.topics, names, is_same)) return;
    names = {{Value::Unknown({Cause::kCondition, "the subscription"}, call.span)}};
    if (call.run.OpenTest().InSource()) names[0].name.via.push_back(call.run.OpenTest());
  }
  listener.topics_span = call.SpanOf(0);
  listener.assigns_manually = false;
  listener.topics = std::move(names);
  if (pattern != nullptr) listener.pattern = (*pattern)["text"].value;
}

void AssignPartitions(Call& call, Object& consumer, const Datum& partitions) {
  const bool subscribes = !consumer["listener"].unassigned;
  Listener& listener = ListenerOf(call, consumer);
  listener.assigns_manually = listener.assigns_manually || !subscribes;
  listener.topics_span = call.SpanOf(0);
  std::vector<Datum> items = ItemsOf(partitions);
  // A loop over a topic's partitions adds an unknown number of them, each of that topic.
  if (const Object* added = partitions.As("List") != nullptr ? (*partitions.object)["<added>"].object : nullptr) {
    items.pop_back();
    items.insert(items.end(), added->items.begin(), added->items.end());
  }
  for (const Datum& item : items) {
    const Object* partition = item.As("TopicPartition");
    const Value topic = partition != nullptr ? (*partition)["topic"].value : item.value;
    if (std::ranges::none_of(listener.topics, [&](const TopicRef& each) { return each.name.text == topic.text; }))
      listener.topics.push_back({topic});
    if (partition != nullptr) call.run.recorder().AddPartitionUse(topic, (*partition)["partition"], false);
  }
}

Datum NewOffset(Call& call) { return call.run.NewObject("Offset", call.span); }

Datum NewRecord(Evaluator& run, Span span, const Datum& topic, const Datum& partition, const Datum& key,
                const Datum& value) {
  Datum record = run.NewObject("ProducerRecord", span);
  record.object->fields = {{"topic", {topic}}, {"partition", {partition}}, {"key", {key}}, {"value", {value}}};
  return record;
}

Datum SendRecord(Call& call, const Datum& record, Completion completion, std::vector<Payload> payloads) {
  Recorder& recorder = call.run.recorder();
  recorder.NoteUse(call.self(), {Use::Kind::kSends, call.span});
  Send send{.span = call.span, .client = call.self().client, .topic = {record.value}, .in_loop = call.run.InLoop()};
  send.payloads = std::move(payloads);
  if (const Object* known = record.As("ProducerRecord")) {
    const Datum& key = (*known)["key"];
    send.span = known->span;
    send.topic.name = (*known)["topic"].IsNull() ? Value() : (*known)["topic"].value;
    send.names_partition = !(*known)["partition"].IsNull();
    send.key = key.value;
    send.may_add_headers = MentionsHeaders(call, known->span) || MentionsHeaders(call, call.span);
    send.key_kind = key.unassigned   ? KeyKind::kUnknown
                    : key.IsNull()   ? KeyKind::kNull
                    : key.IsScalar() ? KeyKind::kConstant
                                     : KeyKind::kVarying;
    send.value_type = (*known)["value"].type;
    if ((*known)["value"].value.certainty != Certainty::kUnknown && (*known)["value"].value.type == ValueType::kText)
      send.value_type = {"String"};
    Datum partition = (*known)["partition"];
    NoteOrigin(partition.value, Value::Unknown({}, known->span));
    recorder.AddPartitionUse(send.topic.name, partition, true);
  }
  if (send.value_type.name.empty() && call.receiver.type.arguments.size() == 2)
    send.value_type = call.receiver.type.arguments[1];
  const Object* options = record.As("ProducerRecord") != nullptr ? (*record.object)["topic"].one_of : nullptr;
  const Value topic = send.topic.name;
  const auto is_test = [&](Span place) { return recorder.alternatives().IsTest(place); };
  for (const Datum& option : options != nullptr ? options->items : std::vector<Datum>{{topic}}) {
    send.topic.name = option.value;
    if (options != nullptr) std::ranges::copy_if(topic.via, std::back_inserter(send.topic.name.via), is_test);
    recorder.AddSend(send);
  }
  return TraceCall(call, call.receiver, Effect::Kind::kSent, completion);
}

}  // namespace kafkalint
