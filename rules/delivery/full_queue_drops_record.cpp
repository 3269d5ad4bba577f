#include <fmt/core.h>

#include <algorithm>

#include "rules/rule.h"
#include "rules/support/client_life.h"

namespace kafkalint::full_queue_drops_record {
namespace {

using enum Effect::Kind;

constexpr std::uint32_t kMostAttempts = 10;

/// The send that was refused: the one in the `try`, or the last before the test.
const Effect* RefusedSend(const Client& producer, const Effect& handler) {
  const Frame* clause = handler.clause();
  const bool is_catch = clause != nullptr && clause->kind == Frame::Kind::kCatch;
  const Effect* refused = nullptr;
  for (const Effect* send : EffectsOf(producer.trace, kSent)) {
    if (send->loop() != handler.loop() || send->thread() != handler.thread()) continue;
    if (send->step > handler.step &&
        StartsWith(send->path, FramePath(handler.path).first(handler.path.size() - (is_catch ? 1 : 0))))
      return nullptr;
    if (!is_catch || std::ranges::count(send->path, Frame{Frame::Kind::kTry, clause->span}) > 0) refused = send;
  }
  return refused;
}

/// A loop that is not over the records may be there to try again.
bool MayTryAgain(const Effect& handler) {
  const Frame* loop = Innermost(handler.path, &Frame::IsLoop);
  return loop != nullptr && (loop->kind == Frame::Kind::kService || (loop->rounds > 0 && loop->rounds < kMostAttempts));
}

/// A loop over input can be faster than the network.
void CheckUnguarded(const Application& application, const Client& producer, Findings& findings) {
  const std::string_view error = producer.library->sending.full_queue_error;
  if (error.empty()) return;
  const std::int64_t capacity =
      EffectiveValue(producer, "queue.buffering.max.messages").AsInteger().value_or(INT64_MAX);
  for (const Effect* send : EffectsOf(producer.trace, kSent)) {
    const Frame* loop = Innermost(InOwnThread(send->path), &Frame::IsLoop);
    const bool is_bulk = loop != nullptr && (loop->kind == Frame::Kind::kStream || loop->kind == Frame::Kind::kItems) &&
                         (loop->rounds == 0 || loop->rounds > capacity);
    const auto drains = [&](const Effect& effect) {
      return effect.kind == kFlushed && std::ranges::count(effect.path, *loop) > 0;
    };
    if (!is_bulk || send->clause() != nullptr || std::ranges::any_of(producer.trace, drains)) continue;
    findings.push_back(
        {.span = send->span,
         .subject = "full queue",
         .message = fmt::format("this send raises {} when the loop outruns the brokers, and nothing catches it, so the "
                                "remaining records are not sent",
                                error),
         .help = fmt::format("catch {}, poll, and repeat the send", error),
         .related = {{producer.span, "the producer is made here"}, {loop->span, "this sends as fast as it can"}},
         .profiles = application.profiles,
         .is_opinion = true});
  }
}

void Check(const System& system, Findings& findings) {
  ForEachOwnProducer(system, [&](const Application& application, const Client& producer) {
    CheckUnguarded(application, producer, findings);
    for (const Effect* handler : EffectsOf(application.trace, kGivenUp)) {
      const Effect* send = MayTryAgain(*handler) ? nullptr : RefusedSend(producer, *handler);
      if (send == nullptr) continue;
      findings.push_back(
          {.span = handler->span,
           .subject = "full queue",
           .message = "when the queue is full this waits for room and does not send the refused record again, so that "
                      "record is lost",
           .help = "repeat the send in a loop until the producer takes it",
           .related = {{producer.span, "the producer is made here"}, {send->span, "this send is refused"}},
           .profiles = application.profiles});
    }
  });
}

}  // namespace

extern const Rule kRule = {
    .id = "full-queue-drops-record",
    .severity = Severity::kWarning,
    .summary = "After a full queue the program waits, and does not send the refused record again.",
    .why =
        R"(librdkafka refuses a record when its queue is full: Python raises `BufferError`, and Go and C return an error. The record is not
queued. A handler that polls, flushes or sleeps makes room for the next record, but the refused one is gone. So each time the
queue fills, one record is lost.

The rule is silent on a handler that does not wait. That one drops records on purpose, as a sender of metrics may.

With `--preset production` it also reports a loop over input in Python that does not catch `BufferError` at all.)",
    .bad = R"code(-- import_stock.py --
import sys

from confluent_kafka import Producer

producer = Producer({"bootstrap.servers": "kafka:9092", "queue.buffering.max.messages": 2})
for number in range(10):
    try:
        producer.produce("stock", f"item-{number}")
    except BufferError:
        print("the queue is full", file=sys.stderr)
        producer.flush()
producer.flush()
)code",
    .good = R"code(-- import_stock.py --
import sys

from confluent_kafka import Producer

producer = Producer({"bootstrap.servers": "kafka:9092", "queue.buffering.max.messages": 2})
for number in range(10):
    try:
        producer.produce("stock", f"item-{number}")
    except BufferError:
        print("the queue is full", file=sys.stderr)
        producer.flush()
        producer.produce("stock", f"item-{number}")
producer.flush()
)code",
    .check = Check,
};

}  // namespace kafkalint::full_queue_drops_record
