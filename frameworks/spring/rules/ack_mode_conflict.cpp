#include <fmt/core.h>

#include <algorithm>

#include "frameworks/spring/framework.h"
#include "frameworks/spring/rules/support/listener_signature.h"
#include "model/text.h"
#include "resolve/settings/relaxed_naming.h"
#include "rules/rule.h"

namespace kafkalint::ack_mode_conflict {
namespace {

bool IsManual(const Value& mode) { return mode.IsKnown() && Uniform(mode.text).starts_with("manual"); }

std::optional<Version> BootOf(const Application& application) {
  return application.framework_facts ? application.framework_facts->version : std::nullopt;
}

Diagnostic AutoCommitFinding(const Application& application, const Value& commits, const Value& mode) {
  return {
      .severity = Severity::kError,
      .span = commits.span,
      .subject = "enable.auto.commit",
      .message = fmt::format("enable.auto.commit is true{} while the ack mode is {}, so the listener container "
                             "refuses to start",
                             commits.span.InSource() ? "" : ", the default before Spring Boot 2.2,", Upper(mode.text)),
      .label = "the consumer commits by itself",
      .help = "set enable.auto.commit to false, so that only acknowledged records are committed",
      .related = {{mode.span, "the listener is to acknowledge"}},
      .profiles = application.profiles};
}

void CheckAutoCommit(const Application& application, const Listener& listener, Findings& findings) {
  const Client* client = ClientOf(application, listener);
  const std::optional<Value>& mode = listener.container->ack_mode;
  if (client == nullptr || !mode || !IsManual(*mode)) return;
  const Setting* commits = client->settings.Find("enable.auto.commit");
  const bool is_on_by_default = commits == nullptr && client->settings.visibility() == Visibility::kClosed &&
                                BootOf(application).value_or(Version{2, 2}) < Version{2, 2};
  if (!is_on_by_default && (commits == nullptr || commits->value.AsBool() != true)) return;
  findings.push_back(AutoCommitFinding(application, commits != nullptr ? commits->value : Value(), *mode));
  // Only a container that starts compares the two.
  if (listener.threads.cause.kind == Cause::kStartedByCode) findings.back().severity = Severity::kWarning;
}

// From Spring Kafka 3 on, a parameter that may not be null gets an Acknowledgment that does nothing.
bool GetsDummy(const Application& application, const ListenerParameter& parameter) {
  const int major = BootOf(application).value_or(Version{4}).major;
  return (major >= 3 && HasAnnotation(parameter, "NonNull")) || (major >= 4 && HasAnnotation(parameter, "NotNull"));
}

void CheckParameters(const Application& application, const Listener& listener, const std::string& method,
                     const std::vector<ListenerParameter>& parameters, Findings& findings) {
  const std::optional<Value>& mode = listener.container->ack_mode;
  if (mode && (!mode->IsKnown() || IsManual(*mode))) return;
  const auto parameter = std::ranges::find_if(parameters, [](const ListenerParameter& any) {
    return SimpleName(any.type) == "Acknowledgment" && !HasAnnotation(any, "Header");
  });
  if (parameter == parameters.end()) return;
  // A @KafkaHandler gets no such stand-in.
  const bool gets_dummy = listener.parameters && GetsDummy(application, *parameter);
  const Client* client = ClientOf(application, listener);
  const bool is_boots = client != nullptr && client->maker == &spring::kBootMaker;
  findings.push_back(
      {.severity = gets_dummy ? Severity::kWarning : Severity::kError,
       .span = parameter->span,
       .subject = method,
       .message = fmt::format("{} takes an Acknowledgment, but its ack mode is {}, so {}", method,
                              mode ? mode->text : "BATCH, the default",
                              gets_dummy ? "the container commits by itself and acknowledging does nothing"
                                         : "every record fails before the method runs"),
       .label = "needs MANUAL or MANUAL_IMMEDIATE",
       .help = fmt::format("set the ack mode of its container factory to MANUAL{}, or remove the parameter",
                           is_boots ? " (for Boot's own: spring.kafka.listener.ack-mode=manual)" : ""),
       .related = {{mode ? mode->span : Span(), "the ack mode"}},
       .profiles = application.profiles});
}

// Without the sources, it is only likely that a listener uses Boot's container factory.
void CheckPropertiesAlone(const Application& application, Findings& findings) {
  const std::vector<FrameworkProperty>& lines = application.framework_facts->properties;
  const auto mode = std::ranges::find_if(lines, [](const FrameworkProperty& line) {
    return !line.shadowed && Uniform(line.key) == "spring.kafka.listener.ackmode";
  });
  if (mode == lines.end() || !IsManual(mode->value)) return;
  for (const Client& client : application.clients) {
    const Setting* commits = client.settings.Find("enable.auto.commit");
    if (client.role != Role::kConsumer || commits == nullptr || commits->value.AsBool() != true) continue;
    findings.push_back(AutoCommitFinding(application, commits->value, mode->value));
    findings.back().severity = Severity::kWarning;
  }
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    if (spring::IsAnothers(application)) continue;
    if (application.framework_facts && !application.framework_facts->sources_at_hand)
      CheckPropertiesAlone(application, findings);
    for (const Listener& listener : application.listeners) {
      if (!listener.container || listener.shares_partitions) continue;
      CheckAutoCommit(application, listener, findings);
      if (listener.parameters) CheckParameters(application, listener, listener.name, *listener.parameters, findings);
      for (const ListenerHandler& handler : listener.handlers)
        CheckParameters(application, listener, handler.name, handler.parameters, findings);
    }
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "ack-mode-conflict",
    .severity = Severity::kError,
    .summary = "A listener's way of acknowledging records contradicts its container or its consumer.",
    .why = R"(Only a container in the MANUAL or MANUAL_IMMEDIATE ack mode has an `Acknowledgment` to pass to a listener.
In any other mode every call fails before the method runs, and after its retries the record is skipped. And a
container in a manual mode refuses to start on a consumer with `enable.auto.commit=true`. Before Spring Boot 2.2 that
is the default, which is not run and follows from Spring Kafka 2.2.15, `KafkaMessageListenerContainer`.

`spring.kafka.listener.ack-mode` reaches only Boot's own container factory and those that are handed to its configurer.

It is a warning where the parameter is marked as never null, as Spring then passes an `Acknowledgment` that does
nothing, and where only the properties are at hand. Auto commit is a warning too for a container with `autoStartup` off,
which fails only when the code starts it.

Some containers go manual by themselves. From Spring Kafka 3.1, one that assigns itself partitions and has no group
does. From 3.2, so does one with asynchronous acks, or whose method suspends or returns a `CompletableFuture` or a
`Mono`.)",
    .exception = "the listener container must have a MANUAL AckMode to populate the Acknowledgment",
    .bad = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=refunds
spring.kafka.consumer.auto-offset-reset=earliest
-- src/main/java/shop/Refunds.java --
package shop;

import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.support.Acknowledgment;
import org.springframework.stereotype.Component;

@Component
public class Refunds {
  @KafkaListener(topics = "refunds")
  public void onRefund(String request, Acknowledgment ack) {
    ack.acknowledge();
  }
}
)",
    .good = R"(-- src/main/resources/application.properties --
spring.kafka.bootstrap-servers=kafka.example.com:9092
spring.kafka.consumer.group-id=refunds
spring.kafka.consumer.auto-offset-reset=earliest
spring.kafka.listener.ack-mode=manual
)",
    .check = Check,
};

}  // namespace kafkalint::ack_mode_conflict
