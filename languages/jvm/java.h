#pragma once

#include <string_view>

#include "model/code.h"
#include "parsers/code/syntax_tree.h"

namespace kafkalint::java {

CodeFile ParseJava(std::string_view text, FileId file);

/// An expression or a statement; absent for no node.
Expr JavaExpr(const SyntaxNode& node);
TypeName JavaType(const SyntaxNode& node);

}  // namespace kafkalint::java
