#pragma once

#include <functional>

#include "frameworks/spring/beans/context.h"

// A container factory, a container and their ContainerProperties are one kind of object, "ContainerFactory". An
// "Endpoint" is what one listener asks for. Both keep each value under the name of its setter, and what they read under
// "topics": names, a "Pattern", or a "TopicPartitionOffset" for each run of partitions.
namespace kafkalint {

/// As a factory makes the container for an endpoint, and has it customized. `factory` is null where it is not found.
Object& MakeContainer(SpringContext& context, const Object* factory, const Object& endpoint);
/// Adds a container to the application. `listener` has what the container does not tell, such as a name and a place.
void AddContainer(SpringContext& context, const Object& container, Listener listener);

/// A new object of the same kind with the same fields, which can be changed without touching the original.
Object& CopyOf(Evaluator& run, const Object& original, Span span);
/// Runs `action`, and tells whether it gave the object to code that cannot be followed.
bool LosesTrackOf(Object& object, const std::function<void()>& action);
/// Makes unknown all that can be set on a container or its factory.
void ForgetSetUp(Object& container, const Value& unknown);

}  // namespace kafkalint
