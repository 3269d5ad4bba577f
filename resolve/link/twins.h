#pragma once

#include "resolve/link/declarations.h"

namespace kafkalint {

/// Marks the declarations of one name that meet on one cluster, and gives each the count that a saved listing shows.
void FindTwins(DeclarationList same_name);

}  // namespace kafkalint
