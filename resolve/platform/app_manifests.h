#pragma once

#include "model/loader.h"
#include "resolve/platform/inventory.h"

namespace kafkalint {

/// Adds the workloads of Cloud Foundry's `manifest.yml` and Heroku's `app.json`.
void ReadAppManifests(Loader& loader, Inventory& inventory);

}  // namespace kafkalint
