#pragma once

#include <string_view>
#include <vector>

#include "model/document.h"
#include "model/loader.h"
#include "resolve/platform/containers/compose_loader.h"

namespace kafkalint {

bool IsComposeFile(std::string_view path, const Document& document);

/// What `docker compose up` loads in a folder is one project. A file that only amends the base's services is an
/// alternative on top of it, and any other file is an alternative of its own, unless another includes it.
std::vector<ComposeProject> ComposeProjects(Loader& loader, const std::vector<FileId>& files);

}  // namespace kafkalint
