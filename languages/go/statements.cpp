#include <algorithm>
#include <utility>

#include "languages/go/syntax.h"
#include "parsers/code/lowering.h"

namespace kafkalint::go {
namespace {

using Kind = Expr::Kind;

std::vector<SyntaxNode> Identifiers(const SyntaxNode& node) {
  std::vector<SyntaxNode> names = node.Children();
  std::erase_if(names, [](const SyntaxNode& name) { return !name.Is("identifier"); });
  return names;
}

bool IsZero(const SyntaxNode& value) {
  const std::string_view text = value.Text();
  return text == "nil" || text == "0" || text == "false" || text == R"("")" || text.ends_with("{}");
}

}  // namespace

Expr GoLowering::Body(const SyntaxNode& function) {
  if (!function["body"]) return {};
  if (!function.Is("func_literal"))
    generic_parameters_ = function["type_parameters"] ? function["parameters"] : SyntaxNode();
  const SyntaxNode outer = std::exchange(results_, function["result"]);
  Expr body = MakeExpr(Kind::kBlock, function["body"]);
  if (const SyntaxNode& receiver = function["receiver"].First()["name"])
    body.operands.push_back(
        MakeExpr(Kind::kDeclare, receiver, receiver.Text(), MakeExpr(Kind::kName, receiver, "this")));
  for (const SyntaxNode& result : results_.Children()) {
    for (const SyntaxNode& name : Identifiers(result))
      body.operands.emplace_back(MakeExpr(Kind::kDeclare, name, name.Text())).type = Type(result["type"]);
  }
  body.operands.push_back(Block(function["body"]));
  results_ = outer;
  if (!function.Is("func_literal")) generic_parameters_ = {};
  return body;
}

Expr GoLowering::Block(const SyntaxNode& node) {
  if (!node) return {};
  Expr block = MakeExpr(Kind::kBlock, node);
  Append(node.Is("if_statement") ? node : node.Child("statement_list"), block);
  return block;
}

void GoLowering::AppendDeclarations(const SyntaxNode& declaration, Expr& block) {
  SyntaxNode values;
  iota_ = 0;
  for (const SyntaxNode& spec :
       declaration.First().Is("var_spec_list") ? declaration.First().Children() : declaration.Children()) {
    // A constant without a value repeats the one above it.
    if (spec["value"] || !spec.Is("const_spec")) values = spec["value"];
    const std::vector<SyntaxNode> written = values.Children();
    const std::vector<SyntaxNode> names = Identifiers(spec);
    for (std::size_t i = 0; i < names.size(); ++i) {
      Expr value = written.empty()      ? Zero(spec["type"])
                   : i < written.size() ? Expression(written[i])
                                        : MakeExpr(Kind::kOther, names[i]);
      if (names.size() > 1 && written.size() == 1)
        value = MakeBuiltIn(spec, "<unpack>", std::move(value), MakeLiteral(spec, "0", ValueType::kLong));
      block.operands.push_back(MakeExpr(Kind::kDeclare, names[i], names[i].Text(), std::move(value)));
      if (spec["type"].Is("pointer_type")) block.operands.back().type = Type(spec["type"]);
    }
    ++iota_;
  }
}

void GoLowering::AppendAssignments(const SyntaxNode& at, const std::vector<SyntaxNode>& targets,
                                   const std::vector<SyntaxNode>& values, bool declares, Expr& block) {
  if (values.empty()) return;
  const bool unpacks = targets.size() > values.size();
  if (unpacks) {
    Expr source = Expression(values[0]);
    if (values[0].Is("index_expression")) source = MakeBuiltIn(values[0], "<look up>", source[0], source[1]);
    block.operands.push_back(MakeExpr(Kind::kDeclare, at, "<values>", std::move(source)));
  }
  for (std::size_t i = 0; i < targets.size(); ++i) {
    Expr value = unpacks ? MakeUnpacking(targets[i], "<values>", i) : Expression(values[i]);
    block.operands.push_back(targets[i].Text() == "_" ? std::move(value)
                             : declares
                                 ? MakeExpr(Kind::kDeclare, targets[i], targets[i].Text(), std::move(value))
                                 : MakeAssignment(at, at["operator"].Text(), Expression(targets[i]), std::move(value)));
  }
}

Expr GoLowering::For(const SyntaxNode& node) {
  const SyntaxNode& head = node.First();
  Expr block = MakeExpr(Kind::kBlock, node);
  if (head.Is("range_clause")) {
    for (const SyntaxNode& name : head["left"].Children()) {
      block.operands.push_back(
          MakeExpr(Kind::kDeclare, name, name.Text(), MakeUnpacking(name, "<item>", block.operands.size())));
    }
    block.operands.push_back(Block(node["body"]));
    return MakeExpr(Kind::kForEach, node, "<item>", MakeBuiltIn(head, "<items>", Expression(head["right"])),
                    std::move(block));
  }
  Expr step;
  Append(head["initializer"], block);
  Append(head["update"], step);
  Expr condition = Expression(head.Is("for_clause") ? head["condition"] : head.Is("block") ? SyntaxNode() : head);
  block.operands.push_back(MakeExpr(Kind::kLoop, node, "", std::move(condition), Block(node["body"]), step[0]));
  return block;
}

/// Also a switch on a type, and a `select`, of whose cases any may run.
Expr GoLowering::Switch(const SyntaxNode& node) {
  Expr block = MakeExpr(Kind::kBlock, node);
  Append(node["initializer"], block);
  const std::string_view subject = node["alias"] ? node["alias"].Text() : "<subject>";
  block.operands.push_back(
      MakeExpr(Kind::kDeclare, node, subject,
               node["value"] ? Expression(node["value"]) : MakeLiteral(node, "true", ValueType::kBool)));
  std::vector<std::pair<Expr, Expr>> branches;
  for (const SyntaxNode& branch : node.Children()) {
    if (!branch.Type().ends_with("_case")) continue;
    Expr condition = branch.Is("default_case") ? Expr() : MakeExpr(Kind::kOther, branch);
    if (branch.Is("expression_case")) {
      condition = MakeBuiltIn(branch, "<one of>", MakeExpr(Kind::kName, branch, "<subject>"));
      for (const SyntaxNode& value : branch["value"].Children()) condition.operands.push_back(Expression(value));
    }
    if (branch.Is("type_case")) {
      condition = MakeBuiltIn(branch, "<has type>", MakeExpr(Kind::kName, branch, subject));
      for (const SyntaxNode& type : branch.Children()) {
        if (!type.Is("statement_list")) condition.operands.push_back(MakeLiteral(type, type.Text(), ValueType::kText));
      }
    }
    if (branch["communication"].Is("send_statement")) Append(branch["communication"], block);
    Expr body = Block(branch);
    if (!body.operands.empty() && body.operands.back().text == "break") body.operands.pop_back();
    Expr received = Expression(branch["communication"]["right"]);
    for (const SyntaxNode& name : branch["communication"]["left"].Children())
      body.operands.insert(body.operands.begin(),
                           MakeExpr(Kind::kDeclare, name, name.Text(), std::exchange(received, {})));
    if (received) body.operands.insert(body.operands.begin(), std::move(received));
    branches.emplace_back(std::move(condition), std::move(body));
  }
  // `select {}` waits for ever.
  if (branches.empty() && node.Is("select_statement")) return MakeExpr(Kind::kUnary, node, "<-");
  block.operands.push_back(MakeChain(node, std::move(branches)));
  return block;
}

/// To return an error and no value is Go's way to throw.
Expr GoLowering::Return(const SyntaxNode& node) {
  std::vector<SyntaxNode> values = node.First().Children();
  for (const SyntaxNode& result : values.empty() ? results_.Children() : std::vector<SyntaxNode>())
    std::ranges::copy(Identifiers(result), std::back_inserter(values));
  if (values.empty()) return MakeExpr(Kind::kReturn, node);
  Expr tuple = MakeBuiltIn(node, "<tuple>");
  for (const SyntaxNode& value : values) tuple.operands.push_back(Expression(value));
  const bool gives_error = results_.Text() == "error" || results_.Last()["type"].Text() == "error";
  const bool has_no_value = values.size() > 1 ? IsZero(values[0]) : results_.Children().size() <= 1;
  if (gives_error && has_no_value && !values.back().Is("nil"))
    return MakeExpr(Kind::kBlock, node, "", std::move(tuple), MakeExpr(Kind::kJump, node, "throw"));
  return MakeExpr(Kind::kReturn, node, "", values.size() == 1 ? tuple[1] : tuple);
}

void GoLowering::Append(const SyntaxNode& node, Expr& block) {
  const std::string_view type = node.Type();
  const auto add = [&](Expr statement) { block.operands.push_back(std::move(statement)); };
  if (type == "statement_list" || type == "labeled_statement") {
    for (const SyntaxNode& statement : node.Children()) Append(statement, block);
  } else if (type == "var_declaration" || type == "const_declaration") {
    AppendDeclarations(node, block);
  } else if (type == "short_var_declaration" || type == "assignment_statement") {
    AppendAssignments(node, node["left"].Children(), node["right"].Children(), type[0] == 's', block);
  } else if (type == "if_statement") {
    Expr scope = MakeExpr(Kind::kBlock, node);
    Append(node["initializer"], scope);
    scope.operands.push_back(MakeExpr(Kind::kIf, node, "", Expression(node["condition"]), Block(node["consequence"]),
                                      Block(node["alternative"])));
    add(std::move(scope));
  } else if (type.ends_with("switch_statement") || type == "select_statement") {
    add(Switch(node));
  }
  if (type == "block") add(Block(node));
  if (type == "expression_statement") add(Expression(node.First()));
  if (type == "send_statement")
    add(MakeExpr(Kind::kCall, node, "<send>", Expression(node["channel"]), Expression(node["value"])));
  if (type == "for_statement") add(For(node));
  if (type == "return_statement") add(Return(node));
  if (type == "inc_statement" || type == "dec_statement")
    add(MakeStep(node, type[0] == 'i' ? "++" : "--", Expression(node.First()), true));
  if (type == "break_statement" || type == "continue_statement")
    add(MakeExpr(Kind::kJump, node, type.substr(0, type.find('_'))));
  if (type == "go_statement") add(MakeExpr(Kind::kSpawn, node, "", Expression(node.First())));
  if (type == "defer_statement") add(MakeExpr(Kind::kDefer, node, "", Expression(node.First())));
}

}  // namespace kafkalint::go
