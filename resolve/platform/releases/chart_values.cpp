#include "resolve/platform/releases/chart_values.h"

#include <algorithm>
#include <array>

#include "model/framework.h"
#include "model/text.h"
#include "resolve/platform/kubernetes/container_variables.h"
#include "resolve/platform/nodes.h"
#include "resolve/settings/injected_variables.h"

namespace kafkalint {
namespace {

constexpr auto kVariableKeys = std::to_array<std::string_view>(
    {"env", "envs", "envVars", "environment", "environmentVariables", "extraEnv", "extraEnvs", "extraEnvVars"});
constexpr std::string_view kVariableCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

const Node& FirstOf(const Node& map, std::initializer_list<std::string_view> keys) {
  const auto* const found =
      std::ranges::find_if(keys, [&](std::string_view key) { return static_cast<bool>(map[key]); });
  return map[found == keys.end() ? *keys.begin() : *found];
}

void AddSections(const Node& values, const std::string& name, int depth, std::vector<ValuesSection>& sections) {
  if (!values.IsMap() || values["enabled"].ToValue().AsBool() == false) return;
  const Node& image = values["image"];
  const bool is_counted =
      values["replicaCount"].IsScalar() || (image && (values["replicas"].IsScalar() || values["autoscaling"]));
  const bool has_variables =
      std::ranges::any_of(kVariableKeys, [&](std::string_view key) { return !values[key].children.empty(); });
  if (is_counted || image || has_variables) {
    sections.push_back({.values = &values,
                        .name = name,
                        .image = image.IsMap() ? FirstOf(image, {"repository", "name"}).text : image.text,
                        .is_guess = !is_counted && depth > 0 && !(image && has_variables)});
  }
  for (const Node& child : values.children) {
    const std::size_t first = sections.size();
    if (depth < 2) AddSections(child, child.key, depth + 1, sections);
    for (ValuesSection& section : std::span(sections).subspan(first)) section.top_key = child.key;
  }
}

bool LooksLikeVariable(std::string_view name) {
  return name.size() > 2 && name[0] >= 'A' && name.find_first_not_of(kVariableCharacters) == std::string_view::npos;
}

void AddUnknown(const std::string& name, Span where, Settings& variables) {
  if (variables.Find(name) == nullptr)
    variables.Set({.key = name, .value = Value::Unknown({Cause::kTemplate}, where), .route = Route::kImplied});
}

/// `property` is the path from a key such as `spring`, below which a chart makes a file or variables of a framework's.
void AddNamedIn(const Node& node, std::string property, Settings& variables) {
  const auto is_its_root = [&](const Framework* framework) {
    return !framework->variable_prefix.empty() &&
           (Upper(node.key.substr(0, node.key.find('.'))) + "_") == framework->variable_prefix;
  };
  if (!property.empty() || std::ranges::any_of(Frameworks(), is_its_root))
    property += (property.empty() ? "" : ".") + node.key;
  if (LooksLikeVariable(node.key)) AddUnknown(node.key, node.key_span, variables);
  if (node.key == "name" && LooksLikeVariable(node.text)) AddUnknown(node.text, node.span, variables);
  if (Contains(property, ".") && node && !node.IsMap()) return AddUnknown(property, node.key_span, variables);
  for (const Node& child : node.children) AddNamedIn(child, property, variables);
}

}  // namespace

std::vector<ValuesSection> SectionsOf(const Node& values, const std::string& name) {
  std::vector<ValuesSection> sections;
  AddSections(values, name, 0, sections);
  // A chart that wraps another has its one workload below that chart's name.
  if (sections.size() == 1) sections[0].is_guess = false;
  return sections;
}

Replicas ReplicasOf(const Node& section) {
  const Node& count = FirstOf(section, {"replicaCount", "replicas"});
  Replicas replicas = {.count = count ? Filled(count) : Value::Unknown({Cause::kSuppliedBy, "the chart"}),
                       .noun = "pod"};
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

void AddConventionalVariables(const Node& section, Settings& variables) {
  Settings given;
  for (const std::string_view key : kVariableKeys) {
    for (const Node& entry : section[key].children) {
      const bool is_named = section[key].IsList();
      const Node pair = entry.IsScalar() && is_named ? EntryOf(entry) : entry;
      const Node& value = pair.IsMap() ? pair["value"] : pair;
      const bool has_name = is_named && entry.IsMap();
      given.Set({.key = has_name ? entry["name"].text : pair.key,
                 .key_span = has_name ? entry["name"].span : pair.key_span,
                 .value = value.IsScalar() && !value.text.empty()
                              ? WithReferences(UnlessSecretReference(Filled(value)), given)
                              : Value::Unknown({Cause::kSuppliedBy, "the chart"}, entry.span)});
    }
  }
  for (const Setting& variable : given) {
    if (!variable.key.empty() && variables.Find(variable.key) == nullptr) variables.Set(variable);
  }
  AddNamedIn(section, "", variables);
}

void AddNamedVariables(std::string_view text, FileId file, Settings& variables) {
  for (std::size_t at = text.find_first_of(kVariableCharacters); at != std::string_view::npos;) {
    const std::string_view name = text.substr(at, text.find_first_not_of(kVariableCharacters, at) - at);
    const auto begin = static_cast<std::uint32_t>(at);
    if (LooksLikeVariable(name) && Contains(name, "_"))
      AddUnknown(std::string(name), {file, begin, begin + static_cast<std::uint32_t>(name.size())}, variables);
    at = text.find_first_of(kVariableCharacters, at + name.size());
  }
}

ContainerSpec ContainerOf(const ValuesSection& section, const EnvironmentName& environment, FileId file) {
  const Node& values = *section.values;
  const Span where = values.key_span.InSource() ? values.key_span : values.children[0].key_span;
  Deployed deployed = {.workload = {.name = section.name,
                                    .environment = environment,
                                    .replicas = ReplicasOf(values),
                                    .image = section.image},
                       .file = file,
                       .is_guess = section.is_guess};
  Workload& workload = deployed.workload;
  workload.span = workload.replicas.count.span.InSource() ? workload.replicas.count.span : where;
  Inject(Injection::kKubernetes, {}, workload.variables);
  AddConventionalVariables(values, workload.variables);
  workload.variables.Open({Cause::kChangedBy, "the chart"}, where);
  deployed.workload.is_sidecar = section.is_guess;
  if (section.is_guess && section.image.empty()) deployed.workload.aliases.push_back(section.name);
  for (const std::string_view key : {"fullnameOverride", "nameOverride", "name"}) {
    if (values[key]) deployed.workload.aliases.push_back(values[key].text);
  }
  return {.deployed = std::move(deployed)};
}

}  // namespace kafkalint
