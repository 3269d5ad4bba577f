#pragma once

#include <optional>

#include "kafka/library/client_library.h"
#include "model/loader.h"
#include "model/payload.h"

namespace kafkalint {

/// By the lists of dependencies above a source. Nothing where none names the library, or one includes another list.
std::optional<OptionalPackages> FindOptionalPackages(Loader& loader, FileId source, const Library& library,
                                                     std::string_view distribution);

}  // namespace kafkalint
