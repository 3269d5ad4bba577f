#pragma once

#include <vector>

#include "frameworks/spring/beans/context.h"
#include "frameworks/spring/settings/boot.h"

namespace kafkalint {

/// The functions and bindings of Cloud Stream that are configured and certainly never started. It needs the sources.
std::vector<UnwiredChannel> FindUnwiredBindings(SpringContext& context, const std::vector<FunctionBean>& functions);
/// Keeps their listeners out of groups and findings.
void DoubtUnwiredListeners(const std::vector<UnwiredChannel>& unwired, Application& application);

}  // namespace kafkalint
