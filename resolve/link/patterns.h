#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

namespace kafkalint {

using NamesByPattern = std::map<std::string_view, std::vector<std::string_view>>;

/// The names that each regular expression matches as a whole, in their order. Many are tried in one pass over a name.
NamesByPattern MatchPatterns(const std::set<std::string_view>& patterns, const std::set<std::string_view>& names);

}  // namespace kafkalint
