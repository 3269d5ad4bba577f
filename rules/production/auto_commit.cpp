#include <fmt/core.h>

#include "rules/support/owner.h"

namespace kafkalint::auto_commit {
namespace {

void CheckSettings(const Owner& owner, Findings& findings) {
  if (owner.role != Role::kConsumer) return;
  const Effective commits = owner.Get("enable.auto.commit");
  const Effective group = owner.Get("group.id");
  if (!commits.Is("true") || (commits.IsDefault() && (owner.IsManaged() || !group.IsPresent()))) return;
  // Such a consumer commits only the offsets that the program has stored itself.
  if (const std::string_view store = owner.library().groups.auto_store_key;
      !store.empty() && !owner.Get(store).Is("true"))
    return;
  const std::string message = fmt::format("{} can commit records that were never processed", Describe(commits));
  const std::string help = fmt::format("set {} to false, and commit after the work", commits.key);
  findings.push_back(commits.IsDefault() ? AtSettings(owner, {&commits, &group}, Severity::kWarning, message, help)
                                         : AtValue(*commits.setting, Severity::kWarning, message, help));
}

void Check(const System& system, Findings& findings) { CheckOwners(system, CheckSettings, findings, Reach::kAll); }

}  // namespace

extern const Rule kRule = {
    .id = "auto-commit",
    .severity = Severity::kWarning,
    .preset = "production",
    .summary = "A consumer commits on a timer rather than when its work is done.",
    .why = R"(Offsets are committed for whatever `poll` has returned, whether or not it was processed. Records that
were handed to another thread, or whose handling threw, are lost when the consumer stops.

It is on by default in a plain consumer. Spring's listener containers turn it off unless it is set.)",
    .bad = R"(-- consumer.properties --
bootstrap.servers=kafka.example.com:9092
key.deserializer=org.apache.kafka.common.serialization.StringDeserializer
value.deserializer=org.apache.kafka.common.serialization.StringDeserializer
group.id=billing
)",
    .good = R"(-- consumer.properties --
bootstrap.servers=kafka.example.com:9092
key.deserializer=org.apache.kafka.common.serialization.StringDeserializer
value.deserializer=org.apache.kafka.common.serialization.StringDeserializer
group.id=billing
enable.auto.commit=false
)",
    .check = Check,
};

}  // namespace kafkalint::auto_commit
