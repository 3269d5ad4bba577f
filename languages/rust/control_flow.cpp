#include <algorithm>

#include "languages/rust/syntax.h"
#include "model/text.h"
#include "parsers/code/lowering.h"
#include "resolve/code/handler_forms.h"
#include "resolve/code/printers.h"

// Blocks, branches and loops, which all have values.
namespace kafkalint::rust {
namespace {

constexpr std::string_view kLoopValue = "<loop>";

using Kind = Expr::Kind;

bool IsItem(const SyntaxNode& node) {
  const std::string_view type = node.Type();
  return type == "use_declaration" || type == "macro_definition" ||
         (type.ends_with("_item") && type != "attribute_item");
}

Expr Wrapped(Kind kind, Expr inner) {
  Expr outer = {.kind = kind, .span = inner.span};
  outer.operands.push_back(std::move(inner));
  return outer;
}

Expr WithBindings(std::vector<Expr> bindings, Expr body) {
  if (bindings.empty()) return body;
  Expr block = {.kind = Kind::kBlock, .span = body.span, .operands = std::move(bindings)};
  const bool is_flat = body.kind == Kind::kBlock;
  if (is_flat) std::ranges::move(body.operands, std::back_inserter(block.operands));
  if (!is_flat) block.operands.push_back(std::move(body));
  return block;
}

bool IsErrorPattern(const SyntaxNode& pattern) { return pattern["type"].Text() == "Err"; }

bool EndsInBreak(const Expr& body) {
  if (body.kind == Kind::kBlock && !body.operands.empty()) return EndsInBreak(body.operands.back());
  return body.kind == Kind::kJump && body.text == "break";
}

}  // namespace

void ReturnTail(Expr& body) {
  if (body.kind == Kind::kBlock) {
    if (!body.operands.empty()) ReturnTail(body.operands.back());
  } else if (body.kind == Kind::kIf || body.kind == Kind::kChoice) {
    std::ranges::for_each(std::span(body.operands).subspan(1), ReturnTail);
  } else if (body.kind == Kind::kCast && body.text.empty() && body.type.name.empty() && body[0].text == "Err") {
    ReturnTail(body.operands[0]);
  } else if (body.kind == Kind::kCall && body.text == "Err") {
    body = Wrapped(Kind::kBlock, std::move(body));
    body.operands.push_back({.kind = Kind::kJump, .span = body.span, .text = "throw"});
  } else if (body && body.kind != Kind::kReturn && body.kind != Kind::kJump && body.kind != Kind::kLoop &&
             body.kind != Kind::kForEach && body.kind != Kind::kDeclare) {
    body = Wrapped(Kind::kReturn, std::move(body));
  }
}

Expr Discarded(const SyntaxNode& node, Expr value) {
  const bool is_call = IsAmong(node.Type(), "call_expression await_expression try_expression");
  if (!is_call || !Contains(node.Text(), "send")) return value;
  const bool ignores_outcome = value.kind == Kind::kAwait || (value.text == "ok" && value[0].kind == Kind::kAwait);
  return MakeBuiltIn(node, ignores_outcome ? "<ignore>" : "<discard>", std::move(value));
}

Expr RustLowering::Block(const SyntaxNode& node) {
  if (!node) return {};
  const std::vector<SyntaxNode> statements = node.Children();
  // What a macro's arguments declare has no place in the file.
  const bool has_items = macro_depth_ == 0 && std::ranges::any_of(statements, IsItem);
  if (has_items) OpenNamespace(namespaces_.back().prefix + "<" + std::to_string(node.Where().begin) + ">.", statements);
  Expr block = MakeExpr(Kind::kBlock, node);
  bool is_conditional = false;
  for (const SyntaxNode& statement : statements) {
    if (statement.Is("attribute_item")) {
      is_conditional = is_conditional || statement.First().First().Text() == "cfg";
      continue;
    }
    const bool may_be_left_out = std::exchange(is_conditional, false);
    if (statement.Is("let_declaration")) Let(statement, block);
    if (statement.Is("let_declaration") || statement.Is("empty_statement") || statement.Is("label") ||
        IsItem(statement))
      continue;
    const bool is_statement = statement.Is("expression_statement");
    Expr code = is_statement ? Discarded(statement.First(), Expression(statement.First())) : Expression(statement);
    // The core takes a call that stands in a block for one whose result nothing uses.
    if (!is_statement && code.kind == Kind::kCall && !IsPrinter(code.text))
      code = Wrapped(Kind::kCast, std::move(code));
    if (may_be_left_out) code = MakeExpr(Kind::kIf, statement, "", MakeExpr(Kind::kOther, statement), std::move(code));
    block.operands.push_back(std::move(code));
  }
  if (has_items) namespaces_.pop_back();
  return block;
}

void RustLowering::Let(const SyntaxNode& node, Expr& block) {
  const SyntaxNode pattern = node["pattern"];
  Expr value = Expression(node["value"]);
  if (pattern.Text() == "_") return block.operands.push_back(Discarded(node["value"], std::move(value)));
  if (pattern.Is("identifier")) {
    block.operands.push_back(MakeExpr(Kind::kDeclare, pattern, pattern.Text(), std::move(value)));
    block.operands.back().type = Type(node["type"]);
    locals_.emplace(pattern.Text());
    return;
  }
  const auto [tested, bound] = Subject(node, std::move(value), block);
  block.operands.back().type = Type(node["type"]);
  Expr otherwise = Block(node["alternative"]);
  Match match;
  Pattern(pattern, tested, bound, match);
  if (otherwise && match.test) {
    block.operands.push_back(MakeExpr(Kind::kIf, node, "", MakeExpr(Kind::kUnary, pattern, "!", std::move(match.test)),
                                      std::move(otherwise)));
  }
  std::ranges::move(match.bindings, std::back_inserter(block.operands));
}

/// What must run first goes to `before`, and the variables that only the branch sees to `bindings`.
Expr RustLowering::Condition(const SyntaxNode& node, Expr& before, std::vector<Expr>& bindings) {
  if (node.Is("let_chain")) {
    Expr all;
    for (const SyntaxNode& part : node.Children())
      all = BothTests(std::move(all), Condition(part, before, before.operands));
    return all;
  }
  if (!node.Is("let_condition")) return Expression(node);
  Expr value = Expression(node["value"]);
  if (IsErrorPattern(node["pattern"]) && Contains(node["value"].Text(), "send"))
    value = MakeBuiltIn(node, "<discard>", std::move(value));
  const auto [tested, bound] = Subject(node, std::move(value), before);
  Match match;
  Pattern(node["pattern"], tested, bound, match);
  std::ranges::move(match.bindings, std::back_inserter(bindings));
  return match.test ? std::move(match.test) : MakeLiteral(node, "true", ValueType::kBool);
}

Expr RustLowering::If(const SyntaxNode& node) {
  Expr block = MakeExpr(Kind::kBlock, node);
  std::vector<Expr> bindings;
  const SyntaxNode condition = node["condition"];
  Expr test = Condition(condition, block, bindings);
  Expr then = Block(node["consequence"]);
  if (IsErrorPattern(condition["pattern"]) && Forgives(then))
    block.operands.push_back(MakeBuiltIn(condition["pattern"], "<forgive>"));
  Expr branch = MakeExpr(Kind::kIf, node, "", std::move(test), WithBindings(std::move(bindings), std::move(then)),
                         Expression(node["alternative"].First()));
  if (block.operands.empty()) return branch;
  block.operands.push_back(std::move(branch));
  return block;
}

Expr RustLowering::MatchExpression(const SyntaxNode& node) {
  Expr block = MakeExpr(Kind::kBlock, node);
  const auto [tested, bound] = Subject(node, Expression(node["value"]), block);
  std::vector<std::pair<Expr, Expr>> branches;
  for (const SyntaxNode& arm : node["body"].Children()) {
    const std::vector<SyntaxNode> head = arm["pattern"].Tokens();
    if (head.empty() || (!branches.empty() && !branches.back().first)) continue;
    Match match;
    Pattern(head[0], tested, bound, match);
    if (const SyntaxNode guard = arm["pattern"]["condition"]) {
      Expr holds = {.kind = Kind::kBlock, .span = guard.Where(), .operands = match.bindings};
      Expr test = Condition(guard, holds, match.bindings);
      holds.operands.push_back(Wrapped(Kind::kCast, std::move(test)));
      match.test = BothTests(std::move(match.test), std::move(holds));
    }
    Expr body = Expression(arm["value"]);
    if (IsErrorPattern(head[0]) && Forgives(body)) block.operands.push_back(MakeBuiltIn(head[0], "<forgive>"));
    branches.emplace_back(std::move(match.test), WithBindings(std::move(match.bindings), std::move(body)));
  }
  // Some arm matches, so the last needs no test. The core looks at the test before a `break`.
  if (!branches.empty() && branches.back().first) {
    if (EndsInBreak(branches.back().second)) branches.emplace_back(Expr(), MakeExpr(Kind::kJump, node, "throw"));
    branches.back().first = {};
  }
  block.operands.push_back(MakeChain(node, std::move(branches)));
  return block;
}

/// In `while let`, the value is taken in each round, and is taken to match.
Expr RustLowering::While(const SyntaxNode& node) {
  Expr round = MakeExpr(Kind::kBlock, node["body"]);
  Expr test = Condition(node["condition"], round, round.operands);
  if (!round.operands.empty()) test = MakeExpr(Kind::kOther, node["condition"]);
  return MakeExpr(Kind::kLoop, node, "", std::move(test), WithBindings(std::move(round.operands), Block(node["body"])));
}

Expr RustLowering::For(const SyntaxNode& at, const SyntaxNode& pattern, const SyntaxNode& items,
                       const SyntaxNode& body) {
  Expr walked = MakeExpr(Kind::kCall, items, "into_iter", Expression(items));
  Expr round = MakeExpr(Kind::kBlock, body);
  const std::string name = Parameter(pattern, round);
  return MakeExpr(Kind::kForEach, at, name, std::move(walked),
                  WithBindings(std::move(round.operands), Expression(body)));
}

/// Also a block with a label, which runs once.
Expr RustLowering::Loop(const SyntaxNode& node, const SyntaxNode& body) {
  Expr round = Block(body);
  const Expr result = MakeExpr(Kind::kName, node, kLoopValue);
  if (node.Is("block")) {
    round = MakeExpr(Kind::kBlock, node, "", MakeAssignment(node, "=", result, std::move(round)),
                     MakeExpr(Kind::kJump, node, "break"));
  }
  const bool has_value = NamesVariable(round, kLoopValue);
  Expr loop = MakeExpr(Kind::kLoop, node, "", Expr(), std::move(round));
  if (!has_value) return loop;
  return MakeExpr(Kind::kBlock, node, "", MakeExpr(Kind::kDeclare, node, kLoopValue), std::move(loop), result);
}

Expr RustLowering::ControlFlow(const SyntaxNode& node) {
  const std::string_view type = node.Type();
  if (type == "block") return node.Text().starts_with('\'') ? Loop(node, node) : Block(node);
  if (type == "if_expression") return If(node);
  if (type == "match_expression") return MatchExpression(node);
  if (type == "while_expression") return While(node);
  if (type == "loop_expression") return Loop(node, node["body"]);
  if (type == "for_expression") return For(node, node["pattern"], node["value"], node["body"]);
  if (type == "continue_expression") return MakeExpr(Kind::kJump, node, "continue");
  if (type == "return_expression") {
    Expr value = Expression(node.First());
    ReturnTail(value);
    return value ? std::move(value) : MakeExpr(Kind::kReturn, node);
  }
  if (type != "break_expression") return {};
  Expr jump = MakeExpr(Kind::kJump, node, "break");
  if (!node.Last() || node.Last().Is("label")) return jump;
  return MakeExpr(Kind::kBlock, node, "",
                  MakeAssignment(node, "=", MakeExpr(Kind::kName, node, kLoopValue), Expression(node.Last())),
                  std::move(jump));
}

}  // namespace kafkalint::rust
