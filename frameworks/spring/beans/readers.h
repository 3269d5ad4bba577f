#pragma once

#include <vector>

#include "frameworks/spring/beans/context.h"

namespace kafkalint {

/// Tells the environment of every property that the Kafka code names, whether or not that code was seen to run.
void NoteReaders(SpringContext& context);

/// Adds the properties that Boot accepts or a field is given, and that still reach no client and no container.
/// `container_factories` are those that listeners use; null for one that was not found.
void FindDroppedProperties(SpringContext& context, const std::vector<const Object*>& container_factories,
                           FrameworkFacts& facts);

}  // namespace kafkalint
