#pragma once

#include <string_view>

#include "model/code.h"

// What the front end and the evaluator agree on, beyond model/code.h.
namespace kafkalint::javascript {

/// An Import's path is "specifier:name". The specifier is empty for a name of the file itself.
inline std::string_view SpecifierOf(std::string_view path) { return path.substr(0, path.rfind(':')); }
/// The name of an import that takes the whole module.
inline constexpr std::string_view kWholeModule = "*";
/// CommonJS's `module.exports`, as a variable of the file and as the name of an import.
inline constexpr std::string_view kExports = "<exports>";
/// Starts the alias of an Import that is an export, as in "export start" and "export *".
inline constexpr std::string_view kExported = "export ";

/// Marks in the `type.name` of an expression.
inline constexpr std::string_view kAsync = "async";        ///< A kLambda.
inline constexpr std::string_view kAwaited = "awaited";    ///< A kCall right after `await`.
inline constexpr std::string_view kFloating = "floating";  ///< A kCall whose promise nothing takes.

/// The `text` of a kLambda whose last parameter takes all the remaining arguments.
inline constexpr std::string_view kRest = "...";
/// The annotation of a getter.
inline constexpr std::string_view kGetter = "<get>";
/// `null` has this text, and `undefined` has none.
inline constexpr std::string_view kNullText = "null";

/// Whether it is a link of a chain with `?.`, or a `==` that converts its operands.
inline bool IsLenient(const Expr& expr) { return expr.literal == ValueType::kNull; }

}  // namespace kafkalint::javascript
