#include <fmt/core.h>

#include "kafka/broker/image_start.h"
#include "model/text.h"
#include "rules/connect/lines/checks.h"
#include "rules/rule.h"
#include "rules/support/dead_lines.h"
#include "rules/support/owner.h"

namespace kafkalint::unknown_setting {
namespace {

/// Bitnami's KAFKA_CFG_ variables in another image, which takes "cfg." for a part of each key.
bool HasBitnamiPrefix(const Owner& owner, const Setting& setting) {
  return owner.role == Role::kBroker && setting.key.starts_with("cfg.");
}

void ReportBitnamiPrefix(const Owner& owner, Findings& findings) {
  Diagnostic* finding = nullptr;
  for (const Setting& setting : *owner.settings) {
    if (!HasBitnamiPrefix(owner, setting)) continue;
    if (finding != nullptr) {
      finding->related.push_back({setting.key_span, "so is this"});
    } else {
      finding = &findings.emplace_back(AtKey(
          setting, Severity::kInfo, "only Bitnami's image reads KAFKA_CFG_ variables, so this broker ignores them",
          "write KAFKA_ in place of KAFKA_CFG_"));
    }
    if (finding->severity == Severity::kInfo)
      SetLevelOfDeadLine(owner, {setting.key.substr(setting.key.find('.') + 1)}, setting.value, *finding);
  }
}

Diagnostic Describe(const ImageStart& start, const IgnoredVariable& ignored) {
  using enum IgnoredVariable::Reason;
  const Setting& variable = ignored.variable;
  const auto finding = [&](std::string_view why, std::string help) {
    return AtKey(variable, Severity::kWarning, fmt::format("{} is ignored, as {}", variable.key, why), std::move(help));
  };
  if (ignored.reason == kLacksPrefix) {
    return finding("Bitnami's image reads this setting only from a variable with CFG_",
                   "rename it to KAFKA_CFG_" + Upper(ReplaceAll(ignored.key, ".", "_")));
  }
  if (ignored.reason == kHasAlias)
    return finding("Bitnami's image replaces it by the variable without CFG_", "keep one of them");
  if (ignored.reason == kHasFile)
    return finding("Bitnami's image takes a mounted server.properties alone",
                   fmt::format("set {} in that file", ignored.key));
  return finding(fmt::format("only wurstmeister's image creates topics from it, and not {}", start.name),
                 "create the topics with kafka-topics in a service of its own");
}

void ReportIgnoredVariables(const Owner& owner, Findings& findings) {
  if (owner.role != Role::kBroker || owner.cluster == nullptr) return;
  for (const Broker& broker : owner.cluster->brokers) {
    if (&broker.settings != owner.settings || !broker.start) continue;
    for (const IgnoredVariable& ignored : broker.start->ignored) {
      Diagnostic& finding = findings.emplace_back(Describe(*broker.start, ignored));
      finding.related.push_back({ignored.winner, "this one counts"});
      // Clients notice a topic that is missing as they notice how topics are created.
      SetLevelOfDeadLine(owner, {ignored.key.empty() ? "auto.create.topics.enable" : ignored.key},
                         ignored.variable.value, finding);
    }
  }
}

void CheckSettings(const Owner& owner, Findings& findings) {
  ReportIgnoredVariables(owner, findings);
  ReportBitnamiPrefix(owner, findings);
  for (const KeyFault& fault : Ask(owner, &SettingChecks::unknown_keys)) {
    if (!HasBitnamiPrefix(owner, *fault.line)) findings.push_back(AtKey(owner, fault));
  }
}

void Check(const System& system, Findings& findings) {
  CheckOwners(system, CheckSettings, findings, Reach::kAll);
  CheckConnectorSlips(system, findings);
}

}  // namespace

extern const Rule kRule = {
    .id = "unknown-setting",
    .severity = Severity::kError,
    .summary = "Nothing reads a setting's key.",
    .why = R"(Clients and brokers ignore a key that they do not know, so a misspelt one leaves the default in force.
That is a warning. A broker refuses a topic with such a key, which is an error. The finding gives the near spelling,
the Java name of a librdkafka key, or the release that brought the key.
A line that changes nothing, or that is for a broker on a developer's machine, is info (see `docs/levels.md`).

In a Debezium connector, a key that is a slip for one of its own is reported (see `docs/connect.md`).

A container's variable that its image passes over is reported too (see `docs/broker-images.md`).

The path of one of Spring Boot's properties, such as `spring.kafka.producer.acks`, is no key inside a `properties` map.

The keys of Spring's and Confluent's serializers, config providers, cloud logins and vendors' brokers are known.
Where something else may read the settings (a class of your own or of another library, or code that loads the file),
only near misses are reported.

librdkafka, kafka-python and aiokafka refuse such a key, which is an error too. For a key of the Java client the
finding gives librdkafka's name. Where a C or C++ program drops the result of `set`, it runs on with the default, and
the finding says so. modern-cpp-kafka only logs the rejection. That is not run, and follows from the constructor in
its `KafkaClient.h`.)",
    .exception =
        "org.apache.kafka.common.errors.InvalidConfigurationException: Unknown topic config name: retention.msec",
    .bad = R"(-- topics.yaml --
topics:
  - name: orders
    partitions: 6
    config:
      retention.msec: 86400000
)",
    .good = R"(-- topics.yaml --
topics:
  - name: orders
    partitions: 6
    config:
      retention.ms: 86400000
)",
    .check = Check,
};

}  // namespace kafkalint::unknown_setting
