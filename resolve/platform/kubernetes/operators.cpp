#include "resolve/platform/kubernetes/operators.h"

#include <algorithm>
#include <map>
#include <set>

#include "model/text.h"
#include "resolve/platform/access/resources.h"
#include "resolve/platform/connect.h"
#include "resolve/platform/containers/image.h"
#include "resolve/platform/kubernetes/orphans.h"
#include "resolve/platform/kubernetes/resource_shapes.h"
#include "resolve/platform/kubernetes/strimzi_keys.h"
#include "resolve/platform/managed_cluster.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

using Pools = std::map<const Manifest*, std::vector<const Manifest*>>;

const std::string& StrimziClusterOf(const Manifest& manifest) {
  return (*manifest.root)["metadata"]["labels"]["strimzi.io/cluster"].text;
}

/// In a template, a key that comes twice stands on both sides of a condition.
Settings ConfigOf(const Node& map, const Manifest& manifest) {
  Settings settings = SettingsOf(map);
  if (!manifest.partial) return settings;
  settings.Open(manifest.Gap().cause, manifest.Where());
  for (Setting& setting : settings) {
    if (!setting.duplicates.empty()) setting.value = Value::Unknown({Cause::kTemplate}, setting.value.span);
    setting.duplicates.clear();
  }
  return settings;
}

std::optional<Value> CountOf(const Node& spec, std::string_view key, const Manifest& manifest) {
  if (manifest.partial && std::ranges::count(spec.children, key, &Node::key) != 1) return manifest.Gap();
  return spec[key] ? std::optional(manifest.ValueOf(spec[key])) : std::nullopt;
}

Value CountPoolBrokers(const Manifest& kafka, const std::vector<const Manifest*>& pools) {
  const bool has_pools = (*kafka.root)["metadata"]["annotations"]["strimzi.io/node-pools"].text == "enabled";
  if (kafka.partial || (pools.empty() && has_pools))
    return Value::Unknown({Cause::kNotFound, "the KafkaNodePool"}, kafka.Where());
  if (pools.empty()) return Filled(kafka.Spec()["kafka"]["replicas"]);
  Value total = Value::Number(0);
  for (const Manifest* pool : pools) {
    if (!Contains(pool->Spec()["roles"].ToValue().text, "broker")) continue;
    Value replicas = Filled(pool->Spec()["replicas"]);
    if (replicas.AsInteger().value_or(-1) < 0 || replicas.AsInteger() > 10'000)
      return Value::Unknown({Cause::kMoreBrokers}, replicas.span);
    replicas.text = std::to_string(*replicas.AsInteger() + *total.AsInteger());
    NoteOrigin(replicas, total);
    total = std::move(replicas);
  }
  return total.AsInteger() == 0 ? Value::Unknown({Cause::kNotFound, "the KafkaNodePool of the brokers"}, kafka.Where())
                                : total;
}

Cluster StrimziCluster(const Manifest& kafka, const Pools& pools, Inventory& inventory) {
  const Node& spec = kafka.Spec()["kafka"];
  Settings settings = ConfigOf(spec["config"], kafka);
  WithholdForbidden(StrimziConfig::kBroker, kafka, {}, settings, inventory.withheld);
  const Node& image = spec["image"];
  if (image && !Contains(image.text, "strimzi/kafka") && !Contains(image.text, "amq-streams"))
    settings.Open({Cause::kUnknownDefault, "the image"}, image.span);
  Cluster cluster = ManagedCluster(kafka.Name(), kafka.Where(), kafka.environment, std::move(settings));
  cluster.version = ParseVersion(spec["version"].text);
  cluster.broker_count = CountPoolBrokers(kafka, pools.contains(&kafka) ? pools.at(&kafka) : Pools::mapped_type());
  cluster.addresses = {kafka.Name() + "-kafka-*"};
  const Node& zookeeper = kafka.Spec()["zookeeper"];
  if (zookeeper && !kafka.partial && (*kafka.root)["metadata"]["annotations"]["strimzi.io/kraft"].text != "enabled")
    cluster.zookeeper = zookeeper.key_span;
  for (const Node& listener : spec["listeners"].children) {
    if (const Node& host = listener["configuration"]["bootstrap"]["host"])
      cluster.addresses.push_back(Lower(host.text));
  }
  AddStrimziSecurity(kafka, cluster);
  return cluster;
}

/// The resources of a cluster that stretches over regions number their brokers from different offsets.
std::set<std::string_view> StretchedEnvironments(const std::vector<Manifest>& manifests) {
  std::set<std::string_view> environments;
  for (const Manifest& manifest : manifests) {
    if ((*manifest.root)["metadata"]["annotations"]["platform.confluent.io/broker-id-offset"])
      environments.insert(manifest.environment);
  }
  return environments;
}

Cluster ConfluentCluster(const Manifest& kafka, bool is_stretched) {
  Node overrides = {.kind = Node::Kind::kMap};
  for (const Node& line : kafka.Spec()["configOverrides"]["server"].children)
    overrides.children.push_back(EntryOf(line));
  Settings settings = ConfigOf(overrides, kafka);
  LeaveReplicationToOperator(settings);
  Cluster cluster = ManagedCluster(kafka.Name(), kafka.Where(), kafka.environment, std::move(settings));
  cluster.version = ParseImage(kafka.Spec()["image"]["application"].text).kafka_version;
  cluster.broker_count = is_stretched ? Value::Unknown({Cause::kMoreBrokers}, kafka.Where())
                                      : CountOf(kafka.Spec(), "replicas", kafka).value_or(Value());
  cluster.addresses = {kafka.Name(), kafka.Name() + ".*.svc*"};
  return cluster;
}

/// The keys under which one kind of resource gives a topic.
struct TopicKeys {
  std::string_view name;
  std::string_view partitions;
  std::string_view config;
};

Topic TopicOf(const Node& object, const Manifest& manifest, const TopicKeys& keys) {
  const Node& spec = object["spec"];
  const Node& name = spec[keys.name] ? spec[keys.name] : object["metadata"]["name"];
  return {.name = Filled(name),
          .span = name.span,
          .partitions = CountOf(spec, keys.partitions, manifest),
          .replication_factor = CountOf(spec, "replicas", manifest),
          .settings = ConfigOf(spec[keys.config], manifest),
          .environment = manifest.environment};
}

/// An operator deletes the topic together with its resource.
Topic& AddOperatedTopic(const Manifest& manifest, const TopicKeys& keys, Inventory& inventory) {
  Topic& topic = inventory.topics.emplace_back(TopicOf(*manifest.root, manifest, keys));
  const Node& metadata = (*manifest.root)["metadata"];
  const Node& notes = metadata["annotations"];
  topic.is_retained = notes["strimzi.io/managed"].text == "false" || notes["helm.sh/resource-policy"].text == "keep" ||
                      notes["kustomize.toolkit.fluxcd.io/prune"].text == "disabled" ||
                      Contains(notes["argocd.argoproj.io/sync-options"].text, "Prune=false");
  if (const Value name = Filled(metadata["name"]); name.IsKnown()) topic.resource = "KafkaTopic " + name.text;
  return topic;
}

void AddJikkouTopic(const Node& object, const Manifest& manifest, const ManifestIndex& index, Inventory& inventory) {
  if (object["metadata"]["annotations"]["jikkou.io/delete"].text == "true") return;
  Topic& topic = inventory.topics.emplace_back(TopicOf(object, manifest, {"", "partitions", "configs"}));
  for (const Node& reference : object["spec"]["configMapRefs"].children) {
    const std::vector<const Manifest*> maps = index.Find("ConfigMap", reference.text, manifest);
    if (maps.size() != 1) topic.settings.Open({Cause::kNotFound, "the ConfigMap"}, reference.span);
    if (maps.size() != 1) continue;
    for (const Setting& shared : SettingsOf((*maps[0]->root)["data"])) {
      if (topic.settings.Find(shared.key) == nullptr) topic.settings.Set(shared);
    }
  }
}

/// The settings that an operator makes of fields. Each pair is a field and its key.
Settings FromFields(const Node& spec, std::initializer_list<std::pair<std::string_view, const char*>> fields,
                    Route route) {
  Settings settings;
  for (const auto& [field, key] : fields) {
    const Node& node = spec[field];
    if (node) settings.Set({.key = key, .key_span = node.key_span, .value = Filled(node), .route = route});
  }
  return settings;
}

void AddConnector(const Manifest& manifest, std::string_view tasks, std::string_view config, std::string worker,
                  Inventory& inventory) {
  Settings settings = ConfigOf(manifest.Spec()[config], manifest);
  const Settings own =
      FromFields(manifest.Spec(), {{"class", "connector.class"}, {tasks, "tasks.max"}}, Route::kConverted);
  if (manifest.IsFrom("strimzi")) {
    WithholdForbidden(StrimziConfig::kConnector, manifest, own, settings, inventory.withheld);
  } else {
    settings.Overlay(own);
  }
  Connector& connector = inventory.connectors.emplace_back(
      MakeConnector(manifest.Name(), manifest.Where(), std::move(settings), manifest.environment));
  connector.worker = std::move(worker);
  connector.is_applied =
      !IsAmong(manifest.Spec()["state"].text, "stopped paused") && manifest.Spec()["pause"].text != "true";
}

ConnectWorker StrimziWorker(const Manifest& manifest, Inventory& inventory) {
  static constexpr std::pair<const char*, const char*> kDefaults[] = {
      {"group.id", "connect-cluster"},
      {"config.storage.topic", "connect-cluster-configs"},
      {"offset.storage.topic", "connect-cluster-offsets"},
      {"status.storage.topic", "connect-cluster-status"},
      {"key.converter", "org.apache.kafka.connect.json.JsonConverter"},
      {"value.converter", "org.apache.kafka.connect.json.JsonConverter"}};
  ConnectWorker worker = {.name = manifest.Name(),
                          .span = manifest.Where(),
                          .settings = ConfigOf(manifest.Spec()["config"], manifest),
                          .environment = manifest.environment,
                          .version = ParseVersion(manifest.Spec()["version"].text)};
  const Settings own = FromFields(manifest.Spec(),
                                  {{"bootstrapServers", "bootstrap.servers"},
                                   {"groupId", "group.id"},
                                   {"configStorageTopic", "config.storage.topic"},
                                   {"offsetStorageTopic", "offset.storage.topic"},
                                   {"statusStorageTopic", "status.storage.topic"}},
                                  Route::kVerbatim);
  WithholdForbidden(StrimziConfig::kConnect, manifest, own, worker.settings, inventory.withheld);
  for (const auto& [key, text] : kDefaults) {
    if (worker.settings.Find(key) == nullptr && worker.settings.visibility() != Visibility::kOpen)
      worker.settings.Set({.key = key, .value = Value::Known(text), .route = Route::kImplied});
  }
  AddStrimziLogin(manifest, worker);
  return worker;
}

void ReadStrimzi(const Manifest& manifest, const Pools& pools, Inventory& inventory) {
  if (manifest.Kind() == "Kafka") {
    inventory.clusters.push_back(StrimziCluster(manifest, pools, inventory));
  } else if (manifest.Kind() == "KafkaTopic") {
    AddOperatedTopic(manifest, {"topicName", "partitions", "config"}, inventory).hint = {
        StrimziClusterOf(manifest), Value::Unknown({Cause::kSuppliedBy, "the operator"}, manifest.Where())};
  } else if (manifest.Kind() == "KafkaBridge") {
    for (const std::string_view client : {"producer", "consumer", "adminClient"}) {
      Settings settings = ConfigOf(manifest.Spec()[client]["config"], manifest);
      WithholdForbidden(client == "consumer" ? StrimziConfig::kBridgeConsumer : StrimziConfig::kBridgeClient, manifest,
                        FromFields(manifest.Spec(), {{"bootstrapServers", "bootstrap.servers"}}, Route::kVerbatim),
                        settings, inventory.withheld);
    }
  } else if (manifest.Kind() == "KafkaConnector") {
    AddConnector(manifest, "tasksMax", "config", StrimziClusterOf(manifest), inventory);
  } else if (manifest.Kind() == "KafkaConnect") {
    AddWorker(StrimziWorker(manifest, inventory), "", inventory);
  } else if (manifest.Kind() == "KafkaUser") {
    inventory.principals.push_back(StrimziUser(manifest));
  }
  NoteOperated(manifest, inventory);
}

void ReadConfluent(const Manifest& manifest, bool is_stretched, Inventory& inventory) {
  if (manifest.Kind() == "Kafka") {
    inventory.clusters.push_back(ConfluentCluster(manifest, is_stretched));
  } else if (manifest.Kind() == "KafkaTopic") {
    const Node& endpoint = manifest.Spec()["kafkaRest"]["endpoint"];
    AddOperatedTopic(manifest, {"name", "partitionCount", "configs"}, inventory).hint = {
        .name = manifest.Spec()["kafkaClusterRef"]["name"].text,
        .bootstrap =
            endpoint ? Filled(endpoint) : Value::Unknown({Cause::kSuppliedBy, "the operator"}, manifest.Where())};
  } else if (manifest.Kind() == "Connector") {
    AddConnector(manifest, "taskMax", "configs", manifest.Spec()["connectClusterRef"]["name"].text, inventory);
  }
}

}  // namespace

void ReadOperatorResources(const std::vector<Manifest>& manifests, const ManifestIndex& index,
                           const StatedFacts& stated, Inventory& inventory) {
  const std::set<std::string_view> stretched = StretchedEnvironments(manifests);
  Pools pools;
  for (const Manifest& pool : manifests) {
    if (pool.Kind() != "KafkaNodePool") continue;
    for (const Manifest* kafka : index.Find("Kafka", StrimziClusterOf(pool), pool)) pools[kafka].push_back(&pool);
  }
  for (const Manifest& manifest : manifests) {
    AddShapedTopics(manifest, stated, inventory.topics);
    if (manifest.IsFrom("kafka.strimzi.io")) ReadStrimzi(manifest, pools, inventory);
    if (manifest.IsFrom("platform.confluent.io"))
      ReadConfluent(manifest, stretched.contains(manifest.environment), inventory);
    if (!manifest.IsFrom("kafka.jikkou.io")) continue;
    if (manifest.Kind() == "KafkaTopic") AddJikkouTopic(*manifest.root, manifest, index, inventory);
    if (manifest.Kind() == "KafkaPrincipalAuthorization")
      inventory.principals.push_back(JikkouPrincipal(manifest, index));
    if (manifest.Kind() != "KafkaTopicList") continue;
    for (const Node& item : (*manifest.root)["items"].children) AddJikkouTopic(item, manifest, index, inventory);
  }
}

}  // namespace kafkalint
