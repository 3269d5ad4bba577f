#include "model/client.h"

#include <algorithm>
#include <array>

#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::array<std::string_view, 6> kRoleNames = {"producer", "consumer", "admin", "streams", "topic", "broker"};

}  // namespace

std::string_view RoleName(Role role) { return kRoleNames.at(static_cast<std::size_t>(role)); }

std::optional<Role> ParseRole(std::string_view name) {
  for (std::size_t i = 0; i < kRoleNames.size(); ++i) {
    if (name == kRoleNames.at(i)) return static_cast<Role>(i);
  }
  return std::nullopt;
}

}  // namespace kafkalint
