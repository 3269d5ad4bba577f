#pragma once

#include "linter/analysis.h"
#include "linter/since/past.h"

namespace kafkalint {

/// Adds to the project's gaps what could not be read at the ref. `folder` is that of its kafkalint.toml.
void NoteGapsOfPast(const Past& past, std::string_view folder, Project& project);

}  // namespace kafkalint
