#pragma once

#include <span>
#include <string_view>

#include "model/language.h"
#include "resolve/code/call.h"

// TypeScript and JavaScript, as Node.js runs them.
namespace kafkalint::javascript {

extern const Language kLanguage;

/// A file with one of these starts a program, even where another file imports it.
inline constexpr std::string_view kStartMarks[] = {"require.main", "import.meta.main", "#!/usr/bin/env"};

/// Its standard library and its Kafka libraries.
const ApiTable& Rows();
/// Empty where none of the files uses a Kafka library.
Codebase ReadCodebase(Loader& loader, const StatedFacts& stated, std::span<const SourceFile* const> mentioning);

}  // namespace kafkalint::javascript
