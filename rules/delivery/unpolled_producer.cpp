#include <fmt/core.h>

#include <algorithm>

#include "rules/rule.h"
#include "rules/support/client_life.h"

namespace kafkalint::unpolled_producer {
namespace {

using enum Effect::Kind;

/// For a producer that does not say how many reports it holds.
constexpr std::int64_t kSmallestQueue = 1000;

/// The outermost frame that may run the send more often than this. A collection of unknown size is taken to be small.
const Frame* WithoutBound(const Effect& send, std::int64_t most) {
  const auto found = std::ranges::find_if(send.path, [&](const Frame& frame) {
    return frame.kind == Frame::Kind::kItems ? frame.rounds > most : frame.Repeats();
  });
  return found == send.path.end() ? nullptr : &*found;
}

/// A call after the loop comes too late.
bool MayKeepUp(const Effect& taker, const Effect& send, const Frame& loop) {
  if (taker.IsIn(Frame::Kind::kClosing) && std::ranges::count(taker.path, loop) == 0) return false;
  if (std::ranges::count(taker.path, loop) > 0 || taker.IsIn(Frame::Kind::kCallback)) return true;
  if (taker.thread() == send.thread()) return false;
  return Innermost(taker.path, &Frame::Repeats) != nullptr || taker.IsIn(Frame::Kind::kEntry) ||
         Innermost(taker.path, &Frame::IsSpawned) != nullptr;
}

void CheckReports(const Application& application, const Client& producer, const Reports& reports, Findings& findings) {
  const Effect* late = nullptr;
  for (const Effect* send : EffectsOf(producer.trace, kSent)) {
    const Frame* loop = WithoutBound(*send, reports.capacity.value_or(kSmallestQueue));
    const auto keeps_up = [&](const Effect& effect) {
      if (effect.kind != reports.taken_by && (effect.kind != kFlushed || !reports.are_taken_by_flush)) return false;
      late = &effect;
      return !reports.are_taken_by_flush || MayKeepUp(effect, *send, *loop);
    };
    if (loop == nullptr || (reports.are_for_unchecked_sends && send->is_checked) ||
        std::ranges::any_of(producer.trace, keeps_up))
      continue;
    const std::string after = reports.capacity ? fmt::format("after {} records ", *reports.capacity) : "";
    Diagnostic finding = {.span = send->span,
                          .subject = std::string(reports.name),
                          .message = fmt::format("nothing takes the producer's {} while it sends, so {}{}",
                                                 reports.name, after, reports.consequence),
                          .help = std::string(reports.remedy),
                          .related = {{producer.span, "the producer is made here"},
                                      {reports.span, "they are turned on here"},
                                      {loop->span, "this repeats the send"}},
                          .profiles = application.profiles};
    if (late != nullptr) finding.related.push_back({late->span, "this takes them only after the last send"});
    findings.push_back(std::move(finding));
    return;
  }
}

void Check(const System& system, Findings& findings) {
  const Lives lives(system);
  ForEachOwnProducer(system, [&](const Application& application, const Client& producer) {
    const auto reports_of = producer.library->sending.reports;
    // One that is made anew in each round never fills.
    const bool is_short_lived = Innermost(producer.trace.front().path, &Frame::Repeats) != nullptr &&
                                FirstEffect(producer.trace, kKept) == nullptr;
    if (reports_of == nullptr || is_short_lived) return;
    for (const Reports& reports : reports_of(producer)) {
      if (!lives.MayHappenElsewhere(application, producer,
                                    {reports.taken_by, reports.are_taken_by_flush ? kFlushed : reports.taken_by}))
        CheckReports(application, producer, reports, findings);
    }
  });
}

}  // namespace

extern const Rule kRule = {
    .id = "unpolled-producer",
    .severity = Severity::kWarning,
    .summary = "Nothing takes a producer's delivery reports, so its queue fills.",
    .why =
        R"(librdkafka keeps each record in its queue until the program has taken the record's delivery report. A program that never
polls fills the queue, though every record was delivered. From then on each send fails.

Reports are on in C and C++ where a delivery callback is set. They are always on in confluent-kafka for Python.
confluent-kafka-go puts them in `Events()`. sarama's `AsyncProducer` puts them in `Successes()` and `Errors()`, and blocks where
one of these is on and is not read.

The rule needs a send that repeats without a bound: in a service, for each request or record, or for each line of input. A
loop over a collection, with a flush after it, is taken to be short enough.)",
    .bad = R"code(-- ship_logs.py --
import sys

from confluent_kafka import Producer

producer = Producer({"bootstrap.servers": "kafka:9092"})
for line in sys.stdin:
    producer.produce("logs", line)
producer.flush()
)code",
    .good = R"code(-- ship_logs.py --
import sys

from confluent_kafka import Producer

producer = Producer({"bootstrap.servers": "kafka:9092"})
for line in sys.stdin:
    producer.produce("logs", line)
    producer.poll(0)
producer.flush()
)code",
    .check = Check,
};

}  // namespace kafkalint::unpolled_producer
