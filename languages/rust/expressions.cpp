#include <algorithm>
#include <charconv>

#include "languages/rust/syntax.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

namespace kafkalint::rust {
namespace {

using Kind = Expr::Kind;

/// A leading zero does not make it octal, and a type may follow.
Expr IntegerLiteral(const SyntaxNode& node) {
  const std::string digits = ReplaceAll(node.Text(), "_", "");
  const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0o") ? 8 : digits.starts_with("0b") ? 2 : 10;
  std::int64_t number = 0;
  const auto read = std::from_chars(digits.data() + (base == 10 ? 0 : 2), digits.data() + digits.size(), number, base);
  return read.ec == std::errc() ? MakeLiteral(node, std::to_string(number), ValueType::kLong)
                                : MakeExpr(Kind::kOther, node);
}

Expr RunAtOnce(const SyntaxNode& node, Expr body) {
  ReturnTail(body);
  return MakeExpr(Kind::kCall, node, "operator()", MakeExpr(Kind::kLambda, node, "", std::move(body)));
}

/// `(0..n).map(|i| spawn(...))` is a loop that starts tasks.
bool IsSpawningLoop(const SyntaxNode& function, const SyntaxNode& closure) {
  return IsAmong(function["field"].Text(), "map for_each") && function["value"].First().Is("range_expression") &&
         closure.Is("closure_expression") && Contains(closure.Text(), "spawn");
}

}  // namespace

Expr StringLiteral(const SyntaxNode& node) {
  if (node.Is("raw_string_literal"))
    return MakeLiteral(node, ReplaceAll(node.First().Text(), "\r", ""), ValueType::kText);
  const std::string_view quoted = node.Text().substr(std::min(node.Text().find_first_of("\"'"), node.Text().size()));
  if (quoted.size() < 2 || Contains(quoted, "\\u") || Contains(quoted, "\\x")) return MakeExpr(Kind::kOther, node);
  std::string text = ReplaceAll(quoted.substr(1, quoted.size() - 2), "\r", "");
  // A backslash at the end of a line takes the next line's indentation with it.
  for (std::size_t at = text.find("\\\n"); at != std::string::npos; at = text.find("\\\n", at))
    text.erase(at, text.find_first_not_of(" \t\n", at + 1) - at);
  return MakeLiteral(node, Unescape(text), ValueType::kText);
}

Expr RustLowering::Call(const SyntaxNode& node) {
  const SyntaxNode written = node["function"];
  const SyntaxNode function = written.Is("generic_function") ? written["function"] : written;
  const SyntaxNode first = node["arguments"].First();
  if (IsSpawningLoop(function, first)) {
    return MakeExpr(Kind::kBlock, node, "", For(node, first["parameters"].First(), function["value"], first["body"]),
                    MakeExpr(Kind::kOther, node));
  }
  const bool is_method = function.Is("field_expression");
  Expr call = is_method ? MakeExpr(Kind::kCall, node, function["field"].Text(), Expression(function["value"]))
              : function.Type().ends_with("identifier")
                  ? MakeBuiltIn(node, Path(function))
                  : MakeExpr(Kind::kCall, node, "operator()", Expression(function));
  // A call in a chain of several lines stands where its own name does.
  if (is_method && Contains(function.Text().substr(function["value"].Text().size()), "\n"))
    call.span.begin = function["field"].Where().begin;
  for (const SyntaxNode& argument : node["arguments"].Children()) {
    if (!argument.Is("attribute_item")) call.operands.push_back(Expression(argument));
  }
  if (!is_method && call.operands.size() == 2 && (call.text == "Some" || call.text == "Ok"))
    return std::move(call.operands[1]);
  if (call.text.ends_with("process.exit") || call.text == "exit") return MakeExpr(Kind::kJump, node, "throw");
  if (!written.Is("generic_function")) return call;
  Expr hinted = MakeExpr(Kind::kCast, node, "", std::move(call));
  hinted.type = {std::string(kTypeHint), {Type(written["type_arguments"].Last())}};
  return hinted;
}

Expr RustLowering::StructLiteral(const SyntaxNode& node) {
  Expr made = MakeExpr(Kind::kNew, node, "", Expr());
  made.type = {Path(node["name"])};
  for (const SyntaxNode& field : node["body"].Children()) {
    const SyntaxNode name = field["field"] ? field["field"] : field.Last();
    made.operands.push_back(MakeExpr(Kind::kNamed, name, field.Is("base_field_initializer") ? ".." : name.Text(),
                                     Expression(field["value"] ? field["value"] : field.Last())));
  }
  return made;
}

Expr RustLowering::Closure(const SyntaxNode& node) {
  Expr body = MakeExpr(Kind::kBlock, node["body"]);
  Expr lambda = MakeExpr(Kind::kLambda, node, "", Expr());
  for (const SyntaxNode& parameter : node["parameters"].Tokens()) {
    if (parameter.Is("|") || parameter.Is(",")) continue;
    const bool is_typed = parameter.Is("parameter");
    Expr declared = MakeExpr(Kind::kDeclare, parameter, Parameter(is_typed ? parameter["pattern"] : parameter, body));
    if (is_typed) declared.type = Type(parameter["type"]);
    lambda.operands.push_back(std::move(declared));
  }
  const bool outer = std::exchange(returns_option_, false);
  body.operands.push_back(Expression(node["body"]));
  returns_option_ = outer;
  ReturnTail(body);
  lambda.operands[0] = std::move(body);
  return lambda;
}

/// An error ends the function, and so leaves nothing to follow. A missing value makes it return None.
Expr RustLowering::Try(const SyntaxNode& node) {
  if (!returns_option_) return MakeExpr(Kind::kCall, node, "unwrap", Expression(node.First()));
  Expr block = MakeExpr(Kind::kBlock, node);
  auto [tested, bound] = Subject(node, Expression(node.First()), block);
  block.operands.push_back(MakeExpr(Kind::kIf, node, "", MakeBuiltIn(node, "<is some>", std::move(tested)),
                                    std::move(bound),
                                    MakeExpr(Kind::kReturn, node, "", MakeLiteral(node, "", ValueType::kNull))));
  return block;
}

Expr RustLowering::Operation(const SyntaxNode& node) {
  const std::string_view type = node.Type();
  if (type == "reference_expression") {
    const Kind kind = node.Child("mutable_specifier") ? Kind::kUnary : Kind::kCast;
    return MakeExpr(kind, node, kSharedBorrow, Expression(node["value"]));
  }
  if (type == "unary_expression")
    return MakeExpr(Kind::kUnary, node, node.Text().substr(0, 1), Expression(node.First()));
  if (type == "binary_expression")
    return MakeExpr(Kind::kBinary, node, node["operator"].Text(), Expression(node["left"]), Expression(node["right"]));
  if (type == "assignment_expression" || type == "compound_assignment_expr") {
    if (node["left"].Text() == "_") return Discarded(node["right"], Expression(node["right"]));
    return MakeAssignment(node, node["operator"].Text(), Expression(node["left"]), Expression(node["right"]));
  }
  if (type == "index_expression") {
    if (node.Last().Text() == "..") return Expression(node.First());
    return MakeExpr(Kind::kIndex, node, "", Expression(node.First()), Expression(node.Last()));
  }
  if (type == "await_expression") {
    Expr future = Expression(node.First());
    // The core takes an awaited call for one that is done in this task.
    if (IsSpawn(future.text)) future = MakeExpr(Kind::kCast, node, "", std::move(future));
    return MakeExpr(Kind::kAwait, node, "", std::move(future));
  }
  const bool is_list = type == "array_expression" && !node["length"];
  Expr whole = is_list                      ? MakeExpr(Kind::kList, node)
               : type == "tuple_expression" ? MakeBuiltIn(node, "<tuple>")
               : type == "range_expression" ? MakeBuiltIn(node, node.Child("..=") ? "<through>" : "<range>")
                                            : MakeExpr(Kind::kOther, node);
  for (const SyntaxNode& part : node.Children()) {
    if (!part.Is("attribute_item")) whole.operands.push_back(Expression(part));
  }
  return whole;
}

Expr RustLowering::Expression(const SyntaxNode& node) {
  if (!node) return {};
  const std::string_view type = node.Type();
  if (type == "self") return MakeExpr(Kind::kName, node, "this");
  if (type == "identifier" && node.Text() == "None") return MakeLiteral(node, "", ValueType::kNull);
  if (type.ends_with("identifier")) return MakeExpr(Kind::kName, node, Path(node));
  if (type.ends_with("string_literal") || type == "char_literal") return StringLiteral(node);
  if (type == "integer_literal") return IntegerLiteral(node);
  if (type == "boolean_literal") return MakeLiteral(node, node.Text(), ValueType::kBool);
  if (type == "call_expression") return Call(node);
  if (type == "field_expression") return MakeExpr(Kind::kField, node, node["field"].Text(), Expression(node["value"]));
  if (type == "macro_invocation") return Macro(node);
  if (type == "struct_expression") return StructLiteral(node);
  if (type == "closure_expression") return Closure(node);
  if (type == "try_expression") return Try(node);
  if (type == "async_block") return RunAtOnce(node, Block(node.First()));
  if (IsAmong(type, "parenthesized_expression unsafe_block const_block")) return Expression(node.First());
  if (type == "type_cast_expression") return Expression(node["value"]);
  if (type == "generic_function") return Expression(node["function"]);
  Expr flow = ControlFlow(node);
  return flow ? std::move(flow) : Operation(node);
}

}  // namespace kafkalint::rust
