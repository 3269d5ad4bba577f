#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/application.h"
#include "model/document.h"
#include "model/span.h"
#include "model/value.h"

// Code facts: the small form that every language's front end yields and the one evaluator runs.
namespace kafkalint {

/// An expression or a statement. Behind each kind stand its `text` and its operands; [x] may be kAbsent.
struct Expr {
  enum class Kind : std::uint8_t {
    kAbsent,
    kOther,      ///< Something of unknown value; its operands are still run.
    kLiteral,    ///< text, of type `literal`
    kName,       ///< text; "this" and "super" too
    kClass,      ///< The class `type` as a value.
    kField,      ///< text; object. Here and in a call, the `literal` kNull marks `?.`.
    kIndex,      ///< object, index
    kCall,       ///< text; [receiver], arguments...
    kNew,        ///< Of `type`; [a block run on the new object], arguments...
    kNamed,      ///< text; value. A named argument; "*" spreads a list and "**" a map.
    kList,       ///< items...
    kUnary,      ///< text; operand. "?" is its truth, "&" its address and "*" what it points to.
    kBinary,     ///< text; left, right. "or" is the left if that is true, else the right.
    kCast,       ///< To `type`; operand
    kLambda,     ///< body, a kDeclare for each parameter...
    kReference,  ///< text; receiver. A method as a value.
    kDeclare,    ///< text, of `type`; [initial value]
    kAssign,     ///< target, value
    kBlock,      ///< statements...; its value is the last one's.
    kIf,         ///< condition, then, [else]
    kChoice,     ///< subject, branches... of which any one or none runs.
    kLoop,       ///< [condition], body, [step]
    kForEach,    ///< text; items, body
    kReturn,     ///< [value]
    kJump,       ///< text is "break", "continue" or "throw"; [value]
    kTry,        ///< statements...; the last ones are its kCatch and kFinally.
    kCatch,      ///< text, the types that it takes, which is empty for all; body
    kFinally,    ///< body. It runs however the block that holds it is left.
    kDefer,      ///< body. It runs when the function is left.
    kAwait,      ///< operand
    kSpawn,      ///< operand. It runs in a thread or task of its own.
  };

  Kind kind = Kind::kAbsent;
  ValueType literal = ValueType::kText;
  Span span;
  std::string text;
  TypeName type;
  std::vector<Expr> operands;

  explicit operator bool() const { return kind != Kind::kAbsent; }
  /// An absent expression past the last operand.
  const Expr& operator[](std::size_t index) const { return index < operands.size() ? operands[index] : Absent(); }
  static const Expr& Absent();
};

/// Calls `visit` on the expression and on everything in it.
template <typename Visit>
void ForEachExpr(const Expr& expr, const Visit& visit) {
  visit(expr);
  for (const Expr& operand : expr.operands) ForEachExpr(operand, visit);
}

bool NamesVariable(const Expr& code, std::string_view variable);

struct Annotation {
  /// As it is written.
  std::string name;
  Span span;
  /// Each is a kNamed; one without a name is called "value".
  std::vector<Expr> arguments;

  /// The argument's value, or an absent expression.
  const Expr& operator[](std::string_view argument) const;
};

/// The annotations that stand as a value in another, alone or in a list.
std::vector<Annotation> NestedAnnotations(const Expr& value);

/// A field or a parameter.
struct Variable {
  std::string name;
  Span span;
  TypeName type;
  std::vector<Annotation> annotations;
  Expr initial;
  bool is_static = false;
  bool is_final = false;
  /// A constructor parameter that is also a field, as in a record or a Kotlin class.
  bool is_property = false;
  /// Takes all the remaining arguments.
  bool is_variadic = false;
  /// Takes all the remaining named arguments, as a map.
  bool takes_keywords = false;
  bool never_null = false;
};

struct Function {
  /// kConstructor for a constructor.
  std::string name;
  /// Its name in the source.
  Span span;
  TypeName result;
  std::vector<Annotation> annotations;
  std::vector<Variable> parameters;
  /// Absent for an abstract function.
  Expr body;
  bool is_static = false;
  bool suspends = false;
  /// Kotlin calls it on a receiver, which it sees as `this`.
  bool is_extension = false;
  TypeName receiver;
};

inline constexpr std::string_view kConstructor = "<init>";
/// The text of a kIf that only picks items, as in a comprehension.
inline constexpr std::string_view kFilter = "filter";

/// The positions of a long list's items, in the order of their names. A list without one is searched from end to end.
using NameOrder = std::vector<std::uint32_t>;

/// A class, interface, record or enum. A file's own functions and constants are the static members of one more.
struct Class {
  /// Without the package; a nested class is "Outer.Inner".
  std::string name;
  Span span;
  std::vector<Annotation> annotations;
  std::vector<TypeName> supertypes;
  /// An enum's constants are static fields, each made by a kNew.
  std::vector<Variable> fields;
  std::vector<Function> functions;
  std::vector<Expr> static_blocks;
  std::vector<Expr> instance_blocks;
  bool is_enum = false;
  bool is_abstract = false;
  /// It holds what stands at the top of a file.
  bool is_file = false;
  bool is_interface = false;
  /// The `T` of `Handler<T>`.
  std::vector<std::string> type_variables;
  NameOrder field_order;
  NameOrder function_order;

  /// In the order of the source.
  std::vector<const Variable*> FieldsNamed(std::string_view wanted) const;
  std::vector<const Function*> FunctionsNamed(std::string_view wanted) const;
};

/// A C symbol without the file that marks it.
inline std::string_view PlainName(std::string_view symbol) { return symbol.substr(0, symbol.find('@')); }

struct Import {
  std::string path;
  /// What the file calls it; "*" for everything below `path`.
  std::string alias;
};

struct CodeFile {
  FileId id = kNoFile;
  std::string package;
  std::vector<Import> imports;
  std::vector<Class> classes;
  /// A limit that was passed. Code that does not parse is the compiler's to report, and is merely unknown here.
  std::optional<FileProblem> problem;
  NameOrder class_order;

  /// By the last part of their names, in the order of the source.
  std::vector<const Class*> ClassesNamed(std::string_view simple_name) const;
  /// Makes its look-ups by name quick, once it is complete.
  void OrderNames();
};

}  // namespace kafkalint
