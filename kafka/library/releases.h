#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/client.h"
#include "model/version.h"

// The releases in a library's catalog. Java's are in kafka/catalog/catalog.h.
namespace kafkalint {

/// Minor releases from `first` up to, but not including, `end`, with 214 standing for 2.14.
struct Stretch {
  static constexpr std::uint16_t kNoEnd = 9999;

  std::uint16_t first = 0;
  std::uint16_t end = kNoEnd;

  bool Has(Version release) const;
  Version First() const { return {first / 100, first % 100}; }
  std::optional<Version> End() const;
};

/// The releases to judge such a client by, newest first: the one in use or the nearest in the catalog. Where the
/// version is not known, all current ones that have the most of the client's keys.
std::vector<Version> PossibleReleases(const Client& client);

/// Whether the version in use is newer than the catalog, and so may have more keys.
bool IsBeyondCatalog(const Library& library);

}  // namespace kafkalint
