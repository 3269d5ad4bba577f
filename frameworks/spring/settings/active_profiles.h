#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frameworks/spring/settings/config_data.h"

namespace kafkalint {

/// Boot 2.4 replaced the way in which files and profiles are processed.
bool IsLegacy(std::optional<Version> boot);
/// The profile expressions of which one must hold for a document to count; none for a document that always does.
std::vector<std::string> ActivationOf(const PropertySource& document, std::optional<Version> boot);
/// A source's `spring.profiles.include`.
std::vector<std::string> IncludedBy(const PropertySource& source, const Launch& launch, ConfigData& data);
/// Fills in the active and accepted profiles from the sources that do not depend on them.
void ChooseProfiles(const Launch& launch, std::optional<Version> boot, ConfigData& data);

}  // namespace kafkalint
