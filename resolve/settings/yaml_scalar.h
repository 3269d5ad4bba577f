#pragma once

#include "model/document.h"
#include "model/value.h"

namespace kafkalint {

/// A scalar as SnakeYAML types it and Java then prints it: `010` is 8, `off` is false, `1.50` is 1.5, `~` is empty.
Value YamlScalarValue(const Node& scalar);

}  // namespace kafkalint
