#pragma once

#include <vector>

#include "model/access.h"
#include "model/document.h"

namespace kafkalint {

/// JulieOps names a topic by the context, each other word at the top of the file, the project, the topic and its type.
/// Without a topic, this is the project's prefix.
Value JulieName(const Node& root, const Node& project, const Node& topic);

/// What JulieOps grants the consumers, producers, streams and connectors of a descriptor.
std::vector<Principal> ReadJuliePrincipals(const Node& root);

}  // namespace kafkalint
