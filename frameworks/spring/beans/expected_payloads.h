#pragma once

#include "frameworks/spring/beans/context.h"

namespace kafkalint {

/// Tells each listening method's listener what the method takes a record's value for.
void DescribeExpectedPayloads(SpringContext& context);

}  // namespace kafkalint
