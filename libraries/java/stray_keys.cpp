#include "libraries/java/stray_keys.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "kafka/catalog/other_keys.h"
#include "kafka/library/key_spelling.h"
#include "model/text.h"

namespace kafkalint::java_client {
namespace {

bool IsReadByCode(const Owner& owner, const Setting& setting) {
  if (owner.application == nullptr || !owner.application->framework_facts) return false;
  return std::ranges::any_of(owner.application->framework_facts->LinesAt(setting.key_span),
                             [](const FrameworkProperty* line) { return line->bound && !line->readers.empty(); });
}

bool IsClientRole(Role role) { return role != Role::kTopic && role != Role::kBroker; }

bool ServesSomeClient(const Owner& owner, std::string_view key) {
  Owner streams = owner;
  streams.role = Role::kStreams;
  return streams.Define(key) != nullptr;
}

std::vector<std::string_view> Candidates(const Owner& owner) {
  std::vector<std::string_view> keys;
  for (const KeyDef& definition : AllKeys()) {
    const bool may_serve =
        (owner.role == Role::kStreams || definition.Serves(owner.role)) && definition.releases.Has(owner.release);
    if (may_serve && !definition.Is(KeyDef::kInternal) && owner.Define(definition.name) == &definition)
      keys.push_back(definition.name);
  }
  for (const std::string_view key : PluginKeys(owner.role)) keys.push_back(key);
  return keys;
}

}  // namespace

std::optional<ReleaseRange> LifetimeFor(const Owner& owner, std::string_view key) {
  auto lifetime = KeyLifetime(owner.role, key);
  if (lifetime || owner.role != Role::kStreams) return lifetime;
  if (const auto inner = WithoutStreamsPrefix(key)) return KeyLifetime(inner->role, inner->key);
  lifetime = KeyLifetime(Role::kConsumer, key);
  return lifetime ? lifetime : KeyLifetime(Role::kProducer, key);
}

std::optional<Stray> WhyStray(const Owner& owner, const Setting& setting) {
  const std::string_view key = setting.key;
  if (setting.route == Route::kImplied || setting.route == Route::kConverted || owner.Define(key) != nullptr)
    return std::nullopt;
  if (IsUnfitToJudge(key)) return std::nullopt;
  const auto inner = owner.role == Role::kStreams ? WithoutStreamsPrefix(key) : std::nullopt;
  if (IsPluginKey(owner.role, key) || (inner && IsPluginKey(inner->role, inner->key))) return std::nullopt;
  if ((setting.shared && ServesSomeClient(owner, key)) || IsReadByCode(owner, setting)) return std::nullopt;

  if (const auto lifetime = LifetimeFor(owner, key))
    return owner.release < lifetime->First() ? Stray::kTooNew : Stray::kRemoved;
  const std::vector<Role> roles = RolesKnowing(inner ? inner->key : key);
  // Each client that has the key, or had it, speaks for itself.
  if (setting.shared && std::ranges::any_of(roles, IsClientRole)) return std::nullopt;
  return roles.empty() ? Stray::kUnknown : Stray::kMisplaced;
}

Consequence StrayConsequence(const Owner& owner) {
  return owner.role == Role::kTopic ? Consequence::kRefused : Consequence::kHarmful;
}

std::string StrayOutcome(const Owner& owner) { return owner.role == Role::kTopic ? owner.Failure() : "it is ignored"; }

Aim AimAt(const Owner& owner, std::string_view key) {
  return {std::string(key), owner.Define(key) != nullptr ? std::vector<Role>() : RolesKnowing(key)};
}

std::optional<std::string> IntendedKey(const Owner& owner, std::string_view key) {
  if (const auto inner = owner.role == Role::kStreams ? WithoutStreamsPrefix(key) : std::nullopt) {
    Owner client = owner;
    client.role = inner->role;
    const auto nearest = NearestKey(inner->key, Candidates(client));
    if (nearest) return std::string(key.substr(0, key.size() - inner->key.size())).append(*nearest);
  }
  const auto nearest = NearestKey(key, Candidates(owner));
  return nearest ? std::optional(std::string(*nearest)) : std::nullopt;
}

}  // namespace kafkalint::java_client
