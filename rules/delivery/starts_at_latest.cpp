#include <fmt/core.h>

#include "kafka/library/client_library.h"
#include "rules/rule.h"
#include "rules/support/client_life.h"

namespace kafkalint::starts_at_latest {
namespace {

using enum Effect::Kind;

void CheckListener(const Application& application, const Listener& listener, Findings& findings) {
  const Client& client = application.clients[*listener.client];
  const Effective reset = EffectiveValue(client, "auto.offset.reset");
  const ReadingBehaviour& reading = client.library->reading;
  // A framework that implies it has a reason, and a consumer that seeks has a start of its own.
  if (!reset.IsDefault() || !(reset.Is(reading.latest) || reset.Is("largest")) ||
      FirstEffect(client.trace, kSought) != nullptr || application.untraced.contains(kSought))
    return;
  findings.push_back(
      {.span = client.span,
       .subject = std::string(reset.key),
       .message = fmt::format("with {}, the consumer skips all that was written before {}", Describe(reset),
                              listener.group ? "its group first read a partition, or a new one" : "each start"),
       .help = fmt::format("set {} to {}; or to {}, to say that this is meant", reset.key, reading.earliest,
                           reading.latest),
       .related = {{listener.span, "it reads here"}},
       .profiles = application.profiles});
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    for (const Listener& listener : application.listeners) {
      if (listener.client && !listener.topology && !listener.assigns_manually && !listener.shares_partitions &&
          !application.is_guess)
        CheckListener(application, listener, findings);
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "starts-at-latest",
    .severity = Severity::kWarning,
    .preset = "production",
    .summary = "A consumer starts at the end of its topics, and no line says that it should.",
    .why =
        R"(`auto.offset.reset` is `latest` by default. A group without a committed offset then skips every record that is already there. That
happens at its first start, when partitions are added, and when its offsets have expired.

A consumer of live data wants this, so this is an opinion. Setting the key to either value ends the finding. A change to `earliest`
does not move a group that has offsets.)",
    .bad = R"code(-- billing.py --
from kafka import KafkaConsumer
from work import handle

consumer = KafkaConsumer("orders", bootstrap_servers="kafka:9092", group_id="billing", auto_commit_interval_ms=100)
for order in consumer:
    handle(order.value)
)code",
    .good = R"code(-- billing.py --
from kafka import KafkaConsumer
from work import handle

consumer = KafkaConsumer("orders", bootstrap_servers="kafka:9092", group_id="billing", auto_commit_interval_ms=100,
                         auto_offset_reset="earliest")
for order in consumer:
    handle(order.value)
)code",
    .check = Check,
};

}  // namespace kafkalint::starts_at_latest
