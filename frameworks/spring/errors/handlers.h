#pragma once

#include <string_view>

#include "frameworks/spring/beans/context.h"

namespace kafkalint {

/// Fills in the `errors` and `is_transactional` of a listener whose topics are read, from the container's set-up.
void ReadErrorHandling(SpringContext& context, const Object& container, Listener& listener);
/// What one error handler or after-rollback processor does for the listener. An unassigned one is the default handler.
ErrorHandling DescribeHandler(SpringContext& context, const Datum& handler, const Listener& listener);

}  // namespace kafkalint
