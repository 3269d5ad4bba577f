#pragma once

#include "frameworks/spring/beans/attributes.h"

namespace kafkalint {

/// The "Endpoint" that a @KafkaListener describes; see containers.h.
Object& EndpointOf(SpringContext& context, const Attributes& listener);

}  // namespace kafkalint
