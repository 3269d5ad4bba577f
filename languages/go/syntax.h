#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "model/code.h"
#include "parsers/code/syntax_tree.h"

namespace kafkalint::go {

/// The annotation of an embedded field.
inline constexpr std::string_view kEmbedded = "<embedded>";

/// The last class holds the file's functions and variables. A type whose methods alone are here is a class too.
/// A type of another package is named "import/path:Name". A field's tags are its annotations.
CodeFile ParseGo(std::string_view text, FileId file);

/// Lowers the code of one Go file.
class GoLowering {
 public:
  explicit GoLowering(std::span<const Import> imports) : imports_(imports) {}

  Expr Expression(const SyntaxNode& node);
  TypeName Type(const SyntaxNode& node) const;
  std::vector<Variable> Parameters(const SyntaxNode& list) const;
  /// The body of a function, a method or a function literal.
  Expr Body(const SyntaxNode& function);
  /// Adds a kDeclare for each name of a `var` or a `const`.
  void AppendDeclarations(const SyntaxNode& declaration, Expr& block);

 private:
  // go_expressions.cpp
  Expr Call(const SyntaxNode& node);
  Expr Composite(const SyntaxNode& at, const SyntaxNode& type, const SyntaxNode& body);
  Expr Zero(const SyntaxNode& type) const;

  // go_statements.cpp
  void Append(const SyntaxNode& node, Expr& block);
  Expr Block(const SyntaxNode& node);
  void AppendAssignments(const SyntaxNode& at, const std::vector<SyntaxNode>& targets,
                         const std::vector<SyntaxNode>& values, bool declares, Expr& block);
  Expr For(const SyntaxNode& node);
  Expr Switch(const SyntaxNode& node);
  Expr Return(const SyntaxNode& node);

  std::span<const Import> imports_;
  /// The results of the function being lowered.
  SyntaxNode results_;
  /// Those of the function being lowered, if it has type parameters.
  SyntaxNode generic_parameters_;
  std::size_t iota_ = 0;
};

}  // namespace kafkalint::go
