#include "resolve/platform/containers/container.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "kafka/broker/cluster_settings.h"
#include "model/text.h"
#include "resolve/platform/containers/broker_image.h"
#include "resolve/platform/containers/launch.h"
#include "resolve/platform/containers/worker_image.h"
#include "resolve/platform/quorum.h"
#include "resolve/platform/scripts/kafka_tools.h"

namespace kafkalint {
namespace {

using Hosts = std::set<std::string, std::less<>>;

/// The brokers of one environment, each beside its container.
struct Brokers {
  std::vector<Broker> brokers;
  std::vector<const Deployed*> containers;
  std::vector<std::optional<Version>> versions;
  bool are_in_fragment = false;
};

void AddAddresses(const Broker& broker, std::vector<std::string>& addresses) {
  for (const Address& advertised : ParseAddresses(AdvertisedListeners(broker).value)) {
    if (!advertised.port || advertised.host.empty() || !advertised.HasKnownHost()) continue;
    if (!advertised.IsLoopback() || !broker.wiring || !broker.wiring->isolated) addresses.push_back(advertised.Text());
  }
  if (!broker.wiring) {
    addresses.insert(addresses.end(), {broker.name, broker.name + ".*", broker.name + "-*"});
    return;
  }
  addresses.insert(addresses.end(), broker.wiring->hosts.begin(), broker.wiring->hosts.end());
  for (const Wiring::Port& port : broker.wiring->ports) {
    if (port.published != 0) addresses.push_back("localhost:" + std::to_string(port.published));
  }
}

/// Whether brokers that this environment does not show may belong to the cluster too.
bool MayHaveMore(const Broker& broker, const Hosts& hosts) {
  const std::vector<Address> quorum = QuorumOf(broker);
  const auto is_outside = [&](const Address& member) {
    const bool is_own = member.IsLoopback() && (!broker.wiring || broker.wiring->isolated);
    return !is_own && !hosts.contains(member.host);
  };
  // A broker without an id or a fixed port is written for `docker compose up --scale`.
  const bool scales = broker.wiring && NodeIdOf(broker).empty() && !broker.wiring->ports.empty() &&
                      broker.wiring->ports[0].published == 0;
  return scales || (broker.wiring && std::ranges::any_of(quorum, is_outside));
}

Cluster MakeCluster(Brokers& all, const std::vector<std::size_t>& members, const Hosts& hosts) {
  Cluster cluster;
  Value count = Value::Number(0);
  for (const std::size_t i : members) {
    const Workload& workload = all.containers[i]->workload;
    const std::optional<Version> version = all.versions[i];
    const Broker& broker = cluster.brokers.emplace_back(std::move(all.brokers[i]));
    cluster.version = i == members[0] || cluster.version == version ? version : std::nullopt;
    cluster.environment = workload.environment;
    if (!HoldsPartitions(broker)) continue;
    if (cluster.name.empty()) std::tie(cluster.name, cluster.span) = std::tie(broker.name, broker.span);
    AddAddresses(broker, cluster.addresses);
    const std::optional<std::int64_t> copies = workload.replicas.count.AsInteger();
    if (!count.IsKnown() || !copies || *copies > 10'000 || workload.replicas.ceiling || MayHaveMore(broker, hosts)) {
      count = Value::Unknown({Cause::kMoreBrokers}, broker.span);
      continue;
    }
    const Span span = workload.replicas.count.span.InSource() ? workload.replicas.count.span : broker.span;
    count = Value::Number(*count.AsInteger() + *copies, count.span.InSource() ? count.span : span);
  }
  if (cluster.name.empty())
    std::tie(cluster.name, cluster.span) = std::tie(cluster.brokers[0].name, cluster.brokers[0].span);
  cluster.broker_count = count.AsInteger() == 0 ? Value::Unknown({Cause::kNotFound, "the list of brokers"}) : count;
  return cluster;
}

void AddClusters(Brokers& brokers, const Hosts& hosts, Inventory& inventory) {
  const std::vector<std::vector<std::size_t>> groups = GroupByQuorum(brokers.brokers);
  // Brokers that could not be told to belong together, such as those whose quorum is in a variable, still may.
  const bool is_sure = groups.size() == 1 || std::ranges::none_of(brokers.brokers, [](const Broker& broker) {
                         return QuorumOf(broker).empty();
                       });
  std::set<std::string> quorums;
  bool shares_quorum = false;
  for (const std::vector<std::size_t>& group : groups) {
    for (const Address& member : QuorumOf(brokers.brokers[group[0]])) {
      shares_quorum = shares_quorum || (!member.IsLoopback() && !quorums.insert(member.Text()).second);
    }
  }
  for (const std::vector<std::size_t>& group : groups) {
    Cluster& cluster = inventory.clusters.emplace_back(MakeCluster(brokers, group, hosts));
    if (!is_sure || shares_quorum || brokers.are_in_fragment)
      cluster.broker_count = Value::Unknown({Cause::kMoreBrokers});
  }
}

bool NamesBrokers(std::string_view variable) {
  const std::string name = ReplaceAll(ReplaceAll(ReplaceAll(Upper(variable), "_", ""), ".", ""), "-", "");
  if (name.ends_with("BOOTSTRAPSERVERS") || name.ends_with("BOOTSTRAPSERVER")) return true;
  return Contains(name, "KAFKA") &&
         (name.ends_with("BROKERS") || name.ends_with("BROKER") || name.ends_with("BROKERLIST") ||
          name.ends_with("BROKERCONNECT") || name.ends_with("KAFKASERVERS"));
}

void AddContainerTopics(std::vector<Topic> topics, const Workload& workload, bool is_broker, Inventory& inventory) {
  for (Topic& topic : topics) {
    topic.environment = workload.environment + topic.environment;
    if (is_broker) topic.hint.bootstrap = Value::Known(workload.name + ":0");
    topic.created_once = true;
    inventory.topics.push_back(std::move(topic));
  }
}

void ReadCommand(Loader& loader, ContainerSpec& container, bool is_broker, Inventory& inventory) {
  Workload& workload = container.deployed.workload;
  ToolUses uses = ReadContainerCommand(loader, container.command, workload.variables, container.outer_variables);
  AddContainerTopics(std::move(uses.topics), workload, is_broker, inventory);
  for (Principal& principal : uses.principals) {
    principal.environment = workload.environment;
    inventory.principals.push_back(std::move(principal));
  }
  std::ranges::move(uses.subscriptions, std::back_inserter(workload.subscriptions));
  workload.bootstraps = std::move(uses.bootstraps);
  for (const Setting& variable : workload.variables) {
    if (NamesBrokers(variable.key)) workload.bootstraps.push_back(variable.value);
  }
}

}  // namespace

void AddWords(const Value& text, std::vector<Value>& words) {
  if (text.certainty == Certainty::kUnknown) return words.push_back(text);
  std::string spaced = text.text;
  std::ranges::replace_if(spaced, [](char c) { return c == '\n' || c == '\t' || c == '\r'; }, ' ');
  spaced = ReplaceAll(spaced, "\",", " ");
  std::erase_if(spaced, [](char c) { return c == '"' || c == '\''; });
  for (const std::string_view piece : Split(spaced, ' ')) {
    if (piece.empty()) continue;
    Value& word = words.emplace_back(text);
    word.text = piece;
    if (text.certainty == Certainty::kHoles && piece.find(kHole) == std::string_view::npos)
      word.certainty = Certainty::kKnown;
  }
}

void ReadContainers(Loader& loader, std::vector<ContainerSpec> containers, Inventory& inventory) {
  Brokers brokers;
  Hosts hosts;
  for (ContainerSpec& container : containers) {
    const Workload& workload = container.deployed.workload;
    if (workload.wiring) hosts.insert(workload.wiring->hosts.begin(), workload.wiring->hosts.end());
    const BrokerLaunch launch = LaunchOf(loader, container);
    std::optional<Broker> broker = BrokerIn(loader, container, launch);
    ReadCommand(loader, container, broker.has_value(), inventory);
    if (!broker) {
      AddWorkerIn(container, launch, inventory);
      inventory.workloads.push_back(std::move(container.deployed));
      continue;
    }
    AddContainerTopics(TopicsCreatedAtStart(launch), workload, true, inventory);
    if (container.mounted_settings && *container.mounted_settings != kNoFile)
      inventory.files.push_back(*container.mounted_settings);
    brokers.brokers.push_back(std::move(*broker));
    brokers.containers.push_back(&container.deployed);
    brokers.versions.push_back(launch.image.kafka_version);
    brokers.are_in_fragment = brokers.are_in_fragment || container.is_in_fragment;
  }
  AddClusters(brokers, hosts, inventory);
}

}  // namespace kafkalint
