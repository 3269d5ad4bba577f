#pragma once

#include <iosfwd>
#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "linter/files/workspace.h"

namespace kafkalint {

using Json = nlohmann::ordered_json;
struct Summary;

template <typename Type, typename Result = Json>
Result OrNull(const std::optional<Type>& value) {
  return value ? Result(*value) : Result();
}

/// Null for a span that is not in source.
Json LocationJson(Workspace& workspace, Span span);
/// Null for one without a file.
Json LocationJson(const Location& at);
Json SummaryJson(const Summary& summary);
/// Indented, with stray bytes replaced.
void PrintJson(Json json, std::ostream& out);

}  // namespace kafkalint
