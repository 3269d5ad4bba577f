#include "frameworks/spring/catalog/editor_keys.h"

#include <algorithm>
#include <array>

#include "frameworks/spring/catalog/boot_catalog.h"
#include "frameworks/spring/catalog/boot_mapping.h"
#include "kafka/library/library_keys.h"
#include "model/text.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {
namespace {

using Words = std::vector<std::string_view>;

/// Whose keys a property of this name takes or sets.
std::vector<Role> RolesOf(std::string_view name) {
  if (Contains(name, ".topic.") || (name.starts_with("spring.cloud.") && Contains(name, ".admin.")))
    return {Role::kTopic};
  for (const Role role : {Role::kAdmin, Role::kProducer, Role::kConsumer, Role::kStreams}) {
    if (Contains(name, RoleName(role))) return {role};
  }
  return {Role::kProducer, Role::kConsumer, Role::kAdmin};
}

bool PassesKeysOn(const BootProperty& property) {
  return property.type == BootType::kMap &&
         (property.name.ends_with("properties") || property.name.ends_with("configuration"));
}

std::vector<KnownKey> KafkaKeysOf(const BootProperty& property, const FrameworkVersions& versions) {
  std::vector<KnownKey> keys;
  for (const Role role : RolesOf(property.name)) {
    std::ranges::move(KnownKeys(role, {.version = versions.kafka}), std::back_inserter(keys));
  }
  return keys;
}

/// What follows the first `count` elements.
std::string_view After(std::string_view name, std::size_t count) {
  for (; count > 0; --count) name.remove_prefix(std::min(name.find('.'), name.size() - 1) + 1);
  return name;
}

std::string_view KafkaKeySetBy(const BootProperty& property, Role role) {
  for (const BootMapping& mapping : MappingsOf(role)) {
    if (After(property.name, 3) == mapping.property) return mapping.key;
  }
  return property.name.ends_with("security.protocol") ? "security.protocol" : "";
}

KnownKey AsKnownKey(const BootProperty& property) {
  static constexpr std::array kTypes = {"string", "boolean", "integer",  "long", "decimal", "duration", "data size",
                                        "word",   "class",   "resource", "list", "map",     "removed"};
  return {.name = std::string(property.name),
          .type = kTypes.at(static_cast<std::size_t>(property.type)),
          .choices = ChoicesIn(property.type == BootType::kBoolean ? "true false" : property.choices, ' '),
          .deprecated = !property.replacement.empty()};
}

Continuations ContinueSpringKey(std::string_view typed, const FrameworkVersions& versions, bool stepwise) {
  Words done = Split(typed, '.');
  Continuations next = {.replaced = done.back().size()};
  done.pop_back();
  const auto fits = [](std::string_view written, std::string_view known) {
    return known == "*" || Uniform(written) == Uniform(known);
  };
  for (const BootProperty& property : AllBootProperties()) {
    if (property.type == BootType::kRemoved || !property.BindsIn(versions.framework)) continue;
    const Words elements = Split(property.name, '.');
    const auto [written, known] = std::ranges::mismatch(done, elements, fits);
    if (known == elements.end() && PassesKeysOn(property)) {
      const std::string_view key = After(typed, elements.size());
      return {key.size() - (key.starts_with('[') ? 1 : 0), KafkaKeysOf(property, versions)};
    }
    if (written != done.end() || known == elements.end() || *known == "*") continue;
    const std::string_view rest = After(property.name, done.size());
    const std::string_view offered = stepwise ? *known : rest.substr(0, rest.find(".*"));
    next.keys.push_back(offered == rest ? AsKnownKey(property) : KnownKey());
    next.keys.back().name = offered;
  }
  return next;
}

std::optional<KnownKey> FindSpringKey(std::string_view name, const FrameworkVersions& versions) {
  const PropertyName parsed = ParsePropertyName(name);
  const BootProperty* property = FindBootProperty(parsed, versions.framework);
  if (property == nullptr) return std::nullopt;
  KnownKey own = AsKnownKey(*property);
  if (!own.choices.empty()) return own;
  const std::string key =
      PassesKeysOn(*property)
          ? Dotted(std::span(parsed).subspan(std::min(Split(property->name, '.').size(), parsed.size())))
          : std::string(KafkaKeySetBy(*property, RolesOf(property->name).front()));
  const std::vector<KnownKey> keys = KafkaKeysOf(*property, versions);
  const auto found = std::ranges::find(keys, key, &KnownKey::name);
  return found != keys.end() ? *found : own;
}

std::optional<KnownKey> OwnProperty(std::string_view name, std::optional<Version> boot) {
  const BootProperty* property = FindBootProperty(ParsePropertyName(name), boot);
  return property != nullptr && property->type != BootType::kMap ? std::optional(AsKnownKey(*property)) : std::nullopt;
}

std::size_t OwnElements(const PropertyName& name) {
  const BootProperty* property = FindBootProperty(name, std::nullopt);
  return property == nullptr ? 0 : Split(property->name, '.').size();
}

}  // namespace

constinit const FrameworkEditing kSpringEditing = {ContinueSpringKey, FindSpringKey, OwnProperty, OwnElements};

}  // namespace kafkalint
