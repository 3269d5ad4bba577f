#pragma once

#include <span>

#include "model/language.h"
#include "resolve/code/call.h"

namespace kafkalint::rust {

extern const Language kLanguage;

/// Its standard library, the crates that hold settings, and its Kafka libraries. A path has dots, and no modules before
/// a type: "rdkafka.ClientConfig.new". The rows for the type "<convert>" give a value a library's type.
const ApiTable& Rows();
/// Empty where none of the files uses a Kafka library.
Codebase ReadCodebase(Loader& loader, const StatedFacts& stated, std::span<const SourceFile* const> mentioning);

}  // namespace kafkalint::rust
