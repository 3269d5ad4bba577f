#include <string>

#include "languages/csharp/forms.h"
#include "languages/csharp/syntax.h"
#include "parsers/code/lowering.h"

extern "C" const TSLanguage* tree_sitter_c_sharp();

namespace kafkalint::csharp {
namespace {

using Kind = Expr::Kind;

bool HasModifier(const SyntaxNode& node, std::string_view words) {
  return std::ranges::any_of(
      node.Children(), [&](const SyntaxNode& each) { return each.Is("modifier") && IsAmong(each.Text(), words); });
}

std::vector<Annotation> AttributesOf(const SyntaxNode& node) {
  std::vector<Annotation> annotations;
  for (const SyntaxNode& list : node.Children()) {
    for (const SyntaxNode& attribute : list.Is("attribute_list") ? list.Children() : std::vector<SyntaxNode>()) {
      if (!attribute.Is("attribute")) continue;
      Annotation& annotation = annotations.emplace_back(
          Annotation{std::string(BareName(TypeOf(attribute["name"]).name)), attribute.Where()});
      if (const SyntaxNode first = attribute.Child("attribute_argument_list").First())
        annotation.arguments.push_back(MakeExpr(Kind::kNamed, first, "value", Lowered(first.Last())));
    }
  }
  return annotations;
}

std::vector<std::string> TypeVariablesOf(const SyntaxNode& node) {
  std::vector<std::string> names;
  for (const SyntaxNode& each : node.Child("type_parameter_list").Children()) names.emplace_back(NameOf(each["name"]));
  return names;
}

/// A call of the base class's constructor, or of another one of the class's own.
Expr ConstructorCall(const SyntaxNode& at, bool is_own, const SyntaxNode& arguments) {
  return WithArguments(MakeExpr(Kind::kCall, at, kConstructor, MakeExpr(Kind::kName, at, is_own ? "this" : "super")),
                       arguments);
}

Function MethodOf(const SyntaxNode& node) {
  Function method = {.name = std::string(NameOf(node["name"])),
                     .span = node["name"].Where(),
                     .result = TypeOf(node["returns"]),
                     .parameters = ParametersOf(node["parameters"]),
                     .is_static = HasModifier(node, "static"),
                     .suspends = HasModifier(node, "async"),
                     .is_extension = HasModifier(node["parameters"].First(), "this")};
  method.annotations = AttributesOf(node);
  method.body = BodyOf(node["body"], method.result);
  for (const std::string& name : TypeVariablesOf(node)) {
    method.parameters.push_back({.name = "<" + name + ">",
                                 .span = method.span,
                                 .type = {std::string(kTypeParameter)},
                                 .initial = MakeExpr(Kind::kOther, node["name"])});
  }
  return method;
}

void AddConstructor(const SyntaxNode& node, Class& type) {
  Function constructor = MethodOf(node);
  if (constructor.is_static) return type.static_blocks.push_back(std::move(constructor.body));
  if (!constructor.body) return;
  const SyntaxNode first = node.Child("constructor_initializer");
  constructor.name = kConstructor;
  constructor.body.operands.insert(
      constructor.body.operands.begin(),
      ConstructorCall(first ? first : node["name"], static_cast<bool>(first.Child("this")), first.First()));
  type.functions.push_back(std::move(constructor));
}

/// Its parameters are fields too, and in a record properties.
void AddPrimaryConstructor(const SyntaxNode& node, Class& type) {
  const SyntaxNode bases = node.Child("base_list");
  const SyntaxNode arguments =
      bases.Child("argument_list") ? bases.Child("argument_list") : bases.First().Child("argument_list");
  Function constructor = {
      .name = std::string(kConstructor),
      .span = type.span,
      .parameters = ParametersOf(node.Child("parameter_list")),
      .body = MakeExpr(Kind::kBlock, node["name"], "", ConstructorCall(node["name"], false, arguments))};
  for (Variable& parameter : constructor.parameters) {
    if (std::ranges::count(type.fields, parameter.name, &Variable::name) == 0)
      type.fields.push_back({.name = parameter.name, .span = parameter.span, .type = parameter.type});
    parameter.is_property = true;
  }
  type.functions.push_back(std::move(constructor));
}

void AddFields(const SyntaxNode& node, Class& type) {
  const SyntaxNode declaration = node.Child("variable_declaration");
  const TypeName declared = TypeOf(declaration["type"]);
  for (const SyntaxNode& variable : declaration.Children()) {
    if (!variable.Is("variable_declarator")) continue;
    type.fields.push_back({.name = std::string(NameOf(variable["name"])),
                           .span = variable["name"].Where(),
                           .type = declared,
                           .initial = variable.Child("=") ? LoweredAs(variable.Last(), declared) : Expr(),
                           .is_static = HasModifier(node, "static const"),
                           .is_final = HasModifier(node, "readonly const")});
  }
}

/// A property without code is a field. One with code is a getter, and maybe a setter.
void AddProperty(const SyntaxNode& node, Class& type) {
  Variable property = {.name = std::string(NameOf(node["name"])),
                       .span = node["name"].Where(),
                       .type = TypeOf(node["type"]),
                       .annotations = AttributesOf(node),
                       .is_static = HasModifier(node, "static")};
  SyntaxNode getter = node["value"].Is("arrow_expression_clause") ? node["value"] : SyntaxNode();
  const bool is_public = HasModifier(node, "public") && !property.is_static;
  if (is_public) property.annotations.push_back({std::string(kReadable)});
  for (const SyntaxNode& accessor : node["accessors"].Children()) {
    if (accessor["name"].Text() == "get") {
      getter = accessor["body"];
      continue;
    }
    if (is_public && !accessor.Child("modifier")) property.annotations.push_back({std::string(kSettable)});
    if (!accessor["body"]) continue;
    type.functions.push_back({.name = std::string(kSetter) + property.name,
                              .span = accessor["name"].Where(),
                              .parameters = {{.name = "value", .span = property.span, .type = property.type}},
                              .body = BodyOf(accessor["body"], {}),
                              .is_static = property.is_static});
  }
  if (getter) {
    property.annotations.push_back({std::string(kGetter)});
    type.functions.push_back({.name = property.name,
                              .span = property.span,
                              .result = property.type,
                              .annotations = std::move(property.annotations),
                              .body = BodyOf(getter, property.type),
                              .is_static = property.is_static});
  } else if (!type.is_interface && !HasModifier(node, "abstract")) {
    property.initial = LoweredAs(node["value"], property.type);
    type.fields.push_back(std::move(property));
  }
}

bool DeclaresType(const SyntaxNode& node) {
  return IsAmong(node.Type(),
                 "class_declaration record_declaration struct_declaration interface_declaration enum_declaration");
}

bool IsConditional(const SyntaxNode& node) { return IsAmong(node.Type(), "preproc_if preproc_elif preproc_else"); }

void AddType(const SyntaxNode& node, const std::string& outer, CodeFile& file);

void AddMembers(const SyntaxNode& body, Class& type, CodeFile& file) {
  for (const SyntaxNode& member : body.Children()) {
    if (member.Is("method_declaration")) type.functions.push_back(MethodOf(member));
    if (member.Is("constructor_declaration")) AddConstructor(member, type);
    if (member.Is("field_declaration") || member.Is("event_field_declaration")) AddFields(member, type);
    if (member.Is("property_declaration")) AddProperty(member, type);
    if (DeclaresType(member)) AddType(member, type.name + ".", file);
    if (member.Is("enum_member_declaration")) {
      // A member of an enum is its name.
      type.fields.push_back({.name = std::string(NameOf(member["name"])),
                             .span = member.Where(),
                             .initial = MakeLiteral(member["name"], NameOf(member["name"]), ValueType::kText),
                             .is_static = true,
                             .is_final = true});
    }
    if (!IsConditional(member)) continue;
    // Another build may give a constant another value.
    const std::size_t first = type.fields.size();
    AddMembers(member, type, file);
    for (Variable& field : std::span(type.fields).subspan(member["alternative"] ? first : type.fields.size()))
      field.initial = MakeExpr(Kind::kOther, member);
  }
}

void AddType(const SyntaxNode& node, const std::string& outer, CodeFile& file) {
  Class type = {.name = outer + std::string(NameOf(node["name"])),
                .span = node["name"].Where(),
                .annotations = AttributesOf(node),
                .is_enum = node.Is("enum_declaration"),
                .is_abstract = node.Is("interface_declaration") || HasModifier(node, "abstract static"),
                .is_interface = node.Is("interface_declaration"),
                .type_variables = TypeVariablesOf(node)};
  if (!type.type_variables.empty()) type.name += "`" + std::to_string(type.type_variables.size());
  if (HasModifier(node, "partial")) type.supertypes.push_back({std::string(kNextPart)});
  for (const SyntaxNode& base : node.Child("base_list").Children()) {
    if (!base.Is("argument_list") && !type.is_enum)
      type.supertypes.push_back(TypeOf(base.Is("primary_constructor_base_type") ? base["type"] : base));
  }
  AddMembers(node["body"], type, file);
  if (node.Child("parameter_list")) AddPrimaryConstructor(node, type);
  file.classes.push_back(std::move(type));
}

void AddImport(const SyntaxNode& node, CodeFile& file) {
  const std::string alias(node["name"] ? NameOf(node["name"]) : node.Child("static") ? kStaticImport : "*");
  file.imports.push_back({ReplaceAll(DottedName(node.Last()), "global::", ""),
                          node.Child("global") ? std::string(kGlobalImport) + alias : alias});
}

/// A file with several namespaces is taken to be in the first, and to import the others.
void AddDeclarations(const SyntaxNode& parent, const std::string& outer, CodeFile& file) {
  for (const SyntaxNode& node : parent.Children()) {
    if (node.Is("using_directive")) AddImport(node, file);
    if (DeclaresType(node)) AddType(node, "", file);
    if (IsConditional(node) || node.Is("ERROR")) AddDeclarations(node, outer, file);
    if (!node.Type().ends_with("namespace_declaration")) continue;
    const std::string name = (outer.empty() ? "" : outer + ".") + DottedName(node["name"]);
    if (file.package == outer) file.package = name;
    file.imports.push_back({name, "*"});
    AddDeclarations(node["body"], name, file);
  }
}

}  // namespace

CodeFile ParseCSharp(std::string_view text, FileId file) {
  const SyntaxTree tree(tree_sitter_c_sharp(), text, file);
  CodeFile facts = {.id = file, .problem = tree.problem()};
  AddDeclarations(tree.Root(), "", facts);
  Class top = {.span = {file}, .is_file = true};
  std::vector<SyntaxNode> statements;
  for (const SyntaxNode& node : tree.Root().Children()) {
    if (node.Is("global_statement")) statements.push_back(node.First());
    if (node.Is("preproc_if") && !statements.empty() && !DeclaresType(node.Last())) statements.push_back(node);
  }
  // What the grammar cannot place in a file with a namespace is no program.
  if (!statements.empty() && (facts.package.empty() || !tree.Root().HasError())) {
    Expr body = BlockOf(tree.Root(), statements);
    body.span = {file, statements.front().Where().begin, statements.back().Where().end};
    const Span start = {file, body.span.begin, body.span.begin + 1};
    top.functions.push_back({.name = std::string(kTopLevel),
                             .span = start,
                             .parameters = {{.name = "args", .span = start}},
                             .body = std::move(body),
                             .is_static = true});
  }
  facts.classes.push_back(std::move(top));
  return facts;
}

}  // namespace kafkalint::csharp
