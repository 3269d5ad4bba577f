#include <utility>

#include "languages/javascript/lowering.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

namespace kafkalint::javascript {
namespace {

using Kind = Expr::Kind;

Expr Number(const SyntaxNode& node) {
  const std::string_view text = node.Text();
  // `60e3` is a usual way to write a minute.
  const std::size_t mark = text.starts_with("0x") ? std::string_view::npos : text.find_first_of("eE");
  const std::int64_t zeros = mark == std::string_view::npos ? -1 : ParseInteger(text.substr(mark + 1)).value_or(-1);
  if (zeros < 0 || zeros > 12 || mark > 6 || !ParseInteger(text.substr(0, mark))) return WideNumberLiteral(node);
  return MakeLiteral(node, std::string(text.substr(0, mark)).append(static_cast<std::size_t>(zeros), '0'),
                     ValueType::kLong);
}

bool ContinuesOptionalChain(const Expr& receiver) {
  return (receiver.kind == Kind::kField || receiver.kind == Kind::kIndex || receiver.kind == Kind::kCall) &&
         IsLenient(receiver);
}

Expr InChain(Expr link, bool is_optional) {
  if (is_optional || ContinuesOptionalChain(link[0])) link.literal = ValueType::kNull;
  return link;
}

Expr Awaited(const SyntaxNode& at, Expr promise) {
  if (promise.kind == Kind::kCall) promise.type.name = kAwaited;
  return MakeExpr(Kind::kAwait, at, "", std::move(promise));
}

Expr TruthOfValue(const SyntaxNode& at, Expr value) { return MakeExpr(Kind::kUnary, at, "?", std::move(value)); }

}  // namespace

SyntaxNode Bare(SyntaxNode node) {
  while (IsAmong(node.Type(),
                 "parenthesized_expression as_expression satisfies_expression non_null_expression type_assertion "
                 "instantiation_expression"))
    node = node.Is("type_assertion") ? node.Last() : node.First();
  return node;
}

bool IsFunction(const SyntaxNode& node) {
  return IsAmong(node.Type(), "arrow_function function_expression generator_function");
}

std::string PlainText(const SyntaxNode& node) {
  const std::string_view text = node.Text();
  const bool is_quoted = (node.Is("string") || node.Is("template_string")) && text.size() >= 2;
  return is_quoted ? Unescape(text.substr(1, text.size() - 2)) : std::string(text);
}

Expr Undefined(const SyntaxNode& at) { return MakeLiteral(at, "", ValueType::kNull); }

Expr Floating(Expr expr) {
  for (Expr* call = &expr; call->kind == Kind::kCall; call = call->operands.data()) {
    call->type.name = kFloating;
    if (!IsAmong(call->text, "then catch finally")) break;
  }
  return expr;
}

Expr Lowering::Condition(const SyntaxNode& node) {
  const SyntaxNode test = Bare(node);
  const std::string_view op = test["operator"].Type();
  if (test.Is("binary_expression") && (op == "&&" || op == "||"))
    return MakeExpr(Kind::kBinary, test, op, Condition(test["left"]), Condition(test["right"]));
  const bool is_boolean = test.Is("true") || (op == "!" && test.Is("unary_expression")) ||
                          (test.Is("binary_expression") && IsAmong(op, "== === != !== < <= > >="));
  return is_boolean ? Lower(test) : TruthOfValue(test, Lower(test));
}

Expr Lowering::Template(const SyntaxNode& node) {
  if (!node.Child("template_substitution"))
    return MakeLiteral(node, ReplaceAll(PlainText(node), "\r\n", "\n"), ValueType::kText);
  Expr text = MakeBuiltIn(node, "<text>");
  for (const SyntaxNode& piece : node.Children()) {
    text.operands.push_back(
        piece.Is("template_substitution")
            ? Lower(piece.First())
            : MakeLiteral(node, Unescape(ReplaceAll(piece.Text(), "\r\n", "\n")), ValueType::kText));
  }
  return text;
}

Expr Lowering::Key(const SyntaxNode& node) {
  return node.Is("computed_property_name") ? Lower(node.First()) : MakeLiteral(node, PlainText(node), ValueType::kText);
}

/// `...(secure && {ssl})` adds the entries or none.
Expr Lowering::Spread(const SyntaxNode& node) {
  const SyntaxNode source = Bare(node.First());
  if (!source.Is("binary_expression") || !source["operator"].Is("&&")) return Lower(source);
  return MakeExpr(Kind::kIf, source, "", Condition(source["left"]), Lower(source["right"]),
                  MakeBuiltIn(source, "<object>"));
}

/// Its arguments are keys and values in turn. What is spread has the key `undefined`.
Expr Lowering::ObjectLiteral(const SyntaxNode& node) {
  Expr object = MakeBuiltIn(node, "<object>");
  const auto add = [&](Expr key, Expr value) {
    object.operands.push_back(std::move(key));
    object.operands.push_back(std::move(value));
  };
  for (const SyntaxNode& entry : node.Children()) {
    if (entry.Is("pair")) {
      add(Key(entry["key"]), Lower(entry["value"]));
    } else if (entry.Is("shorthand_property_identifier")) {
      add(Key(entry), MakeExpr(Kind::kName, entry, entry.Text()));
    } else if (entry.Is("method_definition")) {
      const bool is_accessor = entry.Child("get") || entry.Child("set");
      add(Key(entry["name"]), is_accessor ? MakeExpr(Kind::kOther, entry) : Lambda(entry));
    } else {
      add(Undefined(entry), entry.Is("spread_element") ? Spread(entry) : MakeExpr(Kind::kOther, entry));
    }
  }
  return object;
}

Expr Lowering::Property(const SyntaxNode& node) {
  if (node.Text() == "module.exports") return Exports(node);
  const bool is_optional = static_cast<bool>(node["optional_chain"]);
  if (node.Is("member_expression"))
    return InChain(MakeExpr(Kind::kField, node, node["property"].Text(), Lower(node["object"])), is_optional);
  return InChain(MakeExpr(Kind::kIndex, node, "", Lower(node["object"]), Lower(node["index"])), is_optional);
}

Expr Lowering::WithArguments(Expr call, const SyntaxNode& list) {
  for (const SyntaxNode& item : list.Children()) {
    call.operands.push_back(item.Is("spread_element")
                                ? MakeExpr(Kind::kNamed, item, "*", MakeBuiltIn(item, "<items>", Lower(item.First())))
                                : Lower(item));
  }
  return call;
}

/// `new X()` is a call of the class.
Expr Lowering::CallOf(const SyntaxNode& node) {
  const SyntaxNode function = Bare(node["function"] ? node["function"] : node["constructor"]);
  if (node["arguments"].Is("template_string")) return MakeExpr(Kind::kOther, node);
  // The grammar reads `await f<T>()` as a call of `await f`.
  if (function.Is("await_expression") && node["type_arguments"])
    return Awaited(node, WithArguments(Callee(node, function.First()), node["arguments"]));
  Expr call = WithArguments(Callee(node, function), node["arguments"]);
  if (function.Text() != "process.exit") return call;
  return MakeExpr(Kind::kBlock, node, "", std::move(call), MakeExpr(Kind::kJump, node, "throw"));
}

Expr Lowering::Callee(const SyntaxNode& node, const SyntaxNode& function) {
  if (function.Is("identifier") || function.Is("import"))
    return MakeBuiltIn(node, function.Is("import") || function.Text() == "require" ? "<require>" : function.Text());
  if (function.Is("super")) return MakeExpr(Kind::kCall, node, kConstructor, Lower(function));
  if (!function.Is("member_expression")) return MakeExpr(Kind::kCall, node, "operator()", Lower(function));
  return InChain(MakeExpr(Kind::kCall, node, function["property"].Text(), Lower(function["object"])),
                 static_cast<bool>(function["optional_chain"]));
}

Expr Lowering::Unary(const SyntaxNode& node) {
  const std::string_view op = node["operator"].Type();
  const SyntaxNode operand = node["argument"];
  if (op == "!") return MakeExpr(Kind::kUnary, node, op, Condition(operand));
  if (op == "+") return MakeBuiltIn(node, "Number", Lower(operand));
  if (op == "typeof") return MakeBuiltIn(node, "<typeof>", Lower(operand));
  if (op == "void") return MakeExpr(Kind::kBlock, node, "", Floating(Lower(operand)), Undefined(node));
  if (op != "delete") return MakeExpr(Kind::kUnary, node, op, Lower(operand));
  const SyntaxNode target = Bare(operand);
  return MakeBuiltIn(node, "<delete>", Lower(target["object"]),
                     target["index"] ? Lower(target["index"]) : Key(target["property"]));
}

Expr Lowering::Binary(const SyntaxNode& node, std::string_view op) {
  if (op == "&&" && Bare(node["left"])["operator"])
    return MakeExpr(Kind::kIf, node, kFilter, Condition(node["left"]), Lower(node["right"]),
                    MakeLiteral(node, "false", ValueType::kBool));
  Expr left = Lower(node["left"]);
  Expr right = Lower(node["right"]);
  if (op == "&&") {
    const Expr kept = MakeExpr(Kind::kName, node, "<left>");
    return MakeExpr(Kind::kBlock, node, "", MakeExpr(Kind::kDeclare, node, kept.text, std::move(left)),
                    MakeExpr(Kind::kIf, node, kFilter, TruthOfValue(node, kept), std::move(right), kept));
  }
  if (op == "??") return MakeBuiltIn(node, "<coalesce>", std::move(left), std::move(right));
  if (op == "in" || op == "instanceof")
    return MakeBuiltIn(node, "<" + std::string(op) + ">", std::move(left), std::move(right));
  const bool is_strict = op == "===" || op == "!==";
  Expr operation = MakeExpr(Kind::kBinary, node,
                            op == "||"  ? "or"
                            : is_strict ? op.substr(0, 2)
                                        : op,
                            std::move(left), std::move(right));
  if (op == "==" || op == "!=") operation.literal = ValueType::kNull;
  return operation;
}

Expr Lowering::Assignment(const SyntaxNode& node) {
  const SyntaxNode target = Bare(node["left"]);
  const std::string_view op = node["operator"].Type();
  if (target.Type().ends_with("_pattern")) {
    Expr block = MakeExpr(Kind::kBlock, node);
    Bind(target, Lower(node["right"]), Kind::kAssign, block.operands);
    return block;
  }
  // A target with code in it is not lowered twice, as nested ones would double at each level.
  if (IsAmong(op, "||= &&= ?\?=") && !Contains(target.Text(), "="))
    return MakeAssignment(node, "=", Lower(target), Binary(node, op.substr(0, 2)));
  return MakeAssignment(node, op.empty() ? "=" : op, Lower(target), Lower(node["right"]));
}

Expr Lowering::Lower(const SyntaxNode& written) {
  const SyntaxNode node = Bare(written);
  const std::string_view type = node.Type();
  if (!node) return {};
  if (type == "identifier" && node.Text() == "exports") return Exports(node);
  uses_this_ = uses_this_ || type == "this";
  if (IsAmong(type, "identifier this super")) return MakeExpr(Kind::kName, node, node.Text());
  if (type == "string") return MakeLiteral(node, PlainText(node), ValueType::kText);
  if (type == "member_expression" || type == "subscript_expression") return Property(node);
  if (type == "call_expression" || type == "new_expression") return CallOf(node);
  if (type == "object") return ObjectLiteral(node);
  if (type == "array") return WithArguments(MakeExpr(Kind::kList, node), node);
  if (type == "number") return Number(node);
  if (type == "true" || type == "false") return MakeLiteral(node, type, ValueType::kBool);
  if (type == "undefined") return Undefined(node);
  if (type == "null") return MakeLiteral(node, kNullText, ValueType::kNull);
  if (type == "template_string") return Template(node);
  if (IsFunction(node)) return Lambda(node);
  if (type == "binary_expression") return Binary(node, node["operator"].Type());
  if (type == "unary_expression") return Unary(node);
  if (type.ends_with("assignment_expression")) return Assignment(node);
  if (type == "await_expression") return Awaited(node, Lower(node.First()));
  if (type == "ternary_expression") {
    return MakeExpr(Kind::kIf, node, "", Condition(node["condition"]), Lower(node["consequence"]),
                    Lower(node["alternative"]));
  }
  if (type == "update_expression") {
    const bool is_prefix = node["operator"].Where().begin == node.Where().begin;
    return MakeStep(node, node["operator"].Type(), Lower(node["argument"]), is_prefix);
  }
  if (type == "regex") {
    return MakeBuiltIn(node, "RegExp", MakeLiteral(node, node["pattern"].Text(), ValueType::kText),
                       MakeLiteral(node, node["flags"].Text(), ValueType::kText));
  }
  if (type == "class") return MakeExpr(Kind::kName, node, ClassOf(node, ""));
  if (type == "sequence_expression") return WithArguments(MakeExpr(Kind::kBlock, node), node);
  if (type == "yield_expression") return MakeExpr(Kind::kOther, node, "", Lower(node.First()));
  return MakeExpr(Kind::kOther, node);
}

}  // namespace kafkalint::javascript
