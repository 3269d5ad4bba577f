#include "resolve/platform/broker_files.h"

#include <algorithm>
#include <map>
#include <utility>

#include "kafka/broker/cluster_settings.h"
#include "kafka/catalog/catalog.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/plain/flat_settings.h"
#include "resolve/platform/quorum.h"

namespace kafkalint {
namespace {

/// A file may be deployed to any number of machines, unless all that it names is on one.
Value CountBrokers(const Cluster& cluster) {
  std::int64_t count = 0;
  for (const Broker& broker : cluster.brokers) {
    const std::vector<Address> quorum = QuorumOf(broker);
    const std::vector<Address> advertised = ParseAddresses(AdvertisedListeners(broker).value);
    const bool is_kraft = broker.settings.Find("process.roles") != nullptr;
    const bool is_local = !quorum.empty() && std::ranges::all_of(quorum, &Address::IsLoopback) &&
                          (is_kraft ? quorum.size() <= cluster.brokers.size()
                                    : !advertised.empty() && std::ranges::all_of(advertised, &Address::IsLoopback));
    if (!is_local) return Value::Unknown({Cause::kMoreBrokers}, broker.span);
    count += HoldsPartitions(broker) ? 1 : 0;
  }
  return count == 0 ? Value::Unknown({Cause::kNotFound, "the list of brokers"}) : Value::Number(count, cluster.span);
}

Cluster ClusterOf(std::vector<Broker> brokers, std::string_view path) {
  Cluster cluster = {.name = brokers[0].name,
                     .span = brokers[0].span,
                     .environment = std::string(path),
                     .brokers = std::move(brokers)};
  cluster.broker_count = CountBrokers(cluster);
  for (const Broker& broker : cluster.brokers) {
    if (!HoldsPartitions(broker)) continue;
    for (Address address : ParseAddresses(AdvertisedListeners(broker).value)) {
      if (address.host.empty() || address.IsLoopback()) address.host = "localhost";
      if (address.port && address.HasKnownHost()) cluster.addresses.push_back(address.Text());
    }
  }
  return cluster;
}

}  // namespace

bool IsBrokerFile(std::string_view path, const Node& root) {
  if (root["bootstrap.servers"] || root["clusters"] || root["kafkastore.bootstrap.servers"] ||
      root["kafkastore.connection.url"])
    return false;
  // Kafka's own test server for its Raft layer has a quorum and no role.
  if (root["controller.quorum.voters"] && !root["process.roles"] &&
      root["listeners"].text.starts_with(root["controller.listener.names"].text + ":") &&
      !Contains(root["listeners"].text, ","))
    return false;
  if (root["process.roles"] || root["broker.id"] || root["log.dirs"] || root["controller.quorum.voters"]) return true;
  const std::string_view stem = Stem(path);
  const auto is_for_brokers = [](const Node& entry) {
    return entry.key != "listeners" && entry.key != "port" && RolesKnowing(entry.key) == std::vector{Role::kBroker};
  };
  return (stem.starts_with("server") || Contains(stem, "broker")) && std::ranges::any_of(root.children, is_for_brokers);
}

void ReadBrokerFiles(Loader& loader, const std::vector<FileId>& files, Inventory& inventory) {
  std::map<std::string_view, std::vector<Broker>> by_folder;
  for (const FileId file : files) {
    const Document& document = loader.ReadDocument(file, Syntax::kProperties);
    Settings settings = FlatSettings(document.roots[0]);
    if (settings.empty()) continue;
    MarkBlanks(settings);
    const Span span = settings.begin()->key_span;
    // Without a quorum it is a part, to which an image or a script adds the rest.
    if (document.is_template ||
        (settings.Find("zookeeper.connect") == nullptr && settings.Find("process.roles") == nullptr)) {
      settings.MarkPartial();
    }
    if (document.is_template) settings.Open({Cause::kTemplate, "the file"}, span);
    by_folder[Folder(loader.Path(file))].push_back(
        {.name = std::string(FileName(loader.Path(file))), .span = span, .settings = std::move(settings)});
  }
  for (auto& [folder, brokers] : by_folder) {
    for (const std::vector<std::size_t>& group : GroupByQuorum(brokers)) {
      const bool is_joined = !QuorumOf(brokers[group[0]]).empty();
      std::vector<Broker> members;
      for (const std::size_t i : group) {
        members.push_back(std::move(brokers[i]));
        if (is_joined && i != group.back()) continue;
        const std::string_view path = loader.Path(members[0].span.file);
        inventory.clusters.push_back(ClusterOf(std::exchange(members, {}), path));
      }
    }
  }
}

}  // namespace kafkalint
