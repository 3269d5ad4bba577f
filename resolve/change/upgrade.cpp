#include "resolve/change/upgrade.h"

#include "kafka/broker/image_start.h"
#include "kafka/library/client_library.h"
#include "model/context.h"

namespace kafkalint {
namespace {

constexpr std::string_view kBrokerRelease = "broker";

void RaiseCluster(const Upgrades& upgrades, Cluster& cluster) {
  const std::optional<Version> raised = upgrades.Raised(kBrokerRelease, cluster.version);
  if (raised == cluster.version) return;
  cluster.version = raised;
  for (Broker& broker : cluster.brokers) {
    if (!broker.start) continue;
    auto start = std::make_shared<ImageStart>(*broker.start);
    start->releases = {*raised, *raised};
    start->tag.clear();
    broker.start = std::move(start);
  }
}

}  // namespace

void RaiseVersions(const StatedFacts& stated, System& system) {
  const Upgrades& upgrades = stated.upgrades;
  system.broker_version = upgrades.Raised(kBrokerRelease, stated.broker_version);
  for (Cluster& cluster : system.clusters) RaiseCluster(upgrades, cluster);
  for (Application& application : system.applications) {
    // A connector's clients are its worker's.
    if (IsContext(application.folder) || application.connector) continue;
    for (Client& client : application.clients)
      client.library.version = upgrades.Raised(client.library->Core(), client.library.version);
  }
}

}  // namespace kafkalint
