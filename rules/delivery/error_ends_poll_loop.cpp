#include <fmt/core.h>

#include "rules/support/consumption.h"

namespace kafkalint::error_ends_poll_loop {
namespace {

using enum Effect::Kind;

void CheckConsumption(const Consumption& consumption, Findings& findings) {
  const Effect* stop = consumption.Find(kStopped, [&](const Effect& effect) {
    return consumption.IsInTurn(effect) && Innermost(consumption.Inside(effect), Frame::Kind::kTry) == nullptr;
  });
  if (stop == nullptr || !consumption.KeepsPolling() || !consumption.listener->group) return;
  findings.push_back({.span = stop->span,
                      .subject = "error",
                      .message = "any error that a poll returns ends the loop, though the consumer recovers from most "
                                 "by itself, so a passing fault stops all records",
                      .help = "stop only where the error's fatal() is true, and log the others",
                      .related = {{consumption.poll->span, "it polls here"}},
                      .profiles = consumption.application->profiles});
}

void Check(const System& system, Findings& findings) {
  ForEachConsumption(system, [&](const Consumption& consumption) { CheckConsumption(consumption, findings); });
}

}  // namespace

extern const Rule kRule = {
    .id = "error-ends-poll-loop",
    .severity = Severity::kWarning,
    .preset = "production",
    .summary = "A poll loop ends on any error, also on one that passes.",
    .why =
        R"(librdkafka returns its errors from `poll`, and most of them are only news: a topic that does not exist yet, or a poll that came
late. The consumer goes on by itself. A loop that raises on all of them stops for the first.

A program that a supervisor restarts may well prefer that, so this is an opinion.)",
    .bad = R"code(-- billing.py --
from confluent_kafka import Consumer, KafkaException
from work import handle

consumer = Consumer({"bootstrap.servers": "kafka:9092", "group.id": "billing", "auto.offset.reset": "earliest"})
consumer.subscribe(["orders", "refunds"])
while True:
    message = consumer.poll(1)
    if message is None:
        continue
    if message.error():
        raise KafkaException(message.error())
    handle(message.value())
)code",
    .good = R"code(-- billing.py --
from confluent_kafka import Consumer, KafkaException
from work import handle

consumer = Consumer({"bootstrap.servers": "kafka:9092", "group.id": "billing", "auto.offset.reset": "earliest"})
consumer.subscribe(["orders", "refunds"])
while True:
    message = consumer.poll(1)
    if message is None:
        continue
    if message.error():
        if message.error().fatal():
            raise KafkaException(message.error())
        continue
    handle(message.value())
)code",
    .check = Check,
};

}  // namespace kafkalint::error_ends_poll_loop
