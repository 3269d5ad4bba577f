#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "frameworks/spring/rules/support/listener_signature.h"
#include "model/path.h"
#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::untrusted_json_type {
namespace {

bool IsSpringJson(const Setting* setting, std::string_view kind) {
  const std::string_view name = setting != nullptr && setting->value.IsKnown() ? Trim(setting->value.text) : "";
  return name.starts_with("org.springframework.kafka.support.serializer.") &&
         name.ends_with(fmt::format("Json{}", kind));
}

// The leading elements in lower case, so that a nested class has its outer class's package.
std::string PackageOf(std::string_view type) {
  std::vector<std::string> elements;
  for (const std::string_view element : Split(type.substr(0, type.rfind('.') + 1), '.')) {
    if (element.empty() || element != Lower(element.substr(0, 1)) + std::string(element.substr(1))) break;
    elements.emplace_back(element);
  }
  return Join(elements, ".");
}

/// The text of a key: empty where it is not set, and absent where it cannot be told.
std::optional<std::string> TextOf(const Client& client, std::string_view key) {
  const Setting* setting = client.settings.Find(key);
  if (setting == nullptr) return client.settings.visibility() == Visibility::kClosed ? std::optional("") : std::nullopt;
  return setting->value.IsKnown() ? std::optional(ReplaceAll(setting->value.text, " ", "")) : std::nullopt;
}

/// What a JsonDeserializer accepts.
struct Trust {
  const Setting* deserializer = nullptr;
  const Setting* listed = nullptr;
  std::vector<std::string> patterns = {"java.util", "java.lang"};
  std::vector<std::string> mapped_ids;
  bool has_default_type = false;

  void AddPackageOf(std::string_view type) {
    patterns.push_back(PackageOf(type));
    patterns.push_back(PackageOf(type) + ".*");
  }

  // The declared type may be the parent of the classes that are sent, so a trusted package below its own counts.
  bool Accepts(const std::string& type_id) const {
    const std::string package = PackageOf(type_id);
    return std::ranges::count(mapped_ids, ReplaceAll(type_id, "$", ".")) > 0 ||
           std::ranges::any_of(patterns, [&](const std::string& pattern) {
             return MatchesGlob(pattern, package) || (pattern.starts_with(package + ".") && pattern != package + ".*");
           });
  }
};

// Nothing where the consumer does not go by type headers, or where that cannot be told.
std::optional<Trust> TrustOf(const Client& consumer) {
  Trust trust{.deserializer = ValueDeserializerOf(consumer),
              .listed = consumer.settings.Find("spring.json.trusted.packages")};
  if (!IsSpringJson(trust.deserializer, "Deserializer")) return std::nullopt;
  if (trust.deserializer->value.type == ValueType::kObject && trust.listed == nullptr) return std::nullopt;
  const auto packages = TextOf(consumer, "spring.json.trusted.packages");
  const auto mappings = TextOf(consumer, "spring.json.type.mapping");
  const auto default_type = TextOf(consumer, "spring.json.value.default.type");
  const auto uses_headers = TextOf(consumer, "spring.json.use.type.headers");
  if (!packages || !mappings || !default_type || !uses_headers ||
      TextOf(consumer, "spring.json.value.type.method") != "" ||
      !(uses_headers->empty() || EqualsIgnoreCase(*uses_headers, "true"))) {
    return std::nullopt;
  }
  for (const std::string_view pattern : Split(*packages, ',')) {
    if (!Trim(pattern).empty()) trust.patterns.emplace_back(Trim(pattern));
  }
  for (const std::string_view mapping : Split(*mappings, ',')) {
    if (Trim(mapping).empty()) continue;
    trust.mapped_ids.push_back(ReplaceAll(Trim(mapping.substr(0, mapping.find(':'))), "$", "."));
    trust.AddPackageOf(AfterLast(mapping, ':'));
  }
  trust.has_default_type = !default_type->empty();
  if (trust.has_default_type) trust.AddPackageOf(*default_type);
  return trust;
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
  const auto adds_headers = TextOf(producer, "spring.json.add.type.headers");
  // An object may have been told by a setter to write no headers.
  if (!IsSpringJson(serializer, "Serializer") || serializer->value.type == ValueType::kObject || !adds_headers ||
      EqualsIgnoreCase(*adds_headers, "false") || TextOf(producer, "spring.json.type.mapping") != "") {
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
  const std::optional<Trust> trust = consumer != nullptr ? TrustOf(*consumer) : std::nullopt;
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
