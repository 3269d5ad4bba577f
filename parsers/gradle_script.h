#pragma once

#include <string_view>

#include "model/gradle_script.h"

namespace kafkalint {

/// The result points into `text`.
GradleScript ScanGradleScript(std::string_view text, FileId file);

}  // namespace kafkalint
