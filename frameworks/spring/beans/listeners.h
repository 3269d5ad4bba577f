#pragma once

#include <vector>

#include "frameworks/spring/beans/context.h"

namespace kafkalint {

/// The classes that may be listeners without naming Kafka: by an annotation of the project's own, or by a supertype.
std::vector<ClassRef> FindIndirectListeners(jvm::ClassPath& program);

/// Runs each KafkaListenerConfigurer. It comes before the methods that nothing is seen to call.
void ConfigureListeners(SpringContext& context);

/// Adds a listener for each @KafkaListener of the context's beans, and for each container that the code makes.
/// Returns the container factories that they use.
std::vector<const Object*> AddListeners(SpringContext& context);

}  // namespace kafkalint
