#include <fmt/core.h>

#include "rules/support/consumption.h"

namespace kafkalint::commit_before_processing {
namespace {

using enum Effect::Kind;

struct Committer {
  Place place;
  std::string remedy;
};

/// A commit of all that was polled, or of the record itself, by the thread that only hands it off.
const Effect* BlindCommit(const Consumption& consumption, const Effect& hand_off, Effect::Kind kind) {
  return consumption.Find(kind, [&](const Effect& commit) {
    return consumption.IsInTurn(commit) && !commit.names_offsets && !AreExclusive(commit.path, hand_off.path) &&
           Innermost(consumption.Inside(commit), Frame::Kind::kCatch) == nullptr;
  });
}

std::optional<Committer> CommitterOfContainer(const Consumption& consumption, const Effect& hand_off) {
  if (consumption.Acknowledges() == false) {
    return Committer{{consumption.listener->span, "the container commits when the method returns"},
                     "do the work in the listener's own thread, and raise its concurrency for more threads"};
  }
  const Effect* acknowledges = consumption.Acknowledges() ? BlindCommit(consumption, hand_off, kCommitted) : nullptr;
  if (acknowledges == nullptr) return std::nullopt;
  return Committer{{acknowledges->span, "the record is acknowledged here"},
                   "wait for the work before you acknowledge the record"};
}

std::optional<Committer> CommitterOf(const Consumption& consumption, const Effect& hand_off) {
  const AutoCommit timer = consumption.Commits();
  const ReadingBehaviour& reading = consumption.reading();
  if (consumption.IsManaged())
    return timer.kind == AutoCommit::Kind::kUnknown ? std::nullopt : CommitterOfContainer(consumption, hand_off);
  const Effect* commit = BlindCommit(consumption, hand_off, kCommitted);
  if (commit == nullptr && timer.kind == AutoCommit::Kind::kStored)
    commit = BlindCommit(consumption, hand_off, kStored);
  const bool has_timer = timer.kind == AutoCommit::Kind::kPolled || timer.kind == AutoCommit::Kind::kPreviousPoll;
  const std::string by_hand =
      fmt::format("{}, and call {} when the work is done", reading.manual_remedy, reading.commit_call);
  if (commit != nullptr) {
    const bool is_of_poll = commit->span == consumption.poll->span;
    return Committer{{commit->span, "the offset is committed here"},
                     has_timer || is_of_poll ? by_hand : "wait for the work to end before this commit"};
  }
  // A queue that another thread empties is how many programs trade safety for speed on purpose.
  if (!has_timer || hand_off.kind == kQueued) return std::nullopt;
  return Committer{{timer.setting.value.span.InSource() ? timer.setting.value.span : consumption.client->span,
                    "the consumer commits by itself"},
                   by_hand};
}

void CheckConsumption(const Consumption& consumption, Findings& findings) {
  const Effect* hand_off = consumption.HandOff();
  if (hand_off == nullptr || !consumption.listener->group || consumption.Find(kPaused) != nullptr ||
      consumption.Find(kHandedOn) != nullptr)
    return;
  // Where the thread does the main work itself, what it hands off is a side job.
  const auto is_own_work = [&](const Effect& effect) {
    return effect.is_work && consumption.IsInTurn(effect) && !AreExclusive(effect.path, hand_off->path) &&
           Innermost(consumption.Inside(effect), Frame::Kind::kCatch) == nullptr;
  };
  if (consumption.Find(kHandled, is_own_work) != nullptr) return;
  std::optional<Committer> committer = CommitterOf(consumption, *hand_off);
  if (!committer) return;
  findings.push_back({.span = consumption.PlaceOfHandOff(*hand_off),
                      .subject = "hand-off",
                      .message = "the record's offset is committed while its work is only handed off, so a failure, a "
                                 "crash or a deployment loses it",
                      .label = "nothing waits for this",
                      .help = std::move(committer->remedy),
                      .related = {{consumption.poll->span, "the record arrives here"}, std::move(committer->place)},
                      .profiles = consumption.application->profiles});
}

void Check(const System& system, Findings& findings) {
  ForEachConsumption(system, [&](const Consumption& consumption) { CheckConsumption(consumption, findings); });
}

}  // namespace

extern const Rule kRule = {
    .id = "commit-before-processing",
    .severity = Severity::kWarning,
    .summary = "An offset is committed while the record's work was only handed to another thread.",
    .why =
        R"(A committed offset tells Kafka that the record is done. Here the record was only given to an executor, a goroutine, a task or
an `@Async` method. If that work fails, or the process stops first, the record is never handled. A deployment is enough.

The commit may be a call, the consumer's own timer, or a Spring container when the listener returns. A record that is put in a
queue or a channel is reported only where a call commits it.

`@Async` on the listener method itself does nothing where Spring reads `@EnableKafka` before `@EnableAsync`. So it is not reported where
another class than the main one has `@EnableKafka` alone.

The rule is silent where the polling thread waits for anything, pauses its partitions, or works out its own offsets. It is also
silent where that thread does the main work itself, and only hands off a side job.)",
    .bad = R"code(-- billing.py --
from concurrent.futures import ThreadPoolExecutor

from confluent_kafka import Consumer
from work import handle

consumer = Consumer({"bootstrap.servers": "kafka:9092", "group.id": "billing",
                     "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
pool = ThreadPoolExecutor(4)
while True:
    message = consumer.poll(1)
    if message is None or message.error():
        continue
    pool.submit(handle, message.value())
    consumer.commit(message, asynchronous=False)
)code",
    .good = R"code(-- billing.py --
from concurrent.futures import ThreadPoolExecutor

from confluent_kafka import Consumer
from work import handle

consumer = Consumer({"bootstrap.servers": "kafka:9092", "group.id": "billing",
                     "auto.offset.reset": "earliest", "enable.auto.commit": False})
consumer.subscribe(["orders"])
pool = ThreadPoolExecutor(4)
while True:
    message = consumer.poll(1)
    if message is None or message.error():
        continue
    pool.submit(handle, message.value()).result()
    consumer.commit(message, asynchronous=False)
)code",
    .check = Check,
};

}  // namespace kafkalint::commit_before_processing
