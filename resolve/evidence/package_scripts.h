#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/loader.h"
#include "model/value.h"

namespace kafkalint {

/// The words of a command, and after them those of the scripts that it runs from the nearest package.json at or above
/// the folder: `npm start` gains `node dist/main.js`.
std::vector<std::string> WithPackageScripts(Loader& loader, std::string_view folder, std::span<const Value> command);

}  // namespace kafkalint
