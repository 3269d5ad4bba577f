#pragma once

#include <functional>
#include <vector>

#include "linter/report/json.h"
#include "model/application.h"

// How `kafkalint config` shows a container's error handling.
namespace kafkalint {

/// One line for each thing that is known.
std::vector<Place> ErrorHandlingLines(const Listener& listener);
/// Null for a listener without a container.
Json ErrorHandlingJson(const Listener& listener, const std::function<Json(Span)>& locate);

}  // namespace kafkalint
