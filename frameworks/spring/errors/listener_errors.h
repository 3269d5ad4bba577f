#pragma once

#include <span>

#include "frameworks/spring/beans/attributes.h"
#include "frameworks/spring/beans/retry_plan.h"

// What a @KafkaListener adds to the error handling of its container.
namespace kafkalint {

/// Retry topics replace the factory's error handler. `chain` is the listener, and then those of its retry topics.
void UseRetryTopics(const RetryPlan& plan, std::span<Listener> chain);
/// The annotation's `errorHandler`, and the method's own @Retryable, `nack` and loop over a batch.
void AddMethodErrors(SpringContext& context, const BeanDefinition& bean, const Attributes& annotation,
                     const Hierarchy& method, Listener& listener);

}  // namespace kafkalint
