#include <fmt/core.h>

#include <algorithm>

#include "kafka/access/acls.h"
#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/acl_wording.h"

namespace kafkalint::invalid_acl {
namespace {

/// The words that a tool takes, for one that takes a single spelling.
struct Spellings {
  std::string_view resources;
  std::string_view operations;
  std::string_view patterns;
  std::string_view permissions;
};

constexpr std::string_view kOperations =
    "Read Write Create Delete Alter Describe ClusterAction AlterConfigs DescribeConfigs IdempotentWrite All";
constexpr Spellings kStrimzis = {"topic group cluster transactionalId", kOperations, "literal prefix", "allow deny"};
constexpr Spellings kTerraforms = {"Topic Group Cluster TransactionalID DelegationToken", kOperations,
                                   "Literal Prefixed", "Allow Deny"};
constexpr Spellings kKafkas = {"Topic Group Cluster TransactionalId DelegationToken User", kOperations,
                               "literal prefixed", "allow deny"};

class PrincipalCheck {
 public:
  PrincipalCheck(const Principal& principal, Findings& findings) : principal_(principal), findings_(findings) {}

  void Run() {
    CheckUser();
    for (const Grant& grant : GrantsOf(principal_)) {
      const Acl& acl = *grant.acl;
      const Spellings& words = Is(AclTool::kStrimzi) ? kStrimzis : Is(AclTool::kTerraform) ? kTerraforms : kKafkas;
      CheckWord(acl, acl.resource, grant.resource.has_value(), "resource type", words.resources);
      CheckWord(acl, acl.operation, grant.operation.has_value(), "operation", words.operations);
      // "prefix" is Strimzi's word.
      const bool is_pattern =
          grant.is_prefix && !(Is(AclTool::kScript) && EqualsIgnoreCase(acl.pattern.text, "prefix"));
      CheckWord(acl, acl.pattern, is_pattern, "pattern type", words.patterns);
      CheckWord(acl, acl.permission, grant.allows.has_value(), "permission", words.permissions);
      if (grant.resource) CheckName(grant);
      if (Is(AclTool::kScript) && grant.resource && grant.operation) CheckFit(grant);
    }
  }

 private:
  bool Is(AclTool tool) const { return principal_.tool == tool; }

  void Report(Severity severity, Span span, std::string message, std::string help) {
    findings_.push_back({.severity = severity,
                         .span = span.Or(principal_.span),
                         .subject = message,
                         .message = std::move(message),
                         .help = std::move(help)});
  }

  void CheckUser() {
    constexpr std::size_t kLongestCommonName = 64;
    const Value& type = principal_.type;
    if (type.Is("") && !principal_.name.text.empty()) {
      Report(Is(AclTool::kScript) || Is(AclTool::kTerraform) ? Severity::kError : Severity::kWarning, type.span,
             fmt::format("the principal \"{}\" has no type, so Kafka refuses its ACLs", Display(principal_.name)),
             "write User: before the name");
    } else if (type.IsKnown() && type.text != "User" && EqualsIgnoreCase(type.text, "User")) {
      Report(Severity::kWarning, type.span,
             fmt::format("no client is of the type \"{}\", so these ACLs do nothing", type.text), "write User:");
    }
    if (principal_.authentication.Is("tls") && principal_.name.IsKnown() &&
        principal_.secret.size() > kLongestCommonName) {
      Report(Severity::kError, principal_.span,
             "the name of a TLS user has more than 64 characters, so Strimzi refuses the user", "shorten the name");
    }
    const Cluster* cluster = principal_.cluster;
    const auto has_none = [](const Cluster* one) { return one->authorization.Is(""); };
    if (principal_.asks_for_authorizer && cluster != nullptr && has_none(cluster) &&
        std::ranges::all_of(cluster->alternatives, has_none)) {
      Report(Severity::kError, principal_.acls_span,
             fmt::format(
                 "{} has ACLs and cluster \"{}\" has no authorization, so Strimzi refuses the user and makes no Secret",
                 UserTitle(principal_.name), cluster->name),
             "remove the user's authorization; turn it on in the cluster only when every client has its ACLs");
      findings_.back().related = {{cluster->span, "the cluster"}};
    }
  }

  void CheckWord(const Acl& acl, const Value& word, bool is_kafkas, std::string_view what, std::string_view valid) {
    const bool is_exact = Is(AclTool::kStrimzi) || Is(AclTool::kTerraform);
    const bool is_written = word.span.InSource() || word.text.empty();
    if (!word.IsKnown() || !is_written || (is_exact ? IsAmong(word.text, valid) : is_kafkas)) return;
    const std::vector<std::string_view> choices = Split(valid, ' ');
    const auto respelt =
        std::ranges::find_if(choices, [&](std::string_view choice) { return IsSameAclWord(choice, word.text); });
    const std::optional<std::string_view> meant = respelt != choices.end() ? *respelt : NearestWord(word.text, choices);
    const std::string_view tool = Is(AclTool::kStrimzi)  ? "Strimzi's schema"
                                  : Is(AclTool::kScript) ? "kafka-acls"
                                                         : "the tool";
    Report(Is(AclTool::kStrimzi) || Is(AclTool::kScript) ? Severity::kError : Severity::kWarning,
           word.span.Or(acl.span), fmt::format("\"{}\" is no {} of an ACL, so {} refuses it", word.text, what, tool),
           meant ? fmt::format("write {}", *meant) : "use one of " + ReplaceAll(valid, " ", ", "));
  }

  void CheckName(const Grant& grant) {
    const Value& name = grant.acl->name;
    if (!name.IsKnown()) return;
    if (grant.resource == AclResource::kCluster) {
      if (Is(AclTool::kTerraform) && name.text != "kafka-cluster")
        Report(Severity::kError, name.span,
               fmt::format("an ACL calls the cluster \"{}\", so Kafka refuses it", name.text), "write kafka-cluster");
    } else if (name.text.empty()) {
      Report(Is(AclTool::kStrimzi) ? Severity::kError : Severity::kWarning, grant.acl->span,
             fmt::format("an ACL for a {} has no name, so it is refused", Lower(NameOf(*grant.resource))),
             "name the resource");
    } else if (name.text.ends_with('*') && grant.is_prefix && (name.text != "*" || *grant.is_prefix)) {
      Report(Severity::kWarning, name.span,
             fmt::format("Kafka takes the star in \"{}\" as a character of the name, so this ACL matches nothing",
                         name.text),
             name.text == "*" ? "make the pattern literal, where a star alone means every name"
                              : "remove the star, and make the pattern a prefix");
    }
  }

  void CheckFit(const Grant& grant) {
    static constexpr std::string_view kFitting[] = {
        "Read Write Create Describe Delete Alter DescribeConfigs AlterConfigs All",
        "Read Describe Delete DescribeConfigs AlterConfigs All",
        "Create ClusterAction DescribeConfigs AlterConfigs IdempotentWrite Alter Describe All",
        "Describe Write TwoPhaseCommit All"};
    const std::string_view fitting = std::span(kFitting)[static_cast<std::size_t>(*grant.resource)];
    if (IsAmong(NameOf(*grant.operation), fitting)) return;
    Report(Severity::kError, grant.acl->operation.span,
           fmt::format("{} is no operation on {}, so kafka-acls refuses the whole command", NameOf(*grant.operation),
                       ResourceTitle(*grant.resource, grant.acl->name)),
           "give each kind of resource a command of its own");
  }

  const Principal& principal_;
  Findings& findings_;
};

void Check(const System& system, Findings& findings) {
  for (const Principal& principal : system.principals) PrincipalCheck(principal, findings).Run();
}

}  // namespace

extern const Rule kRule = {
    .id = "invalid-acl",
    .severity = Severity::kError,
    .summary = "Kafka, an operator or a tool refuses an ACL, or the ACL can match nothing.",
    .why = R"(The user is then left without the permission. These are errors:

- A principal without `User:`, and a cluster that is not called `kafka-cluster`.
- In `kafka-acls`, a word that it does not know, or an operation that one of the command's resources does not have.
- In a `KafkaUser`, a word that is not spelt as in Strimzi's schema, or a resource without a name. See
  Strimzi 1.0, `AclRule` and `SimpleAclRuleResource`.
- A `KafkaUser` with ACLs on a cluster without authorization, or a TLS user whose name is too long. The operator makes
  no Secret for it. See Strimzi 1.0, `KafkaUserModel`.

A wrong word for another tool is a warning. So is an ACL that Kafka stores and never matches: `orders-*` is no pattern,
and `user:` is not `User:`.)",
    .exception = "ResourceType GROUP only supports operations",
    .bad = R"(-- acls.sh --
kafka-acls --bootstrap-server kafka:9092 --add --allow-principal User:billing \
  --operation Read --operation Write --topic orders --group billing
)",
    .good = R"(-- acls.sh --
kafka-acls --bootstrap-server kafka:9092 --add --allow-principal User:billing \
  --operation Read --operation Write --topic orders
kafka-acls --bootstrap-server kafka:9092 --add --allow-principal User:billing --operation Read --group billing
)",
    .check = Check,
};

}  // namespace kafkalint::invalid_acl
