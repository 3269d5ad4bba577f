#include <fmt/core.h>

#include <algorithm>

#include "rules/rule.h"
#include "rules/support/client_life.h"

namespace kafkalint::producer_per_record {
namespace {

using enum Effect::Kind;

/// A loop with no more rounds than this sets the program up.
constexpr std::uint32_t kFewRounds = 16;

bool IsEach(const Frame& frame) { return frame.Repeats() || frame.kind == Frame::Kind::kManaged; }

/// Whether a consumer is polled in each round of the loop.
bool PollsIn(const Application& application, const Frame& loop) {
  return std::ranges::any_of(application.clients, [&](const Client& client) {
    return client.role == Role::kConsumer && std::ranges::any_of(client.trace, [&](const Effect& effect) {
             return effect.kind == kPolled && effect.loop() == loop.span && client.trace.front().loop() != loop.span;
           });
  });
}

/// What a producer is made for in this frame: "request". Empty where the frame is no reason for a finding.
std::string_view UnitOf(const Application& application, const Client& producer, const Frame& frame,
                        const Effect& send) {
  using enum Frame::Kind;
  if (frame.kind == kRequest) return "request";
  if (frame.kind == kRecord || frame.kind == kRecords) return "record";
  // A producer that sends many records, or that is for another cluster each time, is no waste.
  if (frame.kind == kService) return send.loop() == frame.span && PollsIn(application, frame) ? "poll" : "";
  const Frame* around_send = Innermost(send.path, &Frame::Repeats);
  const Setting* brokers = FindSetting(producer, "bootstrap.servers");
  const bool may_vary = brokers != nullptr && !brokers->value.IsKnown() &&
                        (brokers->value.cause.kind == Cause::kRunTime || brokers->value.cause.kind == Cause::kCaller);
  if (may_vary || send.is_batch) return "";
  if (frame.kind == kManaged) return around_send == nullptr ? "call" : "";
  const bool is_short = frame.rounds > 0 && frame.rounds <= kFewRounds;
  return !is_short && around_send != nullptr && *around_send == frame ? "record" : "";
}

void CheckProducer(const Lives& lives, const Application& application, const Client& producer, Findings& findings) {
  const Effect& made = producer.trace.front();
  const Effect* send = FirstEffect(producer.trace, kSent);
  if (send == nullptr || FirstEffect(producer.trace, kKept) != nullptr ||
      FirstEffect(producer.trace, kHandedOn) != nullptr)
    return;
  for (auto frame = made.path.rbegin(); frame != made.path.rend() && frame->kind != Frame::Kind::kCallback; ++frame) {
    const std::string_view unit = IsEach(*frame) && std::ranges::count(send->path, *frame) > 0
                                      ? UnitOf(application, producer, *frame, *send)
                                      : "";
    if (unit.empty()) continue;
    const bool leaks =
        producer.library->sending.outlives_its_variable && lives.NeverHappens(application, producer, {kClosed});
    findings.push_back(
        {.span = producer.span,
         .subject = "producer",
         .message = fmt::format(
             "a producer is made for each {}, {}", unit,
             leaks ? "and none is closed, so their threads and sockets pile up until the process runs out of them"
                   : "so each one connects and fetches metadata anew, and no records share a batch"),
         .help = "make one producer when the program starts, share it, and close it when the program stops",
         .related = {{frame->span, fmt::format("this runs for each {}", unit)}, {send->span, "it sends here"}},
         .profiles = application.profiles,
         .weight = leaks ? 1 : 0});
    return;
  }
}

void Check(const System& system, Findings& findings) {
  const Lives lives(system);
  ForEachOwnProducer(system, [&](const Application& application, const Client& producer) {
    CheckProducer(lives, application, producer, findings);
  });
}

}  // namespace

extern const Rule kRule = {
    .id = "producer-per-record",
    .severity = Severity::kWarning,
    .summary = "A producer is made for each request or record.",
    .why =
        R"(A producer is meant to live as long as the program. Each new one starts a thread, opens its connections and fetches
metadata before it can send. Where it is not closed, the thread and the sockets stay, until the process has none left.

The rule looks at request handlers, listeners, loops over records, and methods of a Spring bean that send one record. It is
silent where the producer is made on first use and then kept, and in a loop that reconnects.)",
    .bad = R"code(-- forward.py --
from kafka import KafkaConsumer, KafkaProducer

consumer = KafkaConsumer("orders", bootstrap_servers="kafka:9092", group_id="audit", auto_offset_reset="earliest")
for order in consumer:
    producer = KafkaProducer(bootstrap_servers="kafka:9092")
    producer.send("audit", order.value).get()
)code",
    .good = R"code(-- forward.py --
from kafka import KafkaConsumer, KafkaProducer

consumer = KafkaConsumer("orders", bootstrap_servers="kafka:9092", group_id="audit", auto_offset_reset="earliest")
producer = KafkaProducer(bootstrap_servers="kafka:9092")
for order in consumer:
    producer.send("audit", order.value).get()
)code",
    .check = Check,
};

}  // namespace kafkalint::producer_per_record
