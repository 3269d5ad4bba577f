#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "kafka/broker/cluster_settings.h"
#include "kafka/broker/node_settings.h"
#include "kafka/catalog/effective.h"
#include "rules/support/infrastructure.h"

namespace kafkalint::unreachable_broker {
namespace {

using Brokers = std::vector<const Broker*>;

bool IsNamed(const Broker& broker, const std::string& host) {
  return std::ranges::find(broker.wiring->hosts, host) != broker.wiring->hosts.end();
}

/// "kafka:29092" for the first listener that advertises a name of the broker's container.
std::string RemedyFor(const Brokers& brokers) {
  for (const Broker* broker : brokers) {
    const NodeSettings node = ReadNodeSettings(broker->settings);
    for (const Address& advertised : node.advertised.value_or(std::vector<Address>())) {
      const bool is_for_controllers =
          node.controller_names && std::ranges::count(*node.controller_names, advertised.listener) > 0;
      if (advertised.port && !is_for_controllers && IsNamed(*broker, advertised.host))
        return "dial " + advertised.Text() + " from this container";
    }
  }
  return fmt::format("give the broker a listener that advertises its service's name, \"{}\", and dial that",
                     brokers[0]->name);
}

/// The broker and the port inside its container that an address leads to.
std::optional<std::pair<const Broker*, int>> Destination(const Address& dialled, const Brokers& brokers) {
  for (const Broker* broker : brokers) {
    if (dialled.port && IsNamed(*broker, dialled.host)) return std::pair(broker, *dialled.port);
    const auto published = std::ranges::find(broker->wiring->ports, dialled.port, &Wiring::Port::published);
    if (dialled.host == "host.docker.internal" && published != broker->wiring->ports.end())
      return std::pair(broker, published->target);
  }
  return std::nullopt;
}

struct Obstacle {
  std::string text;
  Place place;
};

std::optional<Obstacle> ObstacleAt(const Broker& broker, int port) {
  const NodeSettings node = ReadNodeSettings(broker.settings);
  const Setting* listeners = broker.settings.Find(kListeners);
  if (listeners == nullptr || !node.listeners || !node.advertised) return std::nullopt;
  const auto bound = std::ranges::find(*node.listeners, port, &Address::port);
  const Place listeners_place = {listeners->value.span, "the broker's listeners"};
  if (bound == node.listeners->end()) {
    if (!std::ranges::all_of(*node.listeners, [](const Address& listener) { return listener.port.has_value(); }))
      return std::nullopt;
    return Obstacle{fmt::format("where the broker has no listener on port {}", port), listeners_place};
  }
  const auto advertised = std::ranges::find(*node.advertised, bound->listener, &Address::listener);
  if (advertised == node.advertised->end() || !advertised->IsLoopback()) return std::nullopt;
  const Span span = AdvertisedListeners(broker).value.span;
  return Obstacle{fmt::format("whose listener {} sends it on to {}, which is the container itself", bound->listener,
                              advertised->Text()),
                  {span.InSource() ? span : broker.span,
                   fmt::format("{} is advertised as {}", bound->listener, advertised->Text())}};
}

std::optional<Obstacle> ObstacleTo(const Address& dialled, const Brokers& brokers) {
  if (dialled.IsLoopback())
    return Obstacle{"which is the container itself", {brokers[0]->span, "the broker runs in this container"}};
  const auto destination = Destination(dialled, brokers);
  return destination ? ObstacleAt(*destination->first, destination->second) : std::nullopt;
}

/// A client needs only one of its addresses to work.
void CheckDial(const Workload& workload, const Value& bootstrap, const Brokers& brokers, Findings& findings) {
  const std::vector<Address> addresses = bootstrap.IsKnown() ? ParseAddresses(bootstrap) : std::vector<Address>();
  if (addresses.empty() ||
      !std::ranges::all_of(addresses, [&](const Address& one) { return ObstacleTo(one, brokers).has_value(); }))
    return;
  const Obstacle obstacle = *ObstacleTo(addresses[0], brokers);
  Diagnostic& finding = findings.emplace_back(Diagnostic{
      .span = bootstrap.span.InSource() ? bootstrap.span : workload.span,
      .subject = fmt::format("{} in {}", workload.name, workload.environment.substr(0, workload.environment.find('#'))),
      .message =
          fmt::format("\"{}\" never reaches Kafka: it dials {}, {}", workload.name, addresses[0].Text(), obstacle.text),
      .label = "dialled from inside a container",
      .help = RemedyFor(brokers),
      .related = {obstacle.place, {workload.span, "the client's container"}},
      .spans_files = true});
  AddPlaces(finding.related, bootstrap, "the address");
}

/// What its clients are seen to use wins over what its variables' names suggest.
std::map<const Workload*, std::vector<Value>> DialsOfApplications(const System& system) {
  std::map<const Workload*, std::vector<Value>> dials;
  for (const Application& application : system.applications) {
    if (application.workload == nullptr) continue;
    const Workload& workload = *application.workload;
    for (const Client& client : application.clients) {
      const Setting* servers = FindSetting(client, "bootstrap.servers");
      if (servers == nullptr || !servers->value.IsKnown() || client.usage == Usage::kUnused) continue;
      std::vector<Value>& own = dials[&workload];
      // An address from its own files may be replaced in a way that no file shows, and a default has other rules.
      const bool is_given =
          std::ranges::find(workload.bootstraps, servers->value.text, &Value::text) != workload.bootstraps.end();
      const bool is_sure = workload.bootstraps.empty() && workload.variables.visibility() != Visibility::kOpen &&
                           client.settings.visibility() != Visibility::kOpen && servers->value.span.InSource();
      if (is_given || is_sure) own.push_back(servers->value);
    }
  }
  return dials;
}

void Check(const System& system, Findings& findings) {
  std::map<std::string_view, Brokers> by_environment;
  for (const Cluster& cluster : system.clusters) {
    for (const Broker& broker : cluster.brokers) {
      if (broker.wiring && HoldsPartitions(broker)) by_environment[cluster.environment].push_back(&broker);
    }
  }
  const std::map<const Workload*, std::vector<Value>> dials = DialsOfApplications(system);
  for (const Workload& workload : system.workloads) {
    if (!workload.wiring || !workload.wiring->isolated || !by_environment.contains(workload.environment)) continue;
    Brokers brokers = by_environment[workload.environment];
    const std::vector<std::string>& networks = workload.wiring->networks;
    std::erase_if(brokers, [&](const Broker* broker) {
      return std::ranges::find_first_of(networks, broker->wiring->networks) == networks.end();
    });
    if (brokers.empty()) continue;
    for (const Value& bootstrap : dials.contains(&workload) ? dials.at(&workload) : workload.bootstraps)
      CheckDial(workload, bootstrap, brokers, findings);
  }
}

}  // namespace

extern const Rule kRule = {
    .id = "unreachable-broker",
    .severity = Severity::kWarning,
    .summary = "A container in a compose network dials an address at which it cannot use the broker.",
    .why = R"(Inside a container, `localhost` is that container. A client that dials it never finds the broker.

A client also uses its bootstrap address only to ask where the brokers are, and then goes to the address that the
listener advertises. A listener that advertises `localhost` for programs on the host sends a container back to itself.
Give the broker one listener for each side.

It is silent for a service with `network_mode` or `extra_hosts`, and where any one of the client's addresses may work.)",
    .bad = R"(-- compose.yaml --
services:
  kafka:
    image: apache/kafka:3.9.1
    ports: ["9092:9092"]
  billing:
    image: example/billing
    environment:
      KAFKA_BOOTSTRAP_SERVERS: kafka:9092
)",
    .good = R"(-- compose.yaml --
services:
  kafka:
    image: apache/kafka:3.9.1
    ports: ["9092:9092"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENERS: HOST://:9092,DOCKER://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://localhost:9092,DOCKER://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,DOCKER:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: DOCKER
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
  billing:
    image: example/billing
    environment:
      KAFKA_BOOTSTRAP_SERVERS: kafka:19092
)",
    .check = Check,
};

}  // namespace kafkalint::unreachable_broker
