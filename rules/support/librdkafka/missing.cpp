#include <fmt/core.h>

#include <algorithm>

#include "kafka/librdkafka/settings.h"
#include "kafka/librdkafka/wrappers.h"
#include "rules/support/conflicts.h"
#include "rules/support/librdkafka/checks.h"
#include "rules/support/security.h"

namespace kafkalint::librdkafka {
namespace {

/// A rejected line that was meant to set the key has its own finding.
bool IsMissing(const Owner& owner, std::string_view key) {
  const auto stands_for_it = [&](const Setting& setting) {
    if (PropertyOf(*owner.client, setting, owner.release) != nullptr || IsWrapperKey(*owner.client, setting))
      return false;
    return std::ranges::any_of(IntendedKeys(owner, setting), [&](const std::string& intended) {
      const Property* property = FindProperty(intended);
      return property != nullptr && property->IsSameAs(*FindProperty(key));
    });
  };
  return owner.Get(key).IsNull() && std::ranges::none_of(*owner.settings, stands_for_it);
}

void Require(const Owner& owner, std::string_view key, const Effective& cause, Findings& findings) {
  if (IsMissing(owner, key)) RequireKey(owner, key, cause, findings);
}

void ReportMissing(const Owner& owner, std::string_view key, Severity severity, std::string_view outcome,
                   std::string help, Findings& findings) {
  const Effective missing = owner.Get(key);
  findings.push_back(AtSettings(owner, {&missing}, severity,
                                fmt::format("{} has no {}, so it {}", owner.Name(), key, outcome), std::move(help)));
}

void CheckBrokers(const Owner& owner, Findings& findings) {
  const char* const help = "set bootstrap.servers to the brokers, as host:port";
  if (owner.client->library.wrapper == Wrapper::kModernCpp && owner.settings->Find("bootstrap.servers") == nullptr) {
    ReportMissing(owner, "bootstrap.servers", Severity::kError, "cannot be created", help, findings);
  } else if (IsMissing(owner, "bootstrap.servers") && owner.Find("test.mock.num.brokers") == nullptr) {
    ReportMissing(owner, "bootstrap.servers", Severity::kWarning, "starts and never connects", help, findings);
  }
}

void CheckGroup(const Owner& owner, Findings& findings) {
  if (!IsMissing(owner, "group.id")) return;
  const Wrapper wrapper = owner.client->library.wrapper;
  if ((wrapper == Wrapper::kPython || wrapper == Wrapper::kGo) && owner.settings->Find("group.id") == nullptr) {
    ReportMissing(owner, "group.id", Severity::kError, "cannot be created", "set group.id, even to assign partitions",
                  findings);
    return;
  }
  const auto subscribes = [&](const Listener& listener) {
    return listener.client && &owner.application->clients[*listener.client] == owner.client &&
           !listener.assigns_manually;
  };
  if (std::ranges::any_of(owner.application->listeners, subscribes))
    ReportMissing(owner, "group.id", Severity::kError, "cannot subscribe", "set group.id", findings);
}

void CheckOidcKeys(const Owner& owner, Findings& findings) {
  const Effective method = owner.Get("sasl.oauthbearer.method");
  const Effective metadata = owner.Get("sasl.oauthbearer.metadata.authentication.type");
  if (!method.Is("oidc") || !(metadata.IsNull() || metadata.Is("none"))) return;
  Require(owner, "sasl.oauthbearer.token.endpoint.url", method, findings);
  const Effective grant = owner.Get("sasl.oauthbearer.grant.type");
  if (grant.IsNull() || grant.Is("client_credentials")) {
    Require(owner, "sasl.oauthbearer.client.id", method, findings);
    Require(owner, "sasl.oauthbearer.client.secret", method, findings);
  } else if (grant.value.IsKnown() && owner.Get("sasl.oauthbearer.assertion.file").IsNull() &&
             owner.Get("sasl.oauthbearer.assertion.private.key.pem").IsNull()) {
    Require(owner, "sasl.oauthbearer.assertion.private.key.file", grant, findings);
  }
}

}  // namespace

void CheckMissingKeys(const Owner& owner, Findings& findings) {
  if (!owner.IsClosed()) return;
  CheckBrokers(owner, findings);
  if (owner.role == Role::kConsumer) CheckGroup(owner, findings);
  if (const Effective store = owner.Get("ssl.keystore.location"); IsStated(store))
    Require(owner, "ssl.keystore.password", store, findings);
  const Effective mechanism = owner.Get("sasl.mechanism");
  if (mechanism.Is("OAUTHBEARER")) CheckOidcKeys(owner, findings);
  if (ProtocolOf(owner).sasl && (mechanism.value.Is("PLAIN") || mechanism.value.text.starts_with("SCRAM-SHA-")) &&
      !FindAdminGap(owner)) {
    const std::size_t before = findings.size();
    Require(owner, "sasl.username", mechanism, findings);
    if (findings.size() == before) Require(owner, "sasl.password", mechanism, findings);
  }
}

void CheckLogin(const Owner& owner, Findings& findings) {
  const Effective mechanism = owner.Get("sasl.mechanism");
  const Effective user = owner.Get("sasl.username");
  if (!ProtocolOf(owner).sasl || !IsStated(user) || !mechanism.IsDefault() || FindAdminGap(owner)) return;
  findings.push_back(AtSettings(
      owner, {&user, &mechanism}, Severity::kWarning,
      fmt::format("sasl.username does not go with {}, so {} tries Kerberos instead", Describe(mechanism), owner.Name()),
      "set sasl.mechanism to PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512"));
}

}  // namespace kafkalint::librdkafka
