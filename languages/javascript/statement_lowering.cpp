#include <algorithm>
#include <utility>

#include "languages/javascript/lowering.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

namespace kafkalint::javascript {
namespace {

using Kind = Expr::Kind;

/// A name that no other pattern of the file has.
Expr Temporary(const SyntaxNode& pattern) {
  return MakeExpr(Kind::kName, pattern, "<" + std::to_string(pattern.Where().begin) + ">");
}

/// A `break` of a `switch` must not be taken for that of a loop around it.
bool RemoveLastBreak(Expr& block) {
  if (block.kind != Kind::kBlock || block.operands.empty()) return false;
  Expr& last = block.operands.back();
  if (last.kind != Kind::kJump || last.text != "break") return RemoveLastBreak(last);
  block.operands.pop_back();
  return true;
}

bool BreaksOut(const Expr& code) {
  if (code.kind == Kind::kJump) return code.text == "break";
  return code.kind != Kind::kLoop && code.kind != Kind::kForEach && std::ranges::any_of(code.operands, BreaksOut);
}

bool EndsInJump(const Expr& code) {
  if (code.kind == Kind::kBlock && !code.operands.empty()) return EndsInJump(code.operands.back());
  return code.kind == Kind::kJump || code.kind == Kind::kReturn;
}

}  // namespace

void Lowering::BindProperties(const SyntaxNode& pattern, const Expr& whole, Kind kind, Statements& block) {
  Expr rest = MakeBuiltIn(pattern, "<without>", whole);
  for (const SyntaxNode& part : pattern.Children()) {
    if (part.Is("rest_pattern")) {
      Bind(part.First(), rest, kind, block);
      continue;
    }
    const SyntaxNode name = part.Is("pair_pattern") ? part["key"] : part["left"] ? part["left"] : part;
    const Expr key =
        name.Is("computed_property_name") && !name.First().Is("identifier") ? MakeExpr(Kind::kOther, name) : Key(name);
    rest.operands.push_back(key);
    Bind(part.Is("pair_pattern") ? part["value"] : part,
         key.kind == Kind::kLiteral ? MakeExpr(Kind::kField, name, key.text, whole)
                                    : MakeExpr(Kind::kIndex, name, "", whole, key),
         kind, block);
  }
}

void Lowering::Bind(const SyntaxNode& pattern, Expr value, Kind kind, Statements& block) {
  if (pattern.Type().ends_with("assignment_pattern")) {
    return Bind(pattern["left"], MakeBuiltIn(pattern, "<default>", std::move(value), Lower(pattern["right"])), kind,
                block);
  }
  if (!pattern.Is("object_pattern") && !pattern.Is("array_pattern")) {
    const bool is_name = Contains(pattern.Type(), "identifier");
    block.push_back(kind == Kind::kDeclare
                        ? MakeExpr(kind, pattern, pattern.Text(), std::move(value))
                        : MakeExpr(kind, pattern, "",
                                   is_name ? MakeExpr(Kind::kName, pattern, pattern.Text()) : Lower(pattern),
                                   std::move(value)));
    return;
  }
  const Expr whole = Temporary(pattern);
  block.push_back(MakeExpr(Kind::kDeclare, pattern, whole.text, std::move(value)));
  if (pattern.Is("object_pattern")) return BindProperties(pattern, whole, kind, block);
  std::size_t index = 0;
  for (const SyntaxNode& part : pattern.Tokens()) {
    if (part.Is(",")) ++index;
    if (IsAmong(part.Type(), "[ , ]")) continue;
    if (part.Is("rest_pattern")) {
      const Expr first = MakeLiteral(part, std::to_string(index), ValueType::kLong);
      Bind(part.First(), MakeExpr(Kind::kCall, part, "slice", whole, first), kind, block);
    } else {
      Bind(part, MakeUnpacking(part, whole.text, index), kind, block);
    }
  }
}

void Lowering::Declare(const SyntaxNode& declarator, Statements& block) {
  Bind(declarator["name"], Lower(declarator["value"]), Kind::kDeclare, block);
}

Expr Lowering::For(const SyntaxNode& node) {
  Expr block = MakeExpr(Kind::kBlock, node);
  AddStatement(node["initializer"], block.operands);
  const SyntaxNode test = node["condition"];
  block.operands.push_back(MakeExpr(Kind::kLoop, node, "", test.Is("empty_statement") ? Expr() : Condition(test),
                                    Statement(node["body"]), Lower(node["increment"])));
  return block;
}

Expr Lowering::ForEach(const SyntaxNode& node) {
  const Expr item = Temporary(node);
  Expr body = MakeExpr(Kind::kBlock, node);
  Bind(node["left"], item, node["kind"] ? Kind::kDeclare : Kind::kAssign, body.operands);
  body.operands.push_back(Statement(node["body"]));
  Expr items = MakeBuiltIn(node["right"], node["operator"].Is("in") ? "Object.keys" : "<items>", Lower(node["right"]));
  return MakeExpr(Kind::kForEach, node, item.text, std::move(items), std::move(body));
}

/// A chain of conditions where each case ends by itself. Otherwise any of the cases may run.
Expr Lowering::Switch(const SyntaxNode& node) {
  const Expr subject = Temporary(node);
  std::vector<std::pair<Expr, Expr>> branches;
  const std::vector<SyntaxNode> cases = node["body"].Children();
  Expr test;
  bool is_default = false;
  bool is_plain = true;
  for (const SyntaxNode& each : cases) {
    std::vector<SyntaxNode> statements = each.Children();
    is_default = is_default || !each["value"];
    if (each["value"]) {
      if (!test) test = MakeBuiltIn(each["value"], "<one of>", subject);
      test.operands.push_back(Lower(each["value"]));
      statements.erase(statements.begin());
    }
    if (statements.empty() && &each != &cases.back()) continue;
    Expr body = Block(each, statements);
    const bool ends = RemoveLastBreak(body) || EndsInJump(body) || &each == &cases.back();
    is_plain = is_plain && ends;
    if (BreaksOut(body)) {
      body = MakeExpr(Kind::kForEach, each, "<once>", MakeExpr(Kind::kList, each, "", subject), std::move(body));
    }
    branches.emplace_back(std::exchange(is_default, false) ? Expr() : test, std::move(body));
    test = {};
  }
  Expr block = MakeExpr(Kind::kBlock, node, "", MakeExpr(Kind::kDeclare, node, subject.text, Lower(node["value"])));
  if (is_plain) block.operands.push_back(MakeChain(node, std::exchange(branches, {})));
  for (auto& branch : branches)
    block.operands.push_back(MakeExpr(Kind::kChoice, node, "", Expr(), std::move(branch.second)));
  return block;
}

Expr Lowering::Try(const SyntaxNode& node) {
  Expr attempt = Block(node, node["body"].Children());
  attempt.kind = Kind::kTry;
  if (const SyntaxNode handler = node["handler"]) {
    Expr body = Block(handler, handler["body"].Children());
    // A handler that only logs its error must be seen as such, so the error is not declared. Its name is then unknown.
    attempt.operands.push_back(MakeExpr(Kind::kCatch, handler, "", std::move(body)));
  }
  if (const SyntaxNode last = node["finalizer"])
    attempt.operands.push_back(MakeExpr(Kind::kFinally, last, "", Statement(last["body"])));
  return attempt;
}

/// An object of its members. A member may be named in the value of a later one.
Expr Lowering::Enum(const SyntaxNode& node) {
  Expr block = MakeExpr(Kind::kBlock, node);
  Expr object = MakeBuiltIn(node, "<object>");
  Expr next = MakeLiteral(node, "0", ValueType::kLong);
  for (const SyntaxNode& member : node["body"].Children()) {
    const SyntaxNode name = member["name"] ? member["name"] : member;
    const Expr constant = MakeExpr(Kind::kName, name, PlainText(name));
    block.operands.push_back(
        MakeExpr(Kind::kDeclare, name, constant.text, member["value"] ? Lower(member["value"]) : next));
    object.operands.push_back(Key(name));
    object.operands.push_back(constant);
    next = MakeExpr(Kind::kBinary, name, "+", constant, MakeLiteral(name, "1", ValueType::kLong));
  }
  block.operands.push_back(std::move(object));
  return block;
}

/// An object of all that it declares.
Expr Lowering::Namespace(const SyntaxNode& node) {
  Expr block = Block(node, node["body"].Children());
  Expr object = MakeBuiltIn(node, "<object>");
  for (const Expr& part : block.operands) {
    if (part.kind != Kind::kDeclare) continue;
    object.operands.push_back({.kind = Kind::kLiteral, .span = part.span, .text = part.text});
    object.operands.push_back({.kind = Kind::kName, .span = part.span, .text = part.text});
  }
  block.operands.push_back(std::move(object));
  return block;
}

Expr Lowering::Block(const SyntaxNode& at, const std::vector<SyntaxNode>& statements) {
  Expr block = MakeExpr(Kind::kBlock, at);
  // A function can be called above its declaration.
  for (const bool functions : {true, false}) {
    for (const SyntaxNode& statement : statements) {
      if (statement.Type().ends_with("function_declaration") == functions) AddStatement(statement, block.operands);
    }
  }
  return block;
}

void Lowering::AddStatement(const SyntaxNode& node, Statements& block) {
  const std::string_view type = node.Type();
  const auto declare = [&](Expr value) {
    block.push_back(MakeExpr(Kind::kDeclare, node["name"], node["name"].Text(), std::move(value)));
  };
  if (type == "lexical_declaration" || type == "variable_declaration") {
    for (const SyntaxNode& declarator : node.Children()) Declare(declarator, block);
  } else if (type.ends_with("function_declaration")) {
    declare(Lambda(node));
  } else if (type == "enum_declaration") {
    declare(Enum(node));
  } else if (type == "internal_module") {
    declare(Namespace(node));
  } else if (type.ends_with("class_declaration")) {
    declare(MakeExpr(Kind::kName, node, ClassOf(node, "")));
  } else if (type == "export_statement") {
    AddStatement(node["declaration"], block);
  } else if (type == "expression_statement" && node.First().Is("internal_module")) {
    AddStatement(node.First(), block);
  } else if (Expr statement = Statement(node)) {
    block.push_back(std::move(statement));
  }
}

Expr Lowering::Statement(const SyntaxNode& node) {
  const std::string_view type = node.Type();
  if (type == "expression_statement") return Floating(Lower(node.First()));
  if (type == "statement_block") return Block(node, node.Children());
  if (type == "return_statement") return MakeExpr(Kind::kReturn, node, "", Lower(node.First()));
  if (type == "if_statement") {
    return MakeExpr(Kind::kIf, node, "", Condition(node["condition"]), Statement(node["consequence"]),
                    Statement(node["alternative"].First()));
  }
  if (type == "throw_statement") return MakeExpr(Kind::kJump, node, "throw");
  if (type == "break_statement") return MakeExpr(Kind::kJump, node, "break");
  if (type == "continue_statement") return MakeExpr(Kind::kJump, node, "continue");
  if (type == "try_statement") return Try(node);
  if (type == "for_statement") return For(node);
  if (type == "for_in_statement") return ForEach(node);
  if (type == "while_statement" || type == "do_statement") {
    return MakeExpr(Kind::kLoop, node, "", Condition(node["condition"]), Statement(node["body"]));
  }
  if (type == "switch_statement") return Switch(node);
  if (type == "labeled_statement") return Statement(node["body"]);
  if (type.ends_with("_expression")) return Lower(node);
  return type == "ERROR" || type == "with_statement" ? MakeExpr(Kind::kOther, node) : Expr();
}

}  // namespace kafkalint::javascript
