#pragma once

#include "model/framework.h"

namespace kafkalint::micronaut {

extern const Framework kFramework;

/// Micronaut Kafka, which makes clients for annotations and injection points.
inline constexpr Maker kMaker = {.name = "micronaut", .completes_settings = true, .framework = &kFramework};

}  // namespace kafkalint::micronaut
