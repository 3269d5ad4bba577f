#include <fmt/core.h>

#include "rules/support/owner.h"

namespace kafkalint::weak_acks {
namespace {

void CheckSettings(const Owner& owner, Findings& findings) {
  if (owner.role != Role::kProducer && owner.role != Role::kStreams) return;
  const Effective acks = owner.Get(owner.settings->Find("producer.acks") != nullptr ? "producer.acks" : "acks");
  if (!HasWeakAcks(acks) || (owner.IsUnused() && !acks.value.span.InSource())) return;
  findings.push_back(AtSettings(owner, {&acks}, Severity::kWarning,
                                fmt::format("{} {}", Describe(acks),
                                            acks.Is("0") ? "loses records without a word whenever a send fails"
                                                         : "loses acknowledged records when a leader fails"),
                                fmt::format("set acks to {}", owner.library().producers.all_acks)));
}

void Check(const System& system, Findings& findings) { CheckOwners(system, CheckSettings, findings, Reach::kAll); }

}  // namespace

extern const Rule kRule = {
    .id = "weak-acks",
    .severity = Severity::kWarning,
    .preset = "production",
    .summary = "A producer does not wait for the replicas.",
    .why = R"(With `acks=1` a record is acknowledged once the leader has it, and is lost if that broker fails before
another copies it. With `acks=0` the producer does not learn of any failure. `min.insync.replicas` applies to
neither.

1 was the default before Kafka 3.0, and is the default of Spring Cloud Stream's binder.)",
    .bad = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
acks=1
)",
    .good = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
acks=all
)",
    .check = Check,
};

}  // namespace kafkalint::weak_acks
