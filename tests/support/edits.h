#pragma once

#include <nlohmann/json_fwd.hpp>

#include "support/stages.h"

namespace kafkalint {

/// Applies the edits of a fix in the JSON report, as an editor would.
ProjectFiles WithEdits(ProjectFiles files, const nlohmann::json& edits);

}  // namespace kafkalint
