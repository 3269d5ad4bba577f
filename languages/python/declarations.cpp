#include <algorithm>
#include <set>

#include "languages/python/syntax.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

extern "C" const TSLanguage* tree_sitter_python();

namespace kafkalint::python {
namespace {

using Kind = Expr::Kind;

bool HoldsStatements(const SyntaxNode& node) {
  return node.Is("block") || node.Type().ends_with("_statement") || node.Type().ends_with("_clause");
}

void AddTargets(const SyntaxNode& target, std::vector<SyntaxNode>& names) {
  if (target.Is("identifier")) names.push_back(target);
  if (target.Is("attribute") || target.Is("subscript")) return;
  for (const SyntaxNode& part : target.Children()) AddTargets(part, names);
}

void AddBoundNames(const SyntaxNode& node, std::vector<SyntaxNode>& names) {
  if (node.Type().ends_with("assignment")) AddTargets(node["left"], names);
  if (node.Is("named_expression")) AddTargets(node["name"], names);
  if (node.Is("as_pattern")) AddTargets(node["alias"], names);
  if (!HoldsStatements(node) && !node.Is("module") && !node.Is("assignment") && !node.Is("with_item") &&
      !node.Is("parenthesized_expression") && !node.Is("comparison_operator")) {
    return;
  }
  for (const SyntaxNode& child : node.Children()) AddBoundNames(child, names);
}

/// Calls `visit` on each statement of one scope, those inside `if` and `try` included.
template <typename Visit>
void ForEachStatement(const SyntaxNode& block, const Visit& visit) {
  for (const SyntaxNode& node : block.Children()) {
    visit(node);
    if (HoldsStatements(node) && !node.Is("expression_statement")) ForEachStatement(node, visit);
  }
}

SyntaxNode Undecorated(const SyntaxNode& node) { return node.Is("decorated_definition") ? node["definition"] : node; }

void AddImports(const SyntaxNode& node, CodeFile& file) {
  const std::string from = DottedName(node["module_name"]);
  const std::string prefix = from.empty() || from.ends_with('.') ? from : from + ".";
  for (const SyntaxNode& item : node.Children()) {
    if (item.Where() == node["module_name"].Where()) continue;
    const std::string name = DottedName(item.Is("aliased_import") ? item["name"] : item);
    if (item.Is("wildcard_import")) {
      file.imports.push_back({from, "*"});
    } else if (item.Is("aliased_import") || !from.empty() || !Contains(name, ".")) {
      file.imports.push_back({prefix + name, item["alias"] ? std::string(item["alias"].Text()) : name});
    } else {
      // `import a.b` runs a.b and binds a.
      const std::string top = name.substr(0, name.find('.'));
      file.imports.insert(file.imports.end(), {{name, ""}, {top, top}});
    }
  }
}

void CollectImports(const SyntaxNode& block, CodeFile& file) {
  ForEachStatement(block, [&](const SyntaxNode& node) {
    if (node.Is("import_statement") || node.Is("import_from_statement")) AddImports(node, file);
    if (node.Type().ends_with("_definition")) CollectImports(Undecorated(node)["body"], file);
  });
}

/// Lists and maps get the names that all front ends share, and `Optional` and `Annotated` are left out.
TypeName HintedType(std::string_view hint) {
  hint = Trim(hint.substr(0, 200));
  if (hint.starts_with('"') || hint.starts_with('\'')) hint = hint.substr(1, hint.size() - 2);
  const std::size_t open = hint.find('[');
  if (open == std::string_view::npos) {
    const std::size_t bar = hint.find('|');
    if (bar == std::string_view::npos) return {std::string(hint)};
    const std::string_view first = Trim(hint.substr(0, bar));
    return Trim(hint.substr(bar + 1)) == "None" ? TypeName{std::string(first)} : TypeName();
  }
  const std::string name = Lower(AfterLast(hint.substr(0, open), '.'));
  const std::string_view inside = hint.substr(open + 1, hint.rfind(']') - open - 1);
  const std::size_t comma = inside.find(',');
  if (name == "optional") return HintedType(inside);
  if (name == "annotated") return HintedType(inside.substr(0, comma));
  if (Contains(" dict mapping ", " " + name + " ")) return {"map", {HintedType(inside.substr(comma + 1))}};
  if (Contains(" list set frozenset tuple sequence ", " " + name + " "))
    return {"[]", {HintedType(inside.substr(0, comma))}};
  return {};
}

TypeName TypeOf(const SyntaxNode& hint) {
  TypeName type = HintedType(hint.Text());
  if (type.name == "list" || type.name == "List") type.name = "[]";
  if (type.name == "dict" || type.name == "Dict") type.name = "map";
  return type;
}

/// The calls in a hint, such as the `Field(...)` of `Annotated[str, Field(...)]`.
void AddHintedCalls(const SyntaxNode& hint, std::vector<Annotation>& annotations) {
  if (hint.Is("call")) {
    annotations.push_back(
        {DottedName(hint["function"]), hint.Where(), {MakeExpr(Kind::kNamed, hint, "value", PythonExpr(hint))}});
    return;
  }
  for (const SyntaxNode& part : hint.Children()) AddHintedCalls(part, annotations);
}

void ReturnInstead(Expr& code, const Expr& result) {
  if (code.kind == Kind::kReturn) code.operands = {result};
  if (code.kind == Kind::kLambda || code.kind == Kind::kReturn) return;
  for (Expr& part : code.operands) ReturnInstead(part, result);
}

/// Makes each `return` of a generator give its items. False for any other function.
bool ReturnYielded(Expr& statements, const Expr& items) {
  bool yields = false;
  ForEachExpr(statements, [&](const Expr& part) { yields |= part.kind == Kind::kName && part.text == kYielded; });
  if (yields) ReturnInstead(statements, items);
  return yields;
}

/// A method's first parameter becomes a variable that holds the instance. A class method is given its class.
Function FunctionOf(const SyntaxNode& decorated, std::string_view owner) {
  const SyntaxNode& node = Undecorated(decorated);
  Function function{.name = std::string(node["name"].Text() == "__init__" ? kConstructor : node["name"].Text()),
                    .span = node["name"].Where(),
                    .parameters = PythonParameters(node["parameters"]),
                    .body = PythonBody(node),
                    .suspends = node.Text().starts_with("async")};
  for (const SyntaxNode& decorator : decorated.Children()) {
    if (!decorator.Is("decorator")) continue;
    const SyntaxNode& written = decorator.First();
    function.annotations.push_back({DottedName(written.Is("call") ? written["function"] : written),
                                    decorator.Where(),
                                    {MakeExpr(Kind::kNamed, written, "value", PythonExpr(written))}});
  }
  const auto has = [&](std::string_view name) {
    return std::ranges::find(function.annotations, name, &Annotation::name) != function.annotations.end();
  };
  // pydantic makes a class method of a validator, and Python of `__new__`.
  if (!owner.empty() && !function.parameters.empty() && function.parameters[0].name == "cls" && !has("classmethod"))
    function.annotations.push_back({"classmethod"});
  function.is_static = owner.empty() || has("staticmethod") || has("classmethod");
  if (function.is_static || function.parameters.empty()) return function;
  function.body.operands.insert(
      function.body.operands.begin(),
      MakeExpr(Kind::kDeclare, node["name"], function.parameters[0].name, MakeExpr(Kind::kName, node["name"], "this")));
  function.parameters.erase(function.parameters.begin());
  return function;
}

void AddClass(const SyntaxNode& node, const std::string& outer, CodeFile& file) {
  Class result{.name = outer + std::string(node["name"].Text()), .span = node["name"].Where()};
  for (const SyntaxNode& base : node["superclasses"].Children()) {
    const SyntaxNode& name = base.Is("subscript") ? base["value"] : base;
    if (name.Is("identifier") || name.Is("attribute")) result.supertypes.push_back({DottedName(name)});
    result.is_enum = result.is_enum || name.Text().ends_with("Enum");
    if (base.Is("keyword_argument")) result.annotations.push_back({"<keyword>", base.Where(), {PythonExpr(base)}});
  }
  for (const SyntaxNode& member : node["body"].Children()) {
    if (Undecorated(member).Is("function_definition")) result.functions.push_back(FunctionOf(member, result.name));
    if (Undecorated(member).Is("class_definition")) AddClass(Undecorated(member), result.name + ".", file);
    const SyntaxNode& assignment = member.First();
    if (!assignment.Is("assignment") || !assignment["left"].Is("identifier")) continue;
    result.fields.push_back({.name = std::string(assignment["left"].Text()),
                             .span = assignment["left"].Where(),
                             .type = TypeOf(assignment["type"]),
                             .initial = PythonExpr(assignment["right"]),
                             .is_static = true,
                             .is_final = !assignment["type"] || Contains(assignment["type"].Text(), "ClassVar")});
    AddHintedCalls(assignment["type"], result.fields.back().annotations);
  }
  file.classes.push_back(std::move(result));
}

}  // namespace

std::vector<SyntaxNode> PythonBoundNames(const SyntaxNode& block) {
  std::vector<SyntaxNode> names;
  AddBoundNames(block, names);
  std::set<std::string_view> seen;
  ForEachStatement(block, [&](const SyntaxNode& node) {
    if (!node.Is("global_statement") && !node.Is("nonlocal_statement")) return;
    for (const SyntaxNode& name : node.Children()) seen.insert(name.Text());
  });
  std::erase_if(names, [&](const SyntaxNode& name) { return !seen.insert(name.Text()).second; });
  return names;
}

std::vector<Variable> PythonParameters(const SyntaxNode& list) {
  std::vector<Variable> parameters;
  for (const SyntaxNode& node : list.Children()) {
    if (node.Type().ends_with("_separator")) continue;
    const SyntaxNode& name = node.Is("typed_parameter") ? node.First() : node["name"] ? node["name"] : node;
    parameters.push_back({.name = std::string(name.Is("identifier") ? name.Text() : name.First().Text()),
                          .span = name.Where(),
                          .type = name.Is("identifier") ? TypeOf(node["type"]) : TypeName(),
                          .initial = PythonExpr(node["value"]),
                          .is_variadic = name.Is("list_splat_pattern"),
                          .takes_keywords = name.Is("dictionary_splat_pattern")});
  }
  return parameters;
}

Expr PythonBody(const SyntaxNode& function) {
  Expr body = MakeExpr(Kind::kBlock, function["body"]);
  const std::vector<SyntaxNode> parameters = function["parameters"].Children();
  for (const SyntaxNode& name : PythonBoundNames(function["body"])) {
    const auto is_it = [&](const SyntaxNode& parameter) {
      return parameter.Text() == name.Text() || parameter.First().Text() == name.Text() ||
             parameter.First().First().Text() == name.Text();
    };
    if (std::ranges::none_of(parameters, is_it)) body.operands.push_back(MakeExpr(Kind::kDeclare, name, name.Text()));
  }
  ForEachStatement(function["body"], [&](const SyntaxNode& statement) {
    const SyntaxNode& inner = Undecorated(statement);
    if (!inner.Is("function_definition")) return;
    Expr lambda = MakeExpr(Kind::kLambda, inner["name"], inner["name"].Text(), PythonBody(inner));
    for (Variable& parameter : PythonParameters(inner["parameters"]))
      lambda.operands.push_back(MakeExpr(Kind::kDeclare, inner["name"], parameter.name, std::move(parameter.initial)));
    body.operands.push_back(MakeExpr(Kind::kDeclare, inner["name"], inner["name"].Text(), std::move(lambda)));
  });
  Expr statements = PythonExpr(function["body"]);
  const Expr items = MakeExpr(Kind::kName, function["name"], kYielded);
  if (!ReturnYielded(statements, items)) {
    body.operands.push_back(std::move(statements));
    return body;
  }
  body.operands.push_back(
      MakeExpr(Kind::kDeclare, function["name"], kYielded, MakeExpr(Kind::kList, function["name"])));
  body.operands.push_back(std::move(statements));
  body.operands.push_back(MakeExpr(Kind::kReturn, function["name"], "", items));
  return body;
}

CodeFile ParsePython(std::string_view text, FileId file) {
  const SyntaxTree tree(tree_sitter_python(), text, file);
  CodeFile facts{.id = file, .problem = tree.problem()};
  Class module{.span = {file}, .static_blocks = {PythonExpr(tree.Root())}, .is_file = true};
  CollectImports(tree.Root(), facts);
  for (const SyntaxNode& name : PythonBoundNames(tree.Root()))
    module.fields.push_back({.name = std::string(name.Text()), .span = name.Where(), .is_static = true});
  ForEachStatement(tree.Root(), [&](const SyntaxNode& node) {
    if (Undecorated(node).Is("function_definition")) module.functions.push_back(FunctionOf(node, ""));
    if (Undecorated(node).Is("class_definition")) AddClass(Undecorated(node), "", facts);
  });
  facts.classes.push_back(std::move(module));
  return facts;
}

}  // namespace kafkalint::python
