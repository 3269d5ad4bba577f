#pragma once

#include <iosfwd>

#include "linter/run_rules.h"

namespace kafkalint {

/// Speaks the Language Server Protocol until `exit` or the end of the input. Returns 0 only after a `shutdown`.
int ServeEditor(const RuleChoice& rules, const std::vector<std::string>& contexts, std::istream& in, std::ostream& out);

}  // namespace kafkalint
