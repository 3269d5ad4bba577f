#include <fmt/core.h>

#include "rules/support/flows.h"
#include "rules/support/owner.h"

namespace kafkalint::uncommitted_reads {
namespace {

void CheckFlow(const Flow& flow, Findings& findings) {
  const Effective isolation = flow.consumer.Get("isolation.level");
  if (flow.consumer.role != Role::kConsumer || !isolation.Is("read_uncommitted")) return;
  for (const Writer& writer : flow.writers) {
    const auto transactions = TransactionsOf(writer.producer);
    if (!transactions) continue;
    findings.push_back(
        {.span = isolation.value.span.InSource() ? isolation.value.span : flow.topic->name.span,
         .subject = flow.topic->name.text,
         .message = fmt::format(R"(topic "{}" is written in transactions, and {} also delivers the aborted ones)",
                                flow.topic->name.text, Describe(isolation)),
         .help = "set isolation.level to read_committed",
         .related = {{transactions->span, "transactions are turned on here"}, {writer.send->span, "written here"}},
         .profiles = flow.consumer.application->profiles});
    return;
  }
}

void Check(const System& system, Findings& findings) {
  for (const Flow& flow : Flows(system)) CheckFlow(flow, findings);
}

}  // namespace

extern const Rule kRule = {
    .id = "uncommitted-reads",
    .severity = Severity::kWarning,
    .preset = "production",
    .summary = "A topic is written in transactions and read without waiting for them.",
    .why = R"(A consumer's default `isolation.level` is `read_uncommitted`, so it also gets the records of
transactions that are still open or were aborted. The producer's transactions then protect nothing.)",
    .bad = R"(-- src/main/java/com/example/Orders.java --
package com.example;

import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.stereotype.Component;

@Component
public class Orders {
  private final KafkaTemplate<String, String> template;

  Orders(KafkaTemplate<String, String> template) {
    this.template = template;
  }

  @KafkaListener(topics = "orders")
  void bill(String order) {
    template.send("invoices", order);
  }

  @KafkaListener(topics = "invoices", groupId = "mail")
  void mail(String invoice) {}
}
-- src/main/resources/application.properties --
spring.kafka.consumer.group-id=billing
spring.kafka.producer.transaction-id-prefix=billing-${HOSTNAME}-
)",
    .good = R"(-- src/main/resources/application.properties --
spring.kafka.consumer.group-id=billing
spring.kafka.producer.transaction-id-prefix=billing-${HOSTNAME}-
spring.kafka.consumer.isolation-level=read_committed
)",
    .check = Check,
};

}  // namespace kafkalint::uncommitted_reads
