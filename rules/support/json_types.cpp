#include "rules/support/json_types.h"

#include <algorithm>

#include "model/path.h"
#include "model/text.h"

namespace kafkalint {

std::string PackageOf(std::string_view type) {
  std::vector<std::string> elements;
  for (const std::string_view element : Split(type.substr(0, type.rfind('.') + 1), '.')) {
    if (element.empty() || element != Lower(element.substr(0, 1)) + std::string(element.substr(1))) break;
    elements.emplace_back(element);
  }
  return Join(elements, ".");
}

std::optional<std::string> JsonSetting(const Settings& settings, std::string_view key) {
  const Setting* setting = settings.Find(key);
  if (setting == nullptr) return settings.visibility() == Visibility::kClosed ? std::optional("") : std::nullopt;
  return setting->value.IsKnown() ? std::optional(ReplaceAll(setting->value.text, " ", "")) : std::nullopt;
}

std::optional<bool> JsonSwitch(const Settings& settings, std::string_view key) {
  const std::optional<std::string> text = JsonSetting(settings, key);
  return text ? std::optional(text->empty() || EqualsIgnoreCase(*text, "true")) : std::nullopt;
}

std::optional<std::vector<TypeMapping>> TypeMappingsOf(const Settings& settings) {
  const std::optional<std::string> text = JsonSetting(settings, "spring.json.type.mapping");
  if (!text) return std::nullopt;
  std::vector<TypeMapping> mappings;
  for (const std::string_view entry : Split(*text, ',')) {
    if (!Trim(entry).empty())
      mappings.push_back(
          {std::string(Trim(entry.substr(0, entry.find(':')))), std::string(Trim(AfterLast(entry, ':')))});
  }
  return mappings;
}

// The declared type may be the parent of the classes that are sent, so a trusted package below its own counts.
bool Trust::Accepts(const std::string& type_id) const {
  const std::string package = PackageOf(type_id);
  return std::ranges::count(mapped_ids, ReplaceAll(type_id, "$", ".")) > 0 ||
         std::ranges::any_of(patterns, [&](const std::string& pattern) {
           return MatchesGlob(pattern, package) || (pattern.starts_with(package + ".") && pattern != package + ".*");
         });
}

std::optional<Trust> TrustOf(const Settings& settings) {
  const auto packages = JsonSetting(settings, "spring.json.trusted.packages");
  const auto mappings = TypeMappingsOf(settings);
  const auto default_type = JsonSetting(settings, "spring.json.value.default.type");
  if (!packages || !mappings || !default_type || JsonSetting(settings, "spring.json.value.type.method") != "" ||
      JsonSwitch(settings, "spring.json.use.type.headers") != true) {
    return std::nullopt;
  }
  Trust trust = {.has_default_type = !default_type->empty()};
  const auto add_package_of = [&](std::string_view type) {
    trust.patterns.push_back(PackageOf(type));
    trust.patterns.push_back(PackageOf(type) + ".*");
  };
  for (const std::string_view pattern : Split(*packages, ',')) {
    if (!Trim(pattern).empty()) trust.patterns.emplace_back(Trim(pattern));
  }
  for (const TypeMapping& mapping : *mappings) {
    trust.mapped_ids.push_back(ReplaceAll(mapping.id, "$", "."));
    add_package_of(mapping.type);
  }
  if (trust.has_default_type) add_package_of(*default_type);
  return trust;
}

}  // namespace kafkalint
