#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "model/system.h"

namespace kafkalint {

/// Members of one group that read the same topic and do different work with its records.
struct RivalHandlers {
  std::string_view topic;
  /// One for each handler, and at least two.
  std::vector<const MemberSet*> sets;
};

/// Consumers of the group's programs that are made like a member, and so are not counted, but that poll beside it.
std::vector<MemberSet> TwinsOfMembers(const Group& group);

/// Replicas, threads, numbered copies and variants of one handler are no rivals.
std::vector<RivalHandlers> FindRivalHandlers(std::span<const MemberSet* const> sets);

}  // namespace kafkalint
