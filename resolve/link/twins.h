#pragma once

#include "resolve/link/declarations.h"

namespace kafkalint {

/// Marks the declarations of one name that meet on one cluster, and gives each the count that a saved listing shows.
void FindTwins(DeclarationList same_name);

/// Marks the topics whose names differ only in dots and underscores, and that meet on one cluster.
void FindCollisions(const std::map<std::string_view, DeclarationList>& by_name);

}  // namespace kafkalint
