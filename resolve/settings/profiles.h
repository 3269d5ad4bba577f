#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kafkalint {

/// Whether an expression such as "prod & !(eu | us)" holds. A malformed one never does.
bool MatchesProfiles(std::string_view expression, std::span<const std::string> active);
/// The profiles that an expression names.
std::vector<std::string> ProfilesIn(std::string_view expression);

}  // namespace kafkalint
