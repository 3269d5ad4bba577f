#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kafka/library/known_key.h"
#include "model/client.h"

namespace kafkalint {

/// Those of the library's release, or of the newest, without the internal ones.
std::vector<KnownKey> KnownKeys(Role role, const Library& library);
std::optional<KnownKey> FindKnownKey(Role role, const Library& library, std::string_view name);

}  // namespace kafkalint
