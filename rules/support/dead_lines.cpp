#include "rules/support/dead_lines.h"

#include <algorithm>
#include <string>
#include <vector>

#include "kafka/broker/address.h"
#include "kafka/broker/cluster_settings.h"
#include "model/stage.h"
#include "model/system.h"
#include "model/text.h"

namespace kafkalint {
namespace {

bool IsOnCluster(const Client& client, const Cluster* cluster) {
  return client.cluster != nullptr &&
         (client.cluster == cluster || std::ranges::count(client.cluster->alternatives, cluster) > 0);
}

/// Those of the owner's program, or those that use it if it is a broker.
std::vector<const Client*> ClientsAround(const Owner& owner) {
  std::vector<const Client*> clients;
  const auto add = [&](const Application& application) {
    for (const Client& client : application.clients) {
      const bool belongs = owner.client != nullptr ? client.library->Core() == owner.library().Core()
                                                   : IsOnCluster(client, owner.cluster);
      if (belongs && client.usage != Usage::kUnused) clients.push_back(&client);
    }
  };
  if (owner.client != nullptr) add(*owner.application);
  if (owner.system != nullptr) std::ranges::for_each(owner.system->applications, add);
  return clients;
}

/// As EffectiveValue, but for the defaults that give way to something else.
Value ValueInForce(const Client& client, std::string_view key) {
  const Effective effective = EffectiveValue(client, key);
  if (!effective.IsDefault()) return effective.value;
  // A listener container and a Connect worker commit by themselves.
  if (key == "enable.auto.commit" && client.maker->completes_settings) return Value::Known("false");
  const auto is_set = [&](std::string_view other) { return FindSetting(client, other) != nullptr; };
  const bool may_give_way = key == "enable.idempotence" && (is_set("acks") || is_set("retries")) &&
                            (HasWeakAcks(EffectiveValue(client, "acks")) || EffectiveValue(client, "retries").Is("0"));
  return may_give_way ? Value() : effective.value;
}

Value OwnValue(const Owner& owner, std::string_view key) {
  // Of a key that is gone, the last default is what a line would have had to change.
  if (owner.UsesConfigDef() && owner.Define(key) == nullptr) {
    const std::optional<ReleaseRange> lifetime = KeyLifetime(owner.role, key);
    for (const KeyDef& former : KeyHistory(key)) {
      if (former.Serves(owner.role) && former.releases.last == lifetime->last && lifetime->First() <= owner.release)
        return former.Is(KeyDef::kNoDefault) ? Value() : Value::Known(std::string(former.default_text));
    }
  }
  if (owner.client != nullptr) return ValueInForce(*owner.client, key);
  // A topic's defaults are its broker's.
  const Effective effective = EffectiveValue(*owner.settings, owner.role, owner.version, key);
  return owner.role == Role::kTopic && effective.setting == nullptr ? Value() : effective.value;
}

/// It tells its clients to dial the machine that they run on, or its file is named for development or tests. It has no
/// name by which another machine would reach it.
bool RunsOnDeveloperMachine(const Owner& broker) {
  if (broker.cluster == nullptr || broker.cluster->managed) return false;
  const Stage stage = StageOf(broker.cluster->environment);
  if (stage == Stage::kStaging || stage == Stage::kProduction) return false;
  const Effective advertised = AdvertisedListeners({.settings = *broker.settings});
  const std::vector<Address> addresses = ParseAddresses(advertised.value);
  const auto is_this_machine = [](const Address& address) {
    return address.IsLoopback() || address.host == "host.docker.internal";
  };
  const auto is_remote = [&](const Address& address) {
    return !is_this_machine(address) && address.host != "0.0.0.0" &&
           (!address.HasKnownHost() || address.host.find_first_of(".:") != std::string::npos);
  };
  const bool is_composed = std::ranges::any_of(broker.cluster->brokers, [](const Broker& one) { return !!one.wiring; });
  return std::ranges::none_of(addresses, is_remote) &&
         (std::ranges::any_of(addresses, is_this_machine) || (is_composed && stage != Stage::kAny));
}

/// Whether the broker's key decides what a client can do, or what it gets.
bool ShowsToClients(std::string_view key) {
  constexpr std::string_view kStarts[] = {"advertised.listeners",
                                          "allow.everyone.",
                                          "authorizer.",
                                          "auto.create.topics.",
                                          "default.replication.factor",
                                          "delete.topic.",
                                          "group.max.",
                                          "group.min.",
                                          "listener",
                                          "log.cleanup.policy",
                                          "log.message.timestamp.",
                                          "message.max.bytes",
                                          "min.insync.",
                                          "num.partitions",
                                          "offsets.topic.replication.",
                                          "sasl.",
                                          "socket.request.max.bytes",
                                          "ssl.",
                                          "super.users",
                                          "transaction."};
  return std::ranges::any_of(kStarts, [key](std::string_view start) { return key.starts_with(start); });
}

}  // namespace

bool AreSameValue(std::string_view key, const Value& wanted, const Value& effective) {
  if (!wanted.IsKnown() || !effective.IsKnown() || wanted.certainty != effective.certainty) return false;
  const auto plain = [&](const Value& value) {
    std::vector<std::string> items;
    for (const Value& item : value.AsList()) items.push_back(key == "acks" && item.Is("-1") ? "all" : Lower(item.text));
    return items;
  };
  return plain(wanted) == plain(effective);
}

bool HoldsAnyway(const Owner& owner, const Aim& aim, const Value& value) {
  const auto holds = [&](const Value& effective) { return AreSameValue(aim.key, value, effective); };
  if (aim.key.empty()) return false;
  if (aim.roles.empty()) return holds(OwnValue(owner, aim.key));
  const std::vector<const Client*> around = ClientsAround(owner);
  for (const Role role : aim.roles) {
    const auto has_role = [role](const Client* client) { return client->role == role; };
    if (std::ranges::none_of(around, has_role)) continue;
    return std::ranges::all_of(
        around, [&](const Client* client) { return !has_role(client) || holds(ValueInForce(*client, aim.key)); });
  }
  const Role role = aim.roles.front();
  if (role == Role::kTopic || role == Role::kBroker) {
    return owner.client != nullptr && std::ranges::count(aim.roles, Role::kBroker) > 0 &&
           holds(ClusterValue(owner.client->cluster, aim.key).value);
  }
  return holds(
      ValueInForce({.role = role, .library = owner.client != nullptr ? owner.client->library : Library()}, aim.key));
}

void SetLevelOfDeadLine(const Owner& owner, const Aim& aim, const Value& value, Diagnostic& finding) {
  finding.severity = Severity::kInfo;
  if (HoldsAnyway(owner, aim, value)) {
    finding.label = kSameWithoutIt;
  } else if (RunsOnDeveloperMachine(owner) &&
             (!aim.roles.empty() || !ShowsToClients(aim.key) || ClientsAround(owner).empty())) {
    finding.label = "this broker runs on a developer's machine";
  } else {
    finding.severity = Severity::kWarning;
    finding.label.clear();
  }
}

}  // namespace kafkalint
