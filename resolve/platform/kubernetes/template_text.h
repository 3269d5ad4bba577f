#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "model/document.h"

// The text between the braces of one template action.
namespace kafkalint {

enum class ActionKind : std::uint8_t { kOutput, kSilent, kIf, kWith, kRange, kOtherBlock, kElse, kEnd };

struct ActionText {
  ActionKind kind = ActionKind::kOutput;
  /// Without its keyword. For `else if X`, it is X.
  std::string_view expression;
  /// The argument of an `indent` or `nindent` in it.
  std::optional<std::int64_t> indent;
};

/// Blocks are told in Go's templates, Jinja, Handlebars and ERB. `written` has its delimiters.
ActionText ReadAction(std::string_view written);

/// What the names in a Helm template stand for. A null pointer is an unknown.
struct TemplateScope {
  const Node* root = nullptr;
  const Node* dot = nullptr;
  std::map<std::string_view, const Node*> variables;
};

/// The value of a plain expression: a path such as `.Values.a.b`, a literal, a comparison, or a function that passes
/// its argument on. A null pointer for any other. What it makes is kept in `store`.
const Node* EvaluatePlain(std::string_view expression, const TemplateScope& scope, std::deque<Node>& store);

/// As `if` takes it. Nothing for an unknown.
std::optional<bool> IsTrueInTemplate(const Node* value);

/// An unknown text that is the same for the same expression, so that objects can still refer to each other by it.
std::string SymbolFor(std::string_view expression);
std::string WithoutSymbols(std::string_view name, std::string_view substitute);

}  // namespace kafkalint
