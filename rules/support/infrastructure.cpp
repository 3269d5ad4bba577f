#include "rules/support/infrastructure.h"

#include <fmt/core.h>

#include "kafka/catalog/effective.h"
#include "kafka/library/client_library.h"
#include "model/text.h"

namespace kafkalint {

std::vector<DeclaredTopic> DeclaredTopics(const System& system) {
  std::vector<DeclaredTopic> topics;
  for (const Topic& topic : system.topics) {
    if (!topic.observed) topics.push_back({topic, {}});
  }
  for (const Application& application : system.applications) {
    for (const Topic& topic : application.topics) topics.push_back({topic, application.profiles});
  }
  return topics;
}

std::string TopicName(const Topic& topic) {
  return topic.name.certainty == Certainty::kUnknown ? "the topic" : fmt::format("topic \"{}\"", Display(topic.name));
}

void AddBrokerValue(std::vector<Place>& places, const Effective& effective, const Cluster* cluster) {
  if (effective.value.span.InSource()) {
    AddPlaces(places, effective.value, fmt::format("{} is {}", effective.key, Display(effective.value)));
  } else if (cluster != nullptr) {
    places.push_back({cluster->span, fmt::format("{} is left at {}", effective.key, Display(effective.value))});
  }
}

void AddBrokerCount(std::vector<Place>& places, const Cluster& cluster) {
  const std::string size = Counted(cluster.broker_count.AsInteger().value_or(0), "broker");
  AddPlaces(places, cluster.broker_count, size);
  places.push_back({cluster.span, "the cluster has " + size});
}

std::optional<Place> TransactionsOf(const Client& client) {
  if (client.usage == Usage::kUnused) return std::nullopt;
  std::optional<Value> cause = client.transaction_id_prefix;
  const Setting* id = client.role == Role::kProducer ? FindSetting(client, client.library->transactions.id) : nullptr;
  const Setting* guarantee = client.role == Role::kStreams ? client.settings.Find("processing.guarantee") : nullptr;
  if (id != nullptr) cause = id->value;
  if (guarantee != nullptr && guarantee->value.text.starts_with("exactly_once")) cause = guarantee->value;
  if (!cause || cause->text.empty()) return std::nullopt;
  return Place{cause->span, "this turns transactions on"};
}

std::map<const Cluster*, Place> TransactionalClusters(const System& system) {
  std::map<const Cluster*, Place> clusters;
  for (const Application& application : system.applications) {
    for (const Client& client : application.clients) {
      const std::optional<Place> cause = TransactionsOf(client);
      if (!cause || client.cluster == nullptr) continue;
      clusters.emplace(client.cluster, *cause);
      for (const Cluster* alternative : client.cluster->alternatives) clusters.emplace(alternative, *cause);
    }
  }
  return clusters;
}

}  // namespace kafkalint
