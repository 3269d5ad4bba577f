#include <fmt/core.h>
#include <re2/re2.h>

#include "kafka/broker/cluster_settings.h"
#include "kafka/library/library_keys.h"
#include "model/text.h"
#include "rules/support/infrastructure.h"
#include "rules/topics/policy/rules.h"

namespace kafkalint::policy_violation {
namespace {

struct Violation {
  std::string subject;
  std::string message;
  std::string help;
};

/// The policy's own line is no related place: a finding would then concern every commit that touches kafkalint.toml.
void Report(Violation violation, const Value& value, Span owner, const std::vector<std::string>& profiles,
            Findings& findings) {
  Diagnostic& finding = findings.emplace_back(Diagnostic{.span = value.span.InSource() ? value.span : owner,
                                                         .subject = std::move(violation.subject),
                                                         .message = std::move(violation.message),
                                                         .label = "against [policy] in kafkalint.toml",
                                                         .help = std::move(violation.help),
                                                         .profiles = profiles});
  AddPlaces(finding.related, value, "the value");
}

void CheckRequired(const Setting& required, const Effective& actual, const std::string& owner, Span span,
                   const std::vector<std::string>& profiles, Findings& findings) {
  if (!actual.value.IsKnown() || IsSameValue(actual.key, actual.value.text, required.value.text)) return;
  const std::string has = actual.IsNull() ? fmt::format("no {}", required.key) : Describe(actual);
  Report({required.key, fmt::format("{} has {}, and the policy requires {}", owner, has, Display(required)),
          fmt::format("set {} to {}", required.key, Display(required))},
         actual.value, span, profiles, findings);
}

void CheckTopic(const DeclaredTopic& declared, const Policy& policy, const RE2& name_pattern, Findings& findings) {
  const auto& [topic, profiles] = declared;
  const std::string name = TopicName(topic);
  if (policy.topic_name && topic.name.IsKnown() && name_pattern.ok() &&
      !RE2::PartialMatch(topic.name.text, name_pattern)) {
    Report(
        {"name of " + name, fmt::format("the name of {} does not match the policy's {}", name, policy.topic_name->text),
         "rename the topic"},
        topic.name, topic.span, profiles, findings);
  }
  const Value factor = ReplicationFactor(topic, topic.cluster);
  if (const auto& least = policy.min_replication_factor;
      least && factor.AsInteger() > 0 && factor.AsInteger() < least->AsInteger()) {
    Report({"replicas of " + name,
            fmt::format("{} has {}, and the policy requires {}", name, Counted(*factor.AsInteger(), "replica"),
                        least->text),
            "raise the replication factor to " + least->text},
           factor, topic.span, profiles, findings);
  }
  const Value partitions = PartitionCount(topic, topic.cluster);
  if (const auto& most = policy.max_partitions; most && partitions.AsInteger() > most->AsInteger()) {
    Report({"partitions of " + name,
            fmt::format("{} has {} partitions, and the policy allows {}", name, partitions.text, most->text),
            fmt::format("use at most {} partitions", most->text)},
           partitions, topic.span, profiles, findings);
  }
}

/// No client is asked for a slip. A key that is far from all known ones may be a plug-in's.
bool ReportSlip(Role role, const Setting& required, Findings& findings) {
  const std::optional<std::string> meant =
      IsKeyOfRole(role, required.key) ? std::nullopt : MeantKey(role, required.key);
  if (!meant || !IsKeyOfRole(role, *meant)) return false;
  findings.push_back(
      {.span = required.key_span,
       .subject = required.key,
       .message = fmt::format("the policy requires {}, which is not a setting of the {}, so it is not checked",
                              required.key, RoleName(role)),
       .help = fmt::format("did you mean {}?", *meant)});
  return true;
}

void CheckRequirement(const System& system, Role role, const Setting& required, Findings& findings) {
  if (ReportSlip(role, required, findings)) return;
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) {
      if (client.role != role || client.usage == Usage::kUnused) continue;
      const Span span = client.span.InSource() || client.uses.empty() ? client.span : client.uses[0].span;
      CheckRequired(required, EffectiveValue(client, required.key), fmt::format("the {}", RoleName(role)), span,
                    application.profiles, findings);
    }
  }
  for (const auto& [topic, profiles] : role == Role::kTopic ? DeclaredTopics(system) : std::vector<DeclaredTopic>()) {
    Effective actual = TopicValue(topic, topic.cluster, required.key);
    // With no known broker, a topic that does not ask for it cannot be said to have it.
    if (topic.cluster == nullptr && actual.setting == nullptr && topic.settings.visibility() != Visibility::kOpen) {
      actual = {.key = required.key, .value = Value::Known("", {}, ValueType::kNull)};
    }
    CheckRequired(required, actual, TopicName(topic), topic.span, profiles, findings);
  }
  for (const Cluster& cluster : system.clusters) {
    if (role == Role::kBroker)
      CheckRequired(required, ClusterValue(&cluster, required.key), "the broker", cluster.span, {}, findings);
  }
}

void Check(const System& system, Findings& findings) {
  const Policy& policy = system.policy;
  if (policy.topic_name || policy.min_replication_factor || policy.max_partitions) {
    const RE2 name_pattern(policy.topic_name.value_or(Value()).text, RE2::Quiet);
    for (const DeclaredTopic& declared : DeclaredTopics(system)) CheckTopic(declared, policy, name_pattern, findings);
  }
  for (const RequiredSettings& requirement : policy.require) {
    for (const Setting& required : requirement.settings) CheckRequirement(system, requirement.role, required, findings);
  }
  for (const PolicyRule& rule : policy.rules) CheckPolicyRule(system, rule, findings);
}

}  // namespace

extern const Rule kRule = {
    .id = "policy-violation",
    .severity = Severity::kWarning,
    .summary = "A topic, a client or a broker goes against the team's own conventions.",
    .why =
        R"(`[policy]` in `kafkalint.toml` states a pattern for the names of declared topics, their least replication factor
and their most partitions, and under `require` the settings that each role must have.

A default counts as a value, so `acks = "all"` is met by a producer that leaves it alone on Kafka 3.0 or later. A value
that is not known is not reported. A misspelt key under `require` is reported once, in `kafkalint.toml`.

Each `[[policy.rules]]` table is one condition on one setting, with its own id, message and level. See
[House rules](../policy.md).)",
    .bad = R"(-- kafkalint.toml --
[policy]
topic-name = '^[a-z]+\.[a-z-]+\.v[0-9]+$'
min-replication-factor = 3
-- topics.yaml --
topics:
  - name: Orders
    partitions: 6
    replication-factor: 3
)",
    .good = R"(-- topics.yaml --
topics:
  - name: shop.orders.v1
    partitions: 6
    replication-factor: 3
)",
    .check = Check,
};

}  // namespace kafkalint::policy_violation
