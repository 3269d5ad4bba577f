#pragma once

#include <vector>

#include "model/infrastructure.h"
#include "model/stated_facts.h"
#include "resolve/platform/kubernetes/manifests.h"
#include "resolve/platform/kubernetes/pod_kinds.h"

// The resources of application platforms, each described by a row of one table. kafkalint.toml adds rows.
namespace kafkalint {

/// False where no row describes the resource.
bool AddShapedPods(const Manifest& manifest, const StatedFacts& stated, std::vector<Pod>& pods);
void AddShapedTopics(const Manifest& manifest, const StatedFacts& stated, std::vector<Topic>& topics);

}  // namespace kafkalint
