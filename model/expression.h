#pragma once

#include <string_view>

#include "model/document.h"

// HCL and shell are documents with expressions in them. An expression is a list whose `text` names its form, and whose
// children are its operands. A scalar is a literal.
namespace kafkalint::form {

/// Nothing that is modelled; it has no operands.
inline constexpr std::string_view kOpaque = "opaque";
/// Pieces to be joined into one text.
inline constexpr std::string_view kJoin = "join";
/// The name. In shell an operator (":-", "%%") and its word may follow, and `quoted` says that it is not split.
inline constexpr std::string_view kVariable = "variable";

// HCL. A string is a quoted scalar. A body is a map. A block is an entry with its type as the key, and with one nested
// map for each label.
/// The collection, then the index or the attribute's name.
inline constexpr std::string_view kSelect = "select";
/// The name of the function or the operator ("?" for a condition), then the arguments.
inline constexpr std::string_view kCall = "call";
/// Keys and values in turn.
inline constexpr std::string_view kObject = "object";
/// The names of key and value, the collection, the condition, the result, and for a map the result's key.
inline constexpr std::string_view kComprehension = "comprehension";
/// Ends the name of a call whose last argument is a list of arguments, and a comprehension that groups by key.
inline constexpr std::string_view kSpread = "...";

// Shell. A script is a plain list of statements.
/// The words.
inline constexpr std::string_view kCommand = "command";
/// The name, then a word, or a plain list of words for an array.
inline constexpr std::string_view kAssign = "assign";
/// The name, a plain list of words, and the body.
inline constexpr std::string_view kLoop = "loop";
/// The name and the body.
inline constexpr std::string_view kFunction = "function";
/// Bodies of which at most one runs.
inline constexpr std::string_view kChoice = "choice";

inline bool Is(const Node& node, std::string_view form) { return node.IsList() && node.text == form; }

}  // namespace kafkalint::form
