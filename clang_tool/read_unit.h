#pragma once

#include "model/code.h"
#include "model/translation_unit.h"

namespace kafkalint {

/// Parses the unit with Clang. Of the disk it reads only the system's own headers.
CodeFile ReadUnit(const TranslationUnit& unit);

/// The unit's standard headers as Clang saves them for later parses. Empty where it could not.
std::string PrecompileHeaders(TranslationUnit unit);

}  // namespace kafkalint
