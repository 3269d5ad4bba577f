#pragma once

#include "frameworks/spring/beans/context.h"

namespace kafkalint {

/// Adds what @RetryableTopic on the application's last listener brings: uses of the admin client and the producer, and
/// the dead-letter topics with their listener. The retry topics between, whose names hang on the back-off and on
/// Spring Kafka's version, have the same partitions and threads as the dead-letter topics, which stand for them.
void AddRetryTopics(SpringContext& context, ClassRef scope, const Annotation& retryable);

}  // namespace kafkalint
