#pragma once

#include <optional>
#include <string>

#include "model/loader.h"
#include "resolve/platform/inventory.h"

namespace kafkalint {

/// Gives the workload of a module the variables and the command that its image brings: those of the last stage of its
/// Dockerfile, or of the one in the module's folder.
void ApplyDockerfile(Loader& loader, Deployed& deployed);

/// The image that a Dockerfile adds to.
struct BaseImage {
  std::string reference;
  /// Those that the Dockerfile sets.
  Settings variables;
};

/// Nothing where the Dockerfile is not there, or may change how the image starts: by a command of its own, or by a step
/// that names a script or a file of settings.
std::optional<BaseImage> UnchangedBaseOf(Loader& loader, const Deployed& deployed);

}  // namespace kafkalint
