#include <fmt/core.h>

#include "rules/support/librdkafka/checks.h"
#include "rules/support/owner.h"
#include "rules/support/python/checks.h"
#include "rules/support/stray_keys.h"

namespace kafkalint::removed_setting {
namespace {

void CheckSettings(const Owner& owner, Findings& findings) {
  for (const Setting& setting : *owner.settings) {
    if (WhyStray(owner, setting) == Stray::kRemoved) {
      const bool may_be_older = owner.client == nullptr && !owner.version;
      findings.push_back(AtKey(setting, may_be_older ? Severity::kInfo : Severity::kWarning,
                               fmt::format("{} was removed in Kafka {}, so {}{}", setting.key,
                                           MinorRelease(*LifetimeFor(owner, setting.key)->End()),
                                           owner.version ? "" : "from then on ", StrayOutcome(owner)),
                               "remove it; that release's upgrade notes say what replaces it"));
    }
    const KeyDef* key = owner.Define(setting.key);
    if (key == nullptr || !key->Is(KeyDef::kDeprecated) || setting.route == Route::kImplied) continue;
    const auto end = LifetimeFor(owner, setting.key)->End();
    findings.push_back(AtKey(setting, Severity::kInfo,
                             fmt::format("{} is deprecated{}", setting.key,
                                         end ? fmt::format(", and is gone in Kafka {}", MinorRelease(*end)) : ""),
                             "replace it before you upgrade"));
  }
}

void Check(const System& system, Findings& findings) {
  CheckOwners(system, CheckSettings, findings);
  CheckOwners(system, librdkafka::CheckDeprecatedKeys, findings, Reach::kLibrdkafka);
  CheckOwners(system, python::CheckDeprecatedArguments, findings, Reach::kPython);
}

}  // namespace

extern const Rule kRule = {
    .id = "removed-setting",
    .severity = Severity::kWarning,
    .summary = "A setting is gone from the Kafka version in use, or is deprecated there.",
    .why = R"(A key that an upgrade removed is ignored like any unknown one, and a broker refuses a new topic that
has it. A key that is only deprecated still works, and is reported as info.

Where a broker's version is not known, a removed key is info too, since the file may be for an older one.

kafka-python takes `buffer_memory` and ignores it from 2.1, and refuses it from 3.0. Such an argument is info where
the version is not pinned.)",
    .bad = R"(-- kafkalint.toml --
[versions]
java = "4.0"
-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
auto.include.jmx.reporter=false
)",
    .good = R"(-- producer.properties --
bootstrap.servers=kafka.example.com:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
metric.reporters=
)",
    .check = Check,
};

}  // namespace kafkalint::removed_setting
