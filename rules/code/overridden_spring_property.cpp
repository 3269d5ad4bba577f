#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/spring_spelling.h"

namespace kafkalint::overridden_spring_property {
namespace {

/// Lines that some application, under some profile, does put to use. A file may serve several.
std::set<Span> LiveLines(const System& system) {
  std::set<Span> live;
  for (const Application& application : system.applications) {
    if (!application.spring) continue;
    for (const Client& client : application.clients) {
      if (client.usage != Usage::kUsed) continue;
      for (const Setting& setting : client.settings) {
        if (std::ranges::count(application.spring->dropped, setting.key_span, &DroppedProperty::key_span) == 0)
          live.insert(setting.key_span);
      }
    }
  }
  return live;
}

/// Moves a line out of a `properties` map, where the default of Boot's own property for it is what overwrites it.
std::optional<Fix> ToOwnProperty(const SpringFacts& facts, const DroppedProperty& dropped) {
  const std::vector<const SpringProperty*> lines = facts.LinesAt(dropped.key_span);
  if (dropped.cause.span.InSource() || lines.empty() || !Contains(lines[0]->key, ".properties")) return std::nullopt;
  const SpringProperty* line = lines[0];
  const auto own =
      IntendedSpringProperty(ParsePropertyName(ReplaceAll(line->key, ".properties", "")), facts.boot_version);
  if (!own || !Contains(dropped.remedy, *own)) return std::nullopt;
  return Fix{.title = fmt::format("move {} to {}", line->key, *own),
             .changes = {{.span = line->key_span, .from = line->key, .to = *own}}};
}

Diagnostic Describe(const Application& application, std::vector<const DroppedProperty*> lines) {
  std::ranges::sort(lines, {}, [](const DroppedProperty* line) { return std::pair(line->harmless, line->key_span); });
  const DroppedProperty& first = *lines[0];
  const bool is_alone = lines.size() == 1;
  Diagnostic finding{.severity = first.harmless ? Severity::kInfo : Severity::kWarning,
                     .span = first.key_span,
                     .subject = first.key,
                     .message = fmt::format("{}{} never {} Kafka: {}", first.key,
                                            is_alone ? "" : " and " + Counted(std::ssize(lines) - 1, "more line"),
                                            is_alone ? "reaches" : "reach", first.cause.message),
                     .label = first.harmless ? "the code has a value of its own" : "has no effect",
                     .help = first.remedy,
                     .related = {first.cause},
                     .profiles = application.profiles};
  for (const DroppedProperty* line : lines) {
    finding.related.push_back(
        {line->key_span, line->harmless ? "nor this, though the code has a value of its own" : "nor does this"});
  }
  if (is_alone) finding.fix = ToOwnProperty(*application.spring, first);
  return finding;
}

void Check(const System& system, Findings& findings) {
  const auto drops_any = [](const Application& each) { return each.spring && !each.spring->dropped.empty(); };
  if (std::ranges::none_of(system.applications, drops_any)) return;
  const std::set<Span> live = LiveLines(system);
  for (const Application& application : system.applications) {
    if (!drops_any(application)) continue;
    std::map<std::tuple<Span, std::string_view, FileId>, std::vector<const DroppedProperty*>> by_cause;
    for (const DroppedProperty& line : application.spring->dropped) {
      if (!live.contains(line.key_span))
        by_cause[{line.cause.span, line.cause.message, line.key_span.file}].push_back(&line);
    }
    for (const auto& [cause, lines] : by_cause) findings.push_back(Describe(application, lines));
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "overridden-spring-property",
    .severity = Severity::kWarning,
    .summary = "A Spring property is valid but never reaches the Kafka client.",
    .why =
        R"(A `ProducerFactory`, `ConsumerFactory` or `KafkaAdmin` bean of the application's own replaces Boot's, and then
only what its code copies reaches Kafka. The same holds for `spring.kafka.listener.*` and a container factory that
Boot's configurer never sees, for a key that is read into a field which nothing uses, and for the few keys that Boot
itself overwrites, such as `bootstrap.servers` in a `properties` map from Boot 3.1 on.

All the lines that one bean drops are one finding. It is an info where the code sets each of them too, to the same
value or to one that cannot be told. Nothing is reported where the bean's settings cannot be followed to the end.)",
    .bad = R"(-- src/main/resources/application.yml --
spring:
  kafka:
    bootstrap-servers: kafka.example.com:9092
    producer:
      compression-type: zstd
-- src/main/java/com/example/Messaging.java --
package com.example;

import java.util.Map;
import org.apache.kafka.common.serialization.StringSerializer;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;

@Configuration
class Messaging {
  @Bean
  KafkaTemplate<String, String> template(@Value("${spring.kafka.bootstrap-servers}") String brokers) {
    Map<String, Object> settings = Map.of("bootstrap.servers", brokers);
    return new KafkaTemplate<>(
        new DefaultKafkaProducerFactory<>(settings, new StringSerializer(), new StringSerializer()));
  }
}
)",
    .good = R"(-- src/main/java/com/example/Messaging.java --
package com.example;

import org.springframework.boot.autoconfigure.kafka.KafkaProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;

@Configuration
class Messaging {
  @Bean
  KafkaTemplate<String, String> template(KafkaProperties properties) {
    return new KafkaTemplate<>(new DefaultKafkaProducerFactory<>(properties.buildProducerProperties()));
  }
}
)",
    .check = Check,
};

}  // namespace kafkalint::overridden_spring_property
