#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "languages/javascript/forms.h"
#include "model/code.h"
#include "parsers/code/syntax_tree.h"

namespace kafkalint::javascript {

/// Turns one file's syntax tree into the code form. Types are dropped, except for the names of classes.
class Lowering {
 public:
  explicit Lowering(CodeFile& file) : file_(file) {}

  // module_lowering.cpp
  void Module(const SyntaxNode& root);

 private:
  using Statements = std::vector<Expr>;

  // module_lowering.cpp
  void TopLevel(const SyntaxNode& node);
  void ImportStatement(const SyntaxNode& node);
  void ExportStatement(const SyntaxNode& node);
  void TopVariable(const SyntaxNode& declarator, bool is_final);
  bool Require(const SyntaxNode& target, const SyntaxNode& value);
  bool PrototypeMethod(const SyntaxNode& assignment);
  void NoteCommonExports(const SyntaxNode& assignment);
  void AddFields(Statements declarations, bool is_final);
  void Export(std::string_view name, std::string path);
  Expr Exports(const SyntaxNode& at);

  // class_lowering.cpp
  /// Adds the class to the file, and returns its name.
  std::string ClassOf(const SyntaxNode& node, std::string_view name, std::vector<Annotation> decorators = {});
  void Member(const SyntaxNode& node, std::vector<Annotation> decorators, Class& type);
  Function FunctionOf(const SyntaxNode& node, const SyntaxNode& name);
  Expr Lambda(const SyntaxNode& node);
  Variable Parameter(const SyntaxNode& node, std::size_t index, Statements& prologue);
  Expr Body(const SyntaxNode& node, Statements prologue);
  Annotation Decorator(const SyntaxNode& node);
  std::vector<Annotation> Decorators(const SyntaxNode& node);

  // statement_lowering.cpp
  Expr Block(const SyntaxNode& at, const std::vector<SyntaxNode>& statements);
  Expr Statement(const SyntaxNode& node);
  void AddStatement(const SyntaxNode& node, Statements& block);
  void Declare(const SyntaxNode& declarator, Statements& block);
  /// Declares or assigns the names of a pattern.
  void Bind(const SyntaxNode& pattern, Expr value, Expr::Kind kind, Statements& block);
  void BindProperties(const SyntaxNode& pattern, const Expr& whole, Expr::Kind kind, Statements& block);
  Expr For(const SyntaxNode& node);
  Expr ForEach(const SyntaxNode& node);
  Expr Switch(const SyntaxNode& node);
  Expr Try(const SyntaxNode& node);
  Expr Enum(const SyntaxNode& node);
  Expr Namespace(const SyntaxNode& node);

  // expression_lowering.cpp
  Expr Lower(const SyntaxNode& written);
  Expr Condition(const SyntaxNode& node);
  Expr Template(const SyntaxNode& node);
  Expr ObjectLiteral(const SyntaxNode& node);
  Expr Spread(const SyntaxNode& node);
  Expr Key(const SyntaxNode& node);
  Expr Property(const SyntaxNode& node);
  Expr CallOf(const SyntaxNode& node);
  /// The call at `node`, without its arguments.
  Expr Callee(const SyntaxNode& node, const SyntaxNode& function);
  Expr WithArguments(Expr call, const SyntaxNode& list);
  Expr Unary(const SyntaxNode& node);
  Expr Binary(const SyntaxNode& node, std::string_view op);
  Expr Assignment(const SyntaxNode& node);

  CodeFile& file_;
  Class top_ = {.is_file = true};
  Statements script_;
  bool has_exports_ = false;
  /// The function being lowered says `this`.
  bool uses_this_ = false;
};

/// Without parentheses, and without what only concerns types.
SyntaxNode Bare(SyntaxNode node);
bool IsFunction(const SyntaxNode& node);
/// The text of a string literal or an identifier.
std::string PlainText(const SyntaxNode& node);
Expr Undefined(const SyntaxNode& at);
/// Marks a call whose result is not used, and the calls that its `then` and `catch` continue.
Expr Floating(Expr expr);

CodeFile Parse(std::string_view text, FileId file, std::string_view path);

}  // namespace kafkalint::javascript
