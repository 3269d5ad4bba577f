#include "resolve/platform/app_manifests.h"

#include <algorithm>
#include <string>

#include "model/path.h"
#include "model/text.h"
#include "resolve/platform/nodes.h"
#include "resolve/settings/injected_variables.h"

namespace kafkalint {
namespace {

/// `cf push --var` fills in `((name))`.
Value PushedValue(const Node& node) {
  return Contains(node.text, "((") ? Value::Unknown({Cause::kFilledLater}, node.span) : node.ToValue();
}

Workload& AddAppWorkload(const SourceFile& file, std::string name, Span span, Inventory& inventory) {
  const Replicas replicas = {.count = Value::Unknown({Cause::kSuppliedBy, "the platform"}), .noun = "instance"};
  inventory.workloads.push_back(
      {.workload = {.name = std::move(name), .span = span, .environment = std::string(file.path), .replicas = replicas},
       .file = file.id});
  return inventory.workloads.back().workload;
}

/// A push keeps the variables that were set by hand, which are most often logins.
void ReadCloudFoundry(const SourceFile& file, const Node& root, Inventory& inventory) {
  for (const Node& application : root["applications"].children) {
    const auto has = [&](std::string_view key) { return static_cast<bool>(application[key]); };
    const std::initializer_list<std::string_view> own_keys = {"memory",   "buildpack", "buildpacks", "instances",
                                                              "services", "routes",    "no-route",   "env"};
    if (!application["name"].IsScalar() || std::ranges::none_of(own_keys, has)) continue;
    Workload& workload = AddAppWorkload(file, application["name"].text, application["name"].span, inventory);
    if (has("instances")) workload.replicas.count = PushedValue(application["instances"]);
    for (const Node* section : {&root["env"], &application["env"]}) {
      for (const Node& entry : section->children)
        workload.variables.Set({.key = entry.key, .key_span = entry.key_span, .value = PushedValue(entry)});
    }
    Inject(Injection::kCloudFoundry, {}, workload.variables);
    workload.variables.Open({Cause::kAddedBy, "Cloud Foundry"}, workload.span);
  }
}

/// The file only serves a new app. Its variables, and those of its add-ons, are then kept at Heroku.
void ReadHeroku(const SourceFile& file, const Node& root, Inventory& inventory) {
  const Node& mark = root[root["addons"] ? "addons" : root["formation"] ? "formation" : "buildpacks"];
  if (!mark) return;
  Workload& workload = AddAppWorkload(file, root["name"].text, mark.key_span, inventory);
  Inject(Injection::kHeroku, {}, workload.variables);
  for (const Node& entry : root["env"].children) {
    Value value = (entry.IsMap() ? entry["value"] : entry).ToValue();
    value.certainty = std::max(value.certainty, Certainty::kReplaceable);
    workload.variables.Set({.key = entry.key, .key_span = entry.key_span, .value = std::move(value)});
  }
  workload.variables.Open({Cause::kChangedBy, "Heroku"}, mark.key_span);
}

}  // namespace

void ReadAppManifests(Loader& loader, Inventory& inventory) {
  for (const SourceFile& file : loader.Below("")) {
    const std::string_view name = FileName(file.path);
    const bool is_heroku = name == "app.json";
    if (!is_heroku && !(Contains(name, "manifest") && SyntaxOf(name) == Syntax::kYaml)) continue;
    for (const Node& root : loader.ReadDocument(file.id, *SyntaxOf(name)).roots)
      (is_heroku ? ReadHeroku : ReadCloudFoundry)(file, root, inventory);
  }
}

}  // namespace kafkalint
