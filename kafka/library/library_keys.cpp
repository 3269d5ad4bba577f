#include "kafka/library/library_keys.h"

#include <algorithm>
#include <array>

#include "kafka/catalog/catalog.h"
#include "kafka/library/client_library.h"
#include "kafka/library/releases.h"

namespace kafkalint {

std::vector<KnownKey> KnownKeys(Role role, const Library& library) {
  const Library& reader = role == Role::kTopic || role == Role::kBroker ? Library{.version = library.version} : library;
  if (reader->catalog.keys == nullptr) return {};
  return reader->catalog.keys(role, reader->uses_config_def
                                        ? reader.version.value_or(CatalogReleases().back())
                                        : PossibleReleases(Client{.role = role, .library = reader}).front());
}

std::optional<KnownKey> FindKnownKey(Role role, const Library& library, std::string_view name) {
  std::vector<KnownKey> keys = KnownKeys(role, library);
  const auto found = std::ranges::find(keys, name, &KnownKey::name);
  return found == keys.end() ? std::nullopt : std::optional(std::move(*found));
}

}  // namespace kafkalint
