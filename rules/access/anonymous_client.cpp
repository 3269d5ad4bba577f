#include <fmt/core.h>

#include <algorithm>

#include "kafka/access/endpoints.h"
#include "kafka/catalog/effective.h"
#include "kafka/library/client_library.h"
#include "model/text.h"
#include "rules/rule.h"

namespace kafkalint::anonymous_client {
namespace {

/// A client or a worker, with what it says of its connection.
struct Dialler {
  std::string title;
  const Client& client;
  const Cluster* cluster = nullptr;
  std::vector<std::string> profiles;
  /// Nothing else can give it a key that it does not set.
  bool is_whole = false;
  bool is_deployed = false;
  std::string_view environment;
};

bool HasAclForAnyone(const System& system, const Cluster& cluster) {
  return std::ranges::any_of(system.principals, [&](const Principal& principal) {
    const bool may_be_anyone =
        principal.name.IsKnown() ? IsAmong(principal.name.text, "* ANONYMOUS") : principal.tool != AclTool::kStrimzi;
    return may_be_anyone && (principal.cluster == nullptr || principal.cluster->name == cluster.name);
  });
}

std::optional<Diagnostic> CheckProtocol(const Dialler& dialler, const Endpoint& endpoint, const std::string& listener) {
  const std::string wanted = ProtocolOf(endpoint);
  const Effective protocol = EffectiveValue(dialler.client, "security.protocol");
  const bool is_told = protocol.setting != nullptr
                           ? protocol.value.certainty == Certainty::kKnown || dialler.is_deployed
                           : dialler.is_whole;
  if (wanted.empty() || !is_told || !IsAmong(Upper(protocol.value.text), "PLAINTEXT SSL SASL_PLAINTEXT SASL_SSL") ||
      !protocol.value.IsKnown())
    return std::nullopt;
  if (!protocol.Is(wanted)) {
    return Diagnostic{
        .span = protocol.value.span,
        .message = fmt::format("{} speaks {} and {} speaks {}, so it cannot connect", dialler.title,
                               Upper(protocol.value.text), listener, wanted),
        .help = fmt::format("connect with {}, or use a listener that speaks {}", wanted, Upper(protocol.value.text))};
  }
  const Effective mechanism = EffectiveValue(dialler.client, "sasl.mechanism");
  if (!endpoint.authentication.Is("scram-sha-512") || mechanism.setting == nullptr ||
      mechanism.value.certainty != Certainty::kKnown || mechanism.Is("SCRAM-SHA-512"))
    return std::nullopt;
  return Diagnostic{.span = mechanism.value.span,
                    .message = fmt::format("{} logs in with {} and {} takes only SCRAM-SHA-512, so it cannot connect",
                                           dialler.title, Display(mechanism.value), listener),
                    .help = "log in with SCRAM-SHA-512"};
}

std::optional<Diagnostic> CheckCluster(const System& system, const Dialler& dialler, const Cluster& cluster,
                                       const Value& bootstrap) {
  const std::vector<Address> addresses = ParseAddresses(bootstrap);
  const std::optional<Endpoint> endpoint = addresses.empty() ? std::nullopt : FindEndpoint(cluster, addresses[0]);
  const auto is_alike = [&](const Address& address) {
    return FindEndpoint(cluster, address).value_or(Endpoint()).name == endpoint->name;
  };
  if (!endpoint || !std::ranges::all_of(addresses, is_alike)) return std::nullopt;
  const std::string listener = fmt::format("listener \"{}\"", endpoint->name);
  // A client with a login is seldom meant for a developer's broker that only happens to have its address.
  const bool is_meant = cluster.managed || dialler.environment == cluster.environment;
  std::optional<Diagnostic> finding = is_meant ? CheckProtocol(dialler, *endpoint, listener) : std::nullopt;
  if (!finding && endpoint->authentication.Is("") && EnforcesAcls(cluster) == true &&
      !MayPassWithoutAcl(cluster, "ANONYMOUS") && !HasAclForAnyone(system, cluster)) {
    finding = {.span = endpoint->span,
               .message = fmt::format(
                   "{} asks for no login and the authorizer is on, so {} is ANONYMOUS and every request is refused",
                   listener, dialler.title),
               .label = "no authentication",
               .help = "point the client at a listener with authentication, and give its user the ACLs"};
  }
  if (!finding) return std::nullopt;
  // A broker on a developer's machine is often started in other ways too.
  const bool is_certain = cluster.managed && dialler.client.usage == Usage::kUsed &&
                          (bootstrap.certainty == Certainty::kKnown || dialler.is_deployed);
  finding->severity = is_certain ? Severity::kError : Severity::kWarning;
  finding->span = finding->span.Or(bootstrap.span);
  finding->subject = listener;
  finding->related = {{bootstrap.span, "the address"},
                      {endpoint->span, "the listener"},
                      {cluster.authorization.span, "the authorizer"}};
  if (finding->span != endpoint->span) finding->related.pop_back();
  finding->profiles = dialler.profiles;
  return finding;
}

/// Where the client may be on several clusters, each must refuse it.
void CheckDialler(const System& system, const Dialler& dialler, Findings& findings) {
  const Setting* bootstrap = FindSetting(dialler.client, "bootstrap.servers");
  if (dialler.cluster == nullptr || bootstrap == nullptr || !bootstrap->value.span.InSource()) return;
  std::optional<Diagnostic> finding;
  for (const Cluster* cluster :
       dialler.cluster->alternatives.empty() ? std::vector{dialler.cluster} : dialler.cluster->alternatives) {
    finding = CheckCluster(system, dialler, *cluster, bootstrap->value);
    if (!finding) return;
  }
  findings.push_back(*std::move(finding));
}

void Check(const System& system, Findings& findings) {
  for (const Application& application : system.applications) {
    const Workload* workload = application.workload;
    const bool has_all_variables = workload != nullptr && workload->variables.visibility() != Visibility::kOpen;
    for (const Client& client : application.clients) {
      // An operator gives a connector's clients the protocol of their worker.
      const bool is_managed = application.worker && system.workers[*application.worker].managed;
      if (client.usage == Usage::kUnused || application.is_guess || is_managed) continue;
      CheckDialler(system,
                   {application.name, client, client.cluster, application.profiles,
                    has_all_variables && client.settings.visibility() == Visibility::kClosed, has_all_variables,
                    workload != nullptr ? std::string_view(workload->environment) : ""},
                   findings);
    }
  }
  for (const ConnectWorker& worker : system.workers) {
    const Client client = {.role = Role::kAdmin, .settings = worker.settings};
    CheckDialler(system, {fmt::format("worker \"{}\"", worker.name), client, worker.cluster}, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "anonymous-client",
    .severity = Severity::kError,
    .summary = "A client cannot log in at the listener that it dials.",
    .why = R"(The address of a client picks one listener, and the listener decides how clients log in.

- A listener without authentication makes every client `ANONYMOUS`, even one that holds a certificate. With an
  authorizer on, that user is refused everything. Nothing is reported where it is a super user or has ACLs in view.
- A client and a listener that disagree on TLS or SASL never connect. The client only times out, or runs out of memory
  as it takes a TLS record for a length.

The default of PLAINTEXT counts only for a deployed client whose settings and variables are all known. It is an error
for a Strimzi listener, and a warning for a broker in compose or in a properties file. There the protocols are compared
only for a client that is deployed with the broker.)",
    .exception = "org.apache.kafka.common.errors.TopicAuthorizationException",
    .bad = R"(-- kafka.yaml --
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: shop}
spec:
  kafka:
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
      - {name: login, port: 9094, type: internal, tls: false, authentication: {type: scram-sha-512}}
    authorization: {type: simple}
-- producer.properties --
bootstrap.servers=shop-kafka-bootstrap:9092
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
)",
    .good = R"(-- producer.properties --
bootstrap.servers=shop-kafka-bootstrap:9094
key.serializer=org.apache.kafka.common.serialization.StringSerializer
value.serializer=org.apache.kafka.common.serialization.StringSerializer
security.protocol=SASL_PLAINTEXT
sasl.mechanism=SCRAM-SHA-512
sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required username="billing" password="${PASSWORD}";
)",
    .check = Check,
};

}  // namespace kafkalint::anonymous_client
