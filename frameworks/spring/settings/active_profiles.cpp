#include "frameworks/spring/settings/active_profiles.h"

#include <algorithm>

#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {
namespace {

using Profiles = std::vector<std::string>;

constexpr std::size_t kMostProfiles = 256;

// Without a workload every profile is judged anyway, so an unknown one hides nothing.
Profiles KnownItems(const std::vector<Value>& items, const Launch& launch, ConfigData& data) {
  Profiles known;
  for (const Value& item : items) {
    if (item.IsKnown() && !item.text.empty()) known.push_back(item.text);
    if (!item.IsKnown() && launch.workload != nullptr && !data.resolver.gap) {
      data.resolver.gap = Value::Unknown({Cause::kUnknownProfiles, item.cause.name}, item.span);
    }
  }
  return known;
}

Profiles Listed(const std::string& name, const Launch& launch, ConfigData& data) {
  return KnownItems(data.resolver.BindList(name), launch, data);
}

void AddWithGroups(const Profiles& added, const Launch& launch, bool has_groups, ConfigData& data, Profiles& profiles) {
  for (const std::string& profile : added) {
    if (profiles.size() >= kMostProfiles || std::ranges::count(profiles, profile) > 0) continue;
    profiles.push_back(profile);
    if (has_groups)
      AddWithGroups(Listed("spring.profiles.group." + profile, launch, data), launch, true, data, profiles);
  }
}

}  // namespace

bool IsLegacy(std::optional<Version> boot) { return boot && *boot < Version{2, 4}; }

std::vector<std::string> ActivationOf(const PropertySource& document, std::optional<Version> boot) {
  static const WantedName kLegacyKey = Want("spring.profiles");
  static const WantedName kKey = Want("spring.config.activate.on-profile");
  std::vector<const Property*> items = document.FindItems(kLegacyKey);
  if (items.empty() && !IsLegacy(boot)) items = document.FindItems(kKey);
  std::vector<std::string> expressions;
  for (const Property* item : items) {
    for (const Value& expression : item->value.AsList()) {
      if (!expression.Is("")) expressions.push_back(expression.text);
    }
  }
  return expressions;
}

Profiles IncludedBy(const PropertySource& source, const Launch& launch, ConfigData& data) {
  std::vector<Value> items;
  for (const Property* line : source.FindItems(Want("spring.profiles.include"))) {
    std::ranges::move(data.resolver.Expand(line->value, Audience::kAnyone).AsList(), std::back_inserter(items));
  }
  return KnownItems(items, launch, data);
}

void ChooseProfiles(const Launch& launch, std::optional<Version> boot, ConfigData& data) {
  const auto add = [&](const Profiles& added, Profiles& to) {
    AddWithGroups(added, launch, !IsLegacy(boot), data, to);
  };
  const Profiles stated = launch.profiles ? *launch.profiles : Listed("spring.profiles.active", launch, data);

  for (const PropertySource* source : data.resolver.sources) add(IncludedBy(*source, launch, data), data.active);
  add(stated, data.active);
  data.accepted = data.active;
  if (!data.accepted.empty()) return;
  const Profiles defaults = Listed("spring.profiles.default", launch, data);
  add(defaults.empty() || IsLegacy(boot) ? Profiles{"default"} : defaults, data.accepted);
}

}  // namespace kafkalint
