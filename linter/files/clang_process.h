#pragma once

#include <memory>
#include <vector>

#include "model/code.h"
#include "model/loader.h"
#include "model/translation_unit.h"

namespace kafkalint {

/// Has kafkalint-clang turn the units into facts, on the loader's threads. It is the one that KAFKALINT_CLANG names,
/// else the one beside this program. The last answer for each source is kept, so that an editor pays only for the unit
/// that changed.
std::vector<std::shared_ptr<const CodeFile>> RunClang(const std::vector<TranslationUnit>& units, Loader& loader);

}  // namespace kafkalint
