#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "kafka/access/endpoints.h"
#include "kafka/access/needs.h"
#include "model/text.h"
#include "rules/rule.h"
#include "rules/support/acl_wording.h"

namespace kafkalint::missing_acl {
namespace {

/// A client or a worker that is known to the brokers by name.
struct Caller {
  const Login& login;
  const Cluster* cluster = nullptr;
  std::string title;
  std::vector<std::string> profiles;
  /// It is seen to run as it is written.
  bool is_certain = true;
  /// A deployment is in view, so a fallback that it leaves alone is the real value.
  bool is_deployed = true;
};

/// The refused operations on one resource.
struct Refusal {
  const Need* need = nullptr;
  std::vector<AclOperation> operations;
  const Grant* denied_by = nullptr;
  bool fails = false;
};

const Cluster* ClusterOf(const Caller& caller) {
  return caller.cluster != nullptr ? caller.cluster : caller.login.principals[0]->cluster;
}

bool IsChecked(const Caller& caller) {
  const std::vector<const Principal*>& principals = caller.login.principals;
  if (principals.empty() || std::ranges::any_of(principals, [](const Principal* one) { return one->gap.has_value(); }))
    return false;
  const Cluster* cluster = ClusterOf(caller);
  if (cluster != nullptr && (EnforcesAcls(*cluster) == false || MayPassWithoutAcl(*cluster, caller.login.name.text)))
    return false;
  const auto has_acls = [](const Principal* one) { return !one->acls.empty(); };
  return (cluster != nullptr && EnforcesAcls(*cluster) == true) || std::ranges::any_of(principals, has_acls);
}

/// Strimzi's operator removes every ACL of a user that its resource does not list.
bool HasAllAcls(const Caller& caller) {
  const Cluster* cluster = ClusterOf(caller);
  return caller.login.principals[0]->tool == AclTool::kStrimzi && cluster != nullptr &&
         EnforcesAcls(*cluster) == true && std::ranges::none_of(cluster->brokers, [](const Broker& one) {
           return one.settings.visibility() == Visibility::kOpen;
         });
}

Diagnostic Describe(const Caller& caller, const Refusal& refusal) {
  const Principal& principal = *caller.login.principals[0];
  const Access& access = refusal.need->access;
  std::vector<std::string> names;
  names.reserve(refusal.operations.size());
  for (const AclOperation operation : refusal.operations) names.emplace_back(NameOf(operation));
  const std::string resource = ResourceTitle(access.resource, access.name);
  const bool is_firm =
      caller.is_certain &&
      (caller.login.is_firm || (caller.is_deployed && caller.login.name.certainty == Certainty::kReplaceable)) &&
      (caller.is_deployed || access.name.certainty != Certainty::kReplaceable);
  const bool is_complete = refusal.denied_by != nullptr || HasAllAcls(caller);
  const bool is_error = refusal.fails && is_firm && HasAllAcls(caller);
  const std::string& purpose = refusal.need->purpose;
  Diagnostic finding = {
      .severity = is_error ? Severity::kError : Severity::kWarning,
      .span = refusal.denied_by != nullptr ? refusal.denied_by->acl->span : principal.acls_span,
      .subject = fmt::format("{} on {}", UserTitle(caller.login.name), resource),
      .message = fmt::format("{} {} {} on {}, which {} needs{}{}", UserTitle(caller.login.name),
                             refusal.denied_by != nullptr ? "is denied" : "lacks", Join(names, " and "), resource,
                             caller.title, purpose.empty() ? "" : " for " + purpose,
                             is_complete ? "" : ", unless an ACL elsewhere allows it"),
      .label = refusal.denied_by != nullptr ? "denied here" : "the user's ACLs",
      .help = refusal.denied_by != nullptr ? "narrow this ACL: one that denies outranks all that allow"
                                           : SmallestAcl(principal, access.resource, access.name, refusal.operations),
      .related = {{refusal.need->span, "needed here"},
                  {access.name.span, "the name"},
                  {caller.login.name.span, "the login"}},
      .profiles = caller.profiles};
  return finding;
}

void CheckCaller(const Caller& caller, const std::vector<Need>& needs, Findings& findings) {
  std::vector<Grant> grants;
  for (const Principal* principal : caller.login.principals)
    std::ranges::move(GrantsOf(*principal), std::back_inserter(grants));
  std::map<std::pair<AclResource, std::string>, Refusal> refusals;
  for (const Need& need : needs) {
    const Verdict verdict = need.lack == Need::Lack::kHarmless ? Verdict() : Authorize(grants, need.access);
    if (!verdict.is_refused) continue;
    Refusal& refusal =
        refusals.try_emplace({need.access.resource, need.access.name.text}, Refusal{&need}).first->second;
    if (std::ranges::count(refusal.operations, need.access.operation) == 0)
      refusal.operations.push_back(need.access.operation);
    if (verdict.denied_by != nullptr) refusal.denied_by = verdict.denied_by;
    refusal.fails = refusal.fails || need.lack == Need::Lack::kFails;
  }
  for (const auto& [resource, refusal] : refusals) findings.push_back(Describe(caller, refusal));
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    for (std::size_t i = 0; i < application.clients.size() && !application.is_guess; ++i) {
      const Client& client = application.clients[i];
      if (client.login.principals.empty()) continue;
      const Caller caller = {
          client.login,
          client.cluster,
          application.connector ? fmt::format("connector \"{}\"", application.name) : application.name,
          application.profiles,
          client.usage == Usage::kUsed,
          application.workload != nullptr};
      if (IsChecked(caller)) CheckCaller(caller, NeedsOf(system, application, i), findings);
    }
  }
  for (const ConnectWorker& worker : system.workers) {
    const Caller caller = {worker.login, worker.cluster, fmt::format("worker \"{}\"", worker.name)};
    if (IsChecked(caller)) CheckCaller(caller, NeedsOf(system, worker), findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "missing-acl",
    .severity = Severity::kError,
    .summary = "A client's user lacks an ACL for something that the client does.",
    .why =
        R"(The broker refuses the request, and the client fails only when it first makes it. For a dead-letter topic that
is on the day of the first bad record. The help gives the smallest ACL that would do.

[Access control](../access.md) lists what each client needs, and how a client is linked to its user.

It is an error where a `KafkaUser` holds the ACLs and its cluster is in view with `simple` authorization. The operator
then removes every other ACL of that user. With other tools, more ACLs may be elsewhere, so it is a warning. A missing
Create or Delete is a warning too: the topic may exist already.

Nothing is reported for a super user, or where the brokers have no authorizer or allow everyone.)",
    .exception = "org.apache.kafka.common.errors.GroupAuthorizationException: Not authorized to access group: billing",
    .bad = R"(-- kafka.yaml --
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: shop}
spec:
  kafka:
    authorization: {type: simple}
-- user.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: billing
  labels: {strimzi.io/cluster: shop}
spec:
  authentication: {type: scram-sha-512}
  authorization:
    type: simple
    acls:
      - {resource: {type: topic, name: orders}, operations: [Read]}
-- src/main/java/Billing.java --
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.consumer.KafkaConsumer;

public class Billing {
  public static void main(String[] arguments) {
    var settings = new Properties();
    settings.put("bootstrap.servers", "shop-kafka-bootstrap:9092");
    settings.put("security.protocol", "SASL_PLAINTEXT");
    settings.put("sasl.mechanism", "SCRAM-SHA-512");
    settings.put("sasl.jaas.config", "org.apache.kafka.common.security.scram.ScramLoginModule required"
        + " username=\"billing\" password=\"" + System.getProperty("password") + "\";");
    settings.put("group.id", "billing");
    settings.put("key.deserializer", "org.apache.kafka.common.serialization.StringDeserializer");
    settings.put("value.deserializer", "org.apache.kafka.common.serialization.StringDeserializer");
    try (var consumer = new KafkaConsumer<String, String>(settings)) {
      consumer.subscribe(List.of("orders"));
      while (consumer.assignment().isEmpty()) consumer.poll(Duration.ofSeconds(1));
    }
  }
}
)",
    .good = R"(-- user.yaml --
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: billing
  labels: {strimzi.io/cluster: shop}
spec:
  authentication: {type: scram-sha-512}
  authorization:
    type: simple
    acls:
      - {resource: {type: topic, name: orders}, operations: [Read]}
      - {resource: {type: group, name: billing}, operations: [Read]}
)",
    .check = Check,
};

}  // namespace kafkalint::missing_acl
