#include "resolve/platform/kubernetes/pods.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "model/text.h"
#include "resolve/platform/containers/container.h"
#include "resolve/platform/nodes.h"

namespace kafkalint {
namespace {

const Node& PodSpecOf(const Manifest& manifest) {
  if (manifest.Kind() == "Pod") return manifest.Spec();
  const Node& job = manifest.Spec()["jobTemplate"]["spec"];
  return (job ? job : manifest.Spec())["template"]["spec"];
}

/// Kubernetes puts an earlier variable in place of `$(NAME)`.
Value WithReferences(const Node& node, const Settings& variables) {
  Value value = node ? Filled(node) : Value::Known("", node.span);
  for (std::size_t open = value.text.find("$("); open != std::string::npos; open = value.text.find("$(", open)) {
    const std::size_t close = value.text.find(')', open);
    if (close == std::string::npos) break;
    const Setting* variable = variables.Find(std::string_view(value.text).substr(open + 2, close - open - 2));
    const bool is_known =
        variable != nullptr && variable->value.IsKnown() && variable->value.text.size() + value.text.size() < 4096;
    const std::string text = is_known ? variable->value.text : std::string(1, kHole);
    value.text.replace(open, close + 1 - open, text);
    open += text.size();
    if (is_known) NoteOrigin(value, variable->value);
    if (!is_known)
      std::tie(value.certainty, value.cause) = std::pair(Certainty::kHoles, Cause{Cause::kVariable, "a part of it"});
  }
  return value.text == std::string(1, kHole) ? Value::Unknown(value.cause, value.span) : value;
}

class PodReader {
 public:
  PodReader(const Manifest& manifest, const ManifestIndex& index) : manifest_(manifest), index_(index) {}

  ContainerSpec Read(const Node& container) const {
    ContainerSpec spec = {.deployed = {.workload = {.name = manifest_.Name(),
                                                    .span = manifest_.Where(),
                                                    .environment = manifest_.environment,
                                                    .replicas = ReplicasOf(),
                                                    .variables = Variables(container)},
                                       .file = manifest_.Where().file,
                                       .image = container["image"].text,
                                       .aliases = {container["name"].text}}};
    for (const std::string_view key : {"command", "args"}) {
      for (const Node& word : container[key].children) {
        const Value filled = WithReferences(word, spec.deployed.workload.variables);
        spec.command.push_back(word);
        // A script keeps its own text, in which the shell's places are found.
        if (filled.IsKnown() && !Contains(word.text, " ")) spec.command.back().text = filled.text;
        AddWords(filled, spec.deployed.workload.command);
      }
    }
    for (const Node& mount : container["volumeMounts"].children) {
      const std::string& path = mount["mountPath"].text;
      if (!Contains(path, "config") && !path.ends_with(".properties") && !path.ends_with("ml")) continue;
      spec.deployed.workload.variables.Open({Cause::kAddedBy, "a mounted file"}, mount["mountPath"].span);
    }
    return spec;
  }

 private:
  Replicas ReplicasOf() const {
    Replicas replicas = {.noun = "pod"};
    const Node& count = manifest_.Spec()[manifest_.Kind() == "Job" ? "parallelism" : "replicas"];
    if (count) replicas.count = Filled(count);
    if (manifest_.Kind() == "DaemonSet") replicas.count = Value::Unknown({Cause::kEveryNode}, manifest_.Where());
    return replicas;
  }

  /// The entries of a ConfigMap, or the readable ones of a Secret.
  const Node* DataOf(std::string_view kind, const Node& reference) const {
    const std::vector<const Manifest*> found = index_.Find(kind, reference["name"].text, manifest_);
    return found.size() == 1 ? found[0]->root : nullptr;
  }

  void AddAll(const Node& source, Settings& variables) const {
    const bool is_secret = static_cast<bool>(source["secretRef"]);
    const Node& reference = source[is_secret ? "secretRef" : "configMapRef"];
    const Node* object = DataOf(is_secret ? "Secret" : "ConfigMap", reference);
    if (object == nullptr) return variables.Open({Cause::kNotFound, "the envFrom source"}, reference.span);
    Settings entries = SettingsOf((*object)["data"]);
    entries.Overlay(SettingsOf((*object)["stringData"]));
    if (entries.visibility() == Visibility::kOpen) variables.Open(entries.gap().cause, entries.gap().span);
    for (Setting& entry : entries) {
      entry.key.insert(0, source["prefix"].text);
      if (is_secret) entry.value = Value::Unknown({Cause::kSecret}, reference.span);
      variables.Set(std::move(entry));
    }
  }

  Value ValueFrom(const Node& source) const {
    const Node& reference = source["configMapKeyRef"];
    const Node* object = reference ? DataOf("ConfigMap", reference) : nullptr;
    const Node* entry = object == nullptr ? nullptr : (*object)["data"].Find(reference["key"].text);
    if (entry == nullptr) return Value::Unknown({Cause::kSuppliedBy, "the Kubernetes cluster"}, source.span);
    Value value = Filled(*entry);
    value.via.push_back(reference["key"].span);
    return value;
  }

  Settings Variables(const Node& container) const {
    Settings variables;
    variables.Set({.key = "KUBERNETES_SERVICE_HOST",
                   .value = Value::Unknown({Cause::kSuppliedBy, "Kubernetes"}),
                   .route = Route::kImplied});
    for (const Node& source : container["envFrom"].children) AddAll(source, variables);
    for (const Node& entry : container["env"].children) {
      variables.Set(
          {.key = entry["name"].text,
           .key_span = entry["name"].span,
           .value = entry["valueFrom"] ? ValueFrom(entry["valueFrom"]) : WithReferences(entry["value"], variables)});
    }
    if (manifest_.partial) variables.Open({Cause::kTemplate, "the file"}, manifest_.Where());
    return variables;
  }

  const Manifest& manifest_;
  const ManifestIndex& index_;
};

void ApplyTrigger(const Node& trigger, Workload& workload) {
  const Node& metadata = trigger["metadata"];
  const auto given = [&](const std::string& key) {
    const Setting* variable = workload.variables.Find(metadata[key + "FromEnv"].text);
    return !metadata[key] && variable != nullptr ? variable->value : Filled(metadata[key]);
  };
  workload.subscriptions.push_back(
      {.group = given("consumerGroup"), .topics = given("topic").AsList(), .bootstrap = given("bootstrapServers")});
}

void ApplyScaler(const Manifest& scaler, Workload& workload) {
  const bool is_keda = scaler.Kind() == "ScaledObject";
  const Node& floor = scaler.Spec()[is_keda ? "minReplicaCount" : "minReplicas"];
  const Node& ceiling = scaler.Spec()[is_keda ? "maxReplicaCount" : "maxReplicas"];
  workload.replicas.count = floor ? Filled(floor) : Value::Number(1);
  // KEDA's own default ceiling.
  workload.replicas.ceiling = ceiling ? Filled(ceiling) : Value::Number(100);
  if (is_keda) workload.replicas.caps.emplace_back();
  for (const Node& trigger : scaler.Spec()["triggers"].children) {
    const bool is_kafka = trigger["type"].text == "kafka" || trigger["type"].text == "apache-kafka";
    if (is_kafka) ApplyTrigger(trigger, workload);
    if (!is_kafka || trigger["metadata"]["allowIdleConsumers"].ToValue().AsBool() == true) {
      workload.replicas.caps.clear();
    }
  }
}

using Scalers = std::map<const Manifest*, const Manifest*>;

/// A trigger still shows a group where the workload that it scales was not found.
Scalers FindScalers(const std::vector<Manifest>& manifests, const ManifestIndex& index, Inventory& inventory) {
  Scalers scalers;
  for (const Manifest& scaler : manifests) {
    if (scaler.Kind() != "HorizontalPodAutoscaler" && scaler.Kind() != "ScaledObject") continue;
    const Node& target = scaler.Spec()["scaleTargetRef"];
    const std::vector<const Manifest*> targets =
        index.Find(target["kind"] ? std::string_view(target["kind"].text) : "Deployment", target["name"].text, scaler);
    for (const Manifest* scaled : targets) {
      if (!scalers.contains(scaled) || scaled->environment == scaler.environment) scalers[scaled] = &scaler;
    }
    if (!targets.empty() || scaler.Kind() != "ScaledObject" || scaler.partial) continue;
    Deployed& deployed = inventory.workloads.emplace_back(Deployed{.workload = {.name = target["name"].text,
                                                                                .span = scaler.Where(),
                                                                                .environment = scaler.environment,
                                                                                .replicas = {.noun = "pod"}},
                                                                   .file = scaler.Where().file});
    deployed.workload.variables.Open({Cause::kNotFound, "the Deployment"}, scaler.Where());
    ApplyScaler(scaler, deployed.workload);
  }
  return scalers;
}

}  // namespace

void ReadPods(Loader& loader, const std::vector<Manifest>& manifests, const ManifestIndex& index,
              Inventory& inventory) {
  const Scalers scalers = FindScalers(manifests, index, inventory);
  std::map<std::string_view, std::vector<ContainerSpec>> by_environment;
  for (const Manifest& manifest : manifests) {
    const Node& pod = PodSpecOf(manifest);
    if (!pod || (manifest.partial && manifest.Kind() != "Job")) continue;
    const PodReader reader(manifest, index);
    for (const Node& container : pod["containers"].children) {
      ContainerSpec& spec = by_environment[manifest.environment].emplace_back(reader.Read(container));
      spec.deployed.is_sidecar = &container != pod["containers"].children.data();
      const auto scaler = scalers.find(&manifest);
      if (scaler != scalers.end()) ApplyScaler(*scaler->second, spec.deployed.workload);
      if (spec.deployed.is_sidecar) spec.deployed.workload.subscriptions.clear();
    }
    for (const Node& container : pod["initContainers"].children) {
      ContainerSpec spec = reader.Read(container);
      spec.deployed.is_sidecar = true;
      if (ParseImage(spec.deployed.image).third_party) by_environment[manifest.environment].push_back(std::move(spec));
    }
  }
  for (auto& [environment, containers] : by_environment) ReadContainers(loader, std::move(containers), inventory);
}

}  // namespace kafkalint
