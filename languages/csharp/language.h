#pragma once

#include <span>

#include "model/language.h"
#include "model/loader.h"
#include "resolve/code/call.h"

namespace kafkalint::csharp {

extern const Language kLanguage;

/// .NET's own libraries, its host, and its Kafka libraries.
const ApiTable& Rows();
std::span<const ApiRow> TextRows();
std::span<const ApiRow> CollectionRows();
std::span<const ApiRow> RuntimeRows();
std::span<const ApiRow> ConfigurationRows();
std::span<const ApiRow> HostRows();

/// Empty where none of the files uses a Kafka library.
Codebase ReadCodebase(Loader& loader, const StatedFacts& stated, std::span<const SourceFile* const> mentioning);

}  // namespace kafkalint::csharp
