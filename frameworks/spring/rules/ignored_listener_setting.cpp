#include <fmt/core.h>

#include "frameworks/spring/framework.h"
#include "frameworks/spring/rules/support/listener_signature.h"
#include "rules/rule.h"

namespace kafkalint::ignored_listener_setting {
namespace {

/// What the consumers get instead; null where they get nothing.
const Value* ValueInForce(const Application& application, const Listener& listener, std::string_view key) {
  if (key == "group.id") return listener.group ? &*listener.group : nullptr;
  if (key == "client.id" && listener.client_id_prefix) return &*listener.client_id_prefix;
  const Client* client = ClientOf(application, listener);
  const Setting* setting = client != nullptr ? client->settings.Find(key) : nullptr;
  return setting != nullptr ? &setting->value : nullptr;
}

void CheckLine(const Application& application, const Listener& listener, const Setting& line, Findings& findings) {
  const Value* in_force = ValueInForce(application, listener, line.key);
  const bool is_group = line.key == "group.id";
  // missing-setting reports a listener that is left without a group.
  if (is_group && in_force == nullptr && !listener.assigns_manually) return;
  const bool is_harmless = in_force != nullptr && line.value.IsKnown() && in_force->Is(line.value.text);
  const bool is_identity = is_group || line.key == "client.id";
  findings.push_back(
      {.severity = is_harmless ? Severity::kInfo : Severity::kWarning,
       .span = line.key_span,
       .subject = line.key,
       .message = is_identity ? fmt::format("Spring Kafka ignores {} in a listener's consumer properties", line.key)
                              : fmt::format("{} has no effect, as a container factory passes no consumer properties on",
                                            line.key),
       .label = is_harmless ? "the consumers get the same value from elsewhere" : "never reaches a consumer",
       .help = is_harmless ? "remove it"
               : is_group  ? "remove it, or name the group in groupId; a new group does not have the old one's offsets"
               : is_identity ? "remove it, or set clientIdPrefix"
                             : "set it on the consumer factory, or in the properties of the @KafkaListener",
       .related = {{in_force != nullptr ? in_force->span : Span(), "this is used instead"}},
       .profiles = application.profiles});
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    if (spring::IsAnothers(application)) continue;
    for (const Listener& listener : application.listeners) {
      if (!listener.container || listener.retries) continue;
      for (const Setting& line : listener.container->ignored) {
        if (line.key_span.InSource()) CheckLine(application, listener, line, findings);
      }
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "ignored-listener-setting",
    .severity = Severity::kWarning,
    .summary = "A consumer setting on a listener or its container factory never reaches the consumer.",
    .why =
        R"(Spring Kafka lays the `properties` of a `@KafkaListener` over the consumer factory's settings, but leaves out
`group.id` and `client.id`. The listener then stays in the factory's group, and shares its partitions with the other
listeners there.

From Spring Kafka 2.5 on, a container factory does not copy the `kafkaConsumerProperties` of its own
`ContainerProperties` to its containers. They take effect on a container, for example in a `ContainerCustomizer`.

It is an info where the consumers get the same value from elsewhere.)",
    .bad = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=shop
-- src/main/java/shop/Audit.java --
package shop;

import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
public class Audit {
  @KafkaListener(topics = "payments", properties = "group.id=audit")
  public void record(String payment) {}
}
)",
    .good = R"(-- src/main/java/shop/Audit.java --
package shop;

import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
public class Audit {
  @KafkaListener(topics = "payments", groupId = "audit")
  public void record(String payment) {}
}
)",
    .check = Check,
};

}  // namespace kafkalint::ignored_listener_setting
