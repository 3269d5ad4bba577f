#pragma once

#include <vector>

#include "resolve/platform/inventory.h"
#include "resolve/platform/kubernetes/manifests.h"

namespace kafkalint {

void NoteOperated(const Manifest& manifest, Inventory& inventory);

/// Those whose namespace has owners in view, none of which has the name in their label.
std::vector<OrphanResource> FindOrphans(const std::vector<OperatedResource>& resources);

}  // namespace kafkalint
