#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace kafkalint {

/// Gives the hash of each run of letters and digits, but for mere numbers. Most repeats are left out. After a dash or
/// a backslash, as in `-Dname` or `\nNAME`, the run without its first letter counts too.
void ForEachDistinctWord(std::string_view text, const std::function<void(std::size_t hash)>& visit);

}  // namespace kafkalint
