#pragma once

#include "rules/rule.h"

namespace kafkalint {

/// Reports the sleeps in a program's own code that keep a consumer from its group for too long.
void CheckSleeps(const System& system, Findings& findings);

}  // namespace kafkalint
