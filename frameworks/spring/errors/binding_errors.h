#pragma once

#include <vector>

#include "frameworks/spring/beans/context.h"
#include "frameworks/spring/settings/boot.h"

namespace kafkalint {

/// Gives the listeners of Cloud Stream's bindings their retries, dead letters and transactions.
void AddBindingErrors(SpringContext& context, const std::vector<FunctionBean>& functions);

}  // namespace kafkalint
