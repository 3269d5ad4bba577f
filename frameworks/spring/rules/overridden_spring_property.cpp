#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "frameworks/spring/rules/support/dead_properties.h"
#include "frameworks/spring/rules/support/spring_spelling.h"
#include "model/text.h"
#include "resolve/settings/relaxed_naming.h"
#include "rules/rule.h"
#include "rules/support/dead_lines.h"

namespace kafkalint::overridden_spring_property {
namespace {

/// Lines that some application, under some profile, does put to use. A file may serve several.
std::set<Span> LiveLines(const System& system) {
  std::set<Span> live;
  for (const Application& application : system.applications) {
    if (!application.framework_facts) continue;
    for (const Client& client : application.clients) {
      if (client.usage != Usage::kUsed) continue;
      for (const Setting& setting : client.settings) {
        if (std::ranges::count(application.framework_facts->dropped, setting.key_span, &DroppedProperty::key_span) == 0)
          live.insert(setting.key_span);
      }
    }
  }
  return live;
}

/// Moves a line out of a `properties` map, where the default of Boot's own property for it is what overwrites it.
std::optional<Fix> ToOwnProperty(const FrameworkFacts& facts, const DroppedProperty& dropped) {
  const std::vector<const FrameworkProperty*> lines = facts.LinesAt(dropped.key_span);
  if (dropped.cause.InSource() || lines.empty() || !Contains(lines[0]->key, ".properties")) return std::nullopt;
  const FrameworkProperty* line = lines[0];
  const auto own = IntendedSpringProperty(ParsePropertyName(ReplaceAll(line->key, ".properties", "")), facts.version);
  if (!own || *own != dropped.name) return std::nullopt;
  return Fix{.title = fmt::format("move {} to {}", line->key, *own),
             .changes = {{.span = line->key_span, .from = line->key, .to = *own}}};
}

struct Words {
  std::string why;
  std::string remedy;
};

Words WordsFor(const DroppedProperty& line) {
  const std::string role(RoleName(line.role));
  const std::string or_give_value = fmt::format("remove this line, or give {} its value", line.name);
  const std::string set_group = fmt::format("set spring.cloud.stream.bindings.{}.group instead", line.name);
  switch (line.kind) {
    case DroppedProperty::Kind::kOverwrittenByDefault:
      return {fmt::format("Spring Boot overwrites it with the default of {}, {}", line.name, line.value),
              line.belongs_in_property ? fmt::format("set {} instead", line.name) : or_give_value};
    case DroppedProperty::Kind::kOverwrittenByProperty:
      return {fmt::format("Spring Boot overwrites it for the {} with {}", role, line.name), or_give_value};
    case DroppedProperty::Kind::kOverwrittenByCode:
      return {fmt::format(R"(the bean "{}" overwrites it)", line.name),
              "remove the line, or the code that overwrites it"};
    case DroppedProperty::Kind::kNotCopied:
      return {fmt::format(R"(the bean "{}" builds the {}'s settings itself and does not copy it)", line.name, role),
              fmt::format(
                  "start the bean's map from KafkaProperties.build{}{}Properties(), or remove what it does not copy",
                  Upper(role.substr(0, 1)), role.substr(1))};
    case DroppedProperty::Kind::kNotConfigured:
      return {"every listener uses a container factory that Boot's configurer never sees",
              "pass the factory to ConcurrentKafkaListenerContainerFactoryConfigurer.configure, or remove the line"};
    case DroppedProperty::Kind::kFileNotLoaded:
      return {"nothing loads " + line.name,
              fmt::format("move its Kafka properties to the application's own file, or {}",
                          line.name.starts_with("bootstrap.") ? "add spring-cloud-starter-bootstrap"
                                                              : "name it in spring.config.import")};
    case DroppedProperty::Kind::kFilteredOut:
      return {
          "the Kafka binder passes on only Kafka's own keys from its configuration map",
          fmt::format("check its spelling; a serializer's key goes under {}producer-properties or consumer-properties",
                      line.name)};
    case DroppedProperty::Kind::kChannelHasNoGroup:
      return {"the Kafka binder ignores it, and gives a binding without a group a new one at each start", set_group};
    case DroppedProperty::Kind::kGroupInSharedMap:
      return {"the Kafka binder takes the group from the binding alone", set_group};
    case DroppedProperty::Kind::kUnusedField:
      break;
  }
  return {"it is read into a field that nothing uses", "put the field into the client's settings, or remove both"};
}

bool ChangesNothing(const Application& application, const DroppedProperty& dropped) {
  const FrameworkFacts& facts = *application.framework_facts;
  const std::vector<const FrameworkProperty*> lines = facts.LinesAt(dropped.key_span);
  if (dropped.harmless || lines.size() != 1) return dropped.harmless;
  const FrameworkProperty& line = *lines[0];
  const PropertyName name = line.is_variable ? ParseVariableName(line.key) : ParsePropertyName(line.key);
  const std::optional<std::string> property = line.bound ? Dotted(name) : IntendedSpringProperty(name, facts.version);
  return property && ChangesNothingAs(application, line, *property);
}

Diagnostic Describe(const Application& application, std::vector<const DroppedProperty*> lines) {
  std::ranges::sort(lines, {}, [](const DroppedProperty* line) { return std::pair(line->harmless, line->key_span); });
  // Baselines know the finding by this line, whichever is shown first.
  const std::string& subject = lines[0]->key;
  const auto matters = [&](const DroppedProperty* line) { return !ChangesNothing(application, *line); };
  if (const auto worst = std::ranges::find_if(lines, matters); worst != lines.end())
    std::rotate(lines.begin(), worst, worst + 1);
  const DroppedProperty& first = *lines[0];
  const auto [why, remedy] = WordsFor(first);
  const bool is_alone = lines.size() == 1;
  Diagnostic finding{.severity = matters(&first) ? Severity::kWarning : Severity::kInfo,
                     .span = first.key_span,
                     .subject = subject,
                     .message = fmt::format("{}{} never {} Kafka: {}", first.key,
                                            is_alone ? "" : " and " + Counted(std::ssize(lines) - 1, "more line"),
                                            is_alone ? "reaches" : "reach", why),
                     .label = first.harmless    ? "the code has a value of its own"
                              : matters(&first) ? "has no effect"
                                                : std::string(kSameWithoutIt),
                     .help = remedy,
                     .related = {{first.cause, why}},
                     .profiles = application.profiles};
  for (const DroppedProperty* line : lines) {
    finding.related.push_back({line->key_span, line->harmless  ? "nor this, though the code has a value of its own"
                                               : matters(line) ? "nor does this"
                                                               : fmt::format("nor this, though {}", kSameWithoutIt)});
  }
  if (is_alone) finding.fix = ToOwnProperty(*application.framework_facts, first);
  return finding;
}

void Check(const System& system, Findings& findings) {
  const auto drops_any = [](const Application& each) {
    return each.framework_facts && !each.framework_facts->dropped.empty();
  };
  if (std::ranges::none_of(system.applications, drops_any)) return;
  const std::set<Span> live = LiveLines(system);
  for (const Application& application : system.applications) {
    if (!drops_any(application)) continue;
    std::map<std::tuple<Span, DroppedProperty::Kind, std::string_view, FileId>, std::vector<const DroppedProperty*>>
        by_cause;
    for (const DroppedProperty& line : application.framework_facts->dropped) {
      if (!live.contains(line.key_span))
        by_cause[{line.cause, line.kind, line.name, line.key_span.file}].push_back(&line);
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

All the lines that one bean drops are one finding. It is info (see `docs/levels.md`) where the client has the value of each
line anyway, or where the code sets a value that cannot be told. Nothing is reported where the bean's settings cannot be followed to the end.)",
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
