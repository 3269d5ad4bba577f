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

bool StopsApplication(const UnwiredChannel& fault) {
  return fault.is_fatal || fault.kind == kBothDirections || fault.kind == kSeveralUpstreams ||
         fault.kind == kSeveralDownstreams;
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    if (application.is_guess || !application.framework_facts) continue;
    for (UnwiredChannel fault : application.framework_facts->unwired) {
      // What stops the application does so whatever another profile does.
      if (!StopsApplication(fault))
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
    .severity = Severity::kError,
    .summary = "A function, a binding or a channel is configured and never started, or cannot be wired.",
    .why =
        R"(Spring Cloud Stream starts the functions that `spring.cloud.function.definition` names, or the only function
bean. It calls their bindings `NAME-in-0` and `NAME-out-0`. When a name is wrong the application still starts, and the topic
is never read or written. These are warnings:

- Several function beans have no definition, or its key is misspelt or misplaced.
- The definition names no bean, or leaves out a function that has a binding.
- The definition lists functions with commas. A comma composes them into one, as `|` does.
- A binding's name fits no function. The function then uses a topic that is named after its own binding.
- Consumer properties under `spring.cloud.stream.kafka.bindings` have the name of the topic or of the function.

It is not reported where any profile starts the binding, where a deployment chooses the definition, or where the bean may
come from a library or be registered by code. An output binding may be `StreamBridge`'s. It counts only where it is
named like a function's binding that has no lines.

Quarkus joins each channel's connector to the code that names it. These are errors, as the application does not start:

- One name is configured as incoming and as outgoing.
- A channel has settings and no connector, and Quarkus does not attach one. Most often its name is misspelt.
- Several methods write to a channel that does not merge, or read one that does not broadcast.

They are warnings where a library or a source of settings that is not in view could mend them. These are warnings too:

- No code reads an incoming channel. An outgoing one that no code writes to is an info.
- Code names a channel that has no connector and no other end.

The channels of other connectors are not judged.)",
    .exception =
        "SRMSG00073: Invalid configuration, the following channel names cannot be used for both incoming and outgoing: "
        "[orders]",
    .bad = R"(-- pom.xml --
<project>
  <artifactId>billing</artifactId>
  <dependencies>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-messaging-kafka</artifactId>
      <version>3.20.1</version>
    </dependency>
  </dependencies>
</project>
-- src/main/resources/application.properties --
mp.messaging.incoming.orders.connector=smallrye-kafka
mp.messaging.outgoing.orders.connector=smallrye-kafka
)",
    .good = R"(-- src/main/resources/application.properties --
mp.messaging.incoming.orders.connector=smallrye-kafka
mp.messaging.outgoing.audits.connector=smallrye-kafka
mp.messaging.outgoing.audits.topic=orders
)",
    .check = Check,
};

}  // namespace kafkalint::unwired_channel
