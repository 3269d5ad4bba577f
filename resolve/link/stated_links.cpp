#include "resolve/link/stated_links.h"

#include <algorithm>
#include <tuple>

namespace kafkalint {
namespace {

void Apply(const std::optional<StatedCluster>& stated, Cluster& cluster) {
  if (!stated) return;
  if (stated->brokers) cluster.broker_count = *stated->brokers;
  for (Broker& broker : cluster.brokers) {
    for (const Setting& setting : stated->settings) broker.settings.Set(setting);
  }
}

Cluster BlankCluster(const StatedEnvironment& environment, std::optional<Version> version) {
  const std::string name = environment.name.empty() ? "cluster" : environment.name;
  const Span span = environment.cluster->span;
  Cluster cluster = {.name = name,
                     .span = span,
                     .version = version,
                     .broker_count = Value::Unknown({Cause::kNotStated}, span),
                     .brokers = {{.name = name, .span = span}},
                     .managed = true};
  cluster.brokers[0].settings.Open({Cause::kNotStated, "all its settings"}, span);
  return cluster;
}

}  // namespace

StatedLinks::StatedLinks(const StatedFacts& stated, System& system) : stated_(stated) {
  for (const StatedEnvironment& environment : stated.environments) layers_.push_back({.facts = &environment});
  layers_.push_back({.facts = &stated.everywhere});
  for (Cluster& cluster : system.clusters) {
    Apply(stated.everywhere.cluster, cluster);
    if (stated.broker_version) cluster.version = system.broker_version;
  }
}

void StatedLinks::AddToSystem(System& system) {
  for (Layer& layer : layers_) {
    if (!layer.facts->cluster) continue;
    Cluster& cluster = system.clusters.emplace_back(BlankCluster(*layer.facts, system.broker_version));
    if (layer.facts != &stated_.everywhere) Apply(stated_.everywhere.cluster, cluster);
    Apply(layer.facts->cluster, cluster);
    layer.cluster = &cluster;
  }
  for (Layer& layer : layers_) {
    for (const Topic& stated : layer.facts->topics) {
      Topic& topic = system.topics.emplace_back(stated);
      topic.cluster = layer.cluster != nullptr ? layer.cluster : FallbackCluster();
      topic.environment = "kafkalint.toml#" + layer.facts->name;
      // What it leaves out is for other declarations to say, not for the broker's defaults.
      const Value unstated = Value::Unknown({Cause::kNotStated}, topic.span);
      topic.partitions = topic.partitions.value_or(unstated);
      topic.replication_factor = topic.replication_factor.value_or(unstated);
      layer.topics[topic.name.text] = &topic;
    }
  }
}

std::vector<const StatedLinks::Layer*> StatedLinks::LayersFor(const Profiles& profiles) const {
  std::vector<const Layer*> layers;
  for (const Layer& layer : layers_) {
    const Profiles own = layer.facts->profiles.empty() ? Profiles{layer.facts->name} : layer.facts->profiles;
    if (&layer == &layers_.back() || std::ranges::find_first_of(profiles, own) != profiles.end())
      layers.push_back(&layer);
  }
  return layers;
}

const Cluster* StatedLinks::EnvironmentCluster(const Profiles& profiles) const {
  for (const Layer* layer : LayersFor(profiles)) {
    if (layer != &layers_.back() && layer->cluster != nullptr) return layer->cluster;
  }
  return nullptr;
}

const Cluster* StatedLinks::EnvironmentCluster(Stage stage) const {
  const auto found = std::ranges::find(layers_, stage, [](const Layer& layer) { return StageOf(layer.facts->name); });
  return stage == Stage::kAny || found == layers_.end() ? nullptr : found->cluster;
}

std::vector<const Topic*> StatedLinks::Topics(std::string_view name, const Profiles& profiles) const {
  std::vector<const Topic*> topics;
  for (const Layer* layer : LayersFor(profiles)) {
    if (const auto found = layer->topics.find(name); found != layer->topics.end()) topics.push_back(found->second);
  }
  return topics;
}

std::set<std::string_view> StatedLinks::TopicNames() const {
  std::set<std::string_view> names;
  for (const Layer& layer : layers_) {
    for (const auto& [name, topic] : layer.topics) names.insert(name);
  }
  return names;
}

std::optional<StatedGroup> StatedLinks::Group(std::string_view id, const Profiles& profiles) const {
  std::optional<StatedGroup> merged;
  for (const Layer* layer : LayersFor(profiles)) {
    for (const StatedGroup& group : layer->facts->groups) {
      if (!group.id.Is(id)) continue;
      if (!merged) merged = group;
      if (!merged->members) merged->members = group.members;
      if (!merged->strategy) merged->strategy = group.strategy;
      if (merged->topics.empty())
        std::tie(merged->topics, merged->topics_span) = std::tie(group.topics, group.topics_span);
    }
  }
  return merged;
}

std::optional<Value> StatedLinks::ReplicasOf(const Application& application) const {
  for (const Layer* layer : LayersFor(application.profiles)) {
    for (const StatedApplication& stated : layer->facts->applications) {
      if (stated.replicas && stated.folder.Is(application.folder)) return stated.replicas;
    }
  }
  return std::nullopt;
}

}  // namespace kafkalint
