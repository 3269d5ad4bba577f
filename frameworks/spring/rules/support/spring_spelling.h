#pragma once

#include <optional>
#include <string>

#include "model/version.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {

/// The property that a name which Boot does not bind was most likely meant to be.
std::optional<std::string> IntendedSpringProperty(const PropertyName& name, std::optional<Version> boot);

}  // namespace kafkalint
