#pragma once

#include <string_view>

#include "model/code.h"
#include "parsers/code/syntax_tree.h"

namespace kafkalint::kotlin {

/// `file_class` names the class that gets the file's own functions and constants.
CodeFile ParseKotlin(std::string_view text, FileId file, std::string_view file_class);

/// An expression or a statement; absent for no node.
Expr KotlinExpr(const SyntaxNode& node);
TypeName KotlinType(const SyntaxNode& node);
/// The type that follows a colon among the node's own children.
SyntaxNode KotlinTypeAfterColon(const SyntaxNode& node);
/// What follows `=` or `by` among the node's own children.
Expr KotlinInitializer(const SyntaxNode& node);
void AppendKotlinArguments(const SyntaxNode& arguments, Expr& call);

}  // namespace kafkalint::kotlin
