#pragma once

#include <iosfwd>
#include <nlohmann/json_fwd.hpp>

#include "linter/files/workspace.h"

namespace kafkalint {

using Json = nlohmann::ordered_json;
struct Summary;

/// Null for a span that is not in source.
Json LocationJson(Workspace& workspace, Span span);
/// Null for one without a file.
Json LocationJson(const Location& at);
Json SummaryJson(const Summary& summary);
/// Indented, with stray bytes replaced.
void PrintJson(const Json& json, std::ostream& out);

}  // namespace kafkalint
