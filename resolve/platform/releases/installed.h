#pragma once

#include <span>
#include <vector>

#include "model/loader.h"
#include "model/stated_facts.h"
#include "resolve/platform/inventory.h"
#include "resolve/platform/releases/release.h"

namespace kafkalint {

struct Installed {
  Inventory inventory;
  /// Those that are among its objects.
  std::vector<Release> releases;
};

/// Renders releases of one chart, and reads their objects. Where a template is not in view, the conventional values
/// tell what runs.
Installed InstallChart(Loader& loader, std::span<const Release> releases, const StatedFacts& stated);

}  // namespace kafkalint
