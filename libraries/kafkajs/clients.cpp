#include "libraries/kafkajs/clients.h"

#include <algorithm>

#include "resolve/code/evaluator.h"
#include "resolve/units/unit_clients.h"

namespace kafkalint::kafkajs {
namespace {

Listener* ListenerOfConsumer(Call& call, const Object& consumer) {
  const std::optional<std::int64_t> index = consumer["listener"].value.AsInteger();
  return index ? &call.run.recorder().application().listeners[static_cast<std::size_t>(*index)] : nullptr;
}

/// A RegExp may match anywhere in a name.
Datum AnchoredText(const Object& pattern) {
  Datum text = pattern["text"];
  if (text.IsScalar() && !text.value.text.starts_with('^')) text.value.text.insert(0, ".*");
  return text;
}

}  // namespace

void AddTopics(Call& call, const Datum& consumer, const Datum& topics) {
  if (consumer.object == nullptr || !consumer.object->client) return;
  const Datum& earlier = (*consumer.object)["<topics>"];
  const Datum all = earlier.object != nullptr ? earlier : call.run.NewList({}, call.run.OpenTest());
  consumer.object->fields["<topics>"].datum = all;
  std::vector<Datum>& names = all.object->items;
  // Under another test than the first subscription, it may or may not be added.
  const bool is_certain = all.object->span == call.run.OpenTest();
  for (const Datum& name : ItemsOf(topics)) {
    const auto is_same = [&](const Datum& each) {
      return name.IsScalar() ? each.value.Is(name.value.text) : each.value.span == name.value.span;
    };
    if (std::ranges::none_of(names, is_same))
      names.push_back(is_certain ? name : UnknownDatum({Cause::kCondition, "the subscription"}, name.value.span));
  }
  // The topics so far may have looked like those of another consumer.
  if (Listener* listener = ListenerOfConsumer(call, *consumer.object)) {
    if (!(*consumer.object)["group"].unassigned) listener->group = (*consumer.object)["group"].value;
    listener->pattern.reset();
  }
  if (names.size() == 1 && names[0].As("Pattern") != nullptr) {
    SubscribeToPattern(call, consumer, AnchoredText(*names[0].object));
    return;
  }
  const Datum list = call.run.NewList(names, call.span);
  for (Datum& name : list.object->items) {
    if (name.As("Pattern") != nullptr) name = UnknownDatum({Cause::kUnsupportedForm, "the pattern"}, name.value.span);
  }
  SubscribeTo(call, consumer, list);
  if (names.size() > 1) ListenerOfConsumer(call, *consumer.object)->topics = TopicRefsOf(list);
}

void ForEachRecord(Call& call, const Datum& consumer, const std::function<void(const Datum& record)>& handle) {
  Evaluator& run = call.run;
  const auto fetch = [&] {
    Datum record = UnknownDatum({Cause::kCaller, "the record"}, call.span);
    record.result_of = run.tracer().Add(consumer.object, Effect::Kind::kPolled, call.span);
    run.Round({Frame::Kind::kRecords, call.span}, [&] { run.Repeatedly(Value(), [&] { handle(record); }); });
  };
  // One call in a wrapper may run several consumers, whose rounds must not be taken for one.
  const Frame service = {.kind = Frame::Kind::kService,
                         .span = call.span,
                         .branch = static_cast<std::uint32_t>(consumer.object->client.value_or(0))};
  run.Concurrently(call.span, [&] { run.Round(service, fetch); }, Frame::Kind::kTask);
}

Datum SendMessages(Call& call, const Datum& producer, const Datum& topic, const Datum& messages) {
  std::vector<Datum> items = ItemsOf(messages);
  // The items that a loop or `map` adds are like the one that is in view.
  if (items.size() > 1 && messages.object->incomplete) items.pop_back();
  Datum sent = call.Unknown();
  for (const Datum& message : items) {
    // A promise that is kept or returned is taken to be awaited.
    sent = SendTo(call, producer, topic.unassigned ? Datum() : topic, OptionIn(message, "partition"),
                  OptionIn(message, "key"), call.is_dropped ? Completion::kFuture : Completion::kBlocks);
  }
  const bool is_batch = messages.As("List") == nullptr || messages.object->incomplete || items.size() > 1;
  if (sent.result_of) call.run.tracer().EffectOf(*sent.result_of).is_batch = is_batch;
  return sent;
}

}  // namespace kafkalint::kafkajs
