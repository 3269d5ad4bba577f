#include <iterator>

#include "languages/jvm/java.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

extern "C" const TSLanguage* tree_sitter_java();

namespace kafkalint::java {
namespace {

using Kind = Expr::Kind;

struct Modifiers {
  std::vector<Annotation> annotations;
  bool is_static = false;
  bool is_final = false;
  bool is_abstract = false;
};

Modifiers ModifiersOf(const SyntaxNode& declaration) {
  Modifiers modifiers;
  for (const SyntaxNode& word : declaration.Child("modifiers").Tokens()) {
    modifiers.is_static |= word.Is("static");
    modifiers.is_final |= word.Is("final");
    modifiers.is_abstract |= word.Is("abstract");
    if (!word.Type().ends_with("annotation")) continue;
    Expr annotation = JavaExpr(word);
    modifiers.annotations.push_back({std::move(annotation.text), annotation.span, std::move(annotation.operands)});
  }
  return modifiers;
}

std::vector<Variable> Parameters(const SyntaxNode& list) {
  std::vector<Variable> parameters;
  for (const SyntaxNode& node : list.Children()) {
    Variable parameter{.span = node.Where(), .annotations = ModifiersOf(node).annotations};
    parameter.is_variadic = node.Is("spread_parameter");
    parameter.name = (parameter.is_variadic ? node.Last() : node)["name"].Text();
    parameter.type = parameter.is_variadic ? TypeName{"Array"} : JavaType(node["type"]);
    parameters.push_back(std::move(parameter));
  }
  return parameters;
}

void AddFields(const SyntaxNode& node, Class& owner) {
  const Modifiers modifiers = ModifiersOf(node);
  const bool is_constant = node.Is("constant_declaration");
  for (const SyntaxNode& declarator : node.Children()) {
    if (!declarator.Is("variable_declarator")) continue;
    owner.fields.push_back({.name = std::string(declarator["name"].Text()),
                            .span = declarator["name"].Where(),
                            .type = JavaType(node["type"]),
                            .annotations = modifiers.annotations,
                            .initial = JavaExpr(declarator["value"]),
                            .is_static = is_constant || modifiers.is_static,
                            .is_final = is_constant || modifiers.is_final});
  }
}

Function FunctionOf(const SyntaxNode& node) {
  Modifiers modifiers = ModifiersOf(node);
  return {.name = std::string(node.Is("constructor_declaration") ? kConstructor : node["name"].Text()),
          .span = node["name"].Where(),
          .result = JavaType(node["type"]),
          .annotations = std::move(modifiers.annotations),
          .parameters = Parameters(node["parameters"]),
          .body = JavaExpr(node["body"]),
          .is_static = modifiers.is_static};
}

void AddEnumConstant(const SyntaxNode& node, Class& owner) {
  Expr made = MakeExpr(Kind::kNew, node, "", Expr());
  made.type.name = AfterLast(owner.name, '.');
  for (const SyntaxNode& argument : node["arguments"].Children()) made.operands.push_back(JavaExpr(argument));
  owner.fields.push_back({.name = std::string(node["name"].Text()),
                          .span = node["name"].Where(),
                          .type = made.type,
                          .initial = made,
                          .is_static = true,
                          .is_final = true});
}

void AddRecordComponents(const SyntaxNode& node, Class& owner) {
  Function constructor{.name = std::string(kConstructor),
                       .span = owner.span,
                       .parameters = Parameters(node["parameters"]),
                       .body = MakeExpr(Kind::kBlock, node)};
  if (const SyntaxNode compact = node["body"].Child("compact_constructor_declaration")) {
    constructor.body = JavaExpr(compact["body"]);
  }
  for (Variable& component : constructor.parameters) {
    component.is_property = component.is_final = true;
    owner.fields.push_back(component);
  }
  owner.functions.push_back(std::move(constructor));
}

/// An annotation's attribute is a field, as in Kotlin, with its default as the initial value.
void AddAttribute(const SyntaxNode& node, Class& owner) {
  owner.fields.push_back({.name = std::string(node["name"].Text()),
                          .span = node["name"].Where(),
                          .type = JavaType(node["type"]),
                          .annotations = ModifiersOf(node).annotations,
                          .initial = JavaExpr(node["value"]),
                          .is_final = true,
                          .is_property = true});
}

bool DeclaresClass(const SyntaxNode& node) {
  return node.Is("class_declaration") || node.Is("interface_declaration") || node.Is("enum_declaration") ||
         node.Is("record_declaration") || node.Is("annotation_type_declaration");
}

void AddClass(const SyntaxNode& node, const std::string& outer, CodeFile& file);

void AddMembers(const SyntaxNode& body, Class& owner, CodeFile& file) {
  for (const SyntaxNode& member : body.Children()) {
    const std::string_view type = member.Type();
    if (type == "field_declaration" || type == "constant_declaration") AddFields(member, owner);
    if (type == "method_declaration" || type == "constructor_declaration")
      owner.functions.push_back(FunctionOf(member));
    if (type == "static_initializer") owner.static_blocks.push_back(JavaExpr(member.Last()));
    if (type == "block") owner.instance_blocks.push_back(JavaExpr(member));
    if (type == "annotation_type_element_declaration") AddAttribute(member, owner);
    if (type == "enum_constant") AddEnumConstant(member, owner);
    if (type == "enum_body_declarations") AddMembers(member, owner, file);
    if (DeclaresClass(member)) AddClass(member, owner.name + ".", file);
  }
}

void AddClass(const SyntaxNode& node, const std::string& outer, CodeFile& file) {
  Modifiers modifiers = ModifiersOf(node);
  Class result{.name = outer + std::string(node["name"].Text()),
               .span = node["name"].Where(),
               .annotations = std::move(modifiers.annotations),
               .is_enum = node.Is("enum_declaration"),
               .is_abstract =
                   modifiers.is_abstract || node.Is("interface_declaration") || node.Is("annotation_type_declaration")};
  result.is_interface = node.Is("interface_declaration");
  for (const SyntaxNode& variable : node["type_parameters"].Children())
    result.type_variables.emplace_back(variable.Child("type_identifier").Text());
  if (node["superclass"]) result.supertypes.push_back(JavaType(node["superclass"].Last()));
  const SyntaxNode interfaces = node["interfaces"] ? node["interfaces"] : node.Child("extends_interfaces");
  for (const SyntaxNode& type : interfaces.Last().Children()) result.supertypes.push_back(JavaType(type));
  if (node.Is("record_declaration")) AddRecordComponents(node, result);
  AddMembers(node["body"], result, file);
  file.classes.push_back(std::move(result));
}

}  // namespace

TypeName JavaType(const SyntaxNode& node) {
  if (node.Is("array_type")) return {"Array", {JavaType(node["element"])}};
  if (node.Is("annotated_type")) return JavaType(node.Last());
  if (node.Is("wildcard")) return {"?"};
  if (!node.Is("generic_type")) return {node.Text() == "var" ? "" : DottedName(node)};
  TypeName type = JavaType(node.First());
  for (const SyntaxNode& argument : node.Last().Children()) type.arguments.push_back(JavaType(argument));
  return type;
}

CodeFile ParseJava(std::string_view text, FileId file) {
  const SyntaxTree tree(tree_sitter_java(), text, file);
  CodeFile facts{.id = file, .problem = tree.problem()};
  for (const SyntaxNode& node : tree.Root().Children()) {
    if (node.Is("package_declaration")) facts.package = DottedName(node.Last());
    if (DeclaresClass(node)) AddClass(node, "", facts);
    if (!node.Is("import_declaration")) continue;
    const std::string path = DottedName(node.First());
    facts.imports.push_back({path, node.Last().Is("asterisk") ? "*" : std::string(AfterLast(path, '.'))});
  }
  return facts;
}

}  // namespace kafkalint::java
