#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/group_wording.h"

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

std::vector<std::string> FunctionsOf(const UnwiredChannel& fault) {
  std::vector<std::string> names;
  for (const Idle& idle : fault.idle) {
    if (!idle.function.empty() && std::ranges::count(names, idle.function) == 0) names.push_back(idle.function);
  }
  return names;
}

/// `no function gets the records of "orders"`.
std::string Consequence(const UnwiredChannel& fault) {
  for (const bool is_input : {true, false}) {
    std::vector<std::string_view> topics;
    for (const Idle& idle : fault.idle) {
      if (idle.is_input == is_input && !idle.topic.empty()) topics.emplace_back(idle.topic);
    }
    if (!topics.empty())
      return fmt::format("no function {} {}", is_input ? "gets the records of" : "writes to", QuotedNames(topics));
  }
  return fault.kind == kUnknownBinding ? "these lines have no effect" : "no record is handled";
}

void WordNoDefinition(const UnwiredChannel& fault, Diagnostic& finding) {
  const std::string functions = Join(FunctionsOf(fault), ";");
  finding.subject = fault.meant;
  finding.message = fmt::format("{} is not set, and Cloud Stream does not choose among the function beans, so {}",
                                fault.meant, Consequence(fault));
  finding.label = fault.written.empty() ? "never started" : "Cloud Stream does not read this key";
  finding.help = fault.written.empty() ? fmt::format("set {} to {}", fault.meant, functions)
                                       : fmt::format("use {} in the place of {}", fault.meant, fault.written);
  finding.fix = fault.written.empty()
                    ? std::nullopt
                    : std::optional(Fix{.title = fmt::format("rename {} to {}", fault.written, fault.meant),
                                        .changes = {{Change::Kind::kRename, fault.span, fault.written, fault.meant}}});
}

void WordUnknownBinding(const UnwiredChannel& fault, Diagnostic& finding) {
  finding.message =
      fmt::format("the binding \"{}\" belongs to nothing that is started, so {}", fault.written, Consequence(fault));
  finding.label = "never started";
  if (fault.meant.empty()) {
    finding.help = "add its function bean and name it in spring.cloud.function.definition, or remove the binding";
    return;
  }
  finding.help = "rename it to " + fault.meant;
  if (!fault.idle[0].topic.empty()) finding.help += ", which now uses a topic of its own name";
}

Diagnostic Describe(const UnwiredChannel& fault) {
  Diagnostic finding{.span = fault.span, .subject = fault.written};
  for (const Idle& idle : fault.idle) finding.related.push_back({idle.line, "this binding is never started"});
  for (const Idle& idle : fault.idle) {
    if (std::ranges::count(finding.related, idle.function_span, &Place::span) == 0)
      finding.related.push_back({idle.function_span, "it is meant for this function"});
  }
  const std::vector<std::string> functions = FunctionsOf(fault);
  switch (fault.kind) {
    case kNoDefinition:
      WordNoDefinition(fault, finding);
      break;
    case kUnknownFunction:
      finding.message = fmt::format("the function definition names \"{}\", which is no bean, so {}", fault.written,
                                    Consequence(fault));
      finding.label = "no such function";
      finding.help = fault.meant.empty() ? "add the function as a @Bean, or remove its name" : "write " + fault.meant;
      break;
    case kComposed:
      finding.subject = "a comma in the definition";
      finding.message = fmt::format("a comma composes functions into one, whose bindings have other names, so {}",
                                    Consequence(fault));
      finding.label = "one function, not a list";
      finding.help = "separate the functions with semicolons: " + fault.meant;
      break;
    case kNotInDefinition:
      finding.subject = Join(functions, ";");
      finding.message =
          fmt::format("the function definition leaves out {}, so {}", Join(functions, " and "), Consequence(fault));
      finding.label = "only these are started";
      finding.help = fmt::format("add ;{} to it, or remove the bindings", finding.subject);
      break;
    case kUnknownBinding:
      WordUnknownBinding(fault, finding);
      break;
  }
  return finding;
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    if (application.is_guess || !application.framework_facts) continue;
    for (UnwiredChannel fault : application.framework_facts->unwired) {
      std::erase_if(fault.idle, [&](const Idle& idle) { return IsStartedElsewhere(system, idle); });
      if (fault.idle.empty() && fault.kind != kUnknownFunction) continue;
      findings.push_back(Describe(fault));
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
