#include "kafka/library/releases.h"

#include <algorithm>
#include <cstddef>
#include <ranges>

#include "kafka/library/client_library.h"

namespace kafkalint {
namespace {

std::ptrdiff_t CountKnownKeys(const Client& client, Version release) {
  return std::ranges::count_if(
      client.settings, [&](const Setting& setting) { return client.library->catalog.knows(client, setting, release); });
}

}  // namespace

bool Stretch::Has(Version release) const { return First() <= release && (!End() || release < *End()); }

std::optional<Version> Stretch::End() const {
  return end == kNoEnd ? std::nullopt : std::optional(Version{end / 100, end % 100});
}

std::vector<Version> PossibleReleases(const Client& client) {
  const std::span<const Version> all = client.library->catalog.releases;
  if (all.empty()) return {};
  if (client.library.version) return {std::max(*client.library.version, all.front())};
  std::vector<Version> best;
  std::ptrdiff_t most = 0;
  for (const Version release : std::views::reverse(all)) {
    if (release < client.library->catalog.oldest_current) break;
    const std::ptrdiff_t known = CountKnownKeys(client, release);
    if (known > most) best.clear();
    if (known >= most) best.push_back(release);
    most = std::max(most, known);
  }
  return best;
}

bool IsBeyondCatalog(const Library& library) {
  return library.version && Version{library.version->major, library.version->minor} > library->catalog.releases.back();
}

}  // namespace kafkalint
