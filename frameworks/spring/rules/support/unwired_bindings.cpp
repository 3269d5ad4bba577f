#include "frameworks/spring/rules/support/unwired_bindings.h"

#include <fmt/core.h>

#include <algorithm>

#include "model/text.h"
#include "rules/support/group_wording.h"

namespace kafkalint::spring {
namespace {

using Idle = UnwiredChannel::Idle;
using enum UnwiredChannel::Kind;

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

}  // namespace

Diagnostic DescribeUnwired(const UnwiredChannel& fault) {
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
    default:
      break;
  }
  return finding;
}

}  // namespace kafkalint::spring
