#pragma once

#include <functional>

#include "model/system.h"

namespace kafkalint {

/// Works out how many copies each trigger of the members' autoscalers can ask for. `fill` links a topic that the group
/// does not read.
void CountCaps(Group& group, const std::function<void(TopicRef&, const MemberSet&, const Group&)>& fill);

}  // namespace kafkalint
