#include "kafka/access/endpoints.h"

#include <algorithm>

#include "kafka/broker/cluster_settings.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint {
namespace {

std::optional<Endpoint> BrokersEndpoint(const Broker& broker, const Address& dialled) {
  const Value advertised = AdvertisedListeners(broker).value;
  const Effective map = EffectiveValue(broker.settings, Role::kBroker, std::nullopt, "listener.security.protocol.map");
  for (const Address& own : ParseAddresses(advertised)) {
    if (own.port != dialled.port || (own.host != dialled.host && !(own.IsLoopback() && dialled.IsLoopback()))) continue;
    std::string protocol =
        map.setting == nullptr && broker.settings.visibility() != Visibility::kOpen ? own.listener : "";
    for (const Value& entry : map.value.AsList()) {
      if (Upper(entry.text).starts_with(own.listener + ":")) protocol = Upper(Trim(AfterLast(entry.text, ':')));
    }
    if (!IsAmong(protocol, "PLAINTEXT SSL SASL_PLAINTEXT SASL_SSL")) return std::nullopt;
    // Whether an SSL listener asks for a certificate is left open.
    return Endpoint{.name = own.listener,
                    .span = advertised.span,
                    .tls = Value::Known(protocol.ends_with("SSL") ? "true" : "false"),
                    .authentication = Value::Known(protocol.starts_with("SASL") ? "sasl"
                                                   : protocol == "SSL"          ? "ssl"
                                                                                : "")};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Endpoint> FindEndpoint(const Cluster& cluster, const Address& address) {
  if (!address.port || !address.HasKnownHost()) return std::nullopt;
  for (const Endpoint& endpoint : cluster.endpoints) {
    if (std::ranges::any_of(endpoint.addresses,
                            [&](const std::string& own) { return MatchesGlob(own, address.Text()); }))
      return endpoint;
  }
  for (const Broker& broker : cluster.brokers) {
    if (std::optional<Endpoint> endpoint = cluster.managed ? std::nullopt : BrokersEndpoint(broker, address))
      return endpoint;
  }
  return std::nullopt;
}

std::string ProtocolOf(const Endpoint& endpoint) {
  const std::optional<bool> has_tls = endpoint.tls.AsBool();
  const Value& login = endpoint.authentication;
  const bool has_sasl = IsAmong(login.text, "sasl scram-sha-512 oauth");
  if (!has_tls || !login.IsKnown() || !(has_sasl || login.text.empty() || IsAmong(login.text, "tls ssl"))) return "";
  return std::string(has_sasl ? "SASL_" : "") + (*has_tls ? "SSL" : "PLAINTEXT");
}

std::optional<bool> EnforcesAcls(const Cluster& cluster) {
  if (!cluster.alternatives.empty()) {
    const std::optional<bool> first = EnforcesAcls(*cluster.alternatives[0]);
    const auto agrees = [&](const Cluster* other) { return EnforcesAcls(*other) == first; };
    return std::ranges::all_of(cluster.alternatives, agrees) ? first : std::nullopt;
  }
  const Value authorizer =
      cluster.managed ? cluster.authorization : ClusterValue(&cluster, "authorizer.class.name").value;
  if (authorizer.Is("")) return false;
  const bool is_standard =
      IsAmong(AfterLast(authorizer.text, '.'), "simple StandardAuthorizer AclAuthorizer SimpleAclAuthorizer");
  return authorizer.IsKnown() && is_standard ? std::optional(true) : std::nullopt;
}

bool MayPassWithoutAcl(const Cluster& cluster, std::string_view user) {
  if (std::ranges::any_of(cluster.alternatives, [&](const Cluster* one) { return MayPassWithoutAcl(*one, user); }))
    return true;
  std::vector<Value> super_users = cluster.super_users;
  for (const Broker& broker : cluster.brokers) {
    const Setting* everyone = broker.settings.Find("allow.everyone.if.no.acl.found");
    if (everyone != nullptr && everyone->value.AsBool() != false) return true;
    const Setting* listed = broker.settings.Find("super.users");
    if (listed != nullptr) super_users.push_back(listed->value);
    if (listed == nullptr && !cluster.managed && broker.settings.visibility() == Visibility::kOpen) return true;
  }
  return std::ranges::any_of(super_users, [&](const Value& list) {
    return !list.IsKnown() || std::ranges::any_of(Split(list.text, ';'), [&](std::string_view name) {
      return Trim(name) == user || Trim(name) == "User:" + std::string(user);
    });
  });
}

}  // namespace kafkalint
