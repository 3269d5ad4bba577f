#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "model/text.h"
#include "rules/support/client_life.h"
#include "rules/support/consumption.h"

namespace kafkalint::offset_never_committed {
namespace {

using enum Effect::Kind;

/// A framework's message holds its acknowledgment, and a consumer can commit.
bool GetsOtherMeans(const Listener& listener) {
  const auto is_one = [](const ListenerParameter& parameter) {
    const std::string_view type = AfterLast(parameter.type.name, '.');
    const bool holds_messages =
        !parameter.type.arguments.empty() && parameter.type.arguments[0].name.ends_with("Message");
    return IsAmong(type, "Message MessageHeaders Consumer KafkaMessageHeaderAccessor") || holds_messages ||
           std::ranges::count(parameter.annotations, "Headers") > 0;
  };
  return !listener.parameters || std::ranges::any_of(*listener.parameters, is_one);
}

std::optional<Diagnostic> OfContainer(const Consumption& consumption) {
  const Listener& listener = *consumption.listener;
  const std::set<Effect::Kind>& untraced = consumption.application->untraced;
  const auto may_happen = [&](Effect::Kind kind) {
    return consumption.Find(kind) != nullptr || untraced.contains(kind);
  };
  if (consumption.Acknowledges() != true || GetsOtherMeans(listener) || listener.retries ||
      listener.container->is_transactional.Is("true") ||
      std::ranges::any_of(std::array{kCommitted, kHandedOn, kSought}, may_happen))
    return std::nullopt;
  const Container& container = *listener.container;
  const Value mode = container.ack_mode.value_or(Value());
  const bool is_by_mode = container.waits_because.empty();
  return Diagnostic{
      .span = consumption.poll->span,
      .message = fmt::format("{} never acknowledges a record, and {}", listener.name,
                             is_by_mode ? "its ack mode is " + mode.text : container.waits_because),
      .help = std::string(is_by_mode ? "take an Acknowledgment and call acknowledge() after the work, or use a "
                                       "container factory whose ack mode is BATCH"
                                     : container.commit_remedy),
      .related = {{mode.span, is_by_mode ? "the ack mode is set here" : "that is chosen here"},
                  {listener.span, "the listener is declared here"}}};
}

/// A tool that reads a topic up to some point, and then stops, has no place to keep.
bool KeepsReading(const Consumption& consumption) {
  const std::string_view idle_limit = consumption.reading().idle_limit_key;
  return consumption.KeepsPolling() && consumption.FindInTurn(kEnded) == nullptr &&
         (idle_limit.empty() || consumption.client->settings.Find(idle_limit) == nullptr);
}

std::optional<Diagnostic> OfOwnLoop(const Lives& lives, const Consumption& consumption, const AutoCommit& timer) {
  const Application& application = *consumption.application;
  const bool stores = timer.kind == AutoCommit::Kind::kStored;
  const auto enlists = [](const Client& client) { return FirstEffect(client.trace, kEnlisted) != nullptr; };
  if (!KeepsReading(consumption) || consumption.client->maker != &kCodeMaker ||
      std::ranges::any_of(application.clients, enlists) ||
      !lives.NeverHappens(application, *consumption.client, {kCommitted, stores ? kStored : kCommitted, kSought}))
    return std::nullopt;
  const ReadingBehaviour& reading = consumption.reading();
  const std::string setting = timer.setting.key.empty() ? "" : fmt::format(", with {}", Describe(timer.setting));
  return Diagnostic{
      .span = consumption.poll->span,
      .message = fmt::format("nothing {} the offsets of these records{}", stores ? "stores" : "commits", setting),
      .help = fmt::format("call {} after the work", stores ? reading.store_call : reading.commit_call),
      .related = {{consumption.client->span, "the consumer is made here"},
                  {timer.setting.value.span, "it commits nothing by itself"}}};
}

void Check(const System& system, Findings& findings) {
  const Lives lives(system);
  ForEachConsumption(system, [&](const Consumption& consumption) {
    const Listener& listener = *consumption.listener;
    const AutoCommit timer = consumption.Commits();
    const bool waits_for_call = timer.kind == AutoCommit::Kind::kNothing || timer.kind == AutoCommit::Kind::kStored;
    if (!waits_for_call || !listener.group || !listener.group->IsKnown() || listener.assigns_manually) return;
    std::optional<Diagnostic> finding =
        consumption.IsManaged() ? OfContainer(consumption) : OfOwnLoop(lives, consumption, timer);
    if (!finding) return;
    finding->subject = "commit";
    finding->message += fmt::format(", so each restart or rebalance of group {} repeats records or skips them",
                                    Display(*listener.group));
    finding->profiles = consumption.application->profiles;
    findings.push_back(*std::move(finding));
  });
}

}  // namespace

extern const Rule kRule = {
    .id = "offset-never-committed",
    .severity = Severity::kWarning,
    .summary = "A member of a fixed group never commits an offset.",
    .why =
        R"(Auto commit is off, and no code commits, stores or acknowledges. So the group has no position of its own. After each restart or
rebalance it starts where `auto.offset.reset` says. With `earliest` it handles the whole topic again. With `latest` it skips all
that was written in between. Its lag grows for ever.

The rule also covers kafka-go's `FetchMessage` without `CommitMessages`, a sarama handler without `MarkMessage`, and a Spring
listener with a manual ack mode that never acknowledges. Likewise Micronaut's offset strategy `DISABLED`, Reactor Kafka's
`receive()`, and Cloud Stream's reactive binder.

It is silent on a deliberate replay: a consumer that seeks, assigns itself partitions, or has a group id that changes with each
run. It is also silent on a tool that stops at the end of the topic. To replay on purpose, seek to the beginning.)",
    .bad = R"code(-- billing.py --
from kafka import KafkaConsumer
from work import handle

consumer = KafkaConsumer("orders", bootstrap_servers="kafka:9092", group_id="billing",
                         auto_offset_reset="earliest", enable_auto_commit=False)
for order in consumer:
    handle(order.value)
)code",
    .good = R"code(-- billing.py --
from kafka import KafkaConsumer
from work import handle

consumer = KafkaConsumer("orders", bootstrap_servers="kafka:9092", group_id="billing",
                         auto_offset_reset="earliest", enable_auto_commit=False)
for order in consumer:
    handle(order.value)
    consumer.commit()
)code",
    .check = Check,
};

}  // namespace kafkalint::offset_never_committed
