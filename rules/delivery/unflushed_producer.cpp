#include <fmt/core.h>

#include <algorithm>

#include "rules/rule.h"
#include "rules/support/client_life.h"

namespace kafkalint::unflushed_producer {
namespace {

using enum Effect::Kind;

bool RunsInOrder(const Frame& frame) {
  return !frame.IsSpawned() && frame.kind != Frame::Kind::kEntry && frame.kind != Frame::Kind::kCallback;
}

/// In another thread it may come at any time.
bool MayFollow(const Effect& later, const Effect& send) {
  if (later.thread() != send.thread() || later.IsIn(Frame::Kind::kCallback)) return true;
  const Frame* loop = Innermost(later.path, &Frame::IsLoop);
  const bool repeats_with_it = loop != nullptr && std::ranges::count(send.path, *loop) > 0;
  return later.last_step > send.step || repeats_with_it;
}

/// A flush, a close that flushes, a poll that waits for reports, or a later send that is awaited.
bool IsSeenTo(const Client& producer, const Effect& send) {
  return std::ranges::any_of(producer.trace, [&](const Effect& effect) {
    const bool completes =
        effect.kind == kFlushed || (effect.kind == kClosed && producer.library->sending.closing_flushes) ||
        effect.kind == kSent || (effect.kind == kPolled && (effect.thread() == send.thread() || send.is_checked));
    const bool drains = effect.kind == kPolled && effect.loop().InSource() && effect.loop() != send.loop() &&
                        effect.thread() == send.thread();
    return ((completes && effect.awaited) || drains) && MayFollow(effect, send);
  });
}

bool WaitsAfter(const Application& application, const Effect& send, std::initializer_list<Effect::Kind> kinds) {
  return std::ranges::any_of(application.trace, [&](const Effect& effect) {
    return std::ranges::count(kinds, effect.kind) > 0 && MayFollow(effect, send);
  });
}

/// The end of a program that sends, and then has nothing more to do.
const Effect* PromptEnd(const Application& application, const Effect& send) {
  const auto goes_on = [](const Frame& frame) {
    return frame.Repeats() && frame.kind != Frame::Kind::kItems && frame.kind != Frame::Kind::kStream;
  };
  const Frame* start = Innermost(send.path, &Frame::StartsThread);
  if ((start != nullptr && start->kind != Frame::Kind::kMain) ||
      !std::ranges::all_of(InOwnThread(send.path), RunsInOrder) || std::ranges::any_of(send.path, goes_on) ||
      FirstEffect(application.trace, kLingered) != nullptr || WaitsAfter(application, send, {kWaited, kSlept}))
    return nullptr;
  const auto end = std::ranges::find_if(application.trace, [&](const Effect& effect) {
    return effect.kind == kEnded && !effect.loop().InSource() && effect.thread() == send.thread() &&
           effect.step > send.step;
  });
  return end == application.trace.end() ? nullptr : &*end;
}

/// The function that made the producer sends, and then returns.
bool EndsPromptly(const Application& application, const Effect& send, const Effect& drop) {
  const auto takes_time = [&](const Effect& effect) {
    return effect.thread() == send.thread() && effect.step > send.step && effect.step < drop.step &&
           (effect.kind == kWaited || effect.kind == kSlept || effect.kind == kLingered);
  };
  return send.thread() == drop.thread() && !send.IsIn(Frame::Kind::kService) && !send.IsIn(Frame::Kind::kRecords) &&
         !send.IsIn(Frame::Kind::kRequest) && !send.IsIn(Frame::Kind::kCallback) &&
         std::ranges::none_of(application.trace, takes_time);
}

/// A close that drops what is buffered. A program that is told of each delivery may have waited for them.
const Effect* AbruptClose(const Application& application, const Client& producer, const Effect& send) {
  const Effect* close = FirstEffect(producer.trace, kClosed);
  if (close == nullptr || (producer.library->sending.closing_flushes && close->awaited) ||
      FirstEffect(producer.trace, kFlushed) != nullptr)
    return nullptr;
  const bool is_told = send.is_checked || FirstEffect(producer.trace, kPolled) != nullptr;
  const auto gives_time = [&](const Effect& effect) {
    return effect.kind == kSlept && effect.thread() == close->thread() && effect.step > send.step &&
           effect.step < close->last_step;
  };
  const bool waits =
      (is_told && WaitsAfter(application, send, {kWaited})) || std::ranges::any_of(application.trace, gives_time);
  return waits || producer.library->sending.closing_flushes ? nullptr : close;
}

Diagnostic Unstarted(const Client& producer, const Effect& send) {
  return {.span = send.span,
          .subject = "coroutine",
          .message = "this send is a coroutine that nothing awaits, so the record is never sent",
          .help = "await the call",
          .related = {{producer.span, "the producer is made here"}}};
}

std::optional<Diagnostic> Judge(const Lives& lives, const Application& application, const Client& producer,
                                const Effect& send) {
  if (!send.is_started) return Unstarted(producer, send);
  const SendingBehaviour& sending = producer.library->sending;
  if (send.awaited || IsSeenTo(producer, send) || lives.MayHappenUnseen(application, producer, {kFlushed}) ||
      (sending.closing_flushes && lives.MayHappenUnseen(application, producer, {kClosed})))
    return std::nullopt;
  const auto finding = [&](std::string_view event, Place end, std::string_view when) {
    return Diagnostic{
        .span = send.span,
        .subject = "flush",
        .message = fmt::format(
            "{} before this send is flushed, so the records that are still buffered are lost without an error", event),
        .label = "only puts the record in a buffer",
        .help = fmt::format("call {} {}", sending.flush_call, when),
        .related = {{producer.span, "the producer is made here"}, std::move(end)}};
  };
  if (const Effect* close = AbruptClose(application, producer, send))
    return finding("the producer is closed", {close->span, "closing does not flush in this library"},
                   "after the last send, before the producer is closed");
  if (sending.flushes_at_exit_since && producer.library.version >= sending.flushes_at_exit_since) return std::nullopt;
  if (const Effect* end = PromptEnd(application, send))
    return finding("the program ends", {end->span, "the program ends here"}, "after the last send");
  const Effect* drop = FirstEffect(producer.trace, kDropped);
  if (drop != nullptr && FirstEffect(producer.trace, kKept) == nullptr && EndsPromptly(application, send, *drop))
    return finding("the producer is destroyed", {drop->span, "nothing refers to it when this returns"},
                   "after the last send");
  if (!lives.NeverHappens(application, producer, {kFlushed, kClosed})) return std::nullopt;
  Diagnostic at_shutdown = finding("the program may be stopped", {}, "when the program is told to stop");
  at_shutdown.is_opinion = true;
  return at_shutdown;
}

void Check(const System& system, Findings& findings) {
  const Lives lives(system);
  ForEachOwnProducer(system, [&](const Application& application, const Client& producer) {
    if (producer.library->sending.flush_call.empty()) return;
    for (const Effect* send : EffectsOf(producer.trace, kSent)) {
      std::optional<Diagnostic> finding = Judge(lives, application, producer, *send);
      if (!finding) continue;
      finding->profiles = application.profiles;
      findings.push_back(*std::move(finding));
      if (send->is_started) return;
    }
  });
}

}  // namespace

extern const Rule kRule = {
    .id = "unflushed-producer",
    .severity = Severity::kWarning,
    .summary = "The program ends, or the producer is closed, while records are still in its buffer.",
    .why =
        R"(A send only puts the record in a buffer. A background thread writes it to Kafka a little later. When the program ends
first, the record is lost, and nothing reports it.

Closing flushes in the Java client, kafka-python, aiokafka, confluent-kafka for Python, sarama and kafka-go. It does not in
librdkafka's C and C++ APIs, confluent-kafka-go and franz-go. From 3.0.7 on, kafka-python flushes for one second
when the program ends. It is not reported where the project pins such a version.

The rule also reports a send of aiokafka that nothing awaits, because that coroutine never runs.

confluent-kafka for Python also loses its buffer when the last variable that refers to the producer goes.

A service that never flushes loses its last records at each deployment. Many accept that, so only `--preset production` reports it.
The rule is silent where the producer reaches code that is not in view.)",
    .bad = R"code(-- import_stock.py --
from confluent_kafka import Producer

producer = Producer({"bootstrap.servers": "kafka:9092"})
for number in range(10):
    producer.produce("stock", f"item-{number}")
)code",
    .good = R"code(-- import_stock.py --
from confluent_kafka import Producer

producer = Producer({"bootstrap.servers": "kafka:9092"})
for number in range(10):
    producer.produce("stock", f"item-{number}")
producer.flush()
)code",
    .check = Check,
};

}  // namespace kafkalint::unflushed_producer
