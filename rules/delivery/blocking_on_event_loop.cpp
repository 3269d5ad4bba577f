#include <fmt/core.h>

#include <algorithm>

#include "model/framework.h"
#include "rules/support/consumption.h"

namespace kafkalint::blocking_on_event_loop {
namespace {

using enum Effect::Kind;

/// A shorter sleep holds nothing up for long.
constexpr std::int64_t kNoticeableSleep = 100;

bool Blocks(const Effect& effect) {
  return effect.kind == kBlocked ||
         (effect.kind == kSlept && effect.awaited && effect.millis.value_or(kNoticeableSleep) >= kNoticeableSleep);
}

/// A task runs on the same loop.
bool StaysOnLoop(FramePath inside) {
  return std::ranges::none_of(inside, [](const Frame& frame) {
    return (frame.StartsThread() && frame.kind != Frame::Kind::kTask) || frame.kind == Frame::Kind::kCallback;
  });
}

/// In the loop that makes the consumer anew, or after a failure that ended the loop over its records.
bool IsBetweenConnections(const Client& consumer, const Effect& effect) {
  return (effect.loop().InSource() && effect.loop() == consumer.trace.front().loop()) ||
         (effect.IsIn(Frame::Kind::kCatch) && !effect.IsIn(Frame::Kind::kRecords));
}

Diagnostic Finding(const Application& application, const Effect& call, Span handler) {
  const std::string_view of_framework =
      application.framework_facts ? application.framework_facts->framework->advice.worker_remedy : "";
  return {.span = call.span,
          .subject = "event loop",
          .message =
              fmt::format("this call blocks the event loop{}, so its other handlers and clients stand still meanwhile",
                          call.millis ? fmt::format(" for {} ms", *call.millis) : ""),
          .label = "runs for a record",
          .help = !of_framework.empty() ? std::string(of_framework)
                  : call.kind == kSlept
                      ? "use the event loop's own sleep or timer"
                      : "use an asynchronous client, or move the call to a worker thread and wait for that",
          .related = {{handler, "the records arrive here, on the event loop"}},
          .profiles = application.profiles};
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    for (const Effect& effect : application.trace) {
      const Frame* loop =
          Blocks(effect) && !application.is_guess ? Innermost(effect.path, Frame::Kind::kEventLoop) : nullptr;
      if (loop != nullptr && StaysOnLoop({loop, effect.path.data() + effect.path.size()}))
        findings.push_back(Finding(application, effect, loop->span));
    }
  }
  ForEachConsumption(system, [&](const Consumption& consumption) {
    const std::string_view session_key = consumption.reading().event_loop_session_key;
    if (session_key.empty() || consumption.round.empty()) return;
    const std::int64_t session = EffectiveValue(*consumption.client, session_key).AsInteger().value_or(INT64_MAX);
    for (const Effect* effect : consumption.effects) {
      if (IsBetweenConnections(*consumption.client, *effect)) continue;
      // A longer sleep is a finding of retry-outlasts-poll-interval.
      if (Blocks(*effect) && effect->millis.value_or(0) < session && StartsWith(effect->path, consumption.round) &&
          StaysOnLoop(consumption.Inside(*effect)))
        findings.push_back(Finding(*consumption.application, *effect, consumption.poll->span));
    }
  });
}

}  // namespace

extern const Rule kRule = {
    .id = "blocking-on-event-loop",
    .severity = Severity::kWarning,
    .summary = "A handler that runs on an event loop blocks.",
    .why =
        R"(aiokafka, FastStream, Faust and Vert.x run their handlers on an event loop. While one handler blocks, nothing else on that loop
runs. In Python that includes the consumer's heartbeats and the producer's sends, so a long call also makes the group rebalance.

The rule knows `time.sleep`, `Thread.sleep`, `requests`, the synchronous functions of `httpx`, `urlopen` and `subprocess`. It
is silent on a call that is moved to a thread, and on a FastStream subscriber that is not `async`, which runs in a thread.

Quarkus runs an `@Incoming` method on an event loop if it returns a `Uni` or a `CompletionStage`. Before 3.10 it runs every one there.
`@Blocking`, `@Transactional` or `@RunOnVirtualThread` on the method moves it off. In Quarkus the rule also knows a call to a
`@Transactional` method or a synchronous `@RestClient`, `sendAndAwait` and `await().indefinitely()`.)",
    .bad = R"code(-- billing.py --
import asyncio
import time

from aiokafka import AIOKafkaConsumer
from work import handle


async def main():
    async with AIOKafkaConsumer("orders", bootstrap_servers="kafka:9092", group_id="billing",
                                auto_offset_reset="earliest") as consumer:
        async for order in consumer:
            time.sleep(1)
            handle(order.value)


asyncio.run(main())
)code",
    .good = R"code(-- billing.py --
import asyncio

from aiokafka import AIOKafkaConsumer
from work import handle


async def main():
    async with AIOKafkaConsumer("orders", bootstrap_servers="kafka:9092", group_id="billing",
                                auto_offset_reset="earliest") as consumer:
        async for order in consumer:
            await asyncio.sleep(1)
            handle(order.value)


asyncio.run(main())
)code",
    .check = Check,
};

}  // namespace kafkalint::blocking_on_event_loop
