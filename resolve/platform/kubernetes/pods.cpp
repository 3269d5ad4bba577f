#include "resolve/platform/kubernetes/pods.h"

#include <algorithm>
#include <map>

#include "model/text.h"
#include "resolve/platform/containers/image.h"
#include "resolve/platform/kubernetes/container_variables.h"
#include "resolve/platform/kubernetes/mounted_files.h"
#include "resolve/platform/kubernetes/pod_kinds.h"
#include "resolve/platform/kubernetes/scalers.h"
#include "resolve/platform/kubernetes/template_text.h"
#include "resolve/platform/nodes.h"
#include "resolve/settings/injected_variables.h"

namespace kafkalint {
namespace {

std::string ImageOf(const Node& container) {
  const Node& image = container["image"];
  if (image.IsMap()) return image[image["repository"] ? "repository" : "name"].text;
  return image.text;
}

/// By name, even where that is only a guess.
std::vector<Value> SecretsOf(const Pod& pod, const Node& container) {
  std::vector<Value> secrets;
  const auto add = [&](const Node& name) {
    if (name.IsScalar()) secrets.push_back(Value::Known(name.text, name.span));
  };
  for (const Node& entry : container["env"].children) add(entry["valueFrom"]["secretKeyRef"]["name"]);
  for (const Node& source : container["envFrom"].children) add(source["secretRef"]["name"]);
  for (const Node* volume : pod.volumes != nullptr ? ItemsOf(*pod.volumes) : std::vector<const Node*>()) {
    const auto mounts_it = [&](const Node& mount) { return mount["name"].text == (*volume)["name"].text; };
    if (std::ranges::none_of(container["volumeMounts"].children, mounts_it)) continue;
    add((*volume)["secret"]["secretName"]);
    for (const Node& source : (*volume)["projected"]["sources"].children) add(source["secret"]["name"]);
  }
  return secrets;
}

ContainerSpec ReadContainer(const Pod& pod, const Node& container, const Manifest& manifest,
                            const ManifestIndex& index) {
  const std::string own_name = manifest.aliases.empty() ? "" : manifest.aliases[0];
  ContainerSpec spec = {.deployed = {.workload = {.name = WithoutSymbols(manifest.Name(), own_name) + pod.suffix,
                                                  .span = manifest.Where(),
                                                  .environment = manifest.environment,
                                                  .replicas = pod.replicas,
                                                  .image = ImageOf(container),
                                                  .aliases = {WithoutSymbols(container["name"].text, own_name)},
                                                  .stops_for_update = pod.stops_for_update,
                                                  .secrets = SecretsOf(pod, container),
                                                  .variables = ContainerVariables(pod, container, manifest, index)},
                                     .file = manifest.Where().file,
                                     .is_guess = pod.is_guess}};
  Deployed& deployed = spec.deployed;
  const bool has_image = !deployed.workload.image.empty() && !HasHole(ParseImage(deployed.workload.image).name);
  deployed.workload.is_sidecar = &container != pod.containers[0] || pod.is_guess;
  if (pod.is_guess) deployed.workload.aliases = {has_image ? "" : deployed.workload.name};
  if (!deployed.workload.is_sidecar) std::ranges::copy(manifest.aliases, std::back_inserter(deployed.workload.aliases));
  if (!pod.suffix.empty()) deployed.workload.aliases.push_back(manifest.Name());
  for (const Node& mount : container["volumeMounts"].children)
    std::ranges::move(FilesOfMount(pod, mount, manifest, index), std::back_inserter(deployed.workload.files));
  for (const std::string_view key : {"command", "args"}) {
    for (const Node& word : container[key].children) {
      const Value filled =
          WithReferences(word ? manifest.ValueOf(word) : Value::Known(""), deployed.workload.variables);
      spec.command.push_back(word);
      // A script keeps its own text, in which the shell's places are found.
      if (filled.IsKnown() && !Contains(word.text, " ")) spec.command.back().text = filled.text;
      AddWords(filled, deployed.workload.command);
    }
  }
  return spec;
}

/// Too much of a broker's or a tool's setup can hide in a template for the rest to be judged.
bool IsLeftToTemplate(const ContainerSpec& container, const Manifest& manifest) {
  const auto sets_listeners = [](const Setting& variable) { return variable.key.ends_with("_LISTENERS"); };
  return manifest.partial && manifest.Kind() != "Job" &&
         (ParseImage(container.deployed.workload.image).third_party ||
          std::ranges::any_of(container.deployed.workload.variables, sets_listeners));
}

using Scalers = std::map<const Manifest*, const Manifest*>;

/// A trigger still shows a group where the workload that it scales was not found.
Scalers FindScalers(const std::vector<Manifest>& manifests, const ManifestIndex& index,
                    std::vector<ContainerSpec>& containers) {
  Scalers scalers;
  for (const Manifest& scaler : manifests) {
    if (!IsScaler(scaler)) continue;
    const Node& target = scaler.Spec()["scaleTargetRef"];
    const std::vector<const Manifest*> targets =
        index.Find(target["kind"] ? std::string_view(target["kind"].text) : "Deployment", target["name"].text, scaler);
    for (const Manifest* scaled : targets) {
      if (!scalers.contains(scaled) || scaled->environment == scaler.environment) scalers[scaled] = &scaler;
    }
    if (!targets.empty() || scaler.Kind() != "ScaledObject" || scaler.partial) continue;
    Deployed& deployed = containers.emplace_back().deployed;
    deployed = {.workload = {.name = target["name"].text,
                             .span = scaler.Where(),
                             .environment = scaler.environment,
                             .replicas = {.noun = "pod"}},
                .file = scaler.Where().file};
    Inject(Injection::kKubernetes, {}, deployed.workload.variables);
    deployed.workload.variables.Open({Cause::kChangedBy, "a Deployment that is not in the analysed files"},
                                     scaler.Where());
    ApplyScaler(scaler, deployed.workload);
  }
  return scalers;
}

}  // namespace

std::vector<ContainerSpec> ContainersOf(const std::vector<Manifest>& manifests, const ManifestIndex& index,
                                        const StatedFacts& stated) {
  std::vector<ContainerSpec> containers;
  const Scalers scalers = FindScalers(manifests, index, containers);
  for (const Manifest& manifest : manifests) {
    for (const Pod& pod : PodsOf(manifest, stated)) {
      for (const Node* container : pod.containers) {
        ContainerSpec spec = ReadContainer(pod, *container, manifest, index);
        const auto scaler = scalers.find(&manifest);
        if (scaler != scalers.end()) ApplyScaler(*scaler->second, spec.deployed.workload);
        if (spec.deployed.workload.is_sidecar) spec.deployed.workload.subscriptions.clear();
        if (!IsLeftToTemplate(spec, manifest)) containers.push_back(std::move(spec));
      }
      for (const Node* container : pod.init_containers) {
        ContainerSpec spec = ReadContainer(pod, *container, manifest, index);
        if (ParseImage(spec.deployed.workload.image).third_party && !IsLeftToTemplate(spec, manifest))
          containers.push_back(std::move(spec));
      }
    }
  }
  return containers;
}

void AddContainers(Loader& loader, std::vector<ContainerSpec> containers, Inventory& inventory) {
  std::map<std::string, std::vector<ContainerSpec>> by_environment;
  for (ContainerSpec& container : containers) {
    if (container.deployed.is_guess) {
      inventory.workloads.push_back(std::move(container.deployed));
    } else {
      by_environment[container.deployed.workload.environment].push_back(std::move(container));
    }
  }
  for (auto& [environment, together] : by_environment) ReadContainers(loader, std::move(together), inventory);
}

}  // namespace kafkalint
