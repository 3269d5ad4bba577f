#include "frameworks/micronaut/settings/editing.h"

#include <fmt/core.h>

#include <algorithm>

#include "frameworks/micronaut/framework.h"
#include "frameworks/micronaut/settings/kafka_properties.h"
#include "kafka/library/library_keys.h"
#include "model/text.h"

namespace kafkalint::micronaut {
namespace {

/// Where Kafka's own key starts in a property's name, and whose it may be.
struct KeyPlace {
  std::size_t start = 0;
  std::vector<Role> roles;
};

/// Nothing outside `kafka`, and while the name of a block is still to come.
std::optional<KeyPlace> PlaceOfKey(std::string_view name) {
  for (const Role role : {Role::kConsumer, Role::kProducer, Role::kStreams}) {
    const std::string section = fmt::format("{}.", SectionOf(role));
    if (!name.starts_with(section)) continue;
    const std::size_t dot = name.find('.', section.size());
    return dot == std::string_view::npos ? std::nullopt : std::optional(KeyPlace{dot + 1, {role}});
  }
  constexpr std::string_view kRoot = "kafka.";
  if (!name.starts_with(kRoot)) return std::nullopt;
  return KeyPlace{kRoot.size(), {Role::kConsumer, Role::kProducer}};
}

Continuations ContinueKey(std::string_view typed, const FrameworkVersions& versions, bool /*stepwise*/) {
  const std::optional<KeyPlace> place = PlaceOfKey(typed);
  if (!place) {
    const bool is_root = !Contains(typed, ".");
    if (!is_root && !typed.starts_with("kafka.")) return {};
    return {AfterLast(typed, '.').size(), {{.name = std::string(is_root ? "kafka" : kDefaultBlock)}}};
  }
  Continuations next = {.replaced = typed.size() - place->start};
  if (place->roles.size() > 1) next.keys = {{.name = "consumers"}, {.name = "producers"}, {.name = "streams"}};
  for (const Role role : place->roles)
    std::ranges::move(KnownKeys(role, {.version = versions.kafka}), std::back_inserter(next.keys));
  return next;
}

std::optional<KnownKey> ValuesOfKey(std::string_view name, const FrameworkVersions& versions) {
  const std::optional<KeyPlace> place = PlaceOfKey(name);
  for (const Role role : place ? place->roles : std::vector<Role>()) {
    if (auto key = FindKnownKey(role, {.version = versions.kafka}, name.substr(place->start))) return key;
  }
  return std::nullopt;
}

std::size_t OwnElementsOf(const PropertyName& name) {
  const std::string dotted = Dotted(name);
  const std::optional<KeyPlace> place = PlaceOfKey(dotted);
  return !place ? 0 : place->roles.size() > 1 ? 1 : 3;
}

}  // namespace

constinit const FrameworkEditing kEditing = {
    ContinueKey, ValuesOfKey, [](std::string_view, std::optional<Version>) { return std::optional<KnownKey>(); },
    OwnElementsOf};

std::optional<Change> AddConsumerSetting(const System& /*system*/, const Application& application, const Client& client,
                                         std::string_view key, std::string value) {
  if (client.maker != &kMaker || !application.framework_facts) return std::nullopt;
  std::optional<Change> change;
  for (const Setting& setting : client.settings) {
    for (const FrameworkProperty* line : application.framework_facts->LinesAt(setting.key_span)) {
      const std::optional<KeyPlace> place = PlaceOfKey(line->key);
      if (!place || line->is_variable) continue;
      const bool is_in_block = place->roles.size() == 1;
      const std::string block = is_in_block ? line->key.substr(0, place->start)
                                            : fmt::format("{}.{}.", SectionOf(Role::kConsumer), kDefaultBlock);
      if (!change || is_in_block)
        change = Change{Change::Kind::kAdd, line->key_span, line->key, block + std::string(key)};
    }
  }
  if (change) change->value = std::move(value);
  return change;
}

}  // namespace kafkalint::micronaut
