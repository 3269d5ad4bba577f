#pragma once

#include <deque>
#include <string>

#include "linter/analysis.h"
#include "linter/context/facts.h"

namespace kafkalint {

/// What other repositories may link to, without secrets and without what a context gave. The projects have one root.
Facts ExportFacts(const std::deque<Project>& projects, std::string repository);

}  // namespace kafkalint
