#pragma once

#include "linter/report/report.h"

namespace kafkalint {

/// Takes out of the report the findings that each project's earlier state had too, unless they were milder there.
void KeepOnlyNew(const RuleChoice& choice, Report& report);

}  // namespace kafkalint
