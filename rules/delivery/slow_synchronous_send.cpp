#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/client_life.h"

namespace kafkalint::slow_synchronous_send {
namespace {

using enum Effect::Kind;

constexpr std::int64_t kLongTimer = 100;
constexpr std::uint32_t kFewRounds = 10;

/// A send that one thread makes again and again. Callers in other threads would fill the batch together.
const Frame* LoopOf(const Effect& send) {
  const Frame* loop = Innermost(InOwnThread(send.path), &Frame::Repeats);
  const bool is_short = loop != nullptr && loop->rounds > 0 && loop->rounds < kFewRounds;
  return loop == nullptr || is_short || loop->kind == Frame::Kind::kRequest ? nullptr : loop;
}

/// A flush does not wait for the timer, and a program that sleeps between its sends is in no hurry.
bool HidesTheWait(const Application& application, const Client& producer, const Effect& send) {
  const auto is_beside = [&](const Effect& effect) {
    return (effect.kind == kFlushed || (effect.kind == kSlept && StartsWith(send.path, effect.path))) &&
           effect.thread() == send.thread() && effect.loop() == send.loop();
  };
  return std::ranges::any_of(producer.trace, is_beside) || std::ranges::any_of(application.trace, is_beside);
}

std::string RateOf(std::int64_t millis) {
  return millis <= 1000 ? Counted(1000 / millis, "record") + " a second" : fmt::format("one record in {} ms", millis);
}

void CheckProducer(const Application& application, const Client& producer, Findings& findings) {
  const auto timer_of = producer.library->sending.batch_timer;
  const BatchTimer timer = timer_of != nullptr ? timer_of(producer) : BatchTimer();
  if (timer.millis.value_or(0) < kLongTimer) return;
  for (const Effect* send : EffectsOf(producer.trace, kSent)) {
    const Frame* loop = LoopOf(*send);
    // Nobody chose a default, so it is worth saying of any send that others wait for.
    const bool serves =
        timer.setting.IsDefault() && (send->IsIn(Frame::Kind::kRequest) || send->IsIn(Frame::Kind::kEntry));
    if (!send->awaited_at_once || send->is_batch || (loop == nullptr && !serves) ||
        HidesTheWait(application, producer, *send))
      continue;
    Diagnostic finding = {
        .span = send->span,
        .subject = std::string(timer.setting.key),
        .message =
            fmt::format("this send waits out {} for a batch that it does not fill, so one caller sends at most {}",
                        Describe(timer.setting), RateOf(*timer.millis)),
        .label = "returns only when the batch is written",
        .help = fmt::format("set {} to {}, or send many records before you wait", timer.setting.key, timer.short_value),
        .related = {{producer.span, "the producer is made here"}, {timer.setting.value.span, "the timer is set here"}},
        .profiles = application.profiles};
    if (loop != nullptr) finding.related.push_back({loop->span, "this sends one record at a time"});
    findings.push_back(std::move(finding));
    return;
  }
}

void Check(const System& system, Findings& findings) {
  ForEachOwnProducer(system, [&](const Application& application, const Client& producer) {
    CheckProducer(application, producer, findings);
  });
}

}  // namespace

extern const Rule kRule = {
    .id = "slow-synchronous-send",
    .severity = Severity::kWarning,
    .summary = "Each send is awaited, and each waits out a long batch timer.",
    .why =
        R"(A producer holds a record back until its batch is full or its timer ends. A caller that waits for each record before it
sends the next never fills a batch. So every record waits the whole time.

kafka-go's `Writer` has a `BatchTimeout` of one second by default, and `WriteMessages` blocks. So it writes one message a
second unless it is told otherwise.

The rule reports a timer of 100 ms or more. It is silent where the send takes several records, and where the loop also
flushes or sleeps.)",
    .bad = R"code(-- import_stock.py --
from kafka import KafkaProducer

producer = KafkaProducer(bootstrap_servers="kafka:9092", linger_ms=200)
for number in range(20):
    producer.send("stock", b"item").get()
)code",
    .good = R"code(-- import_stock.py --
from kafka import KafkaProducer

producer = KafkaProducer(bootstrap_servers="kafka:9092")
for number in range(20):
    producer.send("stock", b"item").get()
)code",
    .check = Check,
};

}  // namespace kafkalint::slow_synchronous_send
