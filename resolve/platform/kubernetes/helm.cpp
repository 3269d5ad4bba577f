#include "resolve/platform/kubernetes/helm.h"

#include <algorithm>
#include <tuple>

#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/containers/container.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

const Node& RootAt(Loader& loader, std::string_view folder, std::string_view name) {
  static const Node kEmpty;
  const SourceFile* file = loader.Find(JoinPath(folder, name).value_or(""));
  if (file == nullptr) return kEmpty;
  const Document& document = loader.ReadDocument(file->id, Syntax::kYaml);
  return document.roots.empty() ? kEmpty : document.roots[0];
}

const Node& FirstOf(const Node& map, std::initializer_list<std::string_view> keys) {
  const auto* const found =
      std::ranges::find_if(keys, [&](std::string_view key) { return static_cast<bool>(map[key]); });
  return map[found == keys.end() ? *keys.begin() : *found];
}

bool DescribesWorkload(const Node& section) {
  return section["replicaCount"].IsScalar() ||
         (section["image"] && (section["replicas"].IsScalar() || section["autoscaling"]));
}

Replicas ReplicasOf(const Node& section) {
  const Node& count = FirstOf(section, {"replicaCount", "replicas"});
  Replicas replicas = {.count = count ? Filled(count) : Value::Number(1), .noun = "pod"};
  for (const std::string_view key : {"autoscaling", "hpa", "keda"}) {
    const Node& scaler = section[key];
    const Node& floor = FirstOf(scaler, {"minReplicas", "minReplicaCount"});
    const Node& ceiling = FirstOf(scaler, {"maxReplicas", "maxReplicaCount"});
    if (scaler["enabled"].ToValue().AsBool() != true || !ceiling) continue;
    replicas.count = floor ? Filled(floor) : Value::Number(1);
    replicas.ceiling = Filled(ceiling);
    if (key == "keda" || scaler["maxReplicaCount"] || scaler["lagThreshold"]) replicas.caps.resize(1);
  }
  return replicas;
}

Settings VariablesOf(const Node& section) {
  Settings variables;
  variables.Set({.key = "KUBERNETES_SERVICE_HOST",
                 .value = Value::Unknown({Cause::kSuppliedBy, "Kubernetes"}),
                 .route = Route::kImplied});
  for (const std::string_view key : {"env", "extraEnv", "extraEnvs", "extraEnvVars", "envVars", "environment"}) {
    for (const Node& entry : section[key].children) {
      const bool is_named = section[key].IsList();
      variables.Set({.key = is_named ? entry["name"].text : entry.key,
                     .key_span = is_named ? entry["name"].span : entry.key_span,
                     .value = Filled(entry.IsMap() ? entry["value"] : entry)});
    }
  }
  variables.Open({Cause::kAddedBy, "the chart"}, section.key_span.InSource() ? section.key_span : section.span);
  return variables;
}

void AddWorkloads(const Node& section, const std::string& name, const Deployed& common, int depth,
                  std::vector<ContainerSpec>& out) {
  if (!section.IsMap() || section["enabled"].ToValue().AsBool() == false) return;
  if (DescribesWorkload(section)) {
    Deployed& deployed = out.emplace_back(ContainerSpec{.deployed = common}).deployed;
    deployed.workload.name = name;
    deployed.workload.replicas = ReplicasOf(section);
    deployed.workload.span = deployed.workload.replicas.count.span;
    deployed.workload.variables = VariablesOf(section);
    deployed.image =
        section["image"].IsMap() ? FirstOf(section["image"], {"repository", "name"}).text : section["image"].text;
    for (const std::string_view key : {"fullnameOverride", "nameOverride", "name"}) {
      if (section[key]) deployed.aliases.push_back(section[key].text);
    }
  }
  for (const Node& child : section.children) {
    if (depth < 2) AddWorkloads(child, child.key, common, depth + 1, out);
  }
}

/// The path of `{{ .Values.a.b }}`, with no function but those that leave a scalar as it is.
std::optional<std::string_view> ValuesPath(std::string_view written) {
  const std::size_t open = written.find("{{");
  if (open == std::string_view::npos || written.rfind("{{") != open) return std::nullopt;
  const std::vector<std::string_view> stages = Split(written.substr(open + 2, written.find("}}") - open - 2), '|');
  const auto keeps = [](std::string_view stage) {
    return Contains(" quote squote int int64 toString ", " " + std::string(Trim(stage)) + " ");
  };
  std::string_view path = Trim(stages[0]);
  if (path.starts_with('$')) path.remove_prefix(1);
  if (!path.starts_with(".Values.") || !std::all_of(stages.begin() + 1, stages.end(), keeps)) return std::nullopt;
  return path.substr(8);
}

void FillFromValues(Node& node, std::string_view text, const Node& values) {
  for (Node& child : node.children) FillFromValues(child, text, values);
  if (!node.IsScalar() || node.text != std::string(1, kHole)) return;
  const std::optional<std::string_view> path =
      ValuesPath(text.substr(node.span.begin, node.span.end - node.span.begin));
  if (!path) return;
  const Node* value = &values;
  for (const std::string_view step : Split(*path, '.')) value = &(*value)[step];
  if (value->IsScalar() && !value->text.empty()) std::tie(node.text, node.span) = std::tie(value->text, value->span);
}

}  // namespace

bool IsHelmValues(std::string_view path) {
  const std::string_view stem = Stem(path);
  return stem.starts_with("values") || stem.ends_with("values") || FileName(Folder(path)) == "values";
}

std::optional<std::string_view> ChartOfTemplate(const Loader& loader, std::string_view path) {
  for (std::string_view folder = Folder(path); !folder.empty(); folder = Folder(folder)) {
    if (FileName(folder) == "templates" && loader.Find(JoinPath(folder, "../Chart.yaml").value_or("")) != nullptr)
      return Folder(folder);
  }
  return std::nullopt;
}

void ReadHelmValues(Loader& loader, const std::vector<FileId>& files, Inventory& inventory) {
  for (const FileId file : files) {
    const std::string_view path = loader.Path(file);
    std::string_view chart = Folder(path);
    if (!RootAt(loader, chart, "values.yaml"))
      chart = RootAt(loader, Folder(chart), "Chart.yaml") ? Folder(chart) : chart;
    Node values = RootAt(loader, chart, "values.yaml");
    const Node& own = RootAt(loader, Folder(path), FileName(path));
    if (!own) continue;
    MergeNodes(values, own);
    const Node& chart_name = RootAt(loader, chart, "Chart.yaml")["name"];
    std::vector<ContainerSpec> containers;
    AddWorkloads(values, chart_name ? chart_name.text : std::string(FileName(chart)),
                 {.workload = {.environment = std::string(path)}, .file = file}, 0, containers);
    // Brokers get their settings from their charts' templates, so only programs are taken.
    std::erase_if(containers, [](const ContainerSpec& container) {
      return ParseImage(container.deployed.image).third_party ||
             ParseImage(container.deployed.workload.name).third_party;
    });
    ReadContainers(loader, std::move(containers), inventory);
  }
}

std::vector<Manifest> TemplateManifests(Loader& loader, FileId file, std::string_view chart, std::deque<Node>& store) {
  const Document& document = loader.ReadDocument(file, Syntax::kYaml);
  std::vector<Manifest> manifests;
  for (const Node* object : ObjectsOf(document)) {
    Node& filled = store.emplace_back(*object);
    FillFromValues(filled, loader.Text(file), RootAt(loader, chart, "values.yaml"));
    manifests.push_back({.root = &filled,
                         .environment = JoinPath(chart, "values.yaml").value_or(""),
                         .assembled = true,
                         .partial = document.is_template});
  }
  return manifests;
}

}  // namespace kafkalint
