#include <algorithm>
#include <unordered_map>

#include "languages/python/syntax.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

namespace kafkalint::python {
namespace {

using Kind = Expr::Kind;

Expr WithChildren(Expr expr, const SyntaxNode& list) {
  for (const SyntaxNode& child : list.Children()) expr.operands.push_back(PythonExpr(child));
  return expr;
}

Expr Name(const SyntaxNode& node) { return MakeExpr(Kind::kName, node, node.Text()); }
Expr Inner(const SyntaxNode& node) { return PythonExpr(node.First()); }
Expr Nothing(const SyntaxNode& /*node*/) { return {}; }
Expr List(const SyntaxNode& node) { return WithChildren(MakeExpr(Kind::kList, node), node); }
Expr Block(const SyntaxNode& node) { return WithChildren(MakeExpr(Kind::kBlock, node), node); }
Expr Truth(const SyntaxNode& node) { return MakeExpr(Kind::kUnary, node, "?", PythonExpr(node)); }
Expr Boolean(const SyntaxNode& node) { return MakeLiteral(node, node.Type(), ValueType::kBool); }

void AppendPieces(const SyntaxNode& string, Expr& text) {
  const bool is_raw = ContainsIgnoreCase(string.First().Text(), "r");
  const bool is_format = ContainsIgnoreCase(string.First().Text(), "f");
  for (const SyntaxNode& piece : string.Children()) {
    if (piece.Is("interpolation")) {
      const bool is_plain =
          !piece["format_specifier"] && (!piece["type_conversion"] || piece["type_conversion"].Text() == "!s");
      text.operands.push_back(is_plain ? PythonExpr(piece["expression"]) : MakeExpr(Kind::kOther, piece));
    }
    if (!piece.Is("string_content")) continue;
    std::string content = ReplaceAll(piece.Text(), "\r\n", "\n");
    if (is_format) content = ReplaceAll(ReplaceAll(content, "{{", "{"), "}}", "}");
    text.operands.push_back(MakeLiteral(string, is_raw ? content : Unescape(content), ValueType::kText));
  }
}

Expr String(const SyntaxNode& node) {
  Expr text = MakeBuiltIn(node, "<text>");
  for (const SyntaxNode& string : node.Is("string") ? std::vector{node} : node.Children()) AppendPieces(string, text);
  if (text.operands.size() == 1) text.operands.push_back(MakeLiteral(node, "", ValueType::kText));
  const std::string_view written = node.Text();
  const bool is_bytes = ContainsIgnoreCase(written.substr(0, written.find_first_of("'\"")), "b");
  if (text.operands.size() != 2 || text[1].kind != Kind::kLiteral)
    return is_bytes ? MakeExpr(Kind::kCall, node, "encode", std::move(text)) : text;
  text.operands[1].type.name = is_bytes ? "bytes" : "str";
  return text[1];
}

Expr CallOf(const SyntaxNode& node) {
  const SyntaxNode& function = node["function"];
  Expr call = function.Is("identifier") ? MakeBuiltIn(node, function.Text())
              : function.Is("attribute")
                  ? MakeExpr(Kind::kCall, node, function["attribute"].Text(), PythonExpr(function["object"]))
                  : MakeExpr(Kind::kCall, node, "operator()", PythonExpr(function));
  if (call.text == "super") return MakeExpr(Kind::kName, node, "super");
  if (call.text == "__init__" && call[0].text == "super") call.text = kConstructor;
  if (function.Text() == "sys.exit" || function.Text() == "exit") {
    return MakeExpr(Kind::kBlock, node, "", WithChildren(std::move(call), node["arguments"]),
                    MakeExpr(Kind::kJump, node, "throw"));
  }
  if (!node["arguments"].Is("generator_expression")) return WithChildren(std::move(call), node["arguments"]);
  call.operands.push_back(PythonExpr(node["arguments"]));
  return call;
}

Expr AssignTo(const SyntaxNode& target, Expr value) {
  if (target.Is("identifier") || target.Is("attribute") || target.Is("subscript"))
    return MakeExpr(Kind::kAssign, target, "", PythonExpr(target), std::move(value));
  Expr block = MakeExpr(Kind::kBlock, target, "", MakeExpr(Kind::kDeclare, target, "<tuple>", std::move(value)));
  bool follows_rest = false;
  for (const SyntaxNode& part : target.Children()) {
    const bool is_rest = part.Is("list_splat_pattern");
    const std::size_t index = block.operands.size() - 1;
    follows_rest |= is_rest;
    Expr item = follows_rest ? MakeExpr(Kind::kOther, part) : MakeUnpacking(part, "<tuple>", index);
    if (is_rest && part.Where() == target.Last().Where()) {
      const Expr from = MakeLiteral(part, std::to_string(index), ValueType::kLong);
      item = MakeExpr(Kind::kIndex, part, "", MakeExpr(Kind::kName, part, "<tuple>"),
                      MakeBuiltIn(part, "<slice>", from, MakeLiteral(part, "", ValueType::kNull)));
    }
    block.operands.push_back(AssignTo(is_rest ? part.First() : part, std::move(item)));
  }
  return block;
}

/// `for target in items`, with the target's names as variables of the loop.
Expr ForEach(const SyntaxNode& at, const SyntaxNode& target, const SyntaxNode& items, Expr body) {
  Expr source = MakeBuiltIn(items, "<items>", PythonExpr(items));
  if (target.Is("identifier")) return MakeExpr(Kind::kForEach, at, target.Text(), std::move(source), std::move(body));
  Expr block = MakeExpr(Kind::kBlock, at);
  for (const SyntaxNode& part : target.Children())
    block.operands.push_back(
        MakeExpr(Kind::kDeclare, part, part.Text(), MakeUnpacking(part, "<item>", block.operands.size())));
  block.operands.push_back(std::move(body));
  return MakeExpr(Kind::kForEach, at, "<item>", std::move(source), std::move(block));
}

Expr Comprehension(const SyntaxNode& node) {
  std::vector<SyntaxNode> clauses = node.Children();
  if (clauses.size() > 8) return MakeExpr(Kind::kOther, node);
  const Expr result = MakeExpr(Kind::kName, node, "<result>");
  const SyntaxNode& item = node["body"];
  Expr step = item.Is("pair")
                  ? MakeExpr(Kind::kCall, node, "set", result, PythonExpr(item["key"]), PythonExpr(item["value"]))
                  : MakeExpr(Kind::kCall, node, "append", result, PythonExpr(item));
  std::ranges::reverse(clauses);
  for (const SyntaxNode& clause : clauses) {
    if (clause.Is("if_clause")) step = MakeExpr(Kind::kIf, clause, kFilter, Truth(clause.First()), std::move(step));
    if (clause.Is("for_in_clause")) step = ForEach(node, clause["left"], clause["right"], std::move(step));
  }
  Expr empty = item.Is("pair") ? MakeBuiltIn(node, "<map>") : MakeExpr(Kind::kList, node);
  return MakeExpr(Kind::kBlock, node, "", MakeExpr(Kind::kDeclare, node, "<result>", std::move(empty)), std::move(step),
                  result);
}

Expr Comparison(const SyntaxNode& node) {
  const std::vector<SyntaxNode> sides = node.Children();
  if (sides.size() != 2) return MakeExpr(Kind::kOther, node);
  const std::string_view op = node["operators"].Type();
  if (!op.ends_with("in")) {
    return MakeExpr(Kind::kBinary, node,
                    op == "is"       ? "=="
                    : op == "is not" ? "!="
                                     : op,
                    PythonExpr(sides[0]), PythonExpr(sides[1]));
  }
  Expr holds = MakeBuiltIn(node, "<in>", PythonExpr(sides[0]), PythonExpr(sides[1]));
  return op == "in" ? holds : MakeExpr(Kind::kUnary, node, "!", std::move(holds));
}

Expr Arithmetic(const SyntaxNode& node, std::string_view op, Expr left) {
  Expr right = PythonExpr(node["right"]);
  if (op == "|") return MakeBuiltIn(node, "<union>", std::move(left), std::move(right));
  if (op == "%" || op == "/" || op == "**")
    return MakeBuiltIn(node, "<" + std::string(op) + ">", std::move(left), std::move(right));
  return MakeExpr(Kind::kBinary, node, op == "//" ? "/" : op, std::move(left), std::move(right));
}

Expr AugmentedAssignment(const SyntaxNode& node) {
  const std::string_view op = node["operator"].Text();
  return AssignTo(node["left"], Arithmetic(node, op.substr(0, op.size() - 1), PythonExpr(node["left"])));
}

Expr If(const SyntaxNode& node) {
  std::vector<std::pair<Expr, Expr>> branches;
  branches.emplace_back(Truth(node["condition"]), PythonExpr(node["consequence"]));
  for (const SyntaxNode& clause : node.Children()) {
    if (clause.Is("elif_clause")) branches.emplace_back(Truth(clause["condition"]), PythonExpr(clause["consequence"]));
    if (clause.Is("else_clause")) branches.emplace_back(Expr(), PythonExpr(clause["body"]));
  }
  return MakeChain(node, std::move(branches));
}

Expr Conditional(const SyntaxNode& node) {
  const std::vector<SyntaxNode> parts = node.Children();
  if (parts.size() != 3) return MakeExpr(Kind::kOther, node);
  return MakeExpr(Kind::kIf, node, "", Truth(parts[1]), PythonExpr(parts[0]), PythonExpr(parts[2]));
}

/// Whatever the statement opens is handed to "<exit>" at its end.
Expr With(const SyntaxNode& node) {
  Expr block = WithChildren(MakeExpr(Kind::kTry, node), node);
  for (const SyntaxNode& item : node.First().Children()) {
    const SyntaxNode opened = item.First().Is("as_pattern") ? item.First()["alias"].First() : item.First();
    if (opened.Is("identifier") || opened.Is("attribute"))
      block.operands.push_back(MakeExpr(Kind::kFinally, item, "", MakeBuiltIn(item, "<exit>", PythonExpr(opened))));
  }
  return block;
}

Expr Try(const SyntaxNode& node) {
  Expr block = MakeExpr(Kind::kTry, node, "", PythonExpr(node["body"]));
  for (const SyntaxNode& clause : node.Children()) {
    if (clause.Is("block")) continue;
    const Kind kind = clause.Is("except_clause")    ? Kind::kCatch
                      : clause.Is("finally_clause") ? Kind::kFinally
                                                    : Kind::kBlock;
    const bool has_types = kind == Kind::kCatch && !clause.First().Is("block");
    block.operands.push_back(MakeExpr(kind, clause, has_types ? clause.First().Text() : "", PythonExpr(clause.Last())));
  }
  return block;
}

/// A case with a literal or a constant is a comparison. Any other pattern may or may not match.
Expr Match(const SyntaxNode& node) {
  std::vector<std::pair<Expr, Expr>> branches;
  for (const SyntaxNode& branch : node["body"].Children()) {
    const SyntaxNode pattern = branch.First().First();
    Expr value = pattern.Is("string") || pattern.Is("integer") ? PythonExpr(pattern) : Expr();
    for (const SyntaxNode& step : pattern.Is("dotted_name") ? pattern.Children() : std::vector<SyntaxNode>())
      value = value ? MakeExpr(Kind::kField, step, step.Text(), std::move(value)) : Name(step);
    const bool is_plain = branch.Children().size() == 2;
    Expr condition = is_plain && branch.First().Text() == "_" ? Expr() : MakeExpr(Kind::kOther, branch.First());
    if (is_plain && value && value.kind != Kind::kName && !branch.First().Text().starts_with('-'))
      condition = MakeBuiltIn(pattern, "<one of>", MakeExpr(Kind::kName, pattern, "<subject>"), std::move(value));
    branches.emplace_back(std::move(condition), PythonExpr(branch["consequence"]));
  }
  return MakeExpr(Kind::kBlock, node, "", MakeExpr(Kind::kDeclare, node, "<subject>", PythonExpr(node["subject"])),
                  MakeChain(node, std::move(branches)));
}

Expr SliceOf(const SyntaxNode& node) {
  const Expr open = MakeLiteral(node, "", ValueType::kNull);
  std::vector<Expr> ends = {open};
  for (const SyntaxNode& token : node.Tokens()) {
    if (token.Is(":")) ends.push_back(open);
    if (!token.Is(":")) ends.back() = PythonExpr(token);
  }
  return ends.size() == 2 ? MakeBuiltIn(node, "<slice>", ends[0], ends[1]) : MakeExpr(Kind::kOther, node);
}

/// A generator gathers what it yields, and PythonBody returns that.
Expr Yield(const SyntaxNode& node) {
  return MakeExpr(Kind::kCall, node, node.Child("from") ? "extend" : "append", MakeExpr(Kind::kName, node, kYielded),
                  Inner(node));
}

Expr Lambda(const SyntaxNode& node) {
  Expr lambda = MakeExpr(Kind::kLambda, node, "lambda", PythonExpr(node["body"]));
  for (Variable& parameter : PythonParameters(node["parameters"]))
    lambda.operands.push_back(MakeExpr(Kind::kDeclare, node, parameter.name, std::move(parameter.initial)));
  return lambda;
}

/// A decorator may register the function. The function itself stays as it is declared.
Expr Decorated(const SyntaxNode& node) {
  Expr block = MakeExpr(Kind::kBlock, node);
  for (const SyntaxNode& decorator : node.Children()) {
    if (!decorator.Is("decorator")) continue;
    block.operands.push_back(
        MakeBuiltIn(decorator, "<decorate>", PythonExpr(decorator.First()), Name(node["definition"]["name"])));
  }
  return block;
}

Expr Delete(const SyntaxNode& node) {
  const SyntaxNode& target = node.First();
  if (!target.Is("subscript")) return {};
  return MakeExpr(Kind::kCall, node, "pop", PythonExpr(target["value"]), PythonExpr(target["subscript"]));
}

const std::unordered_map<std::string_view, Expr (*)(const SyntaxNode&)>& Lowerings() {
  static const std::unordered_map<std::string_view, Expr (*)(const SyntaxNode&)> kLowerings = {
      {"string", String},
      {"concatenated_string", String},
      {"integer", WideNumberLiteral},
      {"float", NumberLiteral},
      {"true", Boolean},
      {"false", Boolean},
      {"none", [](const SyntaxNode& node) { return MakeLiteral(node, "", ValueType::kNull); }},
      {"identifier", Name},
      {"attribute",
       [](const SyntaxNode& node) {
         return MakeExpr(Kind::kField, node, node["attribute"].Text(), PythonExpr(node["object"]));
       }},
      {"subscript",
       [](const SyntaxNode& node) {
         return MakeExpr(Kind::kIndex, node, "", PythonExpr(node["value"]), PythonExpr(node["subscript"]));
       }},
      {"slice", SliceOf},
      {"yield", Yield},
      {"call", CallOf},
      {"keyword_argument",
       [](const SyntaxNode& node) {
         return MakeExpr(Kind::kNamed, node["name"], node["name"].Text(), PythonExpr(node["value"]));
       }},
      {"list_splat", [](const SyntaxNode& node) { return MakeExpr(Kind::kNamed, node, "*", Inner(node)); }},
      {"dictionary_splat", [](const SyntaxNode& node) { return MakeExpr(Kind::kNamed, node, "**", Inner(node)); }},
      {"list", List},
      {"tuple", List},
      {"set", List},
      {"expression_list", List},
      {"dictionary",
       [](const SyntaxNode& node) {
         Expr map = MakeBuiltIn(node, "<map>");
         for (const SyntaxNode& entry : node.Children())
           map.operands.push_back(entry.Is("pair") ? List(entry) : Inner(entry));
         return map;
       }},
      {"list_comprehension", Comprehension},
      {"set_comprehension", Comprehension},
      {"dictionary_comprehension", Comprehension},
      {"generator_expression", Comprehension},
      {"unary_operator",
       [](const SyntaxNode& node) {
         return MakeExpr(Kind::kUnary, node, node["operator"].Text(), PythonExpr(node["argument"]));
       }},
      {"not_operator",
       [](const SyntaxNode& node) { return MakeExpr(Kind::kUnary, node, "!", Truth(node["argument"])); }},
      {"binary_operator",
       [](const SyntaxNode& node) { return Arithmetic(node, node["operator"].Text(), PythonExpr(node["left"])); }},
      {"boolean_operator",
       [](const SyntaxNode& node) {
         return node["operator"].Is("or")
                    ? MakeExpr(Kind::kBinary, node, "or", PythonExpr(node["left"]), PythonExpr(node["right"]))
                    : MakeExpr(Kind::kBinary, node, "&&", Truth(node["left"]), Truth(node["right"]));
       }},
      {"comparison_operator", Comparison},
      {"conditional_expression", Conditional},
      {"lambda", Lambda},
      {"await", [](const SyntaxNode& node) { return MakeExpr(Kind::kAwait, node, "", Inner(node)); }},
      {"parenthesized_expression", Inner},
      {"expression_statement", Inner},
      {"assignment",
       [](const SyntaxNode& node) {
         return node["right"] ? AssignTo(node["left"], PythonExpr(node["right"])) : Expr();
       }},
      {"augmented_assignment", AugmentedAssignment},
      {"named_expression", [](const SyntaxNode& node) { return AssignTo(node["name"], PythonExpr(node["value"])); }},
      {"as_pattern", [](const SyntaxNode& node) { return AssignTo(node["alias"].First(), Inner(node)); }},
      {"module", Block},
      {"block", Block},
      {"with_statement", With},
      {"with_clause", Block},
      {"with_item",
       [](const SyntaxNode& node) {
         const SyntaxNode& item = node.First();
         if (!item.Is("as_pattern")) return PythonExpr(item);
         return AssignTo(item["alias"].First(), MakeBuiltIn(item, "<enter>", Inner(item)));
       }},
      {"if_statement", If},
      {"match_statement", Match},
      {"try_statement", Try},
      {"for_statement",
       [](const SyntaxNode& node) { return ForEach(node, node["left"], node["right"], PythonExpr(node["body"])); }},
      {"while_statement",
       [](const SyntaxNode& node) {
         return MakeExpr(Kind::kLoop, node, "", Truth(node["condition"]), PythonExpr(node["body"]));
       }},
      {"return_statement", [](const SyntaxNode& node) { return MakeExpr(Kind::kReturn, node, "", Inner(node)); }},
      {"break_statement", [](const SyntaxNode& node) { return MakeExpr(Kind::kJump, node, "break"); }},
      {"continue_statement", [](const SyntaxNode& node) { return MakeExpr(Kind::kJump, node, "continue"); }},
      {"raise_statement", [](const SyntaxNode& node) { return MakeExpr(Kind::kJump, node, "throw"); }},
      {"delete_statement", Delete},
      {"assert_statement", Nothing},
      {"pass_statement", Nothing},
      {"global_statement", Nothing},
      {"nonlocal_statement", Nothing},
      {"import_statement", Nothing},
      {"import_from_statement", Nothing},
      {"function_definition", Nothing},
      {"class_definition", Nothing},
      {"decorated_definition", Decorated},
  };
  return kLowerings;
}

}  // namespace

Expr PythonExpr(const SyntaxNode& node) {
  if (!node) return {};
  const auto lowering = Lowerings().find(node.Type());
  return lowering != Lowerings().end() ? lowering->second(node) : WithChildren(MakeExpr(Kind::kOther, node), node);
}

}  // namespace kafkalint::python
