#pragma once

#include <vector>

#include "frameworks/spring/beans/context.h"

namespace kafkalint {

/// Adds a listener for each @KafkaListener of the context's beans, and for each container that the code makes.
/// Returns the container factories that they use.
std::vector<const Object*> AddListeners(SpringContext& context);

}  // namespace kafkalint
