#pragma once

#include <string_view>
#include <vector>

#include "model/code.h"
#include "parsers/code/syntax_tree.h"

namespace kafkalint::python {

/// The variable in which a generator gathers its items.
inline constexpr std::string_view kYielded = "<yielded>";

/// The last class is the module: its statements are a static block, and the names that they assign its fields.
/// The path of a relative import starts with its dots.
CodeFile ParsePython(std::string_view text, FileId file);

/// An expression or a statement; absent for no node. Classes and imports are left to ParsePython.
Expr PythonExpr(const SyntaxNode& node);
/// A function's block, which first declares the names that it assigns.
Expr PythonBody(const SyntaxNode& function);
std::vector<Variable> PythonParameters(const SyntaxNode& list);
/// The identifiers that statements bind in their own scope, without those of `def`.
std::vector<SyntaxNode> PythonBoundNames(const SyntaxNode& block);

}  // namespace kafkalint::python
