#pragma once

#include "frameworks/spring/beans/retry_plan.h"

namespace kafkalint {

/// Adds the retry and dead-letter topics of the application's last listener, and a listener for each. That listener was
/// made of `factory` and `endpoint`, and `main` is what was known of it before.
void AddRetryTopics(SpringContext& context, const RetryPlan& plan, const Object* factory, const Object& endpoint,
                    const Listener& main);

}  // namespace kafkalint
