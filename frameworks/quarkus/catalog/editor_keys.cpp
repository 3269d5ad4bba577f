#include "frameworks/quarkus/catalog/editor_keys.h"

#include <algorithm>

#include "frameworks/quarkus/catalog/catalog.h"
#include "frameworks/quarkus/settings/naming.h"
#include "kafka/library/library_keys.h"
#include "model/text.h"

namespace kafkalint::quarkus {
namespace {

/// A prefix below which Kafka's keys stand, and what is written after it.
struct Section {
  std::string_view rest;
  std::vector<Role> roles;
  bool has_attributes = false;
};

std::optional<Section> SectionOf(std::string_view name) {
  name = SplitProfiles(name).key;
  const auto after = [&](std::string_view prefix) { return name.substr(prefix.size()); };
  if (name.starts_with(kSharedPrefix)) return Section{after(kSharedPrefix), {Role::kConsumer, Role::kProducer}};
  if (name.starts_with(kStreamsPrefix)) return Section{after(kStreamsPrefix), {Role::kStreams}};
  if (name.starts_with(kConnectorPrefix))
    return Section{after(kConnectorPrefix), {Role::kConsumer, Role::kProducer}, true};
  const std::optional<ChannelKey> key = ParseChannelKey(name);
  if (!key || (key->attribute.empty() && !name.ends_with('.'))) return std::nullopt;
  return Section{key->attribute, {RoleOf(key->direction)}, true};
}

std::vector<KnownKey> AttributesOf(const Section& section, std::optional<Version> quarkus) {
  std::vector<KnownKey> keys;
  const std::optional<Version> connector = ManagedConnector(quarkus);
  for (const std::span<const Attribute> attributes : {ChannelAttributes(), ConnectorAttributes()}) {
    for (const Attribute& each : section.has_attributes ? attributes : std::span<const Attribute>()) {
      if (std::ranges::count(section.roles, RoleOf(each.direction)) == 0 || IsKafkaKey(each.name) ||
          (connector && *connector <= each.lacked_by))
        continue;
      const std::string_view words = each.type == "boolean"     ? "true false"
                                     : each.name == "connector" ? kConnector
                                                                : StrategiesOf(each.name);
      keys.push_back(
          {.name = std::string(each.name), .type = std::string(each.type), .choices = ChoicesIn(words, ' ')});
      if (!each.default_text.empty()) keys.back().default_text = each.default_text;
    }
  }
  return keys;
}

std::vector<KnownKey> KeysOf(const Section& section, const FrameworkVersions& versions) {
  std::vector<KnownKey> keys = AttributesOf(section, versions.framework);
  for (const Role role : section.roles)
    std::ranges::move(KnownKeys(role, {.version = versions.kafka}), std::back_inserter(keys));
  return keys;
}

std::optional<KnownKey> Named(const std::vector<KnownKey>& keys, std::string_view name) {
  const auto found = std::ranges::find(keys, name, &KnownKey::name);
  return found != keys.end() ? std::optional(*found) : std::nullopt;
}

/// Quarkus does not split a key of YAML at its dots, so there each element is offered alone.
Continuations ContinueKey(std::string_view typed, const FrameworkVersions& versions, bool stepwise) {
  Section section = SectionOf(typed).value_or(Section{SplitProfiles(typed).key});
  std::vector<KnownKey> keys = KeysOf(section, versions);
  if (section.roles.empty()) {
    for (const std::string_view prefix :
         {kSharedPrefix, kStreamsPrefix, kConnectorPrefix, kIncomingPrefix, kOutgoingPrefix})
      keys.push_back({.name = std::string(prefix.substr(0, prefix.size() - 1))});
  }
  const std::string_view done = section.rest.substr(0, section.rest.rfind('.') + 1);
  Continuations next = {.replaced = section.rest.size() - done.size()};
  for (KnownKey& key : keys) {
    if (!key.name.starts_with(done)) continue;
    key.name.erase(0, done.size());
    if (stepwise && Contains(key.name, ".")) key = {.name = key.name.substr(0, key.name.find('.'))};
    if (!Named(next.keys, key.name)) next.keys.push_back(std::move(key));
  }
  return next;
}

std::optional<KnownKey> ValuesOf(std::string_view name, const FrameworkVersions& versions) {
  const std::optional<Section> section = SectionOf(name);
  return section ? Named(KeysOf(*section, versions), section->rest) : std::nullopt;
}

std::optional<KnownKey> OwnProperty(std::string_view name, std::optional<Version> quarkus) {
  const std::optional<Section> section = SectionOf(name);
  return section ? Named(AttributesOf(*section, quarkus), section->rest) : std::nullopt;
}

std::size_t OwnElements(const PropertyName& name) { return Contains(Dotted(name), "mp.messaging.") ? name.size() : 0; }

}  // namespace

constinit const FrameworkEditing kEditing = {ContinueKey, ValuesOf, OwnProperty, OwnElements};

}  // namespace kafkalint::quarkus
