#include "kafka/library/library_keys.h"

#include <algorithm>
#include <array>

#include "kafka/catalog/catalog.h"
#include "kafka/catalog/other_keys.h"
#include "kafka/connect/connector_keys.h"
#include "kafka/library/client_library.h"
#include "kafka/library/releases.h"
#include "model/text.h"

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

bool IsKeyOfRole(Role role, std::string_view key) {
  if (KeyLifetime(role, key) || IsPluginKey(role, key)) return true;
  if (role == Role::kStreams) {
    for (const std::string_view prefix : {"main.", "restore.", "global."}) {
      if (key.starts_with(prefix)) return IsKeyOfRole(role, key.substr(prefix.size()));
    }
    const std::string_view first = key.substr(0, key.find('.'));
    const std::optional<Role> inner = first.size() < key.size() ? ParseRole(first) : std::nullopt;
    if (inner && inner != role && IsKeyOfRole(*inner, key.substr(first.size() + 1))) return true;
    return IsKeyOfRole(Role::kProducer, key) || IsKeyOfRole(Role::kConsumer, key);
  }
  if (role == Role::kBroker && key.starts_with("listener.name.")) return true;
  return role < Role::kStreams &&
         std::ranges::any_of(
             ClientLibraries(),
             [&](const ClientLibrary* library) { return FindKnownKey(role, {library}, key).has_value(); });
}

std::optional<std::string> MeantKey(std::optional<Role> role, std::string_view key) {
  std::vector<std::string_view> names;
  if (!role) names = ConnectorKeys();
  for (const KeyDef& known : AllKeys()) {
    if (role && known.Serves(*role)) names.push_back(known.name);
  }
  if (role == Role::kTopic) names.insert(names.end(), {"partitions", "replication-factor"});
  if (std::ranges::count(names, key) > 0) return std::nullopt;
  const std::optional<std::string_view> nearest = NearestWord(Lower(key), names);
  return nearest ? std::optional(std::string(*nearest)) : std::nullopt;
}

}  // namespace kafkalint
