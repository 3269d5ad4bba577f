#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "model/loader.h"
#include "model/stated_facts.h"
#include "resolve/platform/inventory.h"
#include "resolve/platform/releases/release.h"

namespace kafkalint {

/// values.yaml, values-prod.yaml, prod.values.yaml, or a file in a folder `values`.
bool IsHelmValues(std::string_view path);
bool IsChartTemplate(const Loader& loader, std::string_view path);

/// Adds what these releases install. Each of the values files that none of them uses is an environment of its own, and
/// so is each chart that none of them installs.
void ReadCharts(Loader& loader, std::vector<Release> releases, const std::vector<FileId>& values,
                const StatedFacts& stated, Inventory& inventory);

}  // namespace kafkalint
