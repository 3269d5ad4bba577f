#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/infrastructure.h"
#include "model/stated_facts.h"
#include "resolve/platform/kubernetes/manifests.h"

namespace kafkalint {

/// Containers that an object runs together.
struct Pod {
  /// What it adds to the object's name, where the object runs several.
  std::string suffix;
  /// The program's own comes first. Each is a map with keys such as `image` and `env`.
  std::vector<const Node*> containers;
  std::vector<const Node*> init_containers;
  /// Keeps a container that is not a part of the object.
  std::shared_ptr<const Node> made;
  const Node* volumes = nullptr;
  /// Never null.
  const Node* annotations = nullptr;
  Replicas replicas = {.noun = "pod"};
  /// See Workload::stops_for_update.
  bool stops_for_update = false;
  /// The variables that the platform sets.
  Settings injected;
  /// Why something else may set any variable.
  Cause doubt;
  /// A template may add to its containers.
  bool is_hidden = false;
  /// Its kind is not known, and only an image suggests that it runs a program.
  bool is_guess = false;
};

/// With the variables that Kubernetes sets, and no containers yet.
Pod NewPod(const Manifest& manifest, const Node& metadata);

/// For Kubernetes' own kinds, those of application platforms such as NAIS, and any other that names an image.
std::vector<Pod> PodsOf(const Manifest& manifest, const StatedFacts& stated);

}  // namespace kafkalint
