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

/// Whether any release of any library, or a known plug-in, has the key for this role.
bool IsKeyOfRole(Role role, std::string_view key);
/// The key that an unknown one is most likely a slip for. Without a role, among those of connectors.
std::optional<std::string> MeantKey(std::optional<Role> role, std::string_view key);

}  // namespace kafkalint
