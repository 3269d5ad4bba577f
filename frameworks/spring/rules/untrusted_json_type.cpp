#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "frameworks/spring/rules/support/listener_signature.h"
#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/json_types.h"

namespace kafkalint::untrusted_json_type {
namespace {

bool IsSpringJson(const Setting* setting, std::string_view kind) {
  const std::string_view name = setting != nullptr && setting->value.IsKnown() ? Trim(setting->value.text) : "";
  return name.starts_with("org.springframework.kafka.support.serializer.") &&
         name.ends_with(fmt::format("Json{}", kind));
}

/// What a consumer's JsonDeserializer accepts, and the lines that say so.
struct StatedTrust : Trust {
  const Setting* deserializer = nullptr;
  const Setting* listed = nullptr;
};

std::optional<StatedTrust> StatedTrustOf(const Client& consumer) {
  const Setting* deserializer = ValueDeserializerOf(consumer);
  const Setting* listed = consumer.settings.Find("spring.json.trusted.packages");
  if (!IsSpringJson(deserializer, "Deserializer")) return std::nullopt;
  if (deserializer->value.type == ValueType::kObject && listed == nullptr) return std::nullopt;
  const std::optional<Trust> trust = TrustOf(consumer.settings);
  return trust ? std::optional(StatedTrust{*trust, deserializer, listed}) : std::nullopt;
}

bool IsApplicationType(const TypeName& type) {
  const std::string package = PackageOf(type.name);
  return !package.empty() && !package.starts_with("java") && !package.starts_with("kotlin") &&
         !package.starts_with("com.fasterxml") && !package.starts_with("tools.jackson");
}

struct Sender {
  const Application* application;
  const Send* send;
  /// What it writes into the type header; empty where that cannot be told.
  std::string type_id;
};

std::string TypeIdOf(const Application& application, const Send& send) {
  if (!send.client || !IsApplicationType(send.value_type)) return "";
  const Client& producer = application.clients[*send.client];
  const Setting* serializer = producer.settings.Find("value.serializer");
  if (!IsSpringJson(serializer, "Serializer") ||
      JsonSwitch(producer.settings, "spring.json.add.type.headers") != true ||
      JsonSetting(producer.settings, "spring.json.type.mapping") != "") {
    return "";
  }
  return send.value_type.name;
}

using Senders = std::multimap<std::string, Sender>;

Senders SendersByTopic(const System& system) {
  Senders senders;
  for (const Application& application : system.applications) {
    for (const Send& send : application.sends) {
      if (send.topic.name.IsKnown())
        senders.insert({send.topic.name.text, {&application, &send, TypeIdOf(application, send)}});
    }
  }
  return senders;
}

const TypeName* ValueTypeOf(const TypeName& parameter) {
  const std::string_view name = SimpleName(parameter);
  const bool wraps = name == "List" || name == "Message" || name.starts_with("ConsumerRecord");
  if (wraps && !parameter.arguments.empty()) return ValueTypeOf(parameter.arguments.back());
  return IsApplicationType(parameter) && !parameter.name.starts_with("org.") ? &parameter : nullptr;
}

// The application's own sends are certain to reach the listener. Another's may belong to an unrelated sample, so they
// count only where they send a class of the expected name and all of them are refused.
const Sender* FindRefused(const Senders& senders, const Application& application, const TopicRef& topic,
                          const Trust& trust, const TypeName* expected) {
  const Sender* foreign = nullptr;
  bool may_be_fed = false;
  for (auto [at, end] = senders.equal_range(topic.name.text); at != end; ++at) {
    const Sender& sender = at->second;
    const bool refused = !sender.type_id.empty() && !trust.Accepts(sender.type_id);
    if (refused && sender.application == &application) return &sender;
    may_be_fed = may_be_fed || !refused;
    if (refused && expected != nullptr && SimpleName(sender.send->value_type) == SimpleName(*expected))
      foreign = &sender;
  }
  return may_be_fed ? nullptr : foreign;
}

void CheckListener(const Senders& senders, const Application& application, const Listener& listener,
                   Findings& findings) {
  const Client* consumer = ClientOf(application, listener);
  const std::optional<StatedTrust> trust = consumer != nullptr ? StatedTrustOf(*consumer) : std::nullopt;
  if (!trust) return;
  const ListenerParameter* payload = PayloadParameter(listener);
  const TypeName* expected = payload != nullptr ? ValueTypeOf(payload->type) : nullptr;
  const Sender* sender = nullptr;
  for (const TopicRef& topic : listener.topics) {
    if (sender == nullptr && topic.name.IsKnown()) sender = FindRefused(senders, application, topic, *trust, expected);
  }
  // Without a default type, the header is the only way for a record to become the listener's class.
  const bool cannot_get_its_type = expected != nullptr && !trust->has_default_type && !trust->Accepts(expected->name) &&
                                   trust->mapped_ids.empty() &&
                                   !(listener.container && listener.container->converts_messages);
  if (sender == nullptr && !cannot_get_its_type) return;

  const std::string& type = sender != nullptr ? sender->type_id : expected->name;
  const bool is_other_class = expected != nullptr && PackageOf(expected->name) != PackageOf(type) &&
                              SimpleName(*expected) == AfterLast(type, '.');
  const bool is_listed = trust->listed != nullptr && trust->listed->value.span.InSource();
  Diagnostic finding{
      .severity = Severity::kError,
      .span = (is_listed ? trust->listed : trust->deserializer)->value.span,
      .subject = PackageOf(type),
      .message = fmt::format("the JSON deserializer does not trust the package of {}, so {} gets none of those records",
                             type, listener.name),
      .label = is_listed ? fmt::format("does not cover {}", PackageOf(type)) : "trusts only java.util and java.lang",
      .help = is_other_class
                  ? fmt::format("set spring.json.type.mapping to {}:{} for the consumer", type, expected->name)
                  : fmt::format("add {} to spring.json.trusted.packages for the consumer", PackageOf(type)),
      .related = {{payload != nullptr ? payload->span : listener.span, "expected here"}},
      .profiles = application.profiles};
  if (sender != nullptr) finding.related.push_back({sender->send->span, "sent here, with its class in a header"});
  findings.push_back(std::move(finding));
}

void Check(const System& system, Findings& findings) {
  const Senders senders = SendersByTopic(system);
  for (const Application& application : system.applications) {
    for (const Listener& listener : application.listeners) CheckListener(senders, application, listener, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "untrusted-json-type",
    .severity = Severity::kError,
    .summary = "Spring's JSON deserializer will refuse the class that it is sent.",
    .why =
        R"(Spring's JSON serializer writes a record's class into a header. The deserializer loads that class only if its
package is trusted, and by default only `java.util` and `java.lang` are. Every such record fails, and without an
`ErrorHandlingDeserializer` the consumer retries the first one for ever.

`com.example.*` trusts the packages below `com.example` but not `com.example` itself. The packages of
`spring.json.value.default.type` and of mapped types are trusted too. The class is taken from the sends to the topic,
or from the listener's parameter where only a header could produce it.)",
    .exception = "The class 'shop.Ticket' is not in the trusted packages",
    .bad = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=router
spring.kafka.consumer.auto-offset-reset=earliest
spring.kafka.consumer.value-deserializer=org.springframework.kafka.support.serializer.JsonDeserializer
-- src/main/java/shop/Ticket.java --
package shop;

public record Ticket(String subject) {}
-- src/main/java/shop/Router.java --
package shop;

import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
public class Router {
  @KafkaListener(topics = "tickets")
  public void route(Ticket ticket) {}
}
)",
    .good = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=router
spring.kafka.consumer.auto-offset-reset=earliest
spring.kafka.consumer.value-deserializer=org.springframework.kafka.support.serializer.JsonDeserializer
spring.kafka.consumer.properties.spring.json.trusted.packages=shop
)",
    .check = Check,
};

}  // namespace kafkalint::untrusted_json_type
