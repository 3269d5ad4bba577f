#include <fmt/core.h>

#include "model/framework.h"
#include "rules/rule.h"

namespace kafkalint::unresolved_placeholder {
namespace {

void WordAsUndefined(const Framework& framework, const UnresolvedPlaceholder& placeholder, Diagnostic& finding) {
  finding.message = fmt::format(
      "no file or deployment defines ${{{}}} and it has no default, so {}", placeholder.name,
      placeholder.in_code ? std::string_view("the application does not start") : framework.advice.unresolved_outcome);
  finding.label = "never defined";
  finding.help = fmt::format("define {0}, or give it a default: ${{{0}:VALUE}}", placeholder.name);
  if (placeholder.nearest.empty()) return;
  finding.help =
      fmt::format("use ${{{}}} if that is what was meant, or define {}", placeholder.nearest, placeholder.name);
  finding.related.push_back({placeholder.nearest_span, "this one is defined"});
}

void WordAsCircular(const UnresolvedPlaceholder& placeholder, Diagnostic& finding) {
  finding.message =
      fmt::format("${{{}}} leads back to itself, so the application does not start unless it is set from outside",
                  placeholder.name);
  finding.label = "circular";
  finding.help = "write the value itself, or use a placeholder with another name";
}

void WordAsLostDollar(const UnresolvedPlaceholder& placeholder, Diagnostic& finding) {
  finding.message =
      fmt::format("{{{}}} has no $, so it is no placeholder and Kafka gets it as it stands", placeholder.name);
  finding.label = "plain text";
  finding.help = fmt::format("write ${{{}}}", placeholder.name);
}

void Check(const System& system, Findings& findings) {
  using Kind = UnresolvedPlaceholder::Kind;
  for (const Application& application : system.applications) {
    if (!application.framework_facts) continue;
    const std::size_t first = findings.size();
    for (const UnresolvedPlaceholder& placeholder : application.framework_facts->placeholders) {
      Diagnostic finding{.span = placeholder.span, .subject = placeholder.name, .profiles = application.profiles};
      // Defining a key once mends all its uses.
      auto earlier = findings.begin() + static_cast<std::ptrdiff_t>(first);
      while (earlier != findings.end() && earlier->subject != placeholder.name) ++earlier;
      if (earlier != findings.end()) {
        earlier->related.push_back({placeholder.span, "also here"});
        continue;
      }
      if (placeholder.kind == Kind::kUndefined)
        WordAsUndefined(*application.framework_facts->framework, placeholder, finding);
      if (placeholder.kind == Kind::kCircular) WordAsCircular(placeholder, finding);
      if (placeholder.kind == Kind::kLostDollar) WordAsLostDollar(placeholder, finding);
      findings.push_back(std::move(finding));
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "unresolved-placeholder",
    .severity = Severity::kWarning,
    .summary = "A placeholder in a Kafka setting, topic or group gets no value.",
    .why =
        R"(In `@Value` or `@KafkaListener`, a placeholder that nothing defines stops the application from starting. In
a `spring.kafka` property it is worse: Boot binds the text `${...}` itself, and the consumer joins a group of that
name. In a channel of Quarkus, the application does not start.
The rule also finds a placeholder that is defined by itself, and a `{name}` that has lost its `$`.

A name in capitals, such as `${KAFKA_GROUP}`, is taken for an environment variable and is only unknown. Nothing is
reported for a key that any profile, deployment, script or build file of the repository sets, or where a config server
outside the repository could set it. Neither is a profile that only tests start, since their class path may define it.)",
    .bad = R"(-- src/main/resources/application.properties --
billing.group=billing
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=${biling.group}
)",
    .good = R"(-- src/main/resources/application.properties --
billing.group=billing
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=${billing.group}
)",
    .check = Check,
};

}  // namespace kafkalint::unresolved_placeholder
