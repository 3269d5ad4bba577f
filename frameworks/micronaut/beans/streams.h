#pragma once

#include "frameworks/micronaut/beans/context.h"

namespace kafkalint::micronaut {

/// The ConfiguredStreamBuilder that the point names, or the default one.
Datum InjectStreamBuilder(Context& context, ClassRef scope, const Variable& point);
/// Starts a Streams client for each builder that has a topology, with the settings as the code left them.
void StartStreams(Context& context);

}  // namespace kafkalint::micronaut
