#pragma once

#include <cstddef>

namespace kafkalint {

/// `Settings` are searched from end to end, which is quickest at any real size. Past this they take no new key, and
/// are open with Cause::kTooManySettings.
inline constexpr std::size_t kMostSettings = 2'000;

}  // namespace kafkalint
