#include <algorithm>

#include "model/framework.h"
#include "rules/rule.h"

namespace kafkalint::unwired_channel {
namespace {

using Idle = UnwiredChannel::Idle;
using enum UnwiredChannel::Kind;

/// Another profile, or another module that shares the file, may start the binding.
bool IsStartedElsewhere(const System& system, const Idle& idle) {
  const auto has_it = [&](const UnwiredChannel& fault) {
    return std::ranges::count(fault.idle, idle.binding, &Idle::binding) > 0;
  };
  return std::ranges::any_of(system.applications, [&](const Application& other) {
    return !other.is_guess && other.framework_facts && !other.framework_facts->LinesAt(idle.line).empty() &&
           std::ranges::none_of(other.framework_facts->unwired, has_it);
  });
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    if (application.is_guess || !application.framework_facts) continue;
    for (UnwiredChannel fault : application.framework_facts->unwired) {
      std::erase_if(fault.idle, [&](const Idle& idle) { return IsStartedElsewhere(system, idle); });
      if (fault.idle.empty() && fault.kind != kUnknownFunction) continue;
      findings.push_back(application.framework_facts->framework->advice.describe_unwired(fault));
      findings.back().profiles = application.profiles;
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "unwired-channel",
    .severity = Severity::kWarning,
    .summary = "A function or a binding is configured and never started.",
    .why =
        R"(Spring Cloud Stream starts the functions that `spring.cloud.function.definition` names, or the only function
bean. It calls their bindings `NAME-in-0` and `NAME-out-0`. When a name is wrong the application still starts, and the topic
is never read or written. These are reported:

- Several function beans have no definition, or its key is misspelt or misplaced.
- The definition names no bean, or leaves out a function that has a binding.
- The definition lists functions with commas. A comma composes them into one, as `|` does.
- A binding's name fits no function. The function then uses a topic that is named after its own binding.
- Consumer properties under `spring.cloud.stream.kafka.bindings` have the name of the topic or of the function.

It is not reported where any profile starts the binding, where a deployment chooses the definition, or where the bean may
come from a library or be registered by code. An output binding may be `StreamBridge`'s. It counts only where it is
named like a function's binding that has no lines.)",
    .bad = R"(-- src/main/resources/application.properties --
spring.cloud.stream.kafka.binder.brokers=kafka.example.com:9092
spring.cloud.stream.bindings.scanned-in-0.destination=scans
spring.cloud.stream.bindings.scanned-in-0.group=tracking
spring.cloud.stream.bindings.delivered-in-0.destination=deliveries
spring.cloud.stream.bindings.delivered-in-0.group=receipts
-- src/main/java/Parcels.java --
import java.util.function.Consumer;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

@Component
public class Parcels {
  @Bean
  Consumer<String> scanned() {
    return parcel -> System.out.println("scanned " + parcel);
  }

  @Bean
  Consumer<String> delivered() {
    return parcel -> System.out.println("delivered " + parcel);
  }
}
)",
    .good = R"(-- src/main/resources/application.properties --
spring.cloud.function.definition=scanned;delivered
spring.cloud.stream.kafka.binder.brokers=kafka.example.com:9092
spring.cloud.stream.bindings.scanned-in-0.destination=scans
spring.cloud.stream.bindings.scanned-in-0.group=tracking
spring.cloud.stream.bindings.delivered-in-0.destination=deliveries
spring.cloud.stream.bindings.delivered-in-0.group=receipts
)",
    .check = Check,
};

}  // namespace kafkalint::unwired_channel
