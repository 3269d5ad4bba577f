#include "resolve/platform/kubernetes/resource_shapes.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "model/text.h"
#include "resolve/platform/nodes.h"
#include "resolve/settings/injected_variables.h"

namespace kafkalint {
namespace {

/// A row, and what its platform does that no path can say.
struct Platform {
  ResourceShape shape;
  void (*adjust_pod)(const Manifest& manifest, const Node& item, Pod& pod) = nullptr;
  void (*adjust_topic)(const Manifest& manifest, Topic& topic) = nullptr;
};

void InjectNais(const Manifest& manifest, const Node& spec, Pod& pod) {
  for (const auto& [name, key] : {std::pair("NAIS_APP_NAME", "name"), std::pair("NAIS_NAMESPACE", "namespace")}) {
    const Value value = manifest.ValueOf((*manifest.root)["metadata"][key]);
    if (value.IsKnown()) pod.injected.Set({.key = name, .value = value, .route = Route::kImplied});
  }
  Inject(Injection::kNais, {}, pod.injected);
  if (spec["kafka"]) Inject(Injection::kNaisKafka, spec["kafka"].key_span, pod.injected);
  const Node& streams = spec["kafka"]["streams"];
  if (streams && streams.text != "false") Inject(Injection::kNaisStreams, streams.key_span, pod.injected);
}

void AddNaisSettings(const Manifest& manifest, Topic& topic) {
  struct Field {
    std::string_view name;
    const char* key;
    std::string_view usual;
  };
  static constexpr Field kFields[] = {{"cleanupPolicy", "cleanup.policy", "delete"},
                                      {"minimumInSyncReplicas", "min.insync.replicas", "2"},
                                      {"retentionHours", "retention.ms", "168"},
                                      {"retentionBytes", "retention.bytes", "-1"},
                                      {"segmentHours", "segment.ms", "168"},
                                      {"deleteRetentionHours", "delete.retention.ms", "24"},
                                      {"maxMessageBytes", "max.message.bytes", "1048588"},
                                      {"minCompactionLagMs", "min.compaction.lag.ms", "0"}};
  constexpr std::int64_t kHour = 3'600'000;
  const Node& config = manifest.Spec()["config"];
  for (const Field& field : kFields) {
    const Node& given = config[field.name];
    Value value = given                     ? manifest.ValueOf(given)
                  : HasUnknownEntry(config) ? manifest.Gap()
                                            : Value::Known(std::string(field.usual));
    const std::int64_t hours = field.name.ends_with("Hours") ? value.AsInteger().value_or(0) : 0;
    if (hours > 0 && hours < INT64_MAX / kHour) value.text = std::to_string(hours * kHour);
    topic.settings.Set({.key = field.key,
                        .key_span = given.key_span,
                        .value = std::move(value),
                        .route = given ? Route::kConverted : Route::kImplied});
  }
}

void InjectClowder(const Manifest& manifest, const Node& item, Pod& pod) {
  Inject(Injection::kClowder, {}, pod.injected);
  if (item["autoScaler"])
    pod.replicas = {.count = Value::Unknown({Cause::kSuppliedBy, "the autoscaler"}, manifest.Where()), .noun = "pod"};
}

const std::vector<Platform>& Platforms() {
  static const std::vector<Platform> kPlatforms = {
      {{"nais.io",
        "Application",
        {{.path = ".spec",
          .replicas = "replicas.min",
          .max_replicas = "replicas.max",
          .default_replicas = 2,
          .default_max_replicas = 4,
          .fixed_by = "replicas.disableAutoScaling"}}},
       InjectNais},
      {{"nais.io", "Naisjob", {{.path = ".spec", .replicas = "parallelism", .default_replicas = 1}}}, InjectNais},
      {{"kafka.nais.io",
        "Topic",
        {},
        {{.path = ".spec",
          .name = {".metadata.namespace", ".metadata.name"},
          .partitions = "config.partitions",
          .replication_factor = "config.replication",
          .cluster = "pool",
          .default_partitions = 1,
          .default_replication_factor = 3}}},
       nullptr,
       AddNaisSettings},
      {{"cloud.redhat.com",
        "ClowdApp",
        {{.path = ".spec.deployments",
          .name = "name",
          .container = "podSpec",
          .replicas = "autoScalerSimple.replicas.min|replicas|minReplicas",
          .max_replicas = "autoScalerSimple.replicas.max",
          .default_replicas = 1}},
        {{.path = ".spec.kafkaTopics",
          .name = {"topicName"},
          .partitions = "partitions",
          .replication_factor = "replicas",
          .config = "config",
          .is_request = true}}},
       InjectClowder},
      {{"cloud.redhat.com", "ClowdApp", {{.path = ".spec.jobs", .name = "name", .container = "podSpec"}}},
       InjectClowder},
  };
  return kPlatforms;
}

/// The project's own rows replace those of the table.
std::vector<Platform> PlatformsOf(const Manifest& manifest, const StatedFacts& stated) {
  const auto fits = [&](const ResourceShape& shape) {
    return shape.kind == manifest.Kind() && shape.group == manifest.Group();
  };
  std::vector<Platform> rows;
  for (const ResourceShape& shape : stated.resources) {
    if (fits(shape)) rows.push_back({shape});
  }
  if (rows.empty()) std::ranges::copy_if(Platforms(), std::back_inserter(rows), fits, &Platform::shape);
  return rows;
}

/// One workload or topic of a resource.
struct ShapedItem {
  const Manifest& manifest;
  const Node& item;

  /// The first of the paths between bars that is there. A template that may add it stands in for it.
  const Node& At(std::string_view paths) const {
    const Node* node = &item[""];
    for (const std::string_view path : paths.empty() ? std::vector<std::string_view>() : Split(paths, '|')) {
      node = path.starts_with('.') ? manifest.root : &item;
      for (const std::string_view key : Split(path.substr(path.starts_with('.') ? 1 : 0), '.')) {
        if (node->IsScalar() && HasHole(node->text)) return *node;
        const auto unknown = std::ranges::find_if(node->children, HasHole, &Node::key);
        if (node->Find(key) == nullptr && unknown != node->children.end()) return *unknown;
        node = &(*node)[key];
      }
      if (*node) break;
    }
    return *node;
  }

  Value Count(std::string_view path, std::optional<std::int64_t> usual, Span where) const {
    if (const Node& given = At(path)) return manifest.ValueOf(given);
    if (!manifest.doubt.empty()) return manifest.Gap();
    return usual ? Value::Number(*usual, where) : Value::Unknown({Cause::kSuppliedBy, "the " + manifest.Kind()}, where);
  }
};

Pod ShapedPod(const ShapedItem& shaped, const ResourceShape::Workloads& shape) {
  const Manifest& manifest = shaped.manifest;
  const auto container = std::make_shared<Node>(shape.container.empty() ? shaped.item : shaped.At(shape.container));
  for (const auto& [key, path] : {std::pair("image", &shape.image), std::pair("env", &shape.env)}) {
    if (path->empty()) continue;
    Node part = shaped.At(*path);
    part.key = key;
    ChildOf(*container, key) = std::move(part);
  }
  Pod pod = NewPod(manifest, (*manifest.root)["metadata"]);
  pod.made = container;
  pod.containers = {container.get()};
  if (!shape.name.empty()) pod.suffix = "-" + shaped.At(shape.name).text;
  for (const std::string& name : shape.variables) {
    pod.injected.Set({.key = name,
                      .value = Value::Unknown({Cause::kSuppliedBy, "the " + manifest.Kind()}),
                      .route = Route::kImplied});
  }
  pod.replicas.count = shaped.Count(shape.replicas, shape.default_replicas, manifest.Where());
  const Value ceiling = shaped.Count(shape.max_replicas, shape.default_max_replicas, manifest.Where());
  if (shaped.At(shape.fixed_by).text != "true" && ceiling.AsInteger() > pod.replicas.count.AsInteger())
    pod.replicas.ceiling = ceiling;
  return pod;
}

Topic ShapedTopic(const ShapedItem& shaped, const ResourceShape::Topics& shape) {
  const Manifest& manifest = shaped.manifest;
  Topic topic = {.if_absent = shape.is_request,
                 .settings = SettingsOf(shaped.At(shape.config)),
                 .environment = manifest.environment};
  for (const std::string& path : shape.name) {
    const Node& written = shaped.item.IsScalar() ? shaped.item : shaped.At(path);
    const Value part = manifest.ValueOf(written);
    topic.span = written ? written.span : manifest.Where();
    topic.name = &path == shape.name.data()
                     ? part
                     : Concatenate(Concatenate(topic.name, Value::Known("."), {}), part, topic.span);
  }
  topic.name.via.clear();
  topic.partitions = shaped.Count(shape.partitions, shape.default_partitions, topic.span);
  topic.replication_factor = shaped.Count(shape.replication_factor, shape.default_replication_factor, topic.span);
  topic.hint.bootstrap = Value::Unknown({Cause::kSuppliedBy, "the operator"}, manifest.Where());
  if (const Value cluster = manifest.ValueOf(shaped.At(shape.cluster)); cluster.IsKnown())
    topic.hint.name = cluster.text;
  return topic;
}

}  // namespace

bool AddShapedPods(const Manifest& manifest, const StatedFacts& stated, std::vector<Pod>& pods) {
  const std::vector<Platform> rows = PlatformsOf(manifest, stated);
  for (const Platform& row : rows) {
    if (!row.shape.workloads) continue;
    for (const Node* item : ItemsOf(ShapedItem{manifest, *manifest.root}.At(row.shape.workloads->path))) {
      if (!item->IsMap()) continue;
      Pod& pod = pods.emplace_back(ShapedPod({manifest, *item}, *row.shape.workloads));
      if (row.adjust_pod != nullptr) row.adjust_pod(manifest, *item, pod);
    }
  }
  return !rows.empty();
}

void AddShapedTopics(const Manifest& manifest, const StatedFacts& stated, std::vector<Topic>& topics) {
  for (const Platform& row : PlatformsOf(manifest, stated)) {
    if (!row.shape.topics) continue;
    for (const Node* item : ItemsOf(ShapedItem{manifest, *manifest.root}.At(row.shape.topics->path))) {
      Topic& topic = topics.emplace_back(ShapedTopic({manifest, *item}, *row.shape.topics));
      if (row.adjust_topic != nullptr) row.adjust_topic(manifest, topic);
    }
  }
}

}  // namespace kafkalint
