#include <algorithm>

#include "libraries/librdkafka/checks.h"
#include "libraries/librdkafka/node.h"
#include "libraries/librdkafka/properties.h"
#include "libraries/librdkafka/settings.h"
#include "libraries/librdkafka/wrappers.h"
#include "model/text.h"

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

void Require(const Owner& owner, std::string_view key, const Effective& cause, std::vector<MissingKey>& found) {
  if (IsMissing(owner, key)) found.push_back(NeededBy(owner.Get(key), cause));
}

void CheckBrokers(const Owner& owner, std::vector<MissingKey>& found) {
  const char* const help = "set bootstrap.servers to the brokers, as host:port";
  if (WrapperOf(*owner.client) == Wrapper::kModernCpp && owner.settings->Find("bootstrap.servers") == nullptr) {
    found.push_back({.key = "bootstrap.servers", .remedy = help});
  } else if (IsMissing(owner, "bootstrap.servers") && owner.Find("test.mock.num.brokers") == nullptr) {
    found.push_back({.key = "bootstrap.servers",
                     .remedy = help,
                     .consequence = Consequence::kHarmful,
                     .outcome = "starts and never connects"});
  }
}

void CheckGroup(const Owner& owner, std::vector<MissingKey>& found) {
  if (!IsMissing(owner, "group.id")) return;
  const Wrapper wrapper = WrapperOf(*owner.client);
  if ((wrapper == Wrapper::kPython || wrapper == Wrapper::kGo || IsNode(wrapper)) &&
      owner.settings->Find("group.id") == nullptr) {
    found.push_back({.key = "group.id", .remedy = "set group.id, even to assign partitions"});
    return;
  }
  const auto subscribes = [&](const Listener& listener) {
    return owner.Serves(listener) && !listener.assigns_manually;
  };
  if (std::ranges::any_of(owner.application->listeners, subscribes))
    found.push_back({.key = "group.id", .remedy = "set group.id", .outcome = "cannot subscribe"});
}

/// Confluent.Kafka has not been run, so this is no error.
void CheckDotnetSerdes(const Owner& owner, std::vector<MissingKey>& found) {
  for (const Setting& setting : *owner.settings) {
    if (setting.route != Route::kImplied || setting.value.type != ValueType::kNull ||
        !setting.key.ends_with("serializer"))
      continue;
    found.push_back({.key = setting.key,
                     .remedy = std::string("call ")
                                   .append(setting.key.starts_with("key") ? "SetKey" : "SetValue")
                                   .append(owner.role == Role::kConsumer ? "Deserializer" : "Serializer")
                                   .append(" on the builder"),
                     .consequence = Consequence::kHarmful,
                     .outcome = "throws when it is built, as Confluent.Kafka has none for this type"});
  }
}

void CheckOidcKeys(const Owner& owner, std::vector<MissingKey>& found) {
  const Effective method = owner.Get("sasl.oauthbearer.method");
  const Effective metadata = owner.Get("sasl.oauthbearer.metadata.authentication.type");
  if (!method.Is("oidc") || !(metadata.IsNull() || metadata.Is("none"))) return;
  Require(owner, "sasl.oauthbearer.token.endpoint.url", method, found);
  const Effective grant = owner.Get("sasl.oauthbearer.grant.type");
  if (grant.IsNull() || grant.Is("client_credentials")) {
    Require(owner, "sasl.oauthbearer.client.id", method, found);
    Require(owner, "sasl.oauthbearer.client.secret", method, found);
  } else if (grant.value.IsKnown() && owner.Get("sasl.oauthbearer.assertion.file").IsNull() &&
             owner.Get("sasl.oauthbearer.assertion.private.key.pem").IsNull()) {
    Require(owner, "sasl.oauthbearer.assertion.private.key.file", grant, found);
  }
}

}  // namespace

std::vector<MissingKey> MissingKeys(const Owner& owner) {
  std::vector<MissingKey> found;
  CheckBrokers(owner, found);
  if (owner.role == Role::kConsumer) CheckGroup(owner, found);
  if (WrapperOf(*owner.client) == Wrapper::kDotnet) CheckDotnetSerdes(owner, found);
  if (const Effective store = owner.Get("ssl.keystore.location"); IsStated(store))
    Require(owner, "ssl.keystore.password", store, found);
  const Effective mechanism = owner.Get("sasl.mechanism");
  if (mechanism.Is("OAUTHBEARER")) CheckOidcKeys(owner, found);
  if (ProtocolOf(owner).sasl && (mechanism.value.Is("PLAIN") || mechanism.value.text.starts_with("SCRAM-SHA-"))) {
    const std::string_view key = IsMissing(owner, "sasl.username") ? "sasl.username" : "sasl.password";
    if (IsMissing(owner, key)) found.push_back(NeededBy(owner.Get(key), mechanism, true));
  }
  return found;
}

}  // namespace kafkalint::librdkafka
