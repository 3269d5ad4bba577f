#include <fmt/core.h>

#include <algorithm>

#include "rules/rule.h"

namespace kafkalint::missing_kafka_autoconfiguration {
namespace {

void CheckApplication(const Application& application, Findings& findings) {
  const FrameworkFacts& facts = *application.framework_facts;
  Diagnostic finding{.span = *facts.missing_integration,
                     .subject = "spring-kafka",
                     .label = "does not bring in spring-boot-kafka",
                     .help = "depend on org.springframework.boot:spring-boot-starter-kafka instead",
                     .profiles = application.profiles};
  const auto listener =
      std::ranges::find_if(application.listeners, [](const Listener& any) { return any.container.has_value(); });
  const auto unread = std::ranges::find_if(facts.properties, [](const FrameworkProperty& line) {
    return line.bound && line.readers.empty() && line.key.starts_with("spring.kafka.");
  });
  std::string_view consequence;
  for (const Use& need : facts.needs_integration)
    finding.related.push_back({need.span, fmt::format("a {} is asked for here", need.name)});
  if (!facts.needs_integration.empty()) {
    finding.severity = Severity::kError;
    consequence = "the application does not start for want of a bean";
  } else if (listener != application.listeners.end() && !facts.enables_listeners) {
    consequence = "no @KafkaListener ever starts";
    finding.related.push_back({listener->span, "never started"});
  } else if (unread != facts.properties.end()) {
    consequence = "spring.kafka.* is never bound";
  } else {
    return;
  }
  if (unread != facts.properties.end()) finding.related.push_back({unread->key_span, "never bound"});
  finding.message = fmt::format("Spring Boot {} does not configure Kafka from spring-kafka alone, so {}",
                                MinorRelease(*facts.version), consequence);
  findings.push_back(std::move(finding));
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    if (application.framework_facts && application.framework_facts->missing_integration)
      CheckApplication(application, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "missing-kafka-autoconfiguration",
    .severity = Severity::kError,
    .summary = "A Spring Boot 4 application relies on Kafka's auto-configuration without the module that holds it.",
    .why =
        R"(Up to Boot 3, having `spring-kafka` on the class path was enough to get a `KafkaTemplate`, the factories and
the listener containers. Boot 4 moved all of that to `spring-boot-kafka`, which `spring-boot-starter-kafka` brings in.
Without it the project still compiles, but no such bean exists and `spring.kafka.*` is never bound.

It is an error where the code injects one of those beans, and a warning where listeners or properties are only ignored.
Nothing is reported where a parent, a plug-in or a starter outside the repository could add the module.)",
    .exception = "No qualifying bean of type 'org.springframework.kafka.core.KafkaTemplate",
    .bad = R"(-- pom.xml --
<project>
  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.1.3</version>
  </parent>
  <artifactId>shop</artifactId>
  <dependencies>
    <dependency>
      <groupId>org.springframework.kafka</groupId>
      <artifactId>spring-kafka</artifactId>
    </dependency>
  </dependencies>
</project>
-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
-- src/main/java/shop/Signups.java --
package shop;

import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.stereotype.Component;

@Component
public class Signups {
  private final KafkaTemplate<String, String> template;

  public Signups(KafkaTemplate<String, String> template) {
    this.template = template;
  }

  public void publish(String user) {
    template.send("signups", user, "new");
  }
}
)",
    .good = R"(-- pom.xml --
<project>
  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.1.3</version>
  </parent>
  <artifactId>shop</artifactId>
  <dependencies>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-kafka</artifactId>
    </dependency>
  </dependencies>
</project>
)",
    .check = Check,
};

}  // namespace kafkalint::missing_kafka_autoconfiguration
