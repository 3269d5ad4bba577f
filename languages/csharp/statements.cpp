#include <algorithm>
#include <iterator>

#include "languages/csharp/syntax.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

namespace kafkalint::csharp {
namespace {

using Kind = Expr::Kind;

constexpr std::string_view kYielded = "<yielded>";

void Declare(const SyntaxNode& declaration, std::vector<Expr>& statements) {
  const TypeName type = TypeOf(declaration["type"]);
  for (const SyntaxNode& variable : declaration.Children()) {
    if (!variable.Is("variable_declarator")) continue;
    Expr value = variable.Child("=") ? LoweredAs(variable.Last(), type) : Expr();
    const SyntaxNode tuple = variable.Child("tuple_pattern");
    statements.push_back(
        MakeExpr(Kind::kDeclare, variable, tuple ? "<tuple>" : NameOf(variable["name"]), std::move(value)));
    statements.back().type = type;
    std::size_t index = 0;
    for (const SyntaxNode& part : tuple.Children())
      statements.push_back(MakeExpr(Kind::kDeclare, part, NameOf(part), MakeUnpacking(part, "<tuple>", index++)));
  }
}

/// The end of a `using`, which stands at the name.
Expr Disposal(const Expr& declared) {
  const Span name = {
      declared.span.file, declared.span.begin,
      declared.span.begin + static_cast<std::uint32_t>(declared.text.starts_with('<') ? 1 : declared.text.size())};
  Expr call = {.kind = Kind::kCall, .span = name, .text = "Dispose"};
  call.operands.push_back({.kind = Kind::kName, .span = name, .text = declared.text});
  return {.kind = Kind::kFinally, .span = name, .operands = {std::move(call)}};
}

Expr Using(const SyntaxNode& node) {
  Expr block = MakeExpr(Kind::kBlock, node);
  if (node.First().Is("variable_declaration")) {
    Declare(node.First(), block.operands);
  } else {
    block.operands.push_back(MakeExpr(Kind::kDeclare, node.First(), "<used>", Lowered(node.First())));
  }
  const std::size_t count = block.operands.size();
  block.operands.push_back(Lowered(node["body"]));
  for (std::size_t i = count; i-- > 0;) block.operands.push_back(Disposal(block.operands[i]));
  return block;
}

Expr Try(const SyntaxNode& node) {
  Expr block = MakeExpr(Kind::kTry, node, "", Lowered(node["body"]));
  for (const SyntaxNode& clause : node.Children()) {
    if (clause.Is("finally_clause"))
      block.operands.push_back(MakeExpr(Kind::kFinally, clause, "", Lowered(clause.Last())));
    if (!clause.Is("catch_clause")) continue;
    std::string types = TypeOf(clause.Child("catch_declaration")["type"]).name;
    // With a filter it no longer takes all of its type.
    if (clause.Child("catch_filter_clause")) types += "?";
    block.operands.push_back(MakeExpr(Kind::kCatch, clause, types, Lowered(clause["body"])));
  }
  return block;
}

Expr If(const SyntaxNode& node) {
  std::vector<std::pair<Expr, Expr>> branches;
  SyntaxNode next = node;
  for (; next.Is("if_statement"); next = next["alternative"])
    branches.emplace_back(Lowered(next["condition"]), Lowered(next["consequence"]));
  if (next) branches.emplace_back(Expr(), Lowered(next));
  return MakeChain(node, std::move(branches));
}

Expr For(const SyntaxNode& node) {
  Expr block = MakeExpr(Kind::kBlock, node);
  if (node["initializer"].Is("variable_declaration")) {
    Declare(node["initializer"], block.operands);
  } else {
    block.operands.push_back(Lowered(node["initializer"]));
  }
  block.operands.push_back(
      MakeExpr(Kind::kLoop, node, "", Lowered(node["condition"]), Lowered(node["body"]), Lowered(node["update"])));
  return block;
}

Expr ForEach(const SyntaxNode& node) {
  const SyntaxNode target = node["left"];
  Expr body = Lowered(node["body"]);
  if (!target.Is("identifier")) {
    Expr block = MakeExpr(Kind::kBlock, node["body"]);
    for (const SyntaxNode& part : target.Children()) {
      const SyntaxNode name = part.Is("argument") ? part.Last()["name"] : part;
      block.operands.push_back(
          MakeExpr(Kind::kDeclare, part, NameOf(name), MakeUnpacking(part, "<item>", block.operands.size())));
    }
    block.operands.push_back(std::move(body));
    body = std::move(block);
  }
  return MakeExpr(Kind::kForEach, node, target.Is("identifier") ? NameOf(target) : "<item>", Lowered(node["right"]),
                  std::move(body));
}

/// No build's symbols are known, so any one of the sections may be compiled.
Expr Conditional(const SyntaxNode& node) {
  std::vector<std::pair<Expr, Expr>> branches;
  for (SyntaxNode section = node; section; section = section["alternative"]) {
    std::vector<SyntaxNode> statements = section.Children();
    std::erase_if(statements, [&](const SyntaxNode& each) {
      return each.Where() == section["condition"].Where() || each.Where() == section["alternative"].Where();
    });
    branches.emplace_back(section["condition"] ? MakeExpr(Kind::kOther, section["condition"]) : Expr(),
                          BlockOf(section, statements));
  }
  return MakeChain(node, std::move(branches));
}

void Return(Expr& code, const TypeName& type, const Expr& items) {
  if (code.kind == Kind::kLambda) return;
  if (code.kind != Kind::kReturn) {
    for (Expr& part : code.operands) Return(part, type, items);
  } else if (items) {
    code.operands = {items};
  } else if (code[0].kind == Kind::kNew && code[0].type.name.empty()) {
    code.operands[0].type = type;
  }
}

}  // namespace

Expr BlockOf(const SyntaxNode& at, const std::vector<SyntaxNode>& statements) {
  Expr block = MakeExpr(Kind::kBlock, at);
  // A local function can be called before its place.
  for (const SyntaxNode& node : statements) {
    if (node.Is("local_function_statement"))
      block.operands.push_back(
          MakeExpr(Kind::kDeclare, node["name"], NameOf(node["name"]), MakeBuiltIn(node, "<local>", LambdaOf(node))));
  }
  std::vector<Expr> disposals;
  for (const SyntaxNode& node : statements) {
    if (node.Is("local_declaration_statement")) {
      const std::size_t first = block.operands.size();
      Declare(node.Child("variable_declaration"), block.operands);
      if (node.Child("using"))
        std::ranges::transform(std::span(block.operands).subspan(first), std::back_inserter(disposals), Disposal);
    } else if (!node.Is("local_function_statement")) {
      block.operands.push_back(Lowered(node));
    }
  }
  std::move(disposals.rbegin(), disposals.rend(), std::back_inserter(block.operands));
  return block;
}

Expr BodyOf(const SyntaxNode& body, const TypeName& result) {
  if (!body) return {};
  if (!body.Is("block")) {
    Expr value = LoweredAs(body.Is("arrow_expression_clause") ? body.First() : body, result);
    if (value.kind != Kind::kJump) value = MakeExpr(Kind::kReturn, body, "", std::move(value));
    return MakeExpr(Kind::kBlock, body, "", std::move(value));
  }
  Expr block = Lowered(body);
  // An iterator gathers what it yields, and returns that.
  const bool yields = Contains(body.Text(), "yield return") && NamesVariable(block, kYielded);
  const Expr items = yields ? MakeExpr(Kind::kName, body, kYielded) : Expr();
  Return(block, result, items);
  if (yields) {
    block.operands.insert(block.operands.begin(),
                          MakeExpr(Kind::kDeclare, body, kYielded, MakeExpr(Kind::kList, body)));
    block.operands.push_back(MakeExpr(Kind::kReturn, body, "", items));
  } else {
    // The last statement's value is not the function's.
    block.operands.emplace_back();
  }
  return block;
}

Expr StatementOf(const SyntaxNode& node) {
  const std::string_view type = node.Type();
  if (type == "block") return BlockOf(node, node.Children());
  if (type == "expression_statement" || type == "global_statement") return Lowered(node.First());
  if (type == "if_statement") return If(node);
  if (type == "return_statement") return MakeExpr(Kind::kReturn, node, "", Lowered(node.First()));
  if (type == "try_statement") return Try(node);
  if (type == "using_statement") return Using(node);
  if (type == "switch_statement") return SwitchStatement(node);
  if (type == "foreach_statement") return ForEach(node);
  if (type == "for_statement") return For(node);
  if (type == "while_statement" || type == "do_statement")
    return MakeExpr(Kind::kLoop, node, "", Lowered(node["condition"]), Lowered(node["body"]));
  if (type == "break_statement") return MakeExpr(Kind::kJump, node, "break");
  if (type == "continue_statement") return MakeExpr(Kind::kJump, node, "continue");
  if (type == "throw_statement" || type == "throw_expression") return MakeExpr(Kind::kJump, node, "throw");
  if (type == "yield_statement") {
    return node.First()
               ? MakeExpr(Kind::kCall, node, "Add", MakeExpr(Kind::kName, node, kYielded), Lowered(node.First()))
               : MakeExpr(Kind::kReturn, node);
  }
  if (type == "preproc_if") return Conditional(node);
  if (type == "local_declaration_statement") return BlockOf(node, {node});
  if (type == "empty_statement") return MakeExpr(Kind::kBlock, node);
  if (IsAmong(type, "lock_statement checked_statement unsafe_statement fixed_statement labeled_statement"))
    return Lowered(node.Last());
  return {};
}

}  // namespace kafkalint::csharp
