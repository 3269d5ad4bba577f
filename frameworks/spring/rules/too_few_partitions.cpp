#include <fmt/core.h>

#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::too_few_partitions {
namespace {

void CheckDemand(const Application& application, const PartitionDemand& demand, const TopicRef& topic, bool is_output,
                 Findings& findings) {
  const std::optional<std::int64_t> wanted = demand.count.AsInteger();
  const std::optional<std::int64_t> count = topic.partitions.AsInteger();
  const bool is_declared = topic.declaration != nullptr && !topic.declaration->if_absent;
  if (!wanted || !count || *count < 1 || *count >= *wanted || !is_declared) return;
  Diagnostic finding{
      .severity = demand.is_certain ? Severity::kError : Severity::kWarning,
      .span = demand.count.span,
      .subject = fmt::format("{} {}", topic.name.text, is_output ? "output" : "input"),
      .message = fmt::format(R"(the binding needs {} partitions but topic "{}" has {}, so {})", *wanted,
                             topic.name.text, *count,
                             !demand.is_certain ? "it fails where the application first uses it"
                             : is_output        ? "the binder never connects the output"
                                                : "the binder never connects the input"),
      .label = is_output ? "the least that the binder accepts" : "instances times concurrency, without rebalancing",
      .help = fmt::format("give the topic {} partitions{}, which moves keys to other partitions; or ask for at most {}",
                          *wanted, demand.provisions ? " or set the binder's auto-add-partitions" : "", *count),
      .related = {{topic.partitions.span, Counted(*count, "partition")}},
      .profiles = application.profiles};
  for (const Span step : demand.count.via) finding.related.push_back({step, "the count comes from here too"});
  findings.push_back(std::move(finding));
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    for (const Send& send : application.sends) {
      if (send.demand) CheckDemand(application, *send.demand, send.topic, true, findings);
    }
    for (const Listener& listener : application.listeners) {
      if (!listener.demand) continue;
      for (const TopicRef& topic : listener.topics) CheckDemand(application, *listener.demand, topic, false, findings);
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "too-few-partitions",
    .severity = Severity::kError,
    .summary = "A Spring Cloud Stream binding needs more partitions than its topic has.",
    .why =
        R"(The Kafka binder refuses an output whose topic has fewer partitions than `producer.partition-count`. It also
refuses an input with `auto-rebalance-enabled=false` whose topic has fewer than `instance-count` times `concurrency`.
The application starts, logs the failure and tries again every 30 seconds, and the binding carries no records.

With `auto-add-partitions=true` the binder raises the topic instead, unless `auto-create-topics` is off.

It is a warning for a binding that no function is seen to have, such as that of a `StreamBridge`, since the binder
connects it only when it is used.)",
    .exception =
        "org.springframework.cloud.stream.provisioning.ProvisioningException: The number of expected partitions"
        "... was: 4, but 2 have been found instead",
    .bad = R"(-- create-topics.sh --
kafka-topics.sh --bootstrap-server kafka.example.com:9092 --create --topic prices --partitions 2
-- src/main/resources/application.properties --
spring.cloud.stream.kafka.binder.brokers=kafka.example.com:9092
spring.cloud.stream.output-bindings=prices
spring.cloud.stream.bindings.prices.destination=prices
spring.cloud.stream.bindings.prices.producer.partition-count=4
)",
    .good = R"(-- create-topics.sh --
kafka-topics.sh --bootstrap-server kafka.example.com:9092 --create --topic prices --partitions 4
)",
    .check = Check,
};

}  // namespace kafkalint::too_few_partitions
