#include <algorithm>
#include <cctype>
#include <unordered_map>

#include "languages/jvm/kotlin.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

namespace kafkalint::kotlin {
namespace {

using Kind = Expr::Kind;
using At = const SyntaxNode&;

bool IsNameByte(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

SyntaxNode After(At node, std::string_view token) {
  const std::vector<SyntaxNode> tokens = node.Tokens();
  const auto found = std::ranges::find(tokens, token, &SyntaxNode::Type);
  return found == tokens.end() || found + 1 == tokens.end() ? SyntaxNode() : found[1];
}

Expr Name(At node) {
  const std::string name = DottedName(node);
  if (name == "true" || name == "false") return MakeLiteral(node, name, ValueType::kBool);
  if (name == "null") return MakeLiteral(node, "", ValueType::kNull);
  return MakeExpr(name == "break" || name == "continue" ? Kind::kJump : Kind::kName, node, name);
}

Expr String(At node) {
  Expr whole = MakeLiteral(node, "", ValueType::kText);
  const auto append = [&](Expr part) {
    Expr& last = whole.kind == Kind::kLiteral ? whole : whole.operands[1];
    if (part.kind == Kind::kLiteral && last.kind == Kind::kLiteral && last.literal == ValueType::kText) {
      last.text += part.text;
    } else {
      whole = MakeExpr(Kind::kBinary, node, "+", std::move(whole), std::move(part));
    }
  };
  const std::vector<SyntaxNode> parts = node.Children();
  if (parts.size() > 200) return MakeExpr(Kind::kOther, node);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    std::string_view text = parts[i].Text();
    if (parts[i].Is("interpolation")) {
      append(KotlinExpr(parts[i].First()));
      continue;
    }
    // The grammar gives `$name` in a one-line string as a dollar and then plain text.
    if (text == "$" && i + 1 < parts.size() && IsNameByte(parts[i + 1].Text()[0]) &&
        std::isdigit(parts[i + 1].Text()[0]) == 0) {
      text = parts[++i].Text();
      const auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, IsNameByte) - text.begin());
      append(MakeExpr(Kind::kName, node, text.substr(0, length)));
      text.remove_prefix(length);
    }
    append(MakeLiteral(node, parts[i].Is("escape_sequence") ? Unescape(text) : text, ValueType::kText));
  }
  return whole;
}

bool IsPrefix(const Expr& expr, At written) {
  return expr.kind == Kind::kUnary && !written.Is("parenthesized_expression");
}

/// The grammar binds a prefix operator tighter than what follows, reading `!a.b()` as `(!a).b()`.
template <typename Apply>
Expr Postfix(At operand, Apply apply) {
  Expr inner = KotlinExpr(operand);
  if (!IsPrefix(inner, operand)) return apply(std::move(inner));
  inner.operands[0] = apply(std::move(inner.operands[0]));
  return inner;
}

Expr Navigation(At node) {
  const std::string_view member = node.Tokens().back().Text();
  if (!node.Child("::")) {
    return Postfix(node.First(), [&](Expr owner) {
      Expr field = MakeExpr(Kind::kField, node, member, std::move(owner));
      if (node.Child("?.")) field.literal = ValueType::kNull;
      return field;
    });
  }
  if (member != "class") return MakeExpr(Kind::kReference, node, member, KotlinExpr(node.First()));
  Expr type = MakeExpr(Kind::kClass, node);
  type.type.name = DottedName(node.First());
  return type;
}

/// Makes a call of what is being called: a name, a member, or a call that now gets its trailing lambda.
Expr AsCall(Expr callee, At node, bool only_lambda) {
  if (callee.kind == Kind::kName) callee.operands.emplace_back();
  const bool is_named =
      callee.kind == Kind::kName || callee.kind == Kind::kField || (callee.kind == Kind::kCall && only_lambda);
  if (!is_named) return MakeExpr(Kind::kCall, node, "invoke", std::move(callee));
  callee.kind = Kind::kCall;
  callee.span = node.Where();
  return callee;
}

Expr Call(At node) {
  return Postfix(node.First(), [&](Expr callee) {
    Expr call = AsCall(std::move(callee), node, !node.Child("value_arguments"));
    for (At argument : node.Child("type_arguments").Children()) call.type.arguments.push_back(KotlinType(argument));
    AppendKotlinArguments(node.Child("value_arguments"), call);
    if (At lambda = node.Child("annotated_lambda")) call.operands.push_back(KotlinExpr(lambda.Last()));
    return call;
  });
}

/// An expression in a place where `error(...)` can only be Kotlin's own, which throws.
Expr OrThrow(At node) {
  Expr expr = KotlinExpr(node);
  const bool throws = expr.kind == Kind::kCall && !expr[0] && (expr.text == "error" || expr.text == "TODO");
  return throws ? MakeExpr(Kind::kJump, node, "throw") : expr;
}

Expr Binary(At node) {
  At left = node["left"];
  // The grammar reads `f<T>(x)` as two comparisons.
  if (node["operator"].Is(">") && left["operator"].Is("<") && node["right"].Text().starts_with('(')) {
    Expr call = AsCall(KotlinExpr(left["left"]), node, false);
    call.type.arguments.push_back({DottedName(left["right"])});
    Expr rest = KotlinExpr(node["right"]);
    SyntaxNode first = node["right"];
    Expr* slot = &rest;
    for (; !first.Is("parenthesized_expression") && !slot->operands.empty(); slot = slot->operands.data()) {
      first = first.First().Is("navigation_expression") && first.Is("call_expression") ? first.First().First()
                                                                                       : first.First();
    }
    call.operands.push_back(std::move(*slot));
    *slot = std::move(call);
    return rest;
  }
  if (node["operator"].Is("?:") && left["operator"].Is("?:")) {
    // Grouped from the right, the last default is a fallback for each value before it.
    Expr chain = KotlinExpr(left);
    Expr* last = &chain;
    while (last->kind == Kind::kBinary && last->text == "?:") last = &last->operands[1];
    *last = MakeExpr(Kind::kBinary, node, "?:", Expr(std::move(*last)), OrThrow(node["right"]));
    return chain;
  }
  return MakeExpr(Kind::kBinary, node, node["operator"].Text().substr(0, 2), KotlinExpr(left), OrThrow(node["right"]));
}

Expr Unary(At node) {
  const std::string_view op = node["operator"].Text();
  Expr operand = KotlinExpr(node["argument"]);
  if (op == "!!") return operand;
  if (op == "++" || op == "--") return MakeStep(node, op, std::move(operand), node.Text().starts_with(op));
  return MakeExpr(Kind::kUnary, node, op, std::move(operand));
}

Expr Infix(At node) {
  const std::vector<SyntaxNode> parts = node.Children();
  return MakeExpr(Kind::kCall, node, parts.size() == 3 ? parts[1].Text() : "rangeTo", KotlinExpr(node.First()),
                  KotlinExpr(node.Last()));
}

Expr Declaration(At variable, Expr initial) {
  Expr declaration = MakeExpr(Kind::kDeclare, variable, DottedName(variable.Child("identifier")), std::move(initial));
  declaration.type = KotlinType(KotlinTypeAfterColon(variable));
  return declaration;
}

/// Declares one name, or each of `(a, b)` as a component of the variable `whole`.
void Destructure(At names, std::string_view whole, Expr& block) {
  int number = 0;
  for (At variable : names.Children()) {
    const Expr component =
        MakeExpr(Kind::kCall, variable, "component" + std::to_string(++number), MakeExpr(Kind::kName, variable, whole));
    block.operands.push_back(Declaration(variable, component));
  }
}

Expr Statements(At node, Expr block) {
  for (At statement : node.Children()) {
    if (statement.Is("lambda_parameters")) continue;
    if (!statement.Is("property_declaration")) {
      block.operands.push_back(KotlinExpr(statement));
    } else if (At names = statement.Child("multi_variable_declaration")) {
      block.operands.push_back(MakeExpr(Kind::kDeclare, names, "<whole>", KotlinInitializer(statement)));
      Destructure(names, "<whole>", block);
    } else {
      block.operands.push_back(Declaration(statement.Child("variable_declaration"), KotlinInitializer(statement)));
    }
  }
  return block;
}

Expr Block(At node) { return Statements(node, MakeExpr(Kind::kBlock, node)); }

Expr Lambda(At node) {
  Expr body = MakeExpr(Kind::kBlock, node);
  std::vector<Expr> parameters;
  for (At parameter : node.Child("lambda_parameters").Children()) {
    const bool is_pair = parameter.Is("multi_variable_declaration");
    if (is_pair) Destructure(parameter, "<whole>", body);
    parameters.push_back(is_pair ? MakeExpr(Kind::kDeclare, parameter, "<whole>") : Declaration(parameter, {}));
  }
  if (parameters.empty()) parameters.push_back(MakeExpr(Kind::kDeclare, node, "it"));
  Expr lambda = MakeExpr(Kind::kLambda, node, "", Statements(node, std::move(body)));
  std::ranges::move(parameters, std::back_inserter(lambda.operands));
  return lambda;
}

Expr For(At node) {
  Expr body = MakeExpr(Kind::kBlock, node);
  At names = node.Child("multi_variable_declaration");
  Destructure(names, "<whole>", body);
  body.operands.push_back(KotlinExpr(After(node, ")")));
  return MakeExpr(Kind::kForEach, node, names ? "<whole>" : DottedName(node.Child("variable_declaration").First()),
                  KotlinExpr(After(node, "in")), std::move(body));
}

Expr WhenCondition(At condition, bool has_subject) {
  if (!has_subject) return KotlinExpr(condition);
  Expr subject = MakeExpr(Kind::kName, condition, "<subject>");
  if (condition.Is("range_test")) return MakeExpr(Kind::kOther, condition);
  if (!condition.Is("type_test"))
    return MakeExpr(Kind::kBinary, condition, "==", std::move(subject), KotlinExpr(condition));
  Expr test = MakeExpr(Kind::kUnary, condition, "is", std::move(subject));
  test.type = KotlinType(condition.Last());
  return condition.Child("!is") ? MakeExpr(Kind::kUnary, condition, "!", std::move(test)) : test;
}

Expr When(At node) {
  static constexpr std::size_t kMostConditions = 16;
  At subject = node.Child("when_subject");
  Expr block = MakeExpr(Kind::kBlock, node);
  if (subject) block.operands.push_back(MakeExpr(Kind::kDeclare, subject, "<subject>", KotlinExpr(subject.Last())));
  if (At named = subject.Child("variable_declaration"))
    block.operands.push_back(Declaration(named, MakeExpr(Kind::kName, named, "<subject>")));
  std::vector<std::pair<Expr, Expr>> branches;
  for (At entry : node.Children()) {
    if (!entry.Is("when_entry")) continue;
    At body = After(entry, "->");
    const std::vector<SyntaxNode> parts = entry.Children();
    Expr condition;
    for (At part : parts) {
      if (part.Where().begin >= body.Where().begin) break;
      Expr next = WhenCondition(part, static_cast<bool>(subject));
      condition =
          condition ? MakeExpr(Kind::kBinary, entry, "||", std::move(condition), std::move(next)) : std::move(next);
      if (parts.size() > kMostConditions || entry.Child("if")) condition = MakeExpr(Kind::kOther, entry);
    }
    if (!condition && !entry.Child("else")) condition = MakeExpr(Kind::kOther, entry);
    branches.emplace_back(std::move(condition), OrThrow(body));
  }
  block.operands.push_back(MakeChain(node, std::move(branches)));
  return block;
}

Expr LocalFunction(At node) {
  Expr lambda = MakeExpr(Kind::kLambda, node, "", KotlinExpr(node.Child("function_body")));
  bool has_default = false;
  for (At parameter : node.Child("function_value_parameters").Children()) {
    has_default |= !parameter.Is("parameter");
    if (parameter.Is("parameter")) lambda.operands.push_back(Declaration(parameter, {}));
  }
  // A lambda takes its arguments by position only, and has no receiver of its own.
  if (has_default || node.Child(".")) return MakeExpr(Kind::kOther, node, "", std::move(lambda));
  return MakeExpr(Kind::kDeclare, node, DottedName(node["name"]), std::move(lambda));
}

Expr Try(At node) {
  Expr block = MakeExpr(Kind::kTry, node, "", KotlinExpr(node.First()));
  for (At clause : node.Children()) {
    if (clause.Is("finally_block"))
      block.operands.push_back(MakeExpr(Kind::kFinally, clause, "", KotlinExpr(clause.Last())));
    if (clause.Is("catch_block"))
      block.operands.push_back(
          MakeExpr(Kind::kCatch, clause, clause.Child("user_type").Text(), KotlinExpr(clause.Last())));
  }
  return block;
}

Expr Return(At node) {
  At value = node.Last().Where() == node["label"].Where() ? SyntaxNode() : node.Last();
  return MakeExpr(Kind::kReturn, node, "", KotlinExpr(value));
}

Expr Cast(At node) {
  Expr cast = MakeExpr(Kind::kCast, node, "", KotlinExpr(node["left"]));
  cast.type = KotlinType(node["right"]);
  return cast;
}

Expr Is(At node) {
  Expr test = MakeExpr(Kind::kUnary, node, "is", KotlinExpr(node["left"]));
  test.type = KotlinType(node["right"]);
  return node.Child("!is") ? MakeExpr(Kind::kUnary, node, "!", std::move(test)) : test;
}

Expr Gathered(Kind kind, At node) {
  Expr expr = MakeExpr(kind, node);
  for (At child : node.Children()) expr.operands.push_back(KotlinExpr(child));
  return expr;
}

Expr Inner(At node) { return KotlinExpr(node.Last()); }
Expr Nothing(At node) { return MakeExpr(Kind::kOther, node); }

const std::unordered_map<std::string_view, Expr (*)(At)>& Lowerings() {
  static const std::unordered_map<std::string_view, Expr (*)(At)> kLowerings = {
      {"identifier", Name},
      {"this_expression",
       [](At node) { return MakeExpr(Kind::kName, node, node.Text() == "this" ? "this" : "<outer>"); }},
      {"super_expression", [](At node) { return MakeExpr(Kind::kName, node, "super"); }},
      {"string_literal", String},
      {"multiline_string_literal", String},
      {"character_literal",
       [](At node) {
         return MakeLiteral(node, Unescape(node.Text().substr(1, node.Text().size() - 2)), ValueType::kText);
       }},
      {"number_literal", NumberLiteral},
      {"float_literal", NumberLiteral},
      {"collection_literal", [](At node) { return Gathered(Kind::kList, node); }},
      {"navigation_expression", Navigation},
      {"index_expression",
       [](At node) {
         return Postfix(node.First(),
                        [&](Expr owner) { return MakeExpr(Kind::kIndex, node, "", std::move(owner), Inner(node)); });
       }},
      {"call_expression", Call},
      {"callable_reference", [](At node) { return MakeExpr(Kind::kReference, node, node.Last().Text(), Expr()); }},
      {"binary_expression", Binary},
      {"unary_expression", Unary},
      {"infix_expression", Infix},
      {"range_expression", [](At node) { return node.Child("..") ? Infix(node) : Nothing(node); }},
      {"as_expression", Cast},
      {"is_expression", Is},
      {"assignment",
       [](At node) {
         return MakeAssignment(node, node["operator"].Text(), KotlinExpr(node["left"]), KotlinExpr(node["right"]));
       }},
      {"lambda_literal", Lambda},
      {"parenthesized_expression", Inner},
      {"spread_expression", Inner},
      {"annotated_expression", Inner},
      {"labeled_expression", Inner},
      {"function_body", Inner},
      {"block", Block},
      {"if_expression",
       [](At node) {
         return MakeExpr(Kind::kIf, node, "", KotlinExpr(node["condition"]), KotlinExpr(After(node, ")")),
                         KotlinExpr(After(node, "else")));
       }},
      {"when_expression", When},
      {"try_expression", Try},
      {"for_statement", For},
      {"while_statement",
       [](At node) {
         return MakeExpr(Kind::kLoop, node, "", KotlinExpr(node["condition"]), KotlinExpr(After(node, ")")));
       }},
      {"do_while_statement",
       [](At node) { return MakeExpr(Kind::kLoop, node, "", Expr(), KotlinExpr(After(node, "do"))); }},
      {"return_expression", Return},
      {"throw_expression", [](At node) { return MakeExpr(Kind::kJump, node, "throw"); }},
      {"function_declaration", LocalFunction},
      {"user_type", Nothing},
  };
  return kLowerings;
}

}  // namespace

Expr KotlinExpr(const SyntaxNode& node) {
  if (!node) return {};
  const auto lowering = Lowerings().find(node.Type());
  return lowering != Lowerings().end() ? lowering->second(node) : Gathered(Kind::kOther, node);
}

SyntaxNode KotlinTypeAfterColon(const SyntaxNode& node) { return After(node, ":"); }

Expr KotlinInitializer(const SyntaxNode& node) {
  if (At delegate = node.Child("property_delegate")) return KotlinExpr(delegate.Last());
  return KotlinExpr(After(node, "="));
}

void AppendKotlinArguments(const SyntaxNode& arguments, Expr& call) {
  for (At argument : arguments.Children()) {
    Expr value = KotlinExpr(argument.Last());
    call.operands.push_back(argument.Child("=")
                                ? MakeExpr(Kind::kNamed, argument, argument.First().Text(), std::move(value))
                                : std::move(value));
  }
}

}  // namespace kafkalint::kotlin
