#include <fmt/core.h>

#include <set>

#include "model/text.h"
#include "rules/support/librdkafka/checks.h"
#include "rules/support/owner.h"
#include "rules/support/python/checks.h"
#include "rules/support/security.h"
#include "rules/support/stray_keys.h"

namespace kafkalint::missing_setting {
namespace {

void Report(const Owner& owner, std::string_view key, const Effective* needed_by, std::string help, Findings& findings,
            Severity severity = Severity::kError) {
  const Effective missing = owner.Get(key);
  const std::string message =
      needed_by == nullptr
          ? fmt::format("{} has no {}, so it cannot be created", owner.Name(), key)
          : fmt::format("{} needs {}, which is not set, so {}", Describe(*needed_by), key, owner.Failure());
  Diagnostic finding = needed_by == nullptr
                           ? AtSettings(owner, {&missing}, severity, message, std::move(help))
                           : AtSettings(owner, {&missing, needed_by}, severity, message, std::move(help));
  for (const Setting& setting : *owner.settings) {
    if (WhyStray(owner, setting) && IntendedKey(owner, setting.key) == key) {
      finding.related.push_back({setting.key_span, "this is probably meant to be it"});
    }
  }
  findings.push_back(std::move(finding));
}

bool IsEmptyList(const Effective& list) {
  return list.value.IsKnown() && list.value.text.find_first_not_of(", \t") == std::string::npos &&
         list.value.type != ValueType::kObject;
}

void CheckBrokers(const Owner& owner, Findings& findings) {
  const bool has_controllers =
      owner.Define("bootstrap.controllers") != nullptr && !IsEmptyList(owner.Get("bootstrap.controllers"));
  if (IsEmptyList(owner.Get("bootstrap.servers")) && !(owner.role == Role::kAdmin && has_controllers)) {
    Report(owner, "bootstrap.servers", nullptr, "set bootstrap.servers to the brokers, as host:port", findings);
  }
}

bool UsesRegistry(std::string_view name) {
  const std::string_view simple = AfterLast(name, '.');
  return name.starts_with("io.confluent.kafka.") &&
         (Contains(simple, "Avro") || Contains(simple, "Protobuf") || Contains(simple, "JsonSchema"));
}

void CheckSerializer(const Owner& owner, std::string_view side, Findings& findings) {
  const std::string key = fmt::format("{}.{}", side, owner.role == Role::kProducer ? "serializer" : "deserializer");
  const std::string delegate = fmt::format("spring.deserializer.{}.delegate.class", side);
  Effective named = owner.Get(key);
  if (named.IsNull()) Report(owner, key, nullptr, fmt::format("set {}, or pass one to the constructor", key), findings);
  // An object may have been given what it needs when it was made.
  if (!named.value.IsKnown() || named.value.type == ValueType::kObject) return;
  if (named.value.text.starts_with("org.springframework.kafka.support.serializer.ErrorHandlingDeserializer")) {
    if (owner.Get(delegate).IsNull()) {
      Report(owner, delegate, &named, fmt::format("set {} to the deserializer that it wraps", delegate), findings);
    }
    named = owner.Get(delegate);
  }
  if (UsesRegistry(named.value.text) && owner.Get("schema.registry.url").IsNull()) {
    Report(owner, "schema.registry.url", &named, "set schema.registry.url beside it", findings);
  }
}

void CheckSslStores(const Owner& owner, Findings& findings) {
  const auto needs = [&](std::string_view stated_key, std::string_view key, Severity severity = Severity::kError) {
    const Effective stated = owner.Get(stated_key);
    if (IsStated(stated) && owner.Define(stated_key) != nullptr && owner.Get(key).IsNull()) {
      Report(owner, key, &stated, fmt::format("set {}, or remove {}", key, stated_key), findings, severity);
    }
  };
  const auto lacks = [&](std::string_view key) {
    return owner.settings->Find(key) == nullptr || owner.Define(key) == nullptr;
  };
  needs("ssl.keystore.key", "ssl.keystore.certificate.chain");
  needs("ssl.keystore.certificate.chain", "ssl.keystore.key");
  if (lacks("ssl.truststore.certificates")) needs("ssl.truststore.password", "ssl.truststore.location");
  if (!lacks("ssl.keystore.key") || !lacks("ssl.keystore.certificate.chain")) return;
  needs("ssl.keystore.password", "ssl.keystore.location");
  if (const Effective type = owner.Get("ssl.keystore.type"); type.value.IsKnown() && !type.value.Is("PEM")) {
    needs("ssl.keystore.location", "ssl.keystore.password", owner.IsManaged() ? Severity::kWarning : Severity::kError);
  }
}

/// Before 2.2 the default group was the empty name.
bool NeedsNamedGroup(const Owner& owner) { return owner.IsManaged() || owner.release >= Version{2, 2}; }

void CheckGroup(const Owner& owner, Findings& findings) {
  if (!NeedsNamedGroup(owner) || owner.settings->Find("group.id") != nullptr) return;
  if (const Effective commits = owner.Get("enable.auto.commit");
      !owner.IsManaged() && IsStated(commits) && commits.Is("true")) {
    Report(owner, "group.id", &commits, "set group.id, or turn auto commit off", findings);
    return;
  }
  for (const Listener& listener : owner.application->listeners) {
    const bool is_its_own = listener.client && &owner.application->clients[*listener.client] == owner.client;
    if (!is_its_own || listener.group || listener.assigns_manually) continue;
    findings.push_back({.severity = Severity::kError,
                        .span = listener.span,
                        .subject = "group.id",
                        .message = listener.container ? "the listener has no group, so the application does not start"
                                                      : "the consumer has no group.id, so it cannot subscribe",
                        .help = listener.container ? "give it a groupId, or set spring.kafka.consumer.group-id"
                                                   : "set group.id, or assign partitions instead",
                        .related = {{owner.span, "the consumer is made here"}}});
  }
}

void CheckSettings(const Owner& owner, Findings& findings) {
  if (owner.client == nullptr || !owner.IsClosed() || owner.IsUnused()) return;
  CheckBrokers(owner, findings);
  if (owner.role == Role::kProducer || owner.role == Role::kConsumer) {
    CheckSerializer(owner, "key", findings);
    CheckSerializer(owner, "value", findings);
  }
  if (owner.role == Role::kConsumer) CheckGroup(owner, findings);
  if (const Effective aware = owner.Get("partitioner.rack.aware");
      owner.Define(aware.key) != nullptr && aware.Is("true") && owner.Get("client.rack").Is("")) {
    Report(owner, "client.rack", &aware, "set client.rack to the producer's rack", findings);
  }
  if (owner.role == Role::kStreams && owner.Get("application.id").IsNull()) {
    Report(owner, "application.id", nullptr, "set application.id, which also names its group", findings);
  }
  if (LoadsSslStores(owner)) CheckSslStores(owner, findings);
}

/// An application with profiles may never run without one. Any profile that lacks the setting too reports it in full.
void Check(const System& system, Findings& findings) {
  std::set<std::string_view> with_profiles;
  for (const Application& application : system.applications) {
    if (!application.profiles.empty()) with_profiles.insert(application.folder);
  }
  for (const Owner& owner : Owners(system)) {
    const std::size_t first = findings.size();
    CheckOwner(owner, CheckSettings, findings);
    if (findings.size() == first || !owner.application->profiles.empty() ||
        !with_profiles.contains(owner.application->folder))
      continue;
    for (std::size_t i = first; i < findings.size(); ++i) findings[i].severity = Severity::kInfo;
  }
  CheckOwners(system, librdkafka::CheckMissingKeys, findings, Reach::kLibrdkafka);
  CheckOwners(system, python::CheckMissingArguments, findings, Reach::kPython);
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

Only a client whose settings are all in sight is judged, so a plain `producer.properties` is not: code may complete
it. A store's password that is missing from Spring's files is a warning, since a deployment often supplies it.
What only the base files lack, while every profile supplies it, is info.

librdkafka starts without brokers and never connects, which is a warning. It needs `sasl.username` and `sasl.password`
for PLAIN and SCRAM, and its Python and Go consumers always need a `group.id`. aiokafka needs an `ssl_context` for TLS.)",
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
