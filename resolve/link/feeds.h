#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "model/loader.h"
#include "model/system.h"
#include "resolve/evidence/site.h"

namespace kafkalint {

using SiteOfClient = std::function<const Site&(const Application& application, std::optional<std::size_t> client)>;

/// Joins each listener's topics to the sends that reach them.
std::vector<FedTopic> FindFeeds(Loader& loader, const System& system, const SiteOfClient& site_of);

}  // namespace kafkalint
