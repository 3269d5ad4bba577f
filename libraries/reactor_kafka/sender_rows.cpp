#include <algorithm>
#include <array>
#include <utility>

#include "languages/jvm/payload_types.h"
#include "libraries/reactor_kafka/rows.h"
#include "model/text.h"
#include "resolve/code/clients.h"
#include "resolve/code/evaluator.h"

// KafkaSender, and Spring's ReactiveKafkaProducerTemplate around it.
namespace kafkalint::reactor_kafka {
namespace {

/// Publishers are not followed. A SenderRecord waits here for the next send on the way that made it.
Object& WaitingRecords(const Call& call) { return call.run.Global("sender records", ""); }

Span EntryOf(const Call& call) {
  const std::vector<Frame>& path = call.run.tracer().path();
  return path.empty() ? Span() : path.front().span;
}

Datum NewSenderRecord(Call& call) {
  Datum record = call[0];
  if (call.size() == 6)
    record = jvm::WithPayloadTypes(call, NewRecord(call.run, call.span, call[0], call[1], call[3], call[4]), 3, 4);
  if (record.As("ProducerRecord") == nullptr) return call.Unknown();
  WaitingRecords(call).items.push_back({.value = Value::Unknown({}, EntryOf(call)), .object = record.object});
  return record;
}

Datum NewSender(Call& call) {
  Datum sender = call.run.NewObject("KafkaSender", call.span);
  const Datum& given = call[call.size() - 1];
  if (const Object* other = given.As("KafkaSender")) {
    sender.object->client = other->client;
  } else {
    MakeClient(call, *sender.object, Role::kProducer, given);
  }
  return sender;
}

/// The arguments of Spring's template are those of its KafkaTemplate.
std::vector<Datum> RecordsOf(Call& call) {
  std::vector<Datum> waiting = std::exchange(WaitingRecords(call).items, {});
  const std::size_t count = call.size();
  if (count > 1) {
    const Datum none = NullDatum(call.span);
    const bool is_message = AfterLast(call[1].type.name, '.') == "Message";
    const Datum record = NewRecord(call.run, call.span, call[0], count > 3 ? call[1] : none,
                                   count > 2 ? call[count - 2] : none, call[count - 1]);
    // A Message has its key in a header, and a call that is not seen to give a value may give one.
    if (count == 2 && (is_message || call[1].type.name.empty()) && !call[1].value.IsKnown()) {
      record.object->fields.erase("key");
      return {record};
    }
    return {jvm::WithPayloadTypes(call, record, count > 2 ? count - 2 : SIZE_MAX, count - 1)};
  }
  if (call[0].As("ProducerRecord") != nullptr) return {call[0]};
  std::erase_if(waiting, [&](const Datum& record) { return record.value.span != EntryOf(call); });
  return waiting.empty() ? std::vector{call.Unknown()} : waiting;
}

Datum SendRecords(Call& call) {
  for (const Datum& record : RecordsOf(call))
    SendRecord(call, record, Completion::kBackground, jvm::PayloadsOf(call, record));
  // Whoever subscribes to the result starts the send, and sees its failure.
  call.run.tracer().Add(call.receiver.object, Effect::Kind::kHandedOn, call.span);
  return call.self().api == "KafkaOutbound" ? call.receiver : call.Unknown();
}

constexpr auto kSenderRows = std::to_array<ApiRow>({
    {"KafkaSender::", "create", NewSender},
    {"ReactiveKafkaProducerTemplate", "<init>",
     [](Call& call) {
       call.arguments.resize(1);
       return NewSender(call);
     }},
    {"SenderRecord::", "create", NewSenderRecord},
    {"KafkaSender|KafkaOutbound", "send|sendTransactionally", SendRecords},
    {"KafkaSender", "createOutbound",
     [](Call& call) {
       Datum outbound = call.run.NewObject("KafkaOutbound", call.span);
       outbound.object->client = call.self().client;
       return outbound;
     }},
    {"KafkaSender", "close|destroy", Traced<Effect::Kind::kClosed>},
    {"KafkaSender|KafkaOutbound", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> SenderRows() { return kSenderRows; }

}  // namespace kafkalint::reactor_kafka
