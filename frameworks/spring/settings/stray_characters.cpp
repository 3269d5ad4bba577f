#include "frameworks/spring/settings/stray_characters.h"

#include "frameworks/spring/catalog/boot_catalog.h"
#include "kafka/library/key_spelling.h"

namespace kafkalint {

std::optional<std::string> MeantForKafka(std::string_view key, const PropertyName& name, std::optional<Version> boot) {
  const std::optional<std::string> look_alike = PropertyThatItLooksLike(key, boot);
  return look_alike ? look_alike : WithPrefixMended(name, boot);
}

std::optional<std::string> PropertyThatItLooksLike(std::string_view key, std::optional<Version> boot) {
  if (!ForeignCharacterIn(key)) return std::nullopt;
  const PropertyName name = ParsePropertyName(AsItLooks(key));
  return FindBootProperty(name, boot) != nullptr ? Dotted(name) : WithPrefixMended(name, boot);
}

}  // namespace kafkalint
