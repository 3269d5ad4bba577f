#pragma once

#include <string_view>
#include <vector>

#include "model/code.h"
#include "parsers/code/syntax_tree.h"

namespace kafkalint::csharp {

/// The last class holds the file's top-level statements, as the function kTopLevel. The markers are in forms.h.
CodeFile ParseCSharp(std::string_view text, FileId file);

// types.cpp

/// Lists are "[]" and dictionaries "map". A task stands for its result, and `var` is empty.
TypeName TypeOf(const SyntaxNode& type);
/// An identifier without its `@`, or the name of a generic one.
std::string_view NameOf(const SyntaxNode& name);
std::vector<Variable> ParametersOf(const SyntaxNode& list);

// expressions.cpp

/// An expression or a statement; absent for no node.
Expr Lowered(const SyntaxNode& node);
/// The same where the context gives `new()` its type.
Expr LoweredAs(const SyntaxNode& node, const TypeName& type);
Expr WithArguments(Expr call, const SyntaxNode& list);
/// A lambda, or a local function.
Expr LambdaOf(const SyntaxNode& node);
/// Evaluates both in the scope around it, and has the value of the second.
Expr Sequence(const SyntaxNode& at, Expr first, Expr second);

// texts.cpp

Expr TextLiteral(const SyntaxNode& node);
Expr Interpolated(const SyntaxNode& node);

// statements.cpp

/// Absent where the node is no statement.
Expr StatementOf(const SyntaxNode& node);
Expr BlockOf(const SyntaxNode& at, const std::vector<SyntaxNode>& statements);
/// A block or an expression after `=>`, as a function's body.
Expr BodyOf(const SyntaxNode& body, const TypeName& result);

// patterns.cpp

Expr IsPattern(const SyntaxNode& node);
Expr SwitchStatement(const SyntaxNode& node);
Expr SwitchExpression(const SyntaxNode& node);

}  // namespace kafkalint::csharp
