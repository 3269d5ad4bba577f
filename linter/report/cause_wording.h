#pragma once

#include <string>

#include "model/cause.h"

namespace kafkalint {

/// A clause such as "${KAFKA_BUFFER} comes from the environment". Empty where no cause is recorded.
std::string Explain(const Cause& cause);

}  // namespace kafkalint
