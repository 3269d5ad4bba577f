#include <fmt/core.h>

#include <set>
#include <utility>

#include "rules/rule.h"
#include "rules/support/owner.h"
#include "rules/support/security.h"

namespace kafkalint::missing_setting {
namespace {

Diagnostic AtListener(const Owner& owner, const MissingKey& missing) {
  const Listener& listener = *missing.listener;
  Diagnostic finding{.severity = SeverityOf(missing.consequence),
                     .span = listener.span,
                     .subject = missing.key,
                     .message = "the consumer has no group.id, so it cannot subscribe",
                     .help = missing.remedy,
                     .related = {{owner.span, "the consumer is made here"}}};
  if (!listener.container) return finding;
  // Only a container that starts looks for its group.
  const bool waits = listener.threads.cause.kind == Cause::kStartedByCode;
  if (waits) finding.severity = Severity::kWarning;
  finding.message = fmt::format("the listener has no group, so {}",
                                waits ? "it fails when the code starts it" : "the application does not start");
  for (const Setting& line : listener.container->ignored) {
    if (line.key == missing.key) finding.related.push_back({line.key_span, "a group.id here is ignored"});
  }
  return finding;
}

Diagnostic AtOwner(const Owner& owner, const MissingKey& missing) {
  const Effective absent = owner.Get(missing.key);
  const Effective needed_by = missing.needed_by.value_or(Effective());
  Diagnostic finding = AtSettings(
      owner, {&absent, &needed_by}, SeverityOf(missing.consequence),
      missing.needed_by
          ? fmt::format("{} needs {}, which is not set, so {}", Describe(needed_by), missing.key, owner.Failure())
          : fmt::format("{} has no {}, so it {}", owner.Name(), missing.key, missing.outcome),
      missing.remedy);
  for (const Span line : missing.misspelt) finding.related.push_back({line, "this is probably meant to be it"});
  finding.related.insert(finding.related.end(), missing.related.begin(), missing.related.end());
  return finding;
}

void CheckSettings(const Owner& owner, Findings& findings) {
  if (owner.client == nullptr || !owner.IsClosed() || owner.IsUnused()) return;
  for (const MissingKey& missing : Ask(owner, &SettingChecks::missing_keys)) {
    // admin-missing-security says more.
    if (missing.is_security && FindAdminGap(owner)) continue;
    // A retry listener lacks a group where the listener that it serves does.
    if (missing.listener != nullptr && missing.listener->retries &&
        !owner.application->listeners[*missing.listener->retries].group) {
      continue;
    }
    findings.push_back(missing.listener != nullptr ? AtListener(owner, missing) : AtOwner(owner, missing));
  }
}

/// An application with profiles may never run without one. Any profile that lacks the setting too reports it in full.
void Check(const System& system, Findings& findings) {
  const std::vector<Owner>& owners = Owners(system, Reach::kAll);
  std::set<std::pair<std::string_view, std::string_view>> with_profiles;
  const auto program_of = [](const Owner& owner) {
    return std::pair<std::string_view, std::string_view>(owner.application->folder, owner.library().Core());
  };
  for (const Owner& owner : owners) {
    if (owner.application != nullptr && !owner.application->profiles.empty()) with_profiles.insert(program_of(owner));
  }
  for (const Owner& owner : owners) {
    const std::size_t first = findings.size();
    CheckOwner(owner, CheckSettings, findings);
    if (findings.size() == first || !owner.application->profiles.empty() || !with_profiles.contains(program_of(owner)))
      continue;
    for (std::size_t i = first; i < findings.size(); ++i) findings[i].severity = Severity::kInfo;
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "missing-setting",
    .severity = Severity::kError,
    .summary = "A client lacks a setting that it cannot do without.",
    .why = R"(These have no default: the brokers, both serializers or deserializers (even where no record has a
key), a Streams `application.id`, the group of a consumer that subscribes or commits, the URL for Confluent's
serializers, the delegate of Spring's `ErrorHandlingDeserializer`, and the other half of an SSL store's location and
password.

Only a client whose settings are all known is judged, so a plain `producer.properties` is not: code may complete
it. A store's password that is missing from Spring's files is a warning, since a deployment often supplies it.
What only the base files lack, while every profile supplies it, is info.

librdkafka starts without brokers and never connects, which is a warning. It needs `sasl.username` and `sasl.password`
for PLAIN and SCRAM, and its Python and Go consumers always need a `group.id`. aiokafka needs an `ssl_context` for TLS.
sarama needs the fields of its SASL mechanism, kafka-go needs brokers and a topic, and franz-go needs a group for its
options on commits.

Two cases are not run, and follow from source. `AbstractKafkaSchemaSerDeConfig` in confluentinc/schema-registry defines
`schema.registry.url` without a default. In modern-cpp-kafka, `KafkaClient::validateAndReformProperties` throws without
`bootstrap.servers`.)",
    .exception =
        "org.apache.kafka.common.config.ConfigException: Invalid value null for configuration key.serializer: must be "
        "non-null.",
    .bad = R"(-- src/main/java/com/example/Sender.java --
package com.example;

import java.util.Properties;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

public class Sender {
  public static void main(String[] args) {
    Properties settings = new Properties();
    settings.put("bootstrap.servers", "kafka.example.com:9092");
    settings.put("value.serializer", "org.apache.kafka.common.serialization.StringSerializer");
    try (KafkaProducer<String, String> producer = new KafkaProducer<>(settings)) {
      producer.send(new ProducerRecord<>("orders", "paid"));
    }
  }
}
)",
    .good = R"(-- src/main/java/com/example/Sender.java --
package com.example;

import java.util.Properties;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

public class Sender {
  public static void main(String[] args) {
    Properties settings = new Properties();
    settings.put("bootstrap.servers", "kafka.example.com:9092");
    settings.put("key.serializer", "org.apache.kafka.common.serialization.StringSerializer");
    settings.put("value.serializer", "org.apache.kafka.common.serialization.StringSerializer");
    try (KafkaProducer<String, String> producer = new KafkaProducer<>(settings)) {
      producer.send(new ProducerRecord<>("orders", "paid"));
    }
  }
}
)",
    .check = Check,
};

}  // namespace kafkalint::missing_setting
