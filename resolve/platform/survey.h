#pragma once

#include <cstdint>
#include <vector>

#include "model/loader.h"
#include "model/stated_facts.h"
#include "resolve/platform/inventory.h"

namespace kafkalint {

/// The files that are read together with others of their kind.
enum class Gathered : std::uint8_t {
  kNone,
  kCompose,
  kManifest,
  kKustomization,
  kHelmValues,
  kHelmTemplate,
  kHelmfile,
  kTerraform,
  kBroker
};

/// Tells what a file is, parsing it only if it can matter. One that stands alone goes straight into `inventory`.
Gathered SurveyFile(Loader& loader, const SourceFile& file, const StatedFacts& stated, Inventory& inventory);

/// By its name alone.
bool MayDeploy(const SourceFile& file);

}  // namespace kafkalint
