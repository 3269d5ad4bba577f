#include <fmt/core.h>

#include "rules/support/client_life.h"
#include "rules/support/consumption.h"

namespace kafkalint::single_short_poll {
namespace {

using enum Effect::Kind;

/// To join a group takes seconds. To connect and fetch takes several round trips.
constexpr std::int64_t kShortInGroup = 1000;
constexpr std::int64_t kShortAlone = 100;

/// The consumer is made, polls here alone, and is then done with.
bool IsOnlyPoll(const Consumption& consumption) {
  const Effect& poll = *consumption.poll;
  const Effect& made = consumption.client->trace.front();
  const auto is_beside = [&](const Effect& effect) {
    return effect.thread() == poll.thread() && effect.loop() == poll.loop();
  };
  const auto ends = [&](const Effect& effect) { return is_beside(effect) && effect.step > poll.step; };
  return EffectsOf(consumption.client->trace, kPolled).size() == 1 && poll.step == poll.last_step && is_beside(made) &&
         !poll.IsIn(Frame::Kind::kCallback) &&
         (consumption.Find(kClosed, ends) != nullptr || consumption.Find(kEnded, ends) != nullptr);
}

void CheckConsumption(const Lives& lives, const Consumption& consumption, Findings& findings) {
  const Effect& poll = *consumption.poll;
  const Listener& listener = *consumption.listener;
  const std::string_view idle_key = consumption.reading().idle_limit_key;
  const Setting* idle_limit = !poll.millis && !idle_key.empty() ? consumption.client->settings.Find(idle_key) : nullptr;
  const std::optional<std::int64_t> millis = idle_limit != nullptr ? idle_limit->value.AsInteger() : poll.millis;
  const bool joins = listener.group && !listener.assigns_manually;
  // A poll for its side effects, or after one that has connected, is no fault.
  const bool is_warm_up = !poll.is_checked || consumption.Find(kAsked) != nullptr;
  if (consumption.IsManaged() || !millis || *millis < 0 || *millis > (joins ? kShortInGroup : kShortAlone) ||
      is_warm_up || !IsOnlyPoll(consumption) ||
      lives.MayHappenUnseen(*consumption.application, *consumption.client, {kPolled}))
    return;
  findings.push_back(
      {.span = idle_limit != nullptr ? idle_limit->value.span : poll.span,
       .subject = "poll",
       .message = fmt::format("a new consumer waits only {} ms for records, in which it must {}, so a topic that has "
                              "records can look empty",
                              *millis, joins ? "join its group and fetch" : "connect and fetch"),
       .help = "poll in a loop until records come or a deadline of many seconds passes",
       .related = {{consumption.client->span, "the consumer is made here"}, {poll.span, "this is its only poll"}},
       .profiles = consumption.application->profiles});
}

void Check(const System& system, Findings& findings) {
  const Lives lives(system);
  ForEachConsumption(system, [&](const Consumption& consumption) { CheckConsumption(lives, consumption, findings); });
}

}  // namespace

extern const Rule kRule = {
    .id = "single-short-poll",
    .severity = Severity::kWarning,
    .summary = "A new consumer polls once, for too short a time to get any record.",
    .why =
        R"(A consumer connects, joins its group and finds its position inside its first polls. A poll that ends before that returns nothing,
just as one on an empty topic does. The first member of a group waits three seconds by default before it gets any partition.

The rule reports a timeout of up to one second in a group, and up to 100 ms without one. In kafka-python, `poll()` has a timeout of 0,
and `consumer_timeout_ms` limits a loop over the consumer.)",
    .bad = R"code(-- peek.py --
from kafka import KafkaConsumer
from work import handle

consumer = KafkaConsumer("orders", bootstrap_servers="kafka:9092", auto_offset_reset="earliest")
for orders in consumer.poll().values():
    for order in orders:
        handle(order.value)
consumer.close()
)code",
    .good = R"code(-- peek.py --
from kafka import KafkaConsumer
from work import handle

consumer = KafkaConsumer("orders", bootstrap_servers="kafka:9092", auto_offset_reset="earliest")
for orders in consumer.poll(30000).values():
    for order in orders:
        handle(order.value)
consumer.close()
)code",
    .check = Check,
};

}  // namespace kafkalint::single_short_poll
