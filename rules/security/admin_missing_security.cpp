#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"
#include "rules/support/fixes.h"
#include "rules/support/owner.h"
#include "rules/support/security.h"

namespace kafkalint::admin_missing_security {
namespace {

Severity Grade(const Client& admin, const AdminGap& gap) {
  if (admin.usage == Usage::kUnused) return Severity::kInfo;
  return admin.usage == Usage::kUsed && gap.fatal ? Severity::kError : Severity::kWarning;
}

std::string_view Outcome(const Client& admin, const AdminGap& gap) {
  if (admin.usage == Usage::kUnused) return "it will fail to connect once something uses it";
  if (!gap.fatal) return "it may fail to connect";
  return admin.usage == Usage::kUsed ? "it cannot connect" : "it cannot connect if the application uses it";
}

std::string Remedy(const Client& admin, const Client& peer) {
  const FrameworkAdvice* advice = AdviceForOwn(admin);
  if (advice == nullptr) return "give the admin client the same settings";
  return fmt::format("{} {}", peer.maker == admin.maker ? "move them" : "set them", advice->shared_settings);
}

void CheckSettings(const Owner& admin, Findings& findings) {
  const auto gap = FindAdminGap(admin);
  if (!gap) return;
  const Client& client = *admin.client;
  std::vector<std::string> keys;
  for (const Setting* setting : gap->missing) keys.push_back(setting->key);
  std::ranges::stable_partition(keys, [](const std::string& key) { return key.starts_with("security"); });
  Diagnostic finding = AtKey(
      *gap->peer.settings->Find(keys[0]), Grade(client, *gap),
      fmt::format("the admin client lacks {}'s {}, so {}", gap->peer.Name(), Join(keys, ", "), Outcome(client, *gap)),
      Remedy(client, *gap->peer.client));
  finding.subject = "admin";
  finding.fix = ShareSecurityFix(admin, *gap);
  finding.label = fmt::format("reaches {} only", gap->peer.Name());
  finding.related.push_back({client.span, "the admin client is made here"});
  AddFirstUse(client, finding);
  findings.push_back(std::move(finding));
}

void Check(const System& system, Findings& findings) { CheckOwners(system, CheckSettings, findings, Reach::kAll); }

}  // namespace

extern const Rule kRule = {
    .id = "admin-missing-security",
    .severity = Severity::kError,
    .summary = "The producer or consumer logs in to the brokers, and the admin client does not.",
    .why = R"(Spring Boot builds three clients, and settings under `spring.kafka.producer` or
`spring.kafka.consumer` reach only that one. `KafkaAdmin` then dials the same secured port in plain text. The start
hangs until it times out, the failure is only logged, and the topics of the `NewTopic` beans are never created.

This is an error where the application uses the admin client, a warning where its sources are not at hand, and info
where they show no use. It is also a warning where only a store is missing, or the protocol comes from the
environment.)",
    .exception = "Could not configure topics\n...TimeoutException",
    .bad = R"(-- src/main/java/com/example/App.java --
package com.example;

import org.apache.kafka.clients.admin.NewTopic;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class App {
  @Bean
  NewTopic orders() {
    return new NewTopic("orders", 6, (short) 1);
  }
}
-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.producer.properties.security.protocol=SASL_PLAINTEXT
spring.kafka.producer.properties.sasl.mechanism=PLAIN
spring.kafka.producer.properties.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule \
  required username="app" password="${KAFKA_PASSWORD}";
)",
    .good = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.properties.security.protocol=SASL_PLAINTEXT
spring.kafka.properties.sasl.mechanism=PLAIN
spring.kafka.properties.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule \
  required username="app" password="${KAFKA_PASSWORD}";
)",
    .check = Check,
};

}  // namespace kafkalint::admin_missing_security
