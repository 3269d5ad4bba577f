#pragma once

#include <string_view>

#include "model/application.h"

namespace kafkalint {

/// Whether the application already runs as it would if the line, which nothing reads, set this property of Boot's.
bool ChangesNothingAs(const Application& application, const FrameworkProperty& line, std::string_view property);

}  // namespace kafkalint
