#pragma once

#include <vector>

#include "model/system.h"
#include "resolve/evidence/members.h"

namespace kafkalint {

/// Joins those that run together, once for each way in which they can.
std::vector<Group> FormGroups(const std::vector<Membership>& memberships);

}  // namespace kafkalint
