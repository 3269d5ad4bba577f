#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The text between the braces of one template action.
namespace kafkalint {

enum class ActionKind : std::uint8_t { kOutput, kSilent, kBlock, kElse, kEnd };

struct ActionText {
  ActionKind kind = ActionKind::kOutput;
  /// Of an action that gives output.
  std::string_view expression;
  /// The argument of an `indent` or `nindent` in it.
  std::optional<std::int64_t> indent;
};

/// Blocks are told in Go's templates, Jinja, Handlebars and ERB. `written` has its delimiters.
ActionText ReadAction(std::string_view written);

/// An unknown text that is the same for the same expression, so that objects can still refer to each other by it.
std::string SymbolFor(std::string_view expression);
std::string WithoutSymbols(std::string_view name, std::string_view substitute);

}  // namespace kafkalint
