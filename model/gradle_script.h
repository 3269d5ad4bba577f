#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/span.h"
#include "model/value.h"

// A Gradle script is a program and is never run. Its declarations have the same few shapes in Groovy and in Kotlin, so
// they are picked out of its tokens.
namespace kafkalint {

struct GradleToken {
  enum class Kind : std::uint8_t { kWord, kString, kSymbol };

  Kind kind = Kind::kSymbol;
  /// A word keeps its dots; a string has lost its quotes.
  std::string_view text;
  Span span;
};

struct GradleStatement {
  /// The name of the innermost block, such as "dependencies", not counting conditions.
  std::string_view block;
  /// Words and strings only.
  std::vector<GradleToken> tokens;
};

using GradleVariables = std::unordered_map<std::string, Value>;

struct GradleScript {
  std::vector<GradleStatement> own;
  /// From `subprojects` and `allprojects` blocks.
  std::vector<GradleStatement> for_subprojects;
  /// From `project(":path")` blocks, by that path.
  std::unordered_map<std::string_view, std::vector<GradleStatement>> for_project;
  /// Assignments of a string, not yet expanded.
  GradleVariables variables;
};

}  // namespace kafkalint
