#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/client.h"
#include "model/infrastructure.h"
#include "model/transition.h"

namespace kafkalint {

/// A default that differs between two releases, of a key that neither state sets.
struct ChangedDefault {
  std::string key;
  /// Empty for none.
  std::string before;
  std::string after;
  Version from;
  Version to;
};

/// What stands for an earlier version that is not known.
enum class UnknownVersion : std::uint8_t { kNothing, kOldestCurrent };

/// None for a client with settings that are not seen, or whose library is replaced.
std::vector<ChangedDefault> ChangedDefaults(const Counterparts<Client>& client, UnknownVersion unknown);
std::vector<ChangedDefault> ChangedDefaults(const Counterparts<Cluster>& cluster, UnknownVersion unknown);

}  // namespace kafkalint
