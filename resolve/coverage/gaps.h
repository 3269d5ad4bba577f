#pragma once

#include <deque>
#include <vector>

#include "model/loader.h"
#include "model/module.h"
#include "model/system.h"

namespace kafkalint {

/// The signs of Kafka in the files that led to nothing in the linked system.
std::vector<Gap> FindGaps(Loader& loader, const std::deque<Module>& modules, const System& system);

}  // namespace kafkalint
