#include <fmt/core.h>

#include <algorithm>

#include "rules/support/consumption.h"

namespace kafkalint::failed_record_skipped {
namespace {

using enum Effect::Kind;

/// The work whose failure this is.
const Effect* FailedWork(const Consumption& consumption, const Effect& forgiven) {
  const Frame* clause = forgiven.clause();
  const bool is_catch = clause != nullptr && clause->kind == Frame::Kind::kCatch;
  return consumption.Find(kHandled, [&](const Effect& work) {
    if (!work.is_work || !consumption.IsInTurn(work)) return false;
    return is_catch ? std::ranges::count(work.path, Frame{Frame::Kind::kTry, clause->span}) > 0
                    : work.last_step + 1 == forgiven.last_step;
  });
}

/// What passes the record, if anything does.
std::optional<Place> LaterCommit(const Consumption& consumption) {
  for (const Effect::Kind kind : {kCommitted, kStored}) {
    const auto is_blind = [&](const Effect& commit) { return consumption.IsInTurn(commit) && !commit.names_offsets; };
    if (const Effect* commit = consumption.Find(kind, is_blind))
      return Place{commit->span, "the commit for a later record passes it"};
  }
  if (consumption.IsManaged() && consumption.Acknowledges() == false)
    return Place{consumption.listener->span, "the container commits when the method returns"};
  const AutoCommit timer = consumption.Commits();
  const bool has_timer = timer.kind == AutoCommit::Kind::kPolled || timer.kind == AutoCommit::Kind::kPreviousPoll;
  return has_timer ? std::optional(Place{consumption.client->span, "the consumer commits by itself"}) : std::nullopt;
}

void CheckCode(const Consumption& consumption, Findings& findings) {
  if (!consumption.listener->group || consumption.Find(kSought) != nullptr) return;
  const Effect* forgiven = consumption.Find(kForgiven, [&](const Effect& effect) {
    // An inner loop may try the record again.
    const Frame* loop = Innermost(consumption.Inside(effect), &Frame::IsLoop);
    return consumption.IsInTurn(effect) && (loop == nullptr || loop->kind == Frame::Kind::kRecords) &&
           FailedWork(consumption, effect) != nullptr;
  });
  const std::optional<Place> commit = forgiven != nullptr ? LaterCommit(consumption) : std::nullopt;
  if (!commit) return;
  findings.push_back(
      {.span = forgiven->span,
       .subject = "failure",
       .message = "a failure to handle the record is at most logged, and a later commit passes the record, so it is "
                  "never handled",
       .help = "try the record again, write it to a dead-letter topic, or let the failure stop the consumer",
       .related = {{FailedWork(consumption, *forgiven)->span, "the record is handled here"}, *commit},
       .profiles = consumption.application->profiles});
}

void CheckContainer(const Application& application, const Listener& listener, Findings& findings) {
  const ErrorHandling& errors = listener.container->errors;
  if (errors.outcome != ErrorHandling::Outcome::kSkipped || listener.retries || !listener.group) return;
  findings.push_back(
      {.span = errors.span.InSource() ? errors.span : listener.span,
       .subject = "error handler",
       .message = fmt::format(
           "a record that keeps failing is only logged by {} error handler and then committed, so it is never handled",
           errors.span.InSource() ? "this" : "the default"),
       .help = std::string(errors.record_remedy.empty()
                               ? "give the error handler a recoverer that writes the record to a dead-letter topic"
                               : errors.record_remedy),
       .related = {{listener.span, "this listener gets the records"}},
       .profiles = application.profiles});
}

void Check(const System& system, Findings& findings) {
  ForEachConsumption(system, [&](const Consumption& consumption) { CheckCode(consumption, findings); });
  for (const Application& application : system.applications) {
    for (const Listener& listener : application.listeners) {
      if (listener.container && !application.is_guess) CheckContainer(application, listener, findings);
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "failed-record-skipped",
    .severity = Severity::kWarning,
    .preset = "production",
    .summary = "A handler's failure is only logged, and a later commit passes the record.",
    .why =
        R"(Kafka keeps one offset for each partition, and no state for a single record. So leaving out the commit for a failed record does
not bring it back: the commit for the next record passes both.

The rule reports a `catch`, or a test of `err` in Go, that at most logs. It also reports a Spring container whose error handler
logs a record after its last attempt, as the default one does. Many programs skip bad records on purpose, so this is an opinion.)",
    .bad = R"code(-- billing.py --
import logging

from kafka import KafkaConsumer
from work import handle

consumer = KafkaConsumer("orders", bootstrap_servers="kafka:9092", group_id="billing",
                         auto_offset_reset="earliest", enable_auto_commit=False)
for order in consumer:
    try:
        handle(order.value)
        consumer.commit()
    except Exception:
        logging.exception("not billed")
)code",
    .good = R"code(-- billing.py --
import logging

from kafka import KafkaConsumer
from work import handle

consumer = KafkaConsumer("orders", bootstrap_servers="kafka:9092", group_id="billing",
                         auto_offset_reset="earliest", enable_auto_commit=False)
for order in consumer:
    try:
        handle(order.value)
        consumer.commit()
    except Exception:
        logging.exception("not billed")
        raise
)code",
    .check = Check,
};

}  // namespace kafkalint::failed_record_skipped
