#include "resolve/platform/access/kafka_acls.h"

#include <algorithm>
#include <string>

#include "model/text.h"
#include "resolve/platform/access/principals.h"

namespace kafkalint {
namespace {

/// With `--producer` or `--consumer`, the tool chooses the operations for each resource.
std::vector<Value> OperationsOn(std::string_view resource, ToolWords arguments) {
  const bool produces = Has(arguments, "--producer");
  const bool consumes = Has(arguments, "--consumer");
  if (!produces && !consumes) {
    const std::vector<Value> given = ValuesOf(arguments, "--operation");
    return given.empty() ? std::vector{Value::Known("All")} : given;
  }
  std::string words;
  if (produces && resource == "topic") words += "Write Describe Create ";
  if (produces && resource == "transactional-id") words += "Write Describe ";
  if (produces && resource == "cluster") words += "IdempotentWrite ";
  if (consumes && resource == "topic") words += "Read Describe ";
  if (consumes && resource == "group") words += "Read ";
  std::vector<Value> operations;
  for (const std::string_view word : Split(words, ' ')) {
    if (!word.empty()) operations.push_back(Value::Known(std::string(word)));
  }
  return operations;
}

void AddCommandAcls(ToolWords arguments, const std::string& permission, Principal& principal) {
  std::vector<Value> hosts = ValuesOf(arguments, "--" + permission + "-host");
  const Value pattern = FlagValue(arguments, "--resource-pattern-type").value_or(Value::Known("literal"));
  for (const std::string resource : {"topic", "group", "transactional-id", "cluster"}) {
    std::vector<Value> names = ValuesOf(arguments, "--" + resource);
    if (resource == "cluster")
      names.assign(Has(arguments, "--cluster") || Has(arguments, "--idempotent") ? 1 : 0,
                   Value::Known("kafka-cluster"));
    for (const Value& name : names) {
      for (const Value& operation : OperationsOn(resource, arguments)) {
        principal.acls.push_back({.span = name.span.Or(principal.span),
                                  .resource = Value::Known(resource),
                                  .name = name,
                                  .pattern = pattern,
                                  .operation = operation,
                                  .permission = Value::Known(permission),
                                  .host = hosts.empty() ? Value::Known("*") : hosts[0],
                                  .is_implied = !operation.span.InSource()});
      }
    }
  }
}

}  // namespace

void ReadAclCommand(ToolWords words, std::vector<Principal>& principals) {
  auto tool = std::ranges::find_if(words, [](const Value& word) { return Runs(word, "kafka-acls"); });
  // The tool's path may be in a variable that is not known.
  if (tool == words.end() && !words[0].IsKnown()) tool = words.begin();
  if (tool == words.end() || words[0].Is("echo") || words[0].Is("printf") || !Has(words, "--add")) return;
  const ToolWords arguments(tool + 1, words.end());
  for (const std::string permission : {"allow", "deny"}) {
    for (const Value& name : ValuesOf(arguments, "--" + permission + "-principal")) {
      Principal& principal = principals.emplace_back(PrincipalNamed(name, AclTool::kScript));
      principal.hint.bootstrap = FlagValue(arguments, "--bootstrap-server").value_or(Value());
      if (const Value* unknown = UnknownFlags(arguments)) principal.gap = *unknown;
      AddCommandAcls(arguments, permission, principal);
    }
  }
}

}  // namespace kafkalint
