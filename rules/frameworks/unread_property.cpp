#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/framework.h"
#include "rules/rule.h"
#include "rules/support/dead_lines.h"

namespace kafkalint::unread_property {
namespace {

/// Another profile, or another module that shares the file, may read a line.
std::set<Span> LiveLines(const System& system) {
  std::set<Span> live;
  for (const Application& application : system.applications) {
    if (application.is_guess || !application.framework_facts) continue;
    const FrameworkFacts& facts = *application.framework_facts;
    std::set<Span> unread;
    for (const UnreadProperty& line : facts.unread) unread.insert(line.key_span);
    for (const FrameworkProperty& line : facts.properties) {
      if (!line.readers.empty() || (line.bound && !line.shadowed && !unread.contains(line.key_span)))
        live.insert(line.key_span);
    }
  }
  return live;
}

Diagnostic Describe(const Application& application, const UnreadProperty& line) {
  const std::string reason = line.reason.empty() ? fmt::format("is read by neither {} nor the code",
                                                               application.framework_facts->framework->title)
                                                 : line.reason;
  Diagnostic finding{.severity = line.harmless ? Severity::kInfo : Severity::kWarning,
                     .span = line.key_span,
                     .subject = line.key,
                     .message = fmt::format("{} {}, so it has no effect", line.key, reason),
                     .label = std::string(line.harmless ? kSameWithoutIt : "ignored"),
                     .help = line.remedy.empty() ? "remove it" : line.remedy,
                     .profiles = application.profiles};
  if (line.intended.empty()) return finding;
  finding.help = "use " + line.intended;
  finding.fix = Fix{.title = fmt::format("rename {} to {}", line.key, line.intended),
                    .changes = {{Change::Kind::kRename, line.key_span, line.key, line.intended}}};
  return finding;
}

void Check(const System& system, Findings& findings) {
  const auto has_any = [](const Application& each) {
    return !each.is_guess && each.framework_facts && !each.framework_facts->unread.empty();
  };
  if (std::ranges::none_of(system.applications, has_any)) return;
  const std::set<Span> live = LiveLines(system);
  for (const Application& application : system.applications) {
    if (!has_any(application)) continue;
    for (const UnreadProperty& line : application.framework_facts->unread) {
      if (!live.contains(line.key_span)) findings.push_back(Describe(application, line));
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "unread-property",
    .severity = Severity::kWarning,
    .summary = "A property is meant for Kafka, and neither the framework nor the application reads it.",
    .why = R"(A framework takes Kafka's settings from a few prefixes, and drops any other line without a word. The
client then keeps its default. The finding gives the key that was most likely meant.

A key that a placeholder or the code reads, under any profile, is the application's own and is not reported. A line is
info (see `docs/levels.md`) where the clients get the same values without it. For Spring, see `unknown-spring-property`.)",
    .bad = R"(-- pom.xml --
<project>
  <artifactId>billing</artifactId>
  <dependencies>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-messaging-kafka</artifactId>
      <version>3.20.5</version>
    </dependency>
  </dependencies>
</project>
-- src/main/resources/application.properties --
kafka.bootstrap.servers=kafka.example.com:9092
mp.messaging.incoming.orders.connector=smallrye-kafka
mp.messaging.incomming.orders.group.id=invoices
-- src/main/java/Billing.java --
import org.eclipse.microprofile.reactive.messaging.Incoming;

public class Billing {
  @Incoming("orders")
  void bill(String order) {}
}
)",
    .good = R"(-- src/main/resources/application.properties --
kafka.bootstrap.servers=kafka.example.com:9092
mp.messaging.incoming.orders.connector=smallrye-kafka
mp.messaging.incoming.orders.group.id=invoices
)",
    .check = Check,
};

}  // namespace kafkalint::unread_property
