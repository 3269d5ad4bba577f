#include "resolve/platform/kubernetes/pod_kinds.h"

#include <algorithm>
#include <array>

#include "model/text.h"
#include "resolve/platform/kubernetes/resource_shapes.h"
#include "resolve/platform/nodes.h"
#include "resolve/settings/injected_variables.h"

namespace kafkalint {
namespace {

Value UnknownCount(const Manifest& manifest) {
  return Value::Unknown({Cause::kSuppliedBy, "the " + manifest.Kind()}, manifest.Where());
}

/// `usual` is for a key that is surely left out.
Value CountAt(const Node& map, std::string_view key, const Manifest& manifest, Value usual) {
  if (map[key]) return manifest.ValueOf(map[key]);
  return !manifest.doubt.empty() || HasUnknownEntry(map) || map.IsScalar() ? manifest.Gap() : std::move(usual);
}

/// For whatever has a pod's template where a Deployment or a CronJob has it.
void AddTemplatePods(const Manifest& manifest, std::vector<Pod>& pods) {
  const Node& spec = manifest.Spec();
  const Node& job = spec["jobTargetRef"] ? spec["jobTargetRef"] : spec["jobTemplate"]["spec"];
  const Node& owner = job ? job : spec;
  const Node& pod_template = manifest.Kind() == "Pod" ? *manifest.root : owner["template"];
  const Node& own = pod_template["spec"];
  const bool is_hidden = HasUnknownEntry(pod_template) || own.IsScalar() || own["containers"].IsScalar() ||
                         (HasUnknownEntry(own) && !own["containers"]);
  const bool is_deployment = manifest.Kind() == "Deployment" || manifest.Kind() == "StatefulSet";
  if (!own["containers"] && !(is_deployment && (is_hidden || !manifest.doubt.empty()))) return;
  Pod& pod = pods.emplace_back(NewPod(manifest, pod_template["metadata"]));
  pod.is_hidden = is_hidden;
  pod.volumes = &own["volumes"];
  pod.containers = ItemsOf(own["containers"]);
  pod.init_containers = ItemsOf(own["initContainers"]);
  std::erase_if(pod.containers, [](const Node* container) { return !container->IsMap(); });
  // A patch puts the containers that it adds before those that the object's own file has.
  std::ranges::stable_partition(pod.containers, [&](const Node* container) {
    return (*container)["name"].span.file == (*manifest.root)["kind"].span.file;
  });
  if (pod.containers.empty()) {
    pod.containers = {&own["containers"]};
    pod.is_hidden = true;
  }
  pod.replicas.count = CountAt(spec, manifest.Kind() == "Job" ? "parallelism" : "replicas", manifest, Value::Number(1));
  pod.stops_for_update = spec["strategy"]["type"].text == "Recreate" || spec["concurrencyPolicy"].text == "Forbid" ||
                         (manifest.Kind() == "StatefulSet" && pod.replicas.count.Is("1"));
  if (manifest.Kind() == "DaemonSet") pod.replicas.count = Value::Unknown({Cause::kEveryNode}, manifest.Where());
  if (manifest.Kind() == "ScaledJob") pod.replicas.count = UnknownCount(manifest);
}

void AddKnativePods(const Manifest& manifest, std::vector<Pod>& pods) {
  AddTemplatePods(manifest, pods);
  for (Pod& pod : pods) {
    Inject(Injection::kKnative, {}, pod.injected);
    pod.replicas.count = UnknownCount(manifest);
  }
}

void FindImages(const Node& node, int depth, std::vector<const Node*>& containers) {
  if (node["image"]) return containers.push_back(&node);
  if (depth == 0) return;
  for (const Node& child : node.children) FindImages(child, depth - 1, containers);
}

/// The operator of an unknown kind may set any variable, and run any number of copies.
void AddUnknownPods(const Manifest& manifest, std::vector<Pod>& pods) {
  constexpr int kDeepestImage = 5;
  AddTemplatePods(manifest, pods);
  std::vector<const Node*> containers;
  if (pods.empty()) FindImages(manifest.Spec(), kDeepestImage, containers);
  for (const Node* container : containers) {
    pods.push_back(NewPod(manifest, (*manifest.root)["metadata"]));
    pods.back().containers = {container};
    pods.back().is_guess = true;
  }
  for (Pod& pod : pods) {
    pod.doubt = pod.doubt.Or({Cause::kChangedBy, "the operator of " + manifest.Kind()});
    if (pod.is_guess || !manifest.Spec()["replicas"]) pod.replicas.count = UnknownCount(manifest);
  }
}

struct PodKind {
  std::string_view group;
  /// Null for a group that runs no program of the repository's.
  void (*add)(const Manifest& manifest, std::vector<Pod>& pods);
};

constexpr auto kPodKinds = std::to_array<PodKind>({
    {"argoproj.io", AddTemplatePods},
    {"apps.openshift.io", AddTemplatePods},
    {"apps.kruise.io", AddTemplatePods},
    {"keda.sh", AddTemplatePods},
    {"serving.knative.dev", AddKnativePods},
    {"nais.io", nullptr},
    {"cloud.redhat.com", nullptr},
    {"kafka.strimzi.io", nullptr},
    {"platform.confluent.io", nullptr},
    {"helm.toolkit.fluxcd.io", nullptr},
    {"image.toolkit.fluxcd.io", nullptr},
    {"build.openshift.io", nullptr},
    {"tekton.dev", nullptr},
});

}  // namespace

Pod NewPod(const Manifest& manifest, const Node& metadata) {
  Pod pod = {.annotations = &metadata["annotations"], .doubt = manifest.doubt};
  Inject(Injection::kKubernetes, {}, pod.injected);
  return pod;
}

std::vector<Pod> PodsOf(const Manifest& manifest, const StatedFacts& stated) {
  const std::string_view group = manifest.Group();
  const auto* const known = std::ranges::find(kPodKinds, group, &PodKind::group);
  const auto add = known != kPodKinds.end() ? known->add : Contains(group, ".") ? AddUnknownPods : AddTemplatePods;
  std::vector<Pod> pods;
  if (!AddShapedPods(manifest, stated, pods) && add != nullptr) add(manifest, pods);
  return pods;
}

}  // namespace kafkalint
