#include "kafka/broker/listener_faults.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "kafka/broker/node_settings.h"
#include "model/text.h"

namespace kafkalint {
namespace {

using Fault = std::optional<ListenerFault>;

struct Subject {
  const Broker& broker;
  NodeSettings node;
  Version release;

  bool Sets(std::string_view key) const { return broker.settings.Find(key) != nullptr; }
  bool Lacks(std::string_view key) const { return !Sets(key) && broker.settings.visibility() == Visibility::kClosed; }
  bool HasRole(std::string_view role) const {
    return node.roles && std::ranges::find(*node.roles, role) != node.roles->end();
  }
  bool IsKraft() const { return HasRole("broker") || HasRole("controller"); }
  bool ServesClients() const {
    return node.roles ? node.roles->empty() || HasRole("broker") : !Sets(kProcessRoles) && Sets(kAdvertisedListeners);
  }
  bool IsForControllers(const std::string& listener) const {
    return node.controller_names && std::ranges::find(*node.controller_names, listener) != node.controller_names->end();
  }
  bool IsUnmapped(const std::string& listener) const {
    return node.mapped && std::ranges::find(*node.mapped, listener) == node.mapped->end();
  }
  std::string_view AdvertisedKey() const { return Sets(kAdvertisedListeners) ? kAdvertisedListeners : kListeners; }
};

bool Has(const std::vector<Address>& listeners, const std::string& name) {
  return std::ranges::find(listeners, name, &Address::listener) != listeners.end();
}

Fault Unmapped(const std::string& listener, std::string_view key) {
  return ListenerFault{fmt::format("listener {} has no protocol in {}", listener, kProtocolMap),
                       fmt::format("add {}:PLAINTEXT, or its real protocol, to {}", listener, kProtocolMap),
                       {kProtocolMap, key, kControllerNames}};
}

Fault CheckSyntax(const Subject& subject) {
  for (const std::string_view key : {kListeners, kAdvertisedListeners, kProtocolMap}) {
    const Setting* setting = subject.broker.settings.Find(key);
    for (const Value& item : setting == nullptr ? std::vector<Value>() : setting->value.AsList()) {
      if (!item.IsKnown() || item.text.empty()) continue;
      if (key != kProtocolMap && !IsListenerEntry(item.text)) {
        return ListenerFault{
            fmt::format("\"{}\" in {} is not a listener", item.text, key), "write each as NAME://host:port", {key}};
      }
      if (key == kProtocolMap &&
          (!Contains(item.text, ":") || !IsSecurityProtocol(Upper(Trim(AfterLast(item.text, ':')))))) {
        return ListenerFault{fmt::format("\"{}\" in {} names no security protocol", item.text, key),
                             "write each as NAME:PLAINTEXT, NAME:SSL, NAME:SASL_PLAINTEXT or NAME:SASL_SSL",
                             {key}};
      }
    }
  }
  return std::nullopt;
}

Fault CheckAddressList(const Subject& subject, const std::optional<std::vector<Address>>& list, std::string_view key) {
  constexpr std::size_t kMostListeners = 100;
  if (!list || list->size() > kMostListeners) return std::nullopt;
  for (auto one = list->begin(); one != list->end(); ++one) {
    if (subject.IsUnmapped(one->listener)) return Unmapped(one->listener, key);
    for (auto other = list->begin(); other != one; ++other) {
      // From 4.2 on, a list drops an item that it has already.
      if (subject.release >= Version{4, 2} && other->listener == one->listener && other->Text() == one->Text()) break;
      if (other->listener == one->listener) {
        return ListenerFault{fmt::format("{} names {} twice", key, one->listener),
                             fmt::format("give each listener a name of its own, and map it in {}", kProtocolMap),
                             {key}};
      }
      const bool is_dual_stack =
          Contains(one->host, ":") != Contains(other->host, ":") || !one->HasKnownHost() || !other->HasKnownHost();
      if (key == kListeners && one->port > 0 && one->port == other->port && !is_dual_stack) {
        return ListenerFault{
            fmt::format("listeners {} and {} share port {}", other->listener, one->listener, *one->port),
            "give each listener a port of its own",
            {key}};
      }
    }
  }
  return std::nullopt;
}

Fault CheckLists(const Subject& subject) {
  const Fault fault = CheckAddressList(subject, subject.node.listeners, kListeners);
  return fault || !subject.Sets(kAdvertisedListeners)
             ? fault
             : CheckAddressList(subject, subject.node.advertised, kAdvertisedListeners);
}

Fault CheckQuorum(const Subject& subject) {
  const NodeSettings& node = subject.node;
  if (subject.broker.wiring && subject.Lacks(kProcessRoles) && subject.Lacks("zookeeper.connect")) {
    return ListenerFault{
        "neither process.roles nor zookeeper.connect is set, and the image has no default once it is configured",
        "set process.roles with node.id, the voters and the listeners",
        {kProcessRoles}};
  }
  if (subject.broker.wiring && subject.Lacks(kProcessRoles) && subject.release >= Version{4, 0}) {
    return ListenerFault{"process.roles is not set, and from 4.0 on Kafka has no ZooKeeper mode",
                         "set process.roles with node.id, the voters and the listeners, or pin an image of Kafka 3",
                         {"zookeeper.connect"}};
  }
  if (!subject.IsKraft()) return std::nullopt;
  if (subject.Lacks("node.id") && subject.Lacks("broker.id")) {
    return ListenerFault{"process.roles is set without node.id", "set node.id", {kProcessRoles}};
  }
  if (subject.Lacks(kVoters) && subject.Lacks("controller.quorum.bootstrap.servers")) {
    return ListenerFault{"process.roles is set without controller.quorum.voters",
                         "list the controllers in controller.quorum.voters as id@host:port",
                         {kProcessRoles}};
  }
  if (!node.id || !node.voters || node.voters->empty()) return std::nullopt;
  const bool votes = std::ranges::find(*node.voters, *node.id) != node.voters->end();
  if (votes == subject.HasRole("controller")) return std::nullopt;
  return ListenerFault{fmt::format("node {} {} controller.quorum.voters", *node.id,
                                   votes ? "is no controller, yet it is in" : "is a controller, yet it is not in"),
                       "list exactly the nodes with the controller role as voters",
                       {kVoters, "node.id", "broker.id", kProcessRoles}};
}

Fault CheckControllerNames(const Subject& subject) {
  const NodeSettings& node = subject.node;
  if (!node.roles || !node.controller_names) return std::nullopt;
  if (node.roles->empty() && !node.controller_names->empty() && subject.Lacks("zookeeper.metadata.migration.enable") &&
      subject.release >= Version{3, 1}) {
    return ListenerFault{"controller.listener.names is set without process.roles",
                         "set process.roles for KRaft, or remove controller.listener.names",
                         {kControllerNames}};
  }
  if (!subject.IsKraft() || (!subject.HasRole("controller") && subject.release < Version{3, 1})) return std::nullopt;
  if (node.controller_names->empty()) {
    return ListenerFault{"process.roles is set without controller.listener.names",
                         "name the controllers' listener in controller.listener.names",
                         {kProcessRoles}};
  }
  for (const std::string& name : *node.controller_names) {
    if (node.listeners && Has(*node.listeners, name) != subject.HasRole("controller")) {
      return subject.HasRole("controller")
                 ? ListenerFault{fmt::format("the controller listener {} is not in listeners", name),
                                 fmt::format("add {}://:9093, with the voters' port, to listeners", name),
                                 {kListeners, kControllerNames}}
                 : ListenerFault{
                       fmt::format("the node is no controller, yet listeners has the controller listener {}", name),
                       fmt::format("remove {} from listeners, or add the controller role", name),
                       {kListeners, kControllerNames, kProcessRoles}};
    }
    if (subject.IsUnmapped(name)) return Unmapped(name, kControllerNames);
    if (subject.release < Version{3, 9} && subject.Sets(kAdvertisedListeners) && node.advertised &&
        Has(*node.advertised, name)) {
      return ListenerFault{
          fmt::format("the controller listener {} is advertised, which Kafka allows only from 3.9 on", name),
          fmt::format("remove {} from advertised.listeners", name),
          {kAdvertisedListeners, kControllerNames}};
    }
  }
  return std::nullopt;
}

Fault CheckControllerAlone(const Subject& subject) {
  const NodeSettings& node = subject.node;
  if (!subject.HasRole("controller") || subject.HasRole("broker") || !node.listeners || !node.controller_names)
    return std::nullopt;
  if (subject.release < Version{3, 9} && subject.Sets(kAdvertisedListeners) && node.advertised &&
      !node.advertised->empty()) {
    return ListenerFault{"the node is only a controller, and before Kafka 3.9 those advertise nothing",
                         "remove advertised.listeners",
                         {kAdvertisedListeners, kProcessRoles}};
  }
  for (const Address& listener : *node.listeners) {
    if (subject.IsForControllers(listener.listener)) continue;
    return ListenerFault{fmt::format("the node is only a controller, yet it has the listener {}", listener.listener),
                         fmt::format("remove {} from listeners, or add the broker role", listener.listener),
                         {kListeners, kProcessRoles}};
  }
  return std::nullopt;
}

Fault CheckInterBroker(const Subject& subject) {
  const NodeSettings& node = subject.node;
  if (subject.Sets(kInterBrokerName) && subject.Sets(kInterBrokerProtocol) && node.inter_broker) {
    return ListenerFault{fmt::format("{} and {} are both set", kInterBrokerName, kInterBrokerProtocol),
                         fmt::format("remove {}", kInterBrokerProtocol),
                         {kInterBrokerProtocol, kInterBrokerName}};
  }
  if (subject.Sets(kInterBrokerName) && node.inter_broker && subject.IsUnmapped(*node.inter_broker))
    return Unmapped(*node.inter_broker, kInterBrokerName);
  if (subject.release >= Version{4, 0} && subject.HasRole("controller") && subject.Sets(kInterBrokerName) &&
      node.inter_broker && subject.IsForControllers(*node.inter_broker)) {
    return ListenerFault{fmt::format("the inter-broker listener {} is a controller listener", *node.inter_broker),
                         fmt::format("set {} to a broker's listener", kInterBrokerName),
                         {kInterBrokerName, kControllerNames}};
  }
  if (!subject.ServesClients() || !node.inter_broker || !node.advertised) return std::nullopt;
  if (Has(*node.advertised, *node.inter_broker) && !subject.IsForControllers(*node.inter_broker)) return std::nullopt;
  const bool is_default = !subject.Sets(kInterBrokerName) && !subject.Sets(kInterBrokerProtocol);
  if (is_default && subject.broker.settings.visibility() != Visibility::kClosed) return std::nullopt;
  return ListenerFault{
      fmt::format("the inter-broker listener is {}{}, which is not among the advertised broker listeners",
                  *node.inter_broker, is_default ? " by default" : ""),
      fmt::format("set {} to one of the names in {}", kInterBrokerName, subject.AdvertisedKey()),
      {kInterBrokerName, kInterBrokerProtocol, subject.AdvertisedKey()}};
}

Fault CheckAdvertised(const Subject& subject) {
  const NodeSettings& node = subject.node;
  if (!node.advertised) return std::nullopt;
  for (const Address& advertised : *node.advertised) {
    const bool is_for_controllers = !node.controller_names || subject.IsForControllers(advertised.listener);
    if (advertised.host == "0.0.0.0" &&
        (!is_for_controllers || (subject.Sets(kAdvertisedListeners) && subject.IsKraft()))) {
      return ListenerFault{
          fmt::format("listener {} is advertised as 0.0.0.0, which no client can dial", advertised.listener),
          "give advertised.listeners a host name that clients can reach",
          {subject.AdvertisedKey()}};
    }
    const bool knows_listeners = node.listeners && (subject.Sets(kListeners) || subject.Lacks(kListeners));
    if (!is_for_controllers && subject.ServesClients() && knows_listeners &&
        !Has(*node.listeners, advertised.listener)) {
      return ListenerFault{fmt::format("listener {} is advertised but is not in listeners", advertised.listener),
                           fmt::format("add {} to listeners, or stop advertising it", advertised.listener),
                           {kAdvertisedListeners, kListeners}};
    }
  }
  return std::nullopt;
}

/// Kafka 3.9.0 advertises a controller listener as it is bound; later releases put the host's name in for 0.0.0.0.
Fault CheckControllerAddress(const Subject& subject) {
  const NodeSettings& node = subject.node;
  if (subject.release != Version{3, 9, 0} || !node.listeners || !node.advertised) return std::nullopt;
  for (const Address& listener : *node.listeners) {
    if (listener.host != "0.0.0.0" || !subject.IsForControllers(listener.listener)) continue;
    if (subject.Sets(kAdvertisedListeners) && Has(*node.advertised, listener.listener)) continue;
    return ListenerFault{fmt::format("Kafka 3.9.0 advertises the controller listener {} as 0.0.0.0", listener.listener),
                         "leave the host out of that listener, or move to 3.9.1",
                         {kListeners}};
  }
  return std::nullopt;
}

}  // namespace

std::optional<ListenerFault> FindListenerFault(const Broker& broker, std::optional<Version> version) {
  // Where the release is not known, a fault must hold in the newest one too.
  if (!version && !FindListenerFault(broker, Version{INT_MAX})) return std::nullopt;
  const Subject subject = {broker, ReadNodeSettings(broker.settings), version.value_or(Version{3, 9, 1})};
  for (const auto check : {CheckSyntax, CheckLists, CheckQuorum, CheckControllerNames, CheckControllerAlone,
                           CheckInterBroker, CheckAdvertised, CheckControllerAddress}) {
    if (Fault fault = check(subject)) return fault;
  }
  return std::nullopt;
}

}  // namespace kafkalint
