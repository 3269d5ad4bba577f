#include "kafka/catalog/effective.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "kafka/catalog/catalog.h"
#include "kafka/library/client_library.h"
#include "kafka/library/releases.h"
#include "model/text.h"

namespace kafkalint {
namespace {

Value DefaultIn(Role role, std::string_view key, Version release) {
  const KeyDef* definition = FindKey(role, key, release);
  if (definition == nullptr || definition->Is(KeyDef::kNoDefault)) return Value::Known("", {}, ValueType::kNull);
  return Value::Known(std::string(definition->default_text));
}

Value Default(Role role, std::string_view key, std::optional<Version> version) {
  if (version) return DefaultIn(role, key, *version);
  Value newest = DefaultIn(role, key, CatalogReleases().back());
  for (Version release : PossibleReleases(version)) {
    const Value other = DefaultIn(role, key, release);
    if (other.text != newest.text) return Value::Unknown({Cause::kVersionedDefault, "Kafka"});
  }
  return newest;
}

}  // namespace

std::optional<double> Effective::AsNumber() const {
  const char* const text = value.text.c_str();
  char* end = nullptr;
  const double number = std::strtod(text, &end);
  return value.IsKnown() && end != text && *end == '\0' ? std::optional(number) : std::nullopt;
}

bool Effective::Is(std::string_view word) const {
  return value.IsKnown() && !IsNull() && EqualsIgnoreCase(value.text, word);
}

Effective EffectiveValue(const Settings& settings, Role role, std::optional<Version> version, std::string_view key) {
  if (const Setting* setting = settings.Find(key)) {
    Effective effective = {key, setting->value, setting};
    effective.value.text = Trim(setting->value.text);
    return effective;
  }
  if (settings.visibility() == Visibility::kOpen) return {key, Value::Unknown(settings.gap().cause)};
  return {key, Default(role, key, version)};
}

const Setting* FindSetting(const Client& client, std::string_view key) {
  const std::span<const Version> releases = client.library->catalog.releases;
  if (releases.empty()) return client.settings.Find(key);
  const Effective effective = EffectiveValue(client, key, releases.back());
  return effective.IsNull() ? nullptr : effective.setting;
}

Effective EffectiveValue(const Client& client, std::string_view key) {
  if (client.library->uses_config_def) return EffectiveValue(client.settings, client.role, client.library.version, key);
  const std::vector<Version> releases = PossibleReleases(client);
  Effective newest = EffectiveValue(client, key, releases.empty() ? Version() : releases.front());
  const auto differs = [&](Version release) {
    return EffectiveValue(client, key, release).value.text != newest.value.text;
  };
  if (newest.IsDefault() && std::ranges::any_of(releases, differs))
    newest.value = Value::Unknown({Cause::kVersionedDefault, "the library"});
  return newest;
}

Effective EffectiveValue(const Client& client, std::string_view key, Version release) {
  if (const auto value = client.library->catalog.value) return value(client, key, release);
  const Setting* setting = client.settings.Find(key);
  return {key, setting != nullptr ? setting->value : Value::Unknown({Cause::kUnknownDefault, "the library"}), setting};
}

std::string Describe(const Effective& effective) {
  if (effective.setting == nullptr) return fmt::format("{} ({}, the default)", effective.key, Display(effective.value));
  const bool implied = effective.setting->route == Route::kImplied;
  return fmt::format("{} ({}{})", effective.key, Trim(Display(*effective.setting)),
                     implied ? ", the framework's default" : "");
}

}  // namespace kafkalint
