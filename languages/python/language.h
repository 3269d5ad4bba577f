#pragma once

#include <span>

#include "model/language.h"
#include "resolve/code/call.h"

namespace kafkalint::python {

extern const Language kLanguage;

/// Its standard library and its Kafka libraries.
const ApiTable& Rows();
/// Empty where none of the files uses a Kafka library.
Codebase ReadCodebase(Loader& loader, const StatedFacts& stated, std::span<const SourceFile* const> mentioning);

}  // namespace kafkalint::python
