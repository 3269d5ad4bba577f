#pragma once

#include <vector>

#include "frameworks/spring/beans/context.h"
#include "frameworks/spring/settings/boot.h"

namespace kafkalint {

/// What Cloud Stream can bind: function beans, and the channels of the interfaces that @EnableBinding names.
std::vector<FunctionBean> BindableFunctions(SpringContext& context);

}  // namespace kafkalint
