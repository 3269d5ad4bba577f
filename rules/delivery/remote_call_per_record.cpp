#include <fmt/core.h>

#include "rules/support/consumption.h"

namespace kafkalint::remote_call_per_record {
namespace {

using enum Effect::Kind;

/// A remote call that is slow or times out takes longer than this.
constexpr std::int64_t kShortBudget = 1000;

void CheckConsumption(const Consumption& consumption, Findings& findings) {
  const ReadingBehaviour& reading = consumption.reading();
  const Listener& listener = *consumption.listener;
  if (reading.poll_size_key.empty() || !listener.group || listener.assigns_manually || consumption.round.empty())
    return;
  const Effective size = EffectiveValue(*consumption.client, reading.poll_size_key);
  const Effective interval = EffectiveValue(*consumption.client, reading.poll_interval_key);
  if (size.AsInteger().value_or(0) <= 1 || !interval.AsInteger() ||
      *interval.AsInteger() / *size.AsInteger() >= kShortBudget)
    return;
  const Effect* call = consumption.Find(kBlocked, [&](const Effect& effect) {
    return consumption.IsInTurn(effect) && consumption.IsForEachRecord(effect);
  });
  if (call == nullptr) return;
  findings.push_back(
      {.span = call->span,
       .subject = std::string(size.key),
       .message = fmt::format("this call runs for each record, and {} and {} leave it {} ms, so when it is slower the "
                              "consumer is thrown out of its group and repeats the records",
                              Describe(size), Describe(interval), *interval.AsInteger() / *size.AsInteger()),
       .help = fmt::format("lower {} until that many of the call's timeouts fit in {}", size.key, interval.key),
       .related = {{consumption.poll->span, "the records arrive here"},
                   {size.value.span, "the size of a poll is set here"}},
       .profiles = consumption.application->profiles});
}

void Check(const System& system, Findings& findings) {
  ForEachConsumption(system, [&](const Consumption& consumption) {
    if (!consumption.PollsMeanwhile()) CheckConsumption(consumption, findings);
  });
}

}  // namespace

extern const Rule kRule = {
    .id = "remote-call-per-record",
    .severity = Severity::kWarning,
    .preset = "production",
    .summary = "Each record makes a remote call, and a full poll leaves it less than a second.",
    .why =
        R"(All the records of one poll must be done within `max.poll.interval.ms`. With the defaults that is 600 ms for each of 500 records.
A backlog and a slow service come together after an outage. The consumer then loses its partitions before it commits, and gets the same
records again, without end.

The rule knows the usual HTTP clients of Java and Python, and `subprocess`. It cannot know how slow the call is, so this is an opinion.)",
    .bad = R"code(-- billing.py --
import subprocess

from kafka import KafkaConsumer
from work import handle

consumer = KafkaConsumer("orders", bootstrap_servers="kafka:9092", group_id="billing", auto_offset_reset="earliest",
                         enable_auto_commit=False, heartbeat_interval_ms=200, session_timeout_ms=2000,
                         max_poll_interval_ms=2000)
while True:
    for orders in consumer.poll(200).values():
        for order in orders:
            subprocess.run(["sleep", "0.8"])
            handle(order.value)
    consumer.commit()
)code",
    .good = R"code(-- billing.py --
import subprocess

from kafka import KafkaConsumer
from work import handle

consumer = KafkaConsumer("orders", bootstrap_servers="kafka:9092", group_id="billing", auto_offset_reset="earliest",
                         enable_auto_commit=False, heartbeat_interval_ms=200, session_timeout_ms=20000,
                         max_poll_interval_ms=60000, max_poll_records=10)
while True:
    for orders in consumer.poll(200).values():
        for order in orders:
            subprocess.run(["sleep", "0.8"])
            handle(order.value)
    consumer.commit()
)code",
    .check = Check,
};

}  // namespace kafkalint::remote_call_per_record
