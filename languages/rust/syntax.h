#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "languages/rust/forms.h"
#include "model/code.h"
#include "parsers/code/syntax_tree.h"

namespace kafkalint::rust {

/// The last class holds the file's functions and constants. What an inline module or a block declares has that
/// module's name before its own. A path that the code spells out is an import without an alias. Tests are left out.
CodeFile ParseRust(std::string_view text, FileId file);

/// Tokens of a macro or an attribute that belong together.
using Tokens = std::span<const SyntaxNode>;

/// Lowers one Rust file.
class RustLowering {
 public:
  explicit RustLowering(CodeFile& file) : file_(file) {}

  void File(const SyntaxNode& root);

 private:
  /// An inline module, or a block that declares items.
  struct Namespace {
    std::string prefix;
    std::set<std::string, std::less<>> names;
  };
  struct Impl {
    TypeName type;
    Class members;
  };
  /// What a pattern asks of a value, and the variables that it declares. The test is absent where it always matches.
  struct Match {
    Expr test;
    std::vector<Expr> bindings;
  };
  /// Gets the syntax that was made of a macro's tokens.
  using Lowerer = std::function<Expr(const SyntaxNode&)>;

  // declarations.cpp
  /// Opens a namespace, which the caller closes, and adds the items among the nodes.
  void OpenNamespace(std::string prefix, const std::vector<SyntaxNode>& nodes);
  void Item(const SyntaxNode& node, std::vector<Annotation> attributes);
  void Use(const SyntaxNode& tree, const std::string& prefix);
  void Module(const SyntaxNode& node, std::span<const Annotation> attributes);
  void Fields(const SyntaxNode& list, Class& type);
  void Enum(const SyntaxNode& node, Class type);
  void Members(const SyntaxNode& list, Class& type);
  void Implementation(const SyntaxNode& node);
  Variable Constant(const SyntaxNode& node);
  Function FunctionOf(const SyntaxNode& node, std::vector<Annotation> attributes);
  /// Visits each node that is not for tests, with the attributes before it.
  void ForEachDeclared(const std::vector<SyntaxNode>& nodes,
                       const std::function<void(const SyntaxNode&, std::vector<Annotation>)>& visit);

  // paths.cpp
  std::string Qualified(std::string path) const;
  std::string Path(const SyntaxNode& node);
  TypeName Type(const SyntaxNode& node);

  // expressions.cpp
  Expr Expression(const SyntaxNode& node);
  Expr Operation(const SyntaxNode& node);
  Expr Call(const SyntaxNode& node);
  Expr StructLiteral(const SyntaxNode& node);
  Expr Closure(const SyntaxNode& node);
  Expr Try(const SyntaxNode& node);

  // control_flow.cpp
  /// Absent for a node that is no control flow.
  Expr ControlFlow(const SyntaxNode& node);
  Expr Block(const SyntaxNode& node);
  void Let(const SyntaxNode& node, Expr& block);
  Expr Condition(const SyntaxNode& node, Expr& before, std::vector<Expr>& bindings);
  Expr If(const SyntaxNode& node);
  Expr MatchExpression(const SyntaxNode& node);
  Expr While(const SyntaxNode& node);
  Expr For(const SyntaxNode& at, const SyntaxNode& pattern, const SyntaxNode& items, const SyntaxNode& body);
  Expr Loop(const SyntaxNode& node, const SyntaxNode& body);

  // patterns.cpp
  /// Declares a variable for the value in `block`, and returns how tests and bindings name it.
  std::pair<Expr, Expr> Subject(const SyntaxNode& at, Expr value, Expr& block);
  void Pattern(const SyntaxNode& node, const Expr& tested, const Expr& bound, Match& match);
  void PatternWithParts(const SyntaxNode& node, const Expr& tested, const Expr& bound, Match& match);
  /// The name of a parameter. One that is a pattern is taken apart in `body`.
  std::string Parameter(const SyntaxNode& pattern, Expr& body);

  // macros.cpp
  Expr Macro(const SyntaxNode& node);
  Expr Format(const SyntaxNode& at, std::span<Expr> arguments);
  Expr Select(const SyntaxNode& node, Tokens tokens);
  void LazyStatics(const SyntaxNode& node);
  Annotation AttributeOf(const SyntaxNode& attribute);
  /// Parses text that stands at `begin` as a statement, between two others. Absent where it is none.
  Expr Reparse(std::uint32_t begin, std::string_view before, std::string_view text, std::string_view after,
               const Lowerer& lower);
  Expr ExpressionIn(Tokens tokens);

  CodeFile& file_;
  Class top_ = {.span = {file_.id}, .is_file = true};
  std::vector<Impl> impls_;
  std::vector<Namespace> namespaces_;
  std::set<std::string> spelled_paths_;
  /// What `Self` stands for; empty in a trait.
  std::string self_type_;
  /// The variables that the function has declared so far.
  std::set<std::string, std::less<>> locals_;
  bool returns_option_ = false;
  int macro_depth_ = 0;
  std::size_t subjects_ = 0;
};

/// Makes each last expression of a body return its value, or throw where it is an `Err`.
void ReturnTail(Expr& body);
/// Both tests, of which each may be absent.
Expr BothTests(Expr first, Expr second);
/// Notes that nothing uses the value, where it may be the future of a send.
Expr Discarded(const SyntaxNode& node, Expr value);
Expr StringLiteral(const SyntaxNode& node);

}  // namespace kafkalint::rust
