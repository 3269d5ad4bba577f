#include "kafka/catalog/library_releases.h"

#include <algorithm>
#include <cstddef>
#include <ranges>

#include "kafka/librdkafka/settings.h"
#include "kafka/python/arguments.h"

namespace kafkalint {
namespace {

constexpr Version kLibrdkafkaReleases[] = {
#include "kafka/catalog/generated/librdkafka_releases.inc"
};
constexpr Version kKafkaPythonReleases[] = {
#include "kafka/catalog/generated/kafka_python_releases.inc"
};
constexpr Version kAiokafkaReleases[] = {
#include "kafka/catalog/generated/aiokafka_releases.inc"
};
constexpr Version kOldestCurrentKafkaPython = {2, 0};

std::ptrdiff_t CountKnownKeys(const Client& client, Version release) {
  return std::ranges::count_if(client.settings, [&](const Setting& setting) {
    if (IsPython(client.library.family))
      return FindArgument(client.library.family, client.role, setting.key, release) != nullptr;
    const Property* property = PropertyOf(client, setting, release);
    return property != nullptr && !IsForShareConsumers(*property);
  });
}

}  // namespace

bool Stretch::Has(Version release) const { return First() <= release && (!End() || release < *End()); }

std::optional<Version> Stretch::End() const {
  return end == kNoEnd ? std::nullopt : std::optional(Version{end / 100, end % 100});
}

std::span<const Version> ReleasesOf(LibraryFamily family) {
  if (family == LibraryFamily::kLibrdkafka) return kLibrdkafkaReleases;
  if (family == LibraryFamily::kKafkaPython) return kKafkaPythonReleases;
  if (family == LibraryFamily::kAiokafka) return kAiokafkaReleases;
  return {};
}

std::vector<Version> PossibleReleases(const Client& client) {
  const std::span<const Version> all = ReleasesOf(client.library.family);
  if (all.empty()) return {};
  if (client.library.version) return {std::max(*client.library.version, all.front())};
  std::vector<Version> best;
  std::ptrdiff_t most = 0;
  for (const Version release : std::views::reverse(all)) {
    if (client.library.family == LibraryFamily::kKafkaPython && release < kOldestCurrentKafkaPython) break;
    const std::ptrdiff_t known = CountKnownKeys(client, release);
    if (known > most) best.clear();
    if (known >= most) best.push_back(release);
    most = std::max(most, known);
  }
  return best;
}

bool IsBeyondCatalog(const Library& library) {
  return library.version && Version{library.version->major, library.version->minor} > ReleasesOf(library.family).back();
}

}  // namespace kafkalint
