#include <algorithm>
#include <unordered_map>

#include "languages/jvm/java.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

namespace kafkalint::java {
namespace {

using Kind = Expr::Kind;
using Syntax = const SyntaxNode&;

Expr WithChildren(Expr expr, Syntax list) {
  for (Syntax child : list.Children()) expr.operands.push_back(JavaExpr(child));
  return expr;
}

Expr Typed(Expr expr, Syntax type) {
  expr.type = JavaType(type);
  return expr;
}

/// A text block loses its first line and the indentation that all its lines share.
std::string StripIndent(std::string_view block) {
  std::vector<std::string_view> lines = Split(block.substr(block.find('\n') + 1), '\n');
  std::size_t indent = std::string_view::npos;
  for (const std::string_view& line : lines) {
    if (!Trim(line).empty() || &line == &lines.back()) {
      indent = std::min({indent, line.find_first_not_of(" \t"), line.size()});
    }
  }
  std::vector<std::string> stripped;
  for (std::string_view line : lines) {
    line.remove_prefix(std::min(indent, line.size()));
    stripped.emplace_back(line.substr(0, line.find_last_not_of(" \t\r") + 1));
  }
  return Join(stripped, "\n");
}

Expr String(Syntax node) {
  const std::string_view text = node.Text();
  const std::size_t quotes = text.starts_with(R"(""")") ? 3 : 1;
  if (text.size() < 2 * quotes) return MakeExpr(Kind::kOther, node);
  const std::string_view content = text.substr(quotes, text.size() - 2 * quotes);
  return MakeLiteral(node, Unescape(quotes == 3 ? StripIndent(content) : content), ValueType::kText);
}

Expr Name(Syntax node) { return MakeExpr(Kind::kName, node, node.Text()); }
Expr Boolean(Syntax node) { return MakeLiteral(node, node.Text(), ValueType::kBool); }
Expr Inner(Syntax node) { return JavaExpr(node.First()); }
Expr List(Syntax node) { return WithChildren(MakeExpr(Kind::kList, node), node); }
Expr Jump(Syntax node) { return MakeExpr(Kind::kJump, node, node.Tokens().front().Text()); }
Expr Throw(Syntax node) { return MakeExpr(Kind::kJump, node, "throw"); }

Expr Declaration(Syntax declarator, Syntax type) {
  return Typed(MakeExpr(Kind::kDeclare, declarator, declarator["name"].Text(), JavaExpr(declarator["value"])), type);
}

void AppendStatement(Syntax node, Expr& block) {
  if (!node.Is("local_variable_declaration")) return block.operands.push_back(JavaExpr(node));
  for (Syntax declarator : node.Children()) {
    if (declarator.Is("variable_declarator")) block.operands.push_back(Declaration(declarator, node["type"]));
  }
}

Expr Block(Syntax node) {
  Expr block = MakeExpr(Kind::kBlock, node);
  for (Syntax statement : node.Children()) {
    if (!statement.Is("switch_label")) AppendStatement(statement, block);
  }
  return block;
}

Expr If(Syntax node) {
  return MakeExpr(Kind::kIf, node, "", JavaExpr(node["condition"]), JavaExpr(node["consequence"]),
                  JavaExpr(node["alternative"]));
}

Expr While(Syntax node) {
  // The body of a do-while runs whatever the condition says at first.
  Expr condition = JavaExpr(node["condition"]);
  if (node.Is("do_statement")) condition = MakeExpr(Kind::kOther, node["condition"], "", std::move(condition));
  return MakeExpr(Kind::kLoop, node, "", std::move(condition), JavaExpr(node["body"]));
}

Expr For(Syntax node) {
  Expr block = MakeExpr(Kind::kBlock, node);
  AppendStatement(node["init"], block);
  block.operands.push_back(
      MakeExpr(Kind::kLoop, node, "", JavaExpr(node["condition"]), JavaExpr(node["body"]), JavaExpr(node["update"])));
  return block;
}

Expr Try(Syntax node) {
  Expr block = MakeExpr(Kind::kTry, node);
  std::vector<Expr> closings;
  for (Syntax resource : node["resources"].Children()) {
    if (resource["name"]) block.operands.push_back(Declaration(resource, resource["type"]));
    const Expr closed = JavaExpr(resource["name"] ? resource["name"] : resource.First());
    closings.push_back(MakeExpr(Kind::kFinally, resource, "", MakeExpr(Kind::kCall, resource, "close", closed)));
  }
  block.operands.push_back(JavaExpr(node["body"]));
  block.operands.insert(block.operands.end(), closings.rbegin(), closings.rend());
  for (Syntax clause : node.Children()) {
    if (clause.Is("finally_clause"))
      block.operands.push_back(MakeExpr(Kind::kFinally, clause, "", JavaExpr(clause.Last())));
    if (!clause.Is("catch_clause")) continue;
    block.operands.push_back(
        MakeExpr(Kind::kCatch, clause, clause.First().Child("catch_type").Text(), JavaExpr(clause["body"])));
  }
  return block;
}

/// Whether a `break` in the code leaves the switch around it.
bool BreaksOut(const Expr& code) {
  if (code.kind == Kind::kJump) return code.text == "break";
  const bool has_own = code.kind == Kind::kLoop || code.kind == Kind::kForEach || code.kind == Kind::kChoice;
  return !has_own && std::ranges::any_of(code.operands, BreaksOut);
}

/// Takes the `break` off the end of a case. False where the case falls through, or is left from its middle.
bool CloseCase(Expr& body, bool may_fall_out) {
  Expr* last = &body;
  while (last->kind == Kind::kBlock && !last->operands.empty()) last = &last->operands.back();
  const bool leaves = last->kind == Kind::kJump || last->kind == Kind::kReturn;
  if (last->kind == Kind::kJump && last->text == "break") *last = {};
  return (leaves || may_fall_out) && !BreaksOut(body);
}

/// "<case>" gets the subject, then each label as a value and as it is written, since an enum's constant stands bare.
void AddLabels(Syntax branch, Expr& condition, bool& is_default) {
  for (Syntax label : branch.Children()) {
    if (!label.Is("switch_label")) continue;
    is_default |= label.Children().empty();
    for (Syntax value : label.Children()) {
      condition.operands.push_back(JavaExpr(value));
      condition.operands.push_back(MakeLiteral(value, AfterLast(value.Text(), '.'), ValueType::kText));
    }
  }
}

Expr Switch(Syntax node) {
  Expr choice = MakeExpr(Kind::kChoice, node, "", JavaExpr(node["condition"]));
  const Expr no_labels = MakeBuiltIn(node, "<case>", MakeExpr(Kind::kName, node, "<subject>"));
  std::vector<std::pair<Expr, Expr>> branches;
  Expr condition = no_labels;
  bool is_default = false;
  bool is_plain = true;
  const std::vector<SyntaxNode> cases = node["body"].Children();
  for (Syntax branch : cases) {
    Expr& body = choice.operands.emplace_back(Block(branch));
    AddLabels(branch, condition, is_default);
    if (body.operands.empty()) continue;
    is_plain =
        CloseCase(body, branch.Is("switch_rule") || &branch == &cases.back() || Contains(branch.Text(), "yield ")) &&
        is_plain;
    condition.span = branch.First().Where();
    branches.emplace_back(std::exchange(is_default, false) ? Expr() : std::move(condition), Expr());
    condition = no_labels;
  }
  if (!is_plain) return choice;
  auto next = branches.begin();
  for (Expr& body : std::span(choice.operands).subspan(1)) {
    if (!body.operands.empty()) (next++)->second = std::move(body);
  }
  return MakeExpr(Kind::kBlock, node, "", MakeExpr(Kind::kDeclare, node, "<subject>", std::move(choice.operands[0])),
                  MakeChain(node, std::move(branches)));
}

Expr Lambda(Syntax node) {
  Expr lambda = MakeExpr(Kind::kLambda, node, "", JavaExpr(node["body"]));
  Syntax list = node["parameters"];
  for (Syntax parameter : list.Is("identifier") ? std::vector{list} : list.Children()) {
    const std::string_view name = parameter.Is("identifier") ? parameter.Text() : parameter["name"].Text();
    lambda.operands.push_back(Typed(MakeExpr(Kind::kDeclare, parameter, name), parameter["type"]));
  }
  return lambda;
}

/// A pattern's variable is the second operand.
Expr InstanceOf(Syntax node) {
  Expr test = Typed(MakeExpr(Kind::kUnary, node, "is", JavaExpr(node["left"])), node["right"]);
  if (node["name"]) test.operands.push_back(MakeExpr(Kind::kName, node["name"], node["name"].Text()));
  return test;
}

/// The methods of an anonymous class become lambdas, each in a kOther with its name.
Expr AnonymousBody(Syntax body) {
  if (!body) return {};
  Expr block = MakeExpr(Kind::kBlock, body);
  for (Syntax member : body.Children()) {
    if (member.Is("block")) block.operands.push_back(Block(member));
    if (member.Is("method_declaration"))
      block.operands.push_back(MakeExpr(Kind::kOther, member, member["name"].Text(), Lambda(member)));
  }
  return block;
}

Expr New(Syntax node) {
  Expr made = Typed(MakeExpr(Kind::kNew, node, "", AnonymousBody(node.Child("class_body"))), node["type"]);
  return WithChildren(std::move(made), node["arguments"]);
}

Expr Call(Syntax node) {
  return WithChildren(MakeExpr(Kind::kCall, node, node["name"].Text(), JavaExpr(node["object"])), node["arguments"]);
}

Expr ConstructorCall(Syntax node) {
  return WithChildren(MakeExpr(Kind::kCall, node, kConstructor, Name(node["constructor"])), node["arguments"]);
}

Expr Update(Syntax node) {
  const std::vector<SyntaxNode> tokens = node.Tokens();
  const bool is_prefix = tokens.front().Is("++") || tokens.front().Is("--");
  return MakeStep(node, (is_prefix ? tokens.front() : tokens.back()).Text(), Inner(node), is_prefix);
}

/// An annotation is a kOther with its name, and a kNamed for each argument.
Expr AnnotationValue(Syntax node) {
  Expr annotation = MakeExpr(Kind::kOther, node, DottedName(node["name"]));
  for (Syntax argument : node["arguments"].Children()) {
    const bool is_pair = argument.Is("element_value_pair");
    annotation.operands.push_back(MakeExpr(Kind::kNamed, argument, is_pair ? argument["key"].Text() : "value",
                                           JavaExpr(is_pair ? argument["value"] : argument)));
  }
  return annotation;
}

const std::unordered_map<std::string_view, Expr (*)(Syntax)>& Lowerings() {
  static const std::unordered_map<std::string_view, Expr (*)(Syntax)> kLowerings = {
      {"string_literal", String},
      {"character_literal", String},
      {"decimal_integer_literal", NumberLiteral},
      {"hex_integer_literal", NumberLiteral},
      {"octal_integer_literal", NumberLiteral},
      {"binary_integer_literal", NumberLiteral},
      {"decimal_floating_point_literal", NumberLiteral},
      {"true", Boolean},
      {"false", Boolean},
      {"null_literal", [](Syntax node) { return MakeLiteral(node, "", ValueType::kNull); }},
      {"identifier", Name},
      {"type_identifier", Name},
      {"this", Name},
      {"super", Name},
      {"class_literal", [](Syntax node) { return Typed(MakeExpr(Kind::kClass, node), node.First()); }},
      {"field_access",
       [](Syntax node) { return MakeExpr(Kind::kField, node, node["field"].Text(), JavaExpr(node["object"])); }},
      {"array_access",
       [](Syntax node) { return MakeExpr(Kind::kIndex, node, "", JavaExpr(node["array"]), JavaExpr(node["index"])); }},
      {"method_invocation", Call},
      {"explicit_constructor_invocation", ConstructorCall},
      {"object_creation_expression", New},
      {"array_initializer", List},
      {"element_value_array_initializer", List},
      {"array_creation_expression",
       [](Syntax node) { return node["value"] ? List(node["value"]) : MakeExpr(Kind::kOther, node); }},
      {"annotation", AnnotationValue},
      {"marker_annotation", AnnotationValue},
      {"unary_expression",
       [](Syntax node) { return MakeExpr(Kind::kUnary, node, node["operator"].Text(), JavaExpr(node["operand"])); }},
      {"binary_expression",
       [](Syntax node) {
         return MakeExpr(Kind::kBinary, node, node["operator"].Text(), JavaExpr(node["left"]), JavaExpr(node["right"]));
       }},
      {"assignment_expression",
       [](Syntax node) {
         return MakeAssignment(node, node["operator"].Text(), JavaExpr(node["left"]), JavaExpr(node["right"]));
       }},
      {"update_expression", Update},
      {"cast_expression",
       [](Syntax node) { return Typed(MakeExpr(Kind::kCast, node, "", JavaExpr(node["value"])), node["type"]); }},
      {"instanceof_expression", InstanceOf},
      {"lambda_expression", Lambda},
      {"method_reference",
       [](Syntax node) { return MakeExpr(Kind::kReference, node, node.Tokens().back().Text(), Inner(node)); }},
      {"parenthesized_expression", Inner},
      {"expression_statement", Inner},
      {"block", Block},
      {"constructor_body", Block},
      {"synchronized_statement", [](Syntax node) { return JavaExpr(node["body"]); }},
      {"labeled_statement", [](Syntax node) { return JavaExpr(node.Last()); }},
      {"if_statement", If},
      {"ternary_expression", If},
      {"switch_expression", Switch},
      {"try_statement", Try},
      {"try_with_resources_statement", Try},
      {"while_statement", While},
      {"do_statement", While},
      {"for_statement", For},
      {"enhanced_for_statement",
       [](Syntax node) {
         return Typed(
             MakeExpr(Kind::kForEach, node, node["name"].Text(), JavaExpr(node["value"]), JavaExpr(node["body"])),
             node["type"]);
       }},
      {"return_statement", [](Syntax node) { return MakeExpr(Kind::kReturn, node, "", Inner(node)); }},
      {"yield_statement", Inner},
      {"break_statement", Jump},
      {"continue_statement", Jump},
      {"throw_statement", Throw},
  };
  return kLowerings;
}

}  // namespace

Expr JavaExpr(const SyntaxNode& node) {
  if (!node) return {};
  const auto lowering = Lowerings().find(node.Type());
  return lowering != Lowerings().end() ? lowering->second(node) : WithChildren(MakeExpr(Kind::kOther, node), node);
}

}  // namespace kafkalint::java
