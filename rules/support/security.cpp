#include "rules/support/security.h"

#include <algorithm>
#include <set>
#include <string>

#include "kafka/library/client_library.h"
#include "kafka/library/releases.h"
#include "model/text.h"

namespace kafkalint {
namespace {

bool NamesJaasFile(const Value& value) { return Contains(value.text, "java.security.auth.login.config"); }

bool IsNeededToConnect(std::string_view key, const Protocol& protocol) {
  static constexpr std::string_view kForSasl[] = {"sasl.mechanism",     "sasl.mechanisms", "sasl.jaas.config",
                                                  "sasl.username",      "sasl.password",   "sasl.plain.username",
                                                  "sasl.plain.password"};
  static constexpr std::string_view kForSsl[] = {"ssl.truststore.location",
                                                 "ssl.truststore.certificates",
                                                 "ssl.keystore.location",
                                                 "ssl.keystore.key",
                                                 "ssl.engine.factory.class",
                                                 "ssl.ca.location",
                                                 "ssl.key.location",
                                                 "ssl.cafile",
                                                 "ssl.keyfile"};
  if (key == "security.protocol") return true;
  if (std::ranges::count(kForSasl, key) > 0 || key.ends_with(".callback.handler.class")) return protocol.sasl;
  return protocol.ssl && std::ranges::count(kForSsl, key) > 0;
}

/// The peer's protocol; where that comes from the environment, what its other settings suggest.
Protocol LikelyProtocol(const Owner& peer) {
  Protocol protocol = ProtocolOf(peer);
  if (protocol.setting.setting != nullptr && !protocol.setting.value.IsKnown()) {
    protocol.sasl = peer.Find(peer.library().security.login) != nullptr;
    protocol.ssl = peer.Find(peer.library().security.trust) != nullptr;
  }
  return protocol;
}

std::optional<AdminGap> GapTo(const Owner& admin, const Owner& peer) {
  const Protocol wanted = LikelyProtocol(peer);
  if (!wanted.ssl && !wanted.sasl) return std::nullopt;
  const Protocol own = ProtocolOf(admin);
  const bool other_protocol = own.setting.value.IsKnown() && (own.ssl != wanted.ssl || own.sasl != wanted.sasl);
  AdminGap gap = {.peer = peer};
  for (const Setting& setting : *peer.settings) {
    const std::string key = peer.library().catalog.has_keywords ? ReplaceAll(setting.key, "_", ".") : setting.key;
    const Effective own_value = admin.Get(key);
    const bool lacks = key == "security.protocol" ? other_protocol : own_value.IsDefault();
    if (!lacks || !IsNeededToConnect(key, wanted) || peer.Get(key).IsNull()) continue;
    if (key.starts_with("sasl.mechanism") && setting.value.Is(own_value.value.text)) continue;
    if (setting.key == "sasl.jaas.config" && MayHaveJaasFile(*admin.application)) continue;
    gap.missing.push_back(&setting);
    // The JVM's own trust store may do, and a broker need not ask for a certificate.
    gap.fatal |= !key.starts_with("ssl.") && wanted.setting.value.IsKnown() && own.setting.value.IsKnown();
  }
  return gap.missing.empty() ? std::nullopt : std::optional(gap);
}

std::string DescribeUse(const Use& use) {
  switch (use.kind) {
    case Use::Kind::kMade:
      return "it is made here";
    case Use::Kind::kInjected:
      return "the " + use.name + " is injected here";
    case Use::Kind::kAsksForClusterId:
      return "observation asks it for the cluster's id";
    case Use::Kind::kCreatesTopic:
      return "it creates a topic here";
    case Use::Kind::kCreatesTopicAtStartUp:
      return "it creates this topic at start-up";
    case Use::Kind::kCreatesRetryTopics:
      return "it creates the retry topics";
    case Use::Kind::kCreatesChannelTopic:
      return "the binder creates this binding's topic";
    default:
      return "it is used here";
  }
}

}  // namespace

void AddFirstUse(const Client& admin, Diagnostic& finding) {
  if (!admin.uses.empty()) finding.related.push_back({admin.uses.front().span, DescribeUse(admin.uses.front())});
}

bool MayHaveJaasFile(const Application& application) {
  if (application.sets_jaas_file) return true;
  if (application.framework_facts &&
      std::ranges::any_of(application.framework_facts->properties, [](const FrameworkProperty& property) {
        return ContainsIgnoreCase(property.key, ".jaas.") && !ContainsIgnoreCase(property.key, "sasl.jaas.");
      })) {
    return true;
  }
  const Workload* workload = application.workload;
  return workload != nullptr && (std::ranges::any_of(workload->command, NamesJaasFile) ||
                                 std::ranges::any_of(workload->variables, NamesJaasFile, &Setting::value));
}

bool SameBrokers(const Owner& one, const Owner& other) {
  const Setting* first = one.Find("bootstrap.servers");
  const Setting* second = other.Find("bootstrap.servers");
  if (first == nullptr || second == nullptr) return false;
  const Value& a = first->value;
  const Value& b = second->value;
  if (!a.IsKnown() || !b.IsKnown()) return a.text == b.text && a.cause == b.cause;
  std::set<std::string> addresses;
  for (const Value& address : a.AsList()) addresses.insert(address.text);
  return std::ranges::any_of(b.AsList(), [&](const Value& address) { return addresses.contains(address.text); });
}

bool HasDefaultBrokers(const Owner& owner) {
  const Setting* brokers = owner.settings->Find("bootstrap.servers");
  return brokers != nullptr && !brokers->value.span.InSource() && brokers->value.Is("localhost:9092");
}

std::vector<Owner> PeersOf(const Owner& admin) {
  std::vector<Owner> peers;
  for (const Client& client : admin.application->clients) {
    const auto peer = OwnerOf(*admin.application, client);
    if (peer && client.role != Role::kAdmin && peer->library().Core() == admin.library().Core()) peers.push_back(*peer);
  }
  std::ranges::stable_sort(peers, {}, [](const Owner& peer) { return peer.client->usage; });
  return peers;
}

std::optional<AdminGap> FindAdminGap(const Owner& admin) {
  if (admin.role != Role::kAdmin || !admin.IsClosed()) return std::nullopt;
  for (const Owner& peer : PeersOf(admin)) {
    if (!SameBrokers(admin, peer)) continue;
    if (auto gap = GapTo(admin, peer)) return gap;
    // A client that is really used gets by with no more than the admin client has.
    if (peer.client->usage == Usage::kUsed && peer.IsClosed()) break;
  }
  return std::nullopt;
}

}  // namespace kafkalint
