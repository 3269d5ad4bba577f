#include "rules/support/acl_wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "model/text.h"

namespace kafkalint {
namespace {

std::string BeforeHole(const Value& name) {
  return name.certainty == Certainty::kUnknown ? "" : name.text.substr(0, name.text.find(kHole));
}

/// "transactional id" for "TransactionalId".
std::string WithSeparator(std::string_view word, char separator) {
  std::string spaced;
  for (const char letter : word) {
    if (std::isupper(static_cast<unsigned char>(letter)) != 0 && !spaced.empty()) spaced += separator;
    spaced += letter;
  }
  return Lower(spaced);
}

/// A name stays one word of a command, whatever it holds.
std::string ShellWord(std::string_view text) { return "'" + ReplaceAll(text, "'", R"('\'')") + "'"; }
std::string QuotedName(std::string_view text) {
  return '"' + ReplaceAll(ReplaceAll(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

}  // namespace

std::string ResourceTitle(AclResource resource, const Value& name, bool is_prefix) {
  const std::string noun = WithSeparator(NameOf(resource), ' ');
  if (resource == AclResource::kCluster) return "the cluster";
  if (name.is_secret) return "its " + noun;
  if (name.IsKnown() && !is_prefix) return fmt::format("{} \"{}\"", noun, name.text);
  return BeforeHole(name).empty() ? "any " + noun : fmt::format("{}s that start with \"{}\"", noun, BeforeHole(name));
}

std::string UserTitle(const Value& name) {
  return name.IsKnown() ? fmt::format("user \"{}\"", Display(name)) : "its user";
}

std::string SmallestAcl(const Principal& principal, AclResource resource, const Value& name,
                        std::span<const AclOperation> operations) {
  const std::string text = name.is_secret ? "" : BeforeHole(name);
  const bool is_prefix = !name.IsKnown();
  const std::string_view type = NameOf(resource);
  std::vector<std::string> names;
  for (const AclOperation operation : operations) names.emplace_back(NameOf(operation));
  if (text.empty())
    return fmt::format("allow {} on the {} that it uses", Join(names, " and "), WithSeparator(type, ' '));
  switch (principal.tool) {
    case AclTool::kStrimzi:
      return fmt::format("add to the acls: {{resource: {{type: {}{}, name: {}{}}}, operations: [{}]}}",
                         Lower(type.substr(0, 1)), type.substr(1), QuotedName(text),
                         is_prefix ? ", patternType: prefix" : "", Join(names, ", "));
    case AclTool::kJikkou:
      return fmt::format(
          "add to the acls: {{resource: {{type: {}, pattern: {}, patternType: {}}}, type: ALLOW, operations: [{}], "
          "host: \"*\"}}",
          Upper(WithSeparator(type, '_')), QuotedName(text), is_prefix ? "PREFIXED" : "LITERAL",
          Upper(Join(names, ", ")));
    case AclTool::kScript:
      return fmt::format("add: kafka-acls --add --allow-principal {} --operation {} --{} {}{}",
                         ShellWord("User:" + Display(principal.name)), Join(names, " --operation "),
                         WithSeparator(type, '-'), ShellWord(text),
                         is_prefix ? " --resource-pattern-type prefixed" : "");
    case AclTool::kTerraform:
      return fmt::format(R"(add a kafka_acl with resource_type = "{}", resource_name = {}{} and acl_operation = "{}")",
                         resource == AclResource::kTransactionalId ? "TransactionalID" : type, QuotedName(text),
                         is_prefix ? R"(, resource_pattern_type_filter = "Prefixed")" : "",
                         Join(names, R"(", and one with ")"));
    default:
      return fmt::format("allow {} on {}", Join(names, " and "), ResourceTitle(resource, name));
  }
}

}  // namespace kafkalint
