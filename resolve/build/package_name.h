#pragma once

#include <string>
#include <string_view>

#include "model/loader.h"

namespace kafkalint {

/// What the folder's pyproject.toml, package.json or go.mod calls it, without a scope or a host. Empty where none does.
std::string PackageNameOf(Loader& loader, std::string_view folder);

}  // namespace kafkalint
