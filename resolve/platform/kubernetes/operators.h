#pragma once

#include <vector>

#include "model/stated_facts.h"
#include "resolve/platform/inventory.h"
#include "resolve/platform/kubernetes/manifests.h"

namespace kafkalint {

/// Reads the resources of Strimzi, Confluent for Kubernetes and Jikkou: clusters, topics, users and Connect.
void ReadOperatorResources(const std::vector<Manifest>& manifests, const ManifestIndex& index,
                           const StatedFacts& stated, Inventory& inventory);

}  // namespace kafkalint
