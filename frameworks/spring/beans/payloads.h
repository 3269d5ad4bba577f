#pragma once

#include "frameworks/spring/beans/context.h"

namespace kafkalint {

/// Tells each listening method's listener what the method takes a record's value for.
void DescribeExpectedPayloads(SpringContext& context);
/// Of the Message that is a send's one argument.
std::vector<Payload> PayloadsOfMessage(const Call& send);

}  // namespace kafkalint
