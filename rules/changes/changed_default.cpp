#include <fmt/core.h>

#include "kafka/library/changed_defaults.h"
#include "kafka/library/client_library.h"
#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/changes.h"

namespace kafkalint::changed_default {
namespace {

Diagnostic About(const ChangedDefault& changed, std::string_view owner, std::string_view software, Span span) {
  const auto shown = [](const std::string& text) { return text.empty() ? "none" : text; };
  return {.severity = Severity::kInfo,
          .span = span,
          .subject = fmt::format("{} {}", owner, changed.key),
          .message = fmt::format("the {} does not set {}, whose default is {} in {} {} and {} in {}", owner,
                                 changed.key, shown(changed.before), software, MinorRelease(changed.from),
                                 shown(changed.after), MinorRelease(changed.to)),
          // An older default for TLS is a weaker one.
          .help = changed.before.empty() || changed.key.starts_with("ssl")
                      ? "check that the new default suits it"
                      : fmt::format("check that the new default suits it, or first set it to {}", changed.before)};
}

/// A framework's client may stand nowhere.
Span PlaceOf(const Client& client) {
  Span span = client.span;
  for (const Setting& setting : client.settings) span = span.Or(setting.key_span);
  for (const Use& use : client.uses) span = span.Or(use.span);
  return span;
}

void Check(const System& system, Findings& findings) {
  if (system.transition == nullptr || !system.transition->is_upgrade) return;
  for (const ProgramTransition* program : FirmPrograms(*system.transition)) {
    for (const Counterparts<Client>& client : program->clients) {
      if (!client.Stays()) continue;
      const Role role = client.after->role;
      const std::string owner = fmt::format("{}{}", RoleName(role), role >= Role::kAdmin ? " client" : "");
      for (const ChangedDefault& changed : ChangedDefaults(client, UnknownVersion::kOldestCurrent)) {
        findings.push_back(About(changed, owner, client.after->library->Core(), PlaceOf(*client.after)));
        findings.back().profiles = program->after->profiles;
      }
    }
  }
  for (const Counterparts<Cluster>& cluster : system.transition->clusters) {
    if (!cluster.Stays()) continue;
    for (const ChangedDefault& changed : ChangedDefaults(cluster, UnknownVersion::kOldestCurrent))
      findings.push_back(About(changed, "broker", "Kafka", cluster.after->span));
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "changed-default",
    .severity = Severity::kInfo,
    .needs = Compared::kUpgrade,
    .summary = "An upgrade changes a default that a client or a broker relies on.",
    .why =
        R"(No line changes, and the program still behaves differently. From Kafka 4.0 a producer waits 5 ms for a batch to fill,
and a broker refuses records whose time is more than an hour ahead.

The defaults come from the catalog of each release. Where today's version is not known, the oldest current release stands for it.
A client or a broker with settings that are not in view is left out, as it may set the key there.)",
    .upgrade = "java-4.1",
    .bad = R"(-- kafkalint.toml --
versions.java = "3.9"
-- producer.properties --
bootstrap.servers=kafka.example.com:9092
metadata.recovery.strategy=rebootstrap
)",
    .good = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
metadata.recovery.strategy=rebootstrap
linger.ms=0
)",
    .check = Check,
};

}  // namespace kafkalint::changed_default
