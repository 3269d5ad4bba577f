#pragma once

#include <functional>
#include <string_view>

#include "model/document.h"
#include "model/loader.h"

// Templates that only put values in.
namespace kafkalint {

/// Replaces each `{{ name }}` of a tree for which `value_of` gives a scalar.
void FillActions(Loader& loader, Node& node, const std::function<const Node*(std::string_view name)>& value_of);

/// Puts the defaults of an OpenShift Template's parameters into one of its objects, for `${NAME}` and `${{NAME}}`.
void FillParameters(Loader& loader, Node& node, const Node& parameters);

}  // namespace kafkalint
