#pragma once

#include <deque>

#include "languages/csharp/host/configuration.h"
#include "model/framework_facts.h"

namespace kafkalint::csharp {

class CSharpEvaluator;

/// Lists the lines that bear on Kafka, and those of them that nothing can read.
void ListLines(CSharpEvaluator& run, const std::deque<Configuration>& configurations, FrameworkFacts& facts);

}  // namespace kafkalint::csharp
