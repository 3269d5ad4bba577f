#pragma once

#include <deque>
#include <optional>

#include "linter/analysis.h"
#include "linter/plan/plan.h"

namespace kafkalint {

/// Nothing where no project was compared with an earlier state. For an upgrade it has only the versions.
std::optional<Plan> BuildPlan(const std::deque<Project>& projects);

}  // namespace kafkalint
