#pragma once

#include "model/document.h"
#include "model/loader.h"
#include "model/settings.h"

namespace kafkalint {

/// Fills in `$X`, `${X}`, `${X:-default}`, `${X:+other}`, `${X:?error}` and `$$` as compose does. What `variables`
/// lacks comes from the shell.
Value Interpolate(const Node& scalar, const Settings& variables);

/// Lays an environment file over `variables`. A name in a value is looked up in `outer`, and then in `variables`.
void ReadEnvFile(Loader& loader, FileId file, const Settings& outer, Settings& variables);

/// As ReadEnvFile, for compose's `format: raw`: a value is the rest of its line.
void ReadRawEnvFile(Loader& loader, FileId file, const Settings& outer, Settings& variables);

/// For an environment file that cannot be read: it may add any variable, and replace any.
void DoubtVariables(Settings& variables, const Cause& cause, Span where);

}  // namespace kafkalint
