#pragma once

#include "model/diagnostic.h"
#include "model/unwired_channel.h"

namespace kafkalint::spring {

Diagnostic DescribeUnwired(const UnwiredChannel& fault);

}  // namespace kafkalint::spring
