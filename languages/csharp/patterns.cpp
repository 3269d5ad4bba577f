// Patterns become conditions, and a `switch` a chain of them.

#include <algorithm>
#include <iterator>

#include "languages/csharp/syntax.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

namespace kafkalint::csharp {
namespace {

using Kind = Expr::Kind;

constexpr std::string_view kSubject = "<subject>";

Expr Joined(const SyntaxNode& at, std::string_view op, Expr left, Expr right) {
  return left ? MakeExpr(Kind::kBinary, at, op, std::move(left), std::move(right)) : right;
}

/// `subject` is a name, or a chain of fields.
Expr Matches(const SyntaxNode& pattern, const Expr& subject) {
  if (pattern.Is("parenthesized_pattern")) return Matches(pattern.First(), subject);
  if (pattern.Is("negated_pattern")) return MakeExpr(Kind::kUnary, pattern, "!", Matches(pattern.First(), subject));
  if (pattern.Is("or_pattern") || pattern.Is("and_pattern")) {
    return Joined(pattern, pattern.Is("or_pattern") ? "||" : "&&", Matches(pattern["left"], subject),
                  Matches(pattern["right"], subject));
  }
  if (pattern.Is("discard")) return MakeLiteral(pattern, "true", ValueType::kBool);
  if (pattern.Is("relational_pattern"))
    return Joined(pattern, pattern.Tokens().front().Text(), subject, Lowered(pattern.First()));
  if (pattern.Is("constant_pattern")) return Joined(pattern, "==", subject, Lowered(pattern.First()));
  if (!pattern.Type().ends_with("_pattern")) return Joined(pattern, "==", subject, Lowered(pattern));

  const bool only_excludes_null =
      pattern["type"].Text() == "string" || (pattern.First().Is("property_pattern_clause") && !pattern.First().First());
  Expr test = Joined(pattern, "!=", subject, MakeLiteral(pattern, "", ValueType::kNull));
  if (!only_excludes_null) test = Joined(pattern, "&&", std::move(test), MakeExpr(Kind::kOther, pattern));
  if (!pattern["name"]) return test;
  return Sequence(pattern, MakeExpr(Kind::kDeclare, pattern, NameOf(pattern["name"]), subject), std::move(test));
}

bool IsLabel(const SyntaxNode& node) {
  return !node.Type().ends_with("_statement") && !node.Is("block") && !node.Is("preproc_if");
}

/// Takes out each `break` that leaves the switch. What follows a conditional one may or may not run.
bool DropBreaks(Expr& code) {
  if (code.kind == Kind::kJump && code.text == "break") {
    code = {};
    return true;
  }
  if (code.kind == Kind::kLoop || code.kind == Kind::kForEach || code.kind == Kind::kLambda) return false;
  bool breaks = false;
  std::size_t rest = code.operands.size();
  for (std::size_t i = 0; i < code.operands.size(); ++i) {
    if (DropBreaks(code.operands[i]) && !std::exchange(breaks, true)) rest = i + 1;
  }
  if (code.kind != Kind::kBlock || rest >= code.operands.size()) return breaks;
  Expr tail = {.kind = Kind::kBlock, .span = code.operands[rest].span};
  std::move(code.operands.begin() + static_cast<std::ptrdiff_t>(rest), code.operands.end(),
            std::back_inserter(tail.operands));
  code.operands.resize(rest);
  Expr& perhaps = code.operands.emplace_back(Expr{.kind = Kind::kChoice, .span = tail.span, .operands = {Expr()}});
  perhaps.operands.push_back(std::move(tail));
  return true;
}

Expr Switch(const SyntaxNode& at, const SyntaxNode& subject, std::vector<std::pair<Expr, Expr>> branches) {
  return MakeExpr(Kind::kBlock, at, "", MakeExpr(Kind::kDeclare, subject, kSubject, Lowered(subject)),
                  MakeChain(at, std::move(branches)));
}

/// Absent for the label that takes all the rest.
Expr LabelTest(const SyntaxNode& section) {
  const SyntaxNode pattern = section.First();
  const SyntaxNode guard = section.Child("when_clause");
  if (section.Child("default") || (pattern.Text() == "_" && !guard)) return {};
  Expr test = Matches(pattern, MakeExpr(Kind::kName, pattern, kSubject));
  return guard ? Joined(guard, "&&", std::move(test), Lowered(guard.First())) : test;
}

}  // namespace

Expr IsPattern(const SyntaxNode& node) {
  const SyntaxNode subject = node["expression"];
  if (subject.Is("identifier")) return Matches(node["pattern"], Lowered(subject));
  return Sequence(node, MakeExpr(Kind::kDeclare, subject, "<tested>", Lowered(subject)),
                  Matches(node["pattern"], MakeExpr(Kind::kName, subject, "<tested>")));
}

Expr SwitchStatement(const SyntaxNode& node) {
  constexpr int kMostLabels = 32;
  std::vector<std::pair<Expr, Expr>> branches;
  Expr labels;
  int count = 0;
  bool is_default = false;
  for (const SyntaxNode& section : node["body"].Children()) {
    Expr test = LabelTest(section);
    is_default |= !test;
    if (test) labels = ++count > kMostLabels ? MakeExpr(Kind::kOther, section) : Joined(section, "||", labels, test);
    std::vector<SyntaxNode> statements = section.Children();
    std::erase_if(statements, IsLabel);
    if (statements.empty()) continue;
    Expr body = BlockOf(section, statements);
    DropBreaks(body);
    branches.emplace_back(std::exchange(is_default, false) ? Expr() : labels, std::move(body));
    labels = {};
    count = 0;
  }
  return Switch(node, node["value"], std::move(branches));
}

Expr SwitchExpression(const SyntaxNode& node) {
  std::vector<std::pair<Expr, Expr>> branches;
  for (const SyntaxNode& arm : node.Children()) {
    if (arm.Is("switch_expression_arm")) branches.emplace_back(LabelTest(arm), Lowered(arm.Last()));
  }
  if (!branches.empty() && branches.back().first) branches.emplace_back(Expr(), MakeExpr(Kind::kJump, node, "throw"));
  return Switch(node, node.First(), std::move(branches));
}

}  // namespace kafkalint::csharp
