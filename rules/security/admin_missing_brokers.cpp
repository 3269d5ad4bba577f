#include <fmt/core.h>

#include <algorithm>

#include "kafka/library/key_spelling.h"
#include "model/framework.h"
#include "model/text.h"
#include "rules/support/fixes.h"
#include "rules/support/owner.h"
#include "rules/support/security.h"

namespace kafkalint::admin_missing_brokers {
namespace {

bool IsLocalDefault(const Value& address) {
  return address.text.ends_with("localhost:9092") || address.text.ends_with("127.0.0.1:9092");
}

bool GoesElsewhere(const Value& brokers, std::string_view common_property) {
  if (brokers.IsKnown()) return std::ranges::none_of(brokers.AsList(), IsLocalDefault);
  // Whoever supplies the common property supplies the admin client too.
  const std::string source = Letters(brokers.cause.name);
  return brokers.cause.IsPlaceholder() && !Contains(source, Letters(common_property));
}

void CheckSettings(const Owner& admin, Findings& findings) {
  if (admin.role != Role::kAdmin || admin.client->usage != Usage::kUsed || !admin.IsClosed() ||
      !HasDefaultBrokers(admin))
    return;
  if (admin.client->maker->framework == nullptr) return;
  const FrameworkAdvice& advice = admin.client->maker->framework->advice;
  for (const Owner& peer : PeersOf(admin)) {
    const Setting* brokers = peer.settings->Find("bootstrap.servers");
    if (brokers == nullptr || !GoesElsewhere(brokers->value, advice.brokers_property)) continue;
    Diagnostic finding =
        AtValue(*brokers, Severity::kWarning,
                fmt::format("{} goes to {} while the admin client stays on localhost:9092, the default", peer.Name(),
                            brokers->value.IsKnown() ? Display(*brokers) : "brokers from the environment"),
                fmt::format("set {}, which the admin client reads too", advice.brokers_property));
    AddFirstUse(*admin.client, finding);
    if (admin.client->maker == advice.own_maker && brokers->route == Route::kConverted)
      finding.fix = SectionFix(peer, *brokers, std::nullopt);
    findings.push_back(std::move(finding));
    return;
  }
}

void Check(const System& system, Findings& findings) { CheckOwners(system, CheckSettings, findings); }

}  // namespace

extern const Rule kRule = {
    .id = "admin-missing-brokers",
    .severity = Severity::kWarning,
    .summary = "The admin client stays on localhost:9092 while the other clients go elsewhere.",
    .why = R"(Spring Boot's `KafkaAdmin` takes its brokers from `spring.kafka.bootstrap-servers`, whose default is
`localhost:9092`. An address under `spring.kafka.producer`, or in a factory that the application builds itself, does
not reach it. The start waits for a timeout and the topics are never created; on a developer's machine they may be
created on the wrong cluster.

It is reported only where the application uses the admin client.)",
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
spring.kafka.producer.bootstrap-servers=kafka.example.com:9092
)",
    .good = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
)",
    .check = Check,
};

}  // namespace kafkalint::admin_missing_brokers
