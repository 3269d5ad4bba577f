#include <fmt/core.h>

#include <algorithm>

#include "rules/support/client_life.h"
#include "rules/support/consumption.h"

namespace kafkalint::consumer_stops_unnoticed {
namespace {

using enum Effect::Kind;

Diagnostic Stop(const Application& application, Span span, std::string_view cause, std::string help,
                std::vector<Place> related) {
  return {.span = span,
          .subject = "stop",
          .message = fmt::format("{}, so no later record is handled", cause),
          .help = std::move(help),
          .related = std::move(related),
          .profiles = application.profiles};
}

/// A caller that is not in view may call it again.
void CheckJoin(const Application& application, const Client& client, const Effect& join, Findings& findings) {
  const auto may_repeat = [](const Frame& frame) {
    return (frame.Repeats() && frame.rounds != 1) || frame.kind == Frame::Kind::kEntry ||
           frame.kind == Frame::Kind::kCallback;
  };
  if (std::ranges::any_of(join.path, may_repeat) || EffectsOf(client.trace, kJoined).size() > 1 ||
      join.step != join.last_step)
    return;
  findings.push_back(
      Stop(application, join.span, "this call returns at the first rebalance and is not made again",
           "call it in a loop until the context is done",
           {{client.span, "the consumer is made here"}, {join.loop(), "every way through this loop leaves it"}}));
}

void CheckClose(const Consumption& consumption, Findings& findings) {
  const Effect* close = consumption.Find(kClosed, [&](const Effect& effect) {
    const auto is_rare = [](const Frame& frame) {
      return frame.kind == Frame::Kind::kBranch || frame.kind == Frame::Kind::kCatch;
    };
    return consumption.IsInTurn(effect) && effect.IsIn(Frame::Kind::kFinally) &&
           std::ranges::none_of(consumption.Inside(effect), is_rare);
  });
  // The loop may make a consumer for each round, or hold the real poll loop.
  if (close == nullptr || close->loop() != consumption.poll->loop() || consumption.FindInTurn(kMade) != nullptr ||
      consumption.round.back().kind != Frame::Kind::kService)
    return;
  findings.push_back(Stop(*consumption.application, close->span,
                          "the consumer is closed inside its poll loop, after the first poll",
                          "put the loop inside the try, so that the consumer is closed after it",
                          {{consumption.poll->span, "it polls here"}}));
}

/// The frame outside the loop that takes any exception and tells nobody.
const Frame* HiderOfFailures(const Consumption& consumption) {
  const auto is_guarded = [&](const Effect& effect) {
    return consumption.IsInTurn(effect) && std::ranges::any_of(consumption.Inside(effect), [](const Frame& frame) {
             return frame.failure != Frame::Failure::kPassesOn;
           });
  };
  if (is_guarded(*consumption.poll) || consumption.Find(kHandled, is_guarded) != nullptr) return nullptr;
  const Frame* start = Innermost(consumption.round, &Frame::StartsThread);
  if (start == nullptr || !start->IsSpawned()) return nullptr;
  for (const Frame* frame = &consumption.round.back(); frame >= start; --frame) {
    if (frame->kind == Frame::Kind::kCallback) return nullptr;
    if (frame->failure != Frame::Failure::kPassesOn) return frame->failure == Frame::Failure::kHidden ? frame : nullptr;
  }
  return nullptr;
}

void CheckFailures(const Consumption& consumption, Findings& findings) {
  const Frame* hider = HiderOfFailures(consumption);
  if (hider == nullptr || consumption.FindInTurn(kEnded) != nullptr) return;
  // The starter may wait for the future, and so get the failure.
  const FramePath starter(consumption.round.data(), hider);
  const auto takes_result = [&](const Effect& effect) {
    return effect.kind == kWaited && effect.step > consumption.poll->step && effect.thread() == ThreadOf(starter) &&
           !effect.IsIn(Frame::Kind::kClosing);
  };
  if (hider->IsSpawned() && std::ranges::any_of(consumption.application->trace, takes_result)) return;
  findings.push_back(Stop(*consumption.application, consumption.poll->span,
                          "one exception ends this poll loop without a word while the process lives on",
                          "catch the failure around the loop, log it and end the process; or handle it inside the loop",
                          {{hider->span, hider->IsSpawned() ? "the exception stays in the future that this returns"
                                                            : "this catches it, and neither logs nor throws"}}));
}

/// A library that calls the program for each record gives up at the first failure.
void CheckSubscriber(const Consumption& consumption, Findings& findings) {
  const Effect* stop = consumption.Find(kStopped, [&](const Effect& effect) {
    const FramePath inside = consumption.Inside(effect);
    return inside.size() == 1 && inside[0].kind == Frame::Kind::kCallback && !inside[0].span.Contains(effect.span);
  });
  if (stop == nullptr || consumption.FindInTurn(kEnded) != nullptr) return;
  findings.push_back(
      Stop(*consumption.application, stop->span,
           "the first failure ends this subscription and closes its consumer while the process lives on",
           "handle a record's failure inside the operator, and subscribe again after any other",
           {{stop->path.back().span, "this may fail"}, {consumption.poll->span, "the records arrive here"}}));
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) {
      const Effect* join = application.is_guess ? nullptr : FirstEffect(client.trace, kJoined);
      if (join != nullptr) CheckJoin(application, client, *join, findings);
    }
  }
  ForEachConsumption(system, [&](const Consumption& consumption) {
    if (consumption.IsManaged() || !consumption.KeepsPolling()) return;
    CheckClose(consumption, findings);
    CheckFailures(consumption, findings);
    CheckSubscriber(consumption, findings);
  });
}

}  // namespace

extern const Rule kRule = {
    .id = "consumer-stops-unnoticed",
    .severity = Severity::kWarning,
    .summary = "A consumer stops for good, and nothing says so.",
    .why = R"(The process looks healthy, and its lag grows. The rule knows four causes:

- sarama's `Consume` returns without an error at each rebalance, and is not called in a loop.
- The poll loop runs in a task that was given to `submit`, or under a `catch` that neither logs nor throws. Nothing inside the loop
  catches a failure, so the first one ends it.
- A `finally` inside the poll loop closes the consumer.
- A flux of Reactor Kafka has work that may fail, and no `retry`, `repeat` or `onError` operator.)",
    .bad = R"code(-- billing.py --
import time
from concurrent.futures import ThreadPoolExecutor

from kafka import KafkaConsumer
from work import handle


def consume():
    for order in KafkaConsumer("orders", bootstrap_servers="kafka:9092", group_id="billing", auto_offset_reset="earliest"):
        handle(order.value)


pool = ThreadPoolExecutor(1)
pool.submit(consume)
time.sleep(86400)
)code",
    .good = R"code(-- billing.py --
from concurrent.futures import ThreadPoolExecutor

from kafka import KafkaConsumer
from work import handle


def consume():
    for order in KafkaConsumer("orders", bootstrap_servers="kafka:9092", group_id="billing", auto_offset_reset="earliest"):
        handle(order.value)


pool = ThreadPoolExecutor(1)
pool.submit(consume).result()
)code",
    .check = Check,
};

}  // namespace kafkalint::consumer_stops_unnoticed
