#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/payload.h"
#include "model/settings.h"

// How Spring's JSON serializer names a class in a header, and how its deserializer chooses one.
namespace kafkalint {

/// The leading elements in lower case, so that a nested class has its outer class's package.
std::string PackageOf(std::string_view type);

/// The text of a key: empty where it is not set, and absent where it cannot be told.
std::optional<std::string> JsonSetting(const Settings& settings, std::string_view key);
/// The same for a switch that is on by default.
std::optional<bool> JsonSwitch(const Settings& settings, std::string_view key);

struct TypeMapping {
  std::string id;
  std::string type;
};

std::optional<std::vector<TypeMapping>> TypeMappingsOf(const Settings& settings);

/// What a JsonDeserializer accepts.
struct Trust {
  std::vector<std::string> patterns = {"java.util", "java.lang"};
  std::vector<std::string> mapped_ids;
  bool has_default_type = false;

  bool Accepts(const std::string& type_id) const;
};

/// For the values. Nothing where the deserializer does not go by type headers, or where that cannot be told.
std::optional<Trust> TrustOf(const Settings& settings);

}  // namespace kafkalint
