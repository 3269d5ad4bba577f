#include <algorithm>
#include <map>

#include "languages/go/syntax.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

extern "C" const TSLanguage* tree_sitter_go();

namespace kafkalint::go {
namespace {

using Kind = Expr::Kind;

/// By convention: ".../kafka-go" and ".../kafka/v2" are both "kafka".
std::string PackageName(std::string_view path) {
  std::string_view name = AfterLast(path, '/');
  if (name.starts_with('v') && ParseInteger(name.substr(1)) && name.size() < path.size())
    name = AfterLast(path.substr(0, path.size() - name.size() - 1), '/');
  if (name.starts_with("go-")) name.remove_prefix(3);
  return std::string(name.substr(0, name.find_first_of("-.")));
}

void AddImports(const SyntaxNode& node, CodeFile& file) {
  for (const SyntaxNode& spec : node.Children()) {
    if (spec.Is("import_spec_list")) AddImports(spec, file);
    if (!spec.Is("import_spec")) continue;
    const std::string path(spec["path"].First().Text());
    file.imports.push_back({path, !spec["name"]            ? PackageName(path)
                                  : spec["name"].Is("dot") ? "*"
                                                           : std::string(spec["name"].Text())});
  }
}

void AddFields(const SyntaxNode& type, const GoLowering& lowering, Class& owner) {
  if (!type.Is("struct_type")) return;
  for (const SyntaxNode& field : type.First().Children()) {
    const TypeName declared = lowering.Type(field["type"]);
    if (!field["name"]) {
      owner.supertypes.push_back({std::string(AfterLast(declared.name, ':'))});
      owner.fields.push_back({.name = owner.supertypes.back().name, .span = field.Where(), .type = declared});
    }
    for (const SyntaxNode& name : field.Children()) {
      if (name.Is("field_identifier"))
        owner.fields.push_back({.name = std::string(name.Text()), .span = name.Where(), .type = declared});
    }
  }
}

Function FunctionOf(const SyntaxNode& node, GoLowering& lowering) {
  const SyntaxNode& result = node["result"];
  return {.name = std::string(node["name"].Text()),
          .span = node["name"].Where(),
          .result = result.Is("parameter_list") ? TypeName() : lowering.Type(result),
          .parameters = lowering.Parameters(node["parameters"]),
          .body = lowering.Body(node),
          .is_static = !node["receiver"]};
}

void AddVariables(const SyntaxNode& declaration, GoLowering& lowering, Class& package) {
  Expr block;
  lowering.AppendDeclarations(declaration, block);
  for (const Expr& declared : block.operands) {
    package.fields.push_back({.name = declared.text,
                              .span = declared.span,
                              .initial = declared[0],
                              .is_static = true,
                              .is_final = declaration.Is("const_declaration")});
  }
}

}  // namespace

TypeName GoLowering::Type(const SyntaxNode& node) const {
  if (node.Is("pointer_type")) return Type(node.First());
  if (node.Is("generic_type")) return Type(node["type"]);
  if (node.Is("type_identifier") || node.Is("identifier")) return {std::string(node.Text())};
  if (!node.Is("qualified_type") && !node.Is("selector_expression")) return {};
  const auto import = std::ranges::find(imports_, node.First().Text(), &Import::alias);
  return import == imports_.end() ? TypeName() : TypeName{import->path + ":" + std::string(node.Last().Text())};
}

std::vector<Variable> GoLowering::Parameters(const SyntaxNode& list) const {
  std::vector<Variable> parameters;
  for (const SyntaxNode& node : list.Children()) {
    const bool is_variadic = node.Is("variadic_parameter_declaration");
    const Variable unnamed = {
        .span = node.Where(), .type = is_variadic ? TypeName() : Type(node["type"]), .is_variadic = is_variadic};
    if (!node["name"]) parameters.push_back(unnamed);
    for (const SyntaxNode& name : node.Children()) {
      if (name.Is("identifier")) parameters.emplace_back(unnamed).name = name.Text();
    }
  }
  return parameters;
}

CodeFile ParseGo(std::string_view text, FileId file) {
  const SyntaxTree tree(tree_sitter_go(), text, file);
  CodeFile facts{.id = file, .problem = tree.problem()};
  const std::vector<SyntaxNode> nodes = tree.Root().Children();
  for (const SyntaxNode& node : nodes) {
    if (node.Is("package_clause")) facts.package = node.First().Text();
    if (node.Is("import_declaration")) AddImports(node, facts);
  }
  GoLowering lowering(facts.imports);
  Class package{.span = {file}, .is_file = true};
  std::map<std::string, Class> types;
  const auto type_named = [&](const std::string& name, const SyntaxNode& at) -> Class& {
    return types.try_emplace(name, Class{.name = name, .span = at.Where()}).first->second;
  };
  for (const SyntaxNode& node : nodes) {
    if (node.Is("var_declaration") || node.Is("const_declaration")) AddVariables(node, lowering, package);
    if (node.Is("function_declaration") && node["name"].Text() == "init") {
      package.static_blocks.push_back(
          MakeExpr(Kind::kCall, node, "operator()", MakeExpr(Kind::kLambda, node, "", lowering.Body(node))));
    } else if (node.Is("function_declaration")) {
      package.functions.push_back(FunctionOf(node, lowering));
    } else if (node.Is("method_declaration")) {
      const SyntaxNode& receiver = node["receiver"].First()["type"];
      type_named(lowering.Type(receiver).name, receiver).functions.push_back(FunctionOf(node, lowering));
    }
    for (const SyntaxNode& spec : node.Is("type_declaration") ? node.Children() : std::vector<SyntaxNode>()) {
      Class& type = type_named(std::string(spec["name"].Text()), spec["name"]);
      type.is_abstract = !spec["type"].Is("struct_type");
      AddFields(spec["type"], lowering, type);
    }
  }
  for (auto& [name, type] : types) facts.classes.push_back(std::move(type));
  facts.classes.push_back(std::move(package));
  return facts;
}

}  // namespace kafkalint::go
