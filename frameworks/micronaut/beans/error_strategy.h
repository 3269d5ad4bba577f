#pragma once

#include "frameworks/micronaut/beans/listeners.h"
#include "model/error_handling.h"

namespace kafkalint::micronaut {

/// What the listener's @ErrorStrategy does when the method throws.
ErrorHandling ErrorsOf(Context& context, const ListeningMethod& listening, bool is_batch);

}  // namespace kafkalint::micronaut
