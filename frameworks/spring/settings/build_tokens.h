#pragma once

#include "model/loader.h"
#include "model/module.h"
#include "model/value.h"

namespace kafkalint {

/// Deals with what is replaced before Boot binds a value. Maven's `@name@` becomes the pom's property where the pom
/// gives it just one value, and else a hole, as does a template's `{{ name }}`. An encrypted value becomes unknown.
void FillBuildTokens(Value& value, Loader& loader, const Module& module);

}  // namespace kafkalint
