#pragma once

#include <string>
#include <string_view>

#include "resolve/settings/naming.h"

namespace kafkalint::micronaut {

/// As NameUtils.hyphenate: "myGroup", "MY_GROUP" and "my group" give "my-group".
std::string Hyphenate(std::string_view name);

/// A file's key is hyphenated. Each underscore of a variable stands for a dot or a dash.
extern const Naming kNaming;

}  // namespace kafkalint::micronaut
