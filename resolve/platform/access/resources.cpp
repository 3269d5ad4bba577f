#include "resolve/platform/access/resources.h"

#include <algorithm>

#include "model/text.h"
#include "resolve/platform/access/principals.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

/// A field that is absent has its default, unless a template or a patch may add it.
Value FieldOf(const Manifest& manifest, const Node& map, std::string_view key, std::string_view otherwise) {
  if (map[key]) return manifest.ValueOf(map[key]);
  const bool is_doubted =
      HasUnknownEntry(map) || HasHole(map.text) || !manifest.doubt.empty() || (manifest.partial && !manifest.assembled);
  return is_doubted ? manifest.Gap() : Value::Known(std::string(otherwise));
}

/// The `type` of a section such as `authentication`. Empty where there is no such section.
Value TypeOfSection(const Manifest& manifest, const Node& map, std::string_view key) {
  return map[key] ? FieldOf(manifest, map[key], "type", "") : FieldOf(manifest, map, key, "");
}

/// `name_key` is that of the resource's name.
void AddAclList(const Manifest& manifest, const Node& list, std::string_view name_key, Principal& principal) {
  if (manifest.partial || !manifest.doubt.empty() || (list && !list.IsList())) principal.gap = manifest.Gap();
  for (const Node& rule : list.children) {
    if (!rule.IsMap() || HasUnknownEntry(rule)) principal.gap = manifest.Gap();
    const Node& resource = rule["resource"];
    for (const Node* operation : ItemsOf(rule[rule["operations"] ? "operations" : "operation"])) {
      principal.acls.push_back({.span = resource[name_key].span.Or(operation->span),
                                .resource = FieldOf(manifest, resource, "type", ""),
                                .name = FieldOf(manifest, resource, name_key, ""),
                                .pattern = FieldOf(manifest, resource, "patternType", "literal"),
                                .operation = manifest.ValueOf(*operation),
                                .permission = FieldOf(manifest, rule, "type", "allow"),
                                .host = FieldOf(manifest, rule, "host", "*")});
    }
  }
}

std::vector<std::string> AddressesOf(const Node& listener, const std::string& cluster) {
  const std::string& type = listener["type"].text;
  const std::string port = ":" + listener["port"].text;
  std::vector<std::string> hosts = {cluster + "-kafka-" + listener["name"].text + "-bootstrap"};
  if (type == "internal")
    hosts = {cluster + "-kafka-bootstrap", cluster + "-kafka-brokers", "*." + cluster + "-kafka-brokers"};
  std::vector<std::string> addresses;
  for (const std::string& host : hosts) addresses.insert(addresses.end(), {host + port, (host + ".*").append(port)});
  if (const Node& host = listener["configuration"]["bootstrap"]["host"]) addresses.push_back(Lower(host.text) + ":*");
  return addresses;
}

}  // namespace

Principal StrimziUser(const Manifest& user) {
  const Node& authorization = user.Spec()["authorization"];
  Principal principal = {.name = user.ValueOf((*user.root)["metadata"]["name"]),
                         .span = user.Where(),
                         .environment = user.environment,
                         .hint = {.name = (*user.root)["metadata"]["labels"]["strimzi.io/cluster"].text},
                         .secret = user.Name(),
                         .authentication = TypeOfSection(user, user.Spec(), "authentication"),
                         .asks_for_authorizer = authorization["type"].text == "simple",
                         .acls_span = authorization["acls"].key_span.Or(user.Where())};
  if (principal.authentication.text.starts_with("tls"))
    principal.name = Concatenate(Value::Known("CN="), principal.name, user.Where());
  AddAclList(user, authorization["acls"], "name", principal);
  return principal;
}

void AddStrimziSecurity(const Manifest& kafka, Cluster& cluster) {
  const Node& spec = kafka.Spec()["kafka"];
  cluster.authorization = TypeOfSection(kafka, spec, "authorization");
  for (const Node* user : ItemsOf(spec["authorization"]["superUsers"]))
    cluster.super_users.push_back(kafka.ValueOf(*user));
  if (HasUnknownEntry(spec["authorization"]) || !kafka.doubt.empty()) cluster.super_users.push_back(kafka.Gap());
  // Without logins between the brokers, the operator has to let the anonymous user do everything.
  if ((*kafka.root)["metadata"]["annotations"]["strimzi.io/internal-cluster-security"])
    cluster.super_users.push_back(Value::Known("ANONYMOUS"));
  for (const Node& listener : spec["listeners"].children) {
    if (!spec["listeners"].IsList() || !listener["name"]) continue;
    cluster.endpoints.push_back({.name = listener["name"].text,
                                 .span = listener["name"].span,
                                 .addresses = AddressesOf(listener, kafka.Name()),
                                 .tls = kafka.ValueOf(listener["tls"]),
                                 .authentication = TypeOfSection(kafka, listener, "authentication")});
  }
}

void AddStrimziLogin(const Manifest& connect, ConnectWorker& worker) {
  const Node& login = connect.Spec()["authentication"];
  worker.managed = true;
  if (login["username"]) worker.user = connect.ValueOf(login["username"]);
  if (const Node& secret = login["certificateAndKey"]["secretName"])
    worker.secret = Value::Known(secret.text, secret.span);
  const Value type = TypeOfSection(connect, connect.Spec(), "authentication");
  const Node& tls = connect.Spec()["tls"];
  if (!type.IsKnown() || type.Is("custom") || connect.partial) return;
  const std::string protocol =
      std::string(type.Is("") || type.Is("tls") ? "" : "SASL_") + (tls.key_span.InSource() ? "SSL" : "PLAINTEXT");
  worker.settings.Set({.key = "security.protocol",
                       .value = Value::Known(protocol, connect.Spec()["bootstrapServers"].span),
                       .route = Route::kImplied});
}

Principal JikkouPrincipal(const Manifest& authorization, const ManifestIndex& index) {
  Principal principal = PrincipalNamed(Filled((*authorization.root)["metadata"]["name"]), AclTool::kJikkou);
  principal.environment = authorization.environment;
  principal.acls_span = authorization.Spec()["acls"].key_span.Or(principal.span);
  AddAclList(authorization, authorization.Spec()["acls"], "pattern", principal);
  for (const Node& name : authorization.Spec()["roles"].children) {
    const std::vector<const Manifest*> roles = index.Find("KafkaPrincipalRole", name.text, authorization);
    if (roles.empty()) principal.gap = Value::Unknown({Cause::kNotFound, "the role"}, name.span);
    for (const Manifest* role : roles) AddAclList(*role, role->Spec()["acls"], "pattern", principal);
  }
  for (Acl& acl : principal.acls) {
    // Jikkou looks for the topics that match a regular expression.
    if (acl.pattern.Is("MATCH")) acl.pattern = acl.name = Value::Unknown({Cause::kSuppliedBy, "Jikkou"}, acl.name.span);
  }
  return principal;
}

}  // namespace kafkalint
