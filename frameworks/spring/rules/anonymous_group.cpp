#include <fmt/core.h>

#include "frameworks/spring/framework.h"
#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::anonymous_group {
namespace {

void CheckBinding(const Application& application, const Listener& listener, Findings& findings) {
  const Client& client = application.clients[*listener.client];
  const Setting* group = client.settings.Find("group.id");
  const Setting* start = client.settings.Find("auto.offset.reset");
  // Whoever chooses a start for it has thought about it.
  if (client.maker != &spring::kStreamMaker || client.settings.visibility() == Visibility::kOpen || group == nullptr ||
      group->route != Route::kImplied || start == nullptr || start->route != Route::kImplied)
    return;
  const Replicas& replicas = application.replicas;
  const Value most = replicas.ceiling.value_or(replicas.count);
  const bool has_copies = most.AsInteger().value_or(1) > 1;
  findings.push_back(
      {.span = listener.span,
       .subject = listener.name,
       .message = fmt::format(
           "{} has no group, so {}what is written while the application is down is skipped", listener.name,
           has_copies ? fmt::format("each of {} handles every record, and ", Counted(*most.AsInteger(), replicas.noun))
                      : ""),
       .help = "give the binding a group, with start-offset latest unless it is to read the whole topic once; or set "
               "start-offset alone, to say that each copy is to get every record",
       .related = {{listener.topics_span, "it reads this"}, {most.span, "the copies are counted here"}},
       .profiles = application.profiles,
       .weight = has_copies ? 1 : 0,
       .is_opinion = !has_copies});
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    for (const Listener& listener : application.listeners) {
      if (listener.client && !listener.is_doubted && !application.is_guess)
        CheckBinding(application, listener, findings);
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "anonymous-group",
    .severity = Severity::kWarning,
    .summary = "A Cloud Stream binding has no group, so every copy of the application gets every record.",
    .why =
        R"(A binding without a `group` joins a new group at each start, and reads from the end of its topic. So each replica handles every
record, and nothing handles what is written between two runs.

The rule reports this where a deployment has several replicas. With one, only `--preset production` reports it. It is silent where
the binding sets `start-offset`, as one that fills a cache in each replica can.)",
    .bad = R"code(-- src/main/resources/application.properties --
spring.cloud.stream.kafka.binder.brokers=kafka.example.com:9092
spring.cloud.stream.bindings.archive-in-0.destination=documents
-- src/main/java/Archive.java --
import java.util.function.Consumer;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

@Component("documentArchive")
public class Archive {
  @Bean
  Consumer<String> archive() {
    return document -> System.out.println("archived " + document);
  }
}
-- compose.yaml --
services:
  archive:
    build: .
    deploy:
      replicas: 2
)code",
    .good = R"code(-- src/main/resources/application.properties --
spring.cloud.stream.kafka.binder.brokers=kafka.example.com:9092
spring.cloud.stream.bindings.archive-in-0.destination=documents
spring.cloud.stream.bindings.archive-in-0.group=archivists
)code",
    .check = Check,
};

}  // namespace kafkalint::anonymous_group
