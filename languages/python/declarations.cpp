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

/// A method's first parameter becomes a variable that holds the instance, or the class.
Function FunctionOf(const SyntaxNode& decorated, std::string_view owner) {
  const SyntaxNode& node = Undecorated(decorated);
  Function function{.name = std::string(node["name"].Text() == "__init__" ? kConstructor : node["name"].Text()),
                    .span = node["name"].Where(),
                    .parameters = PythonParameters(node["parameters"]),
                    .body = PythonBody(node)};
  for (const SyntaxNode& decorator : decorated.Children()) {
    if (decorator.Is("decorator")) function.annotations.push_back({DottedName(decorator.First()), decorator.Where()});
  }
  const auto has = [&](std::string_view name) {
    return std::ranges::find(function.annotations, name, &Annotation::name) != function.annotations.end();
  };
  function.is_static = owner.empty() || has("staticmethod") || has("classmethod");
  if (owner.empty() || has("staticmethod") || function.parameters.empty()) return function;
  function.body.operands.insert(function.body.operands.begin(),
                                MakeExpr(Kind::kDeclare, node["name"], function.parameters[0].name,
                                         MakeExpr(Kind::kName, node["name"], function.is_static ? owner : "this")));
  function.parameters.erase(function.parameters.begin());
  return function;
}

void AddClass(const SyntaxNode& node, const std::string& outer, CodeFile& file) {
  Class result{.name = outer + std::string(node["name"].Text()), .span = node["name"].Where()};
  for (const SyntaxNode& base : node["superclasses"].Children()) {
    if (base.Is("identifier") || base.Is("attribute")) result.supertypes.push_back({DottedName(base)});
  }
  for (const SyntaxNode& member : node["body"].Children()) {
    if (Undecorated(member).Is("function_definition")) result.functions.push_back(FunctionOf(member, result.name));
    if (Undecorated(member).Is("class_definition")) AddClass(Undecorated(member), result.name + ".", file);
    const SyntaxNode& assignment = member.First();
    if (!assignment.Is("assignment") || !assignment["left"].Is("identifier")) continue;
    result.fields.push_back({.name = std::string(assignment["left"].Text()),
                             .span = assignment["left"].Where(),
                             .type = {DottedName(assignment["type"])},
                             .initial = PythonExpr(assignment["right"]),
                             .is_static = true,
                             .is_final = true});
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
  body.operands.push_back(PythonExpr(function["body"]));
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
