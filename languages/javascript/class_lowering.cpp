#include <utility>

#include "languages/javascript/lowering.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

// Classes, functions and their decorators.
namespace kafkalint::javascript {
namespace {

using Kind = Expr::Kind;

/// The name of a class, also in `Name<T>` and `Name | undefined`. Empty for any other type.
TypeName ClassNameIn(const SyntaxNode& annotation) {
  SyntaxNode type = annotation.First();
  if (type.Is("union_type") && IsAmong(type.Last().Text(), "null undefined")) type = type.First();
  if (type.Is("generic_type")) type = type["name"];
  return {type.Is("type_identifier") || type.Is("nested_type_identifier") ? DottedName(type) : ""};
}

std::vector<SyntaxNode> ParametersOf(const SyntaxNode& function) {
  if (function["parameter"]) return {function["parameter"]};
  std::vector<SyntaxNode> parameters = function["parameters"].Children();
  std::erase_if(parameters, [](const SyntaxNode& each) { return each["pattern"].Is("this"); });
  return parameters;
}

}  // namespace

Annotation Lowering::Decorator(const SyntaxNode& node) {
  const SyntaxNode call = Bare(node.First());
  Annotation decorator = {DottedName(call["function"] ? call["function"] : call), node.Where()};
  for (const SyntaxNode& argument : call["arguments"].Children())
    decorator.arguments.push_back(MakeExpr(Kind::kNamed, argument, "value", Lower(argument)));
  return decorator;
}

std::vector<Annotation> Lowering::Decorators(const SyntaxNode& node) {
  std::vector<Annotation> decorators;
  for (const SyntaxNode& child : node["decorator"] ? node.Children() : std::vector<SyntaxNode>()) {
    if (child.Is("decorator")) decorators.push_back(Decorator(child));
  }
  return decorators;
}

/// A default and a pattern become statements at the start of the body.
Variable Lowering::Parameter(const SyntaxNode& node, std::size_t index, Statements& prologue) {
  SyntaxNode pattern = node["pattern"] ? node["pattern"] : node;
  Variable parameter = {.span = pattern.Where(), .type = ClassNameIn(node["type"]), .annotations = Decorators(node)};
  parameter.is_variadic = pattern.Is("rest_pattern");
  if (parameter.is_variadic) pattern = pattern.First();
  const bool is_plain = pattern.Is("identifier");
  parameter.name = is_plain ? std::string(pattern.Text()) : "argument " + std::to_string(index + 1);
  Expr value = MakeExpr(Kind::kName, pattern, parameter.name);
  if (node["value"]) {
    Expr fallback = Lower(node["value"]);
    if (fallback.kind == Kind::kLiteral) parameter.initial = fallback;
    value = MakeBuiltIn(node, "<default>", std::move(value), std::move(fallback));
  }
  if (node["value"] || !is_plain) Bind(pattern, std::move(value), Kind::kDeclare, prologue);
  parameter.is_property = node.Child("accessibility_modifier") || node.Child("readonly");
  if (parameter.is_property && node["value"]) {
    prologue.push_back(MakeAssignment(
        node, "=", MakeExpr(Kind::kField, node, parameter.name, MakeExpr(Kind::kName, node, "this")), Lower(pattern)));
  }
  return parameter;
}

Expr Lowering::Body(const SyntaxNode& node, Statements prologue) {
  Expr body = MakeExpr(Kind::kBlock, node);
  body.operands = std::move(prologue);
  if (node.Is("statement_block")) {
    body.operands.push_back(Statement(node));
    // The value of the last statement is not the function's.
    body.operands.push_back({.kind = Kind::kReturn, .span = node.Where()});
  } else {
    body.operands.push_back(MakeExpr(Kind::kReturn, node, "", Lower(node)));
  }
  return body;
}

Function Lowering::FunctionOf(const SyntaxNode& node, const SyntaxNode& name) {
  Function function = {
      .name = PlainText(name), .span = name.Where(), .suspends = static_cast<bool>(node.Child("async"))};
  Statements prologue;
  for (const SyntaxNode& parameter : ParametersOf(node))
    function.parameters.push_back(Parameter(parameter, function.parameters.size(), prologue));
  function.body = Body(node["body"], std::move(prologue));
  return function;
}

Expr Lowering::Lambda(const SyntaxNode& node) {
  const bool has_own_this = !node.Is("arrow_function");
  const bool outer_uses_this = std::exchange(uses_this_, false);
  Function function = FunctionOf(node, {});
  if (has_own_this && uses_this_) {
    function.body.operands.insert(function.body.operands.begin(),
                                  MakeExpr(Kind::kDeclare, node, "this", MakeBuiltIn(node, "<this>")));
  }
  uses_this_ = outer_uses_this || (uses_this_ && !has_own_this);
  Expr lambda = MakeExpr(Kind::kLambda, node, "", std::move(function.body));
  if (function.suspends) lambda.type.name = kAsync;
  for (Variable& parameter : function.parameters) {
    lambda.operands.push_back({.kind = Kind::kDeclare, .span = parameter.span, .text = std::move(parameter.name)});
    if (parameter.is_variadic) lambda.text = kRest;
  }
  return lambda;
}

void Lowering::Member(const SyntaxNode& node, std::vector<Annotation> decorators, Class& type) {
  if (node.Is("class_static_block")) return type.static_blocks.push_back(Statement(node["body"]));
  const bool is_field = node.Is("public_field_definition");
  if (is_field) decorators = Decorators(node);
  const SyntaxNode code = is_field ? Bare(node["value"]) : node;
  const bool is_static = static_cast<bool>(node.Child("static"));
  if (IsFunction(code) || (node.Is("method_definition") && !node.Child("set"))) {
    Function& method = type.functions.emplace_back(FunctionOf(code, node["name"]));
    if (method.name == "constructor") method.name = kConstructor;
    method.is_static = is_static;
    method.annotations = std::move(decorators);
    if (node.Child("get")) method.annotations.push_back({std::string(kGetter)});
  } else if (is_field) {
    type.fields.push_back({.name = PlainText(node["name"]),
                           .span = node["name"].Where(),
                           .type = ClassNameIn(node["type"]),
                           .annotations = std::move(decorators),
                           .initial = Lower(node["value"]),
                           .is_static = is_static});
  }
}

std::string Lowering::ClassOf(const SyntaxNode& node, std::string_view name, std::vector<Annotation> decorators) {
  const bool outer_uses_this = uses_this_;
  const SyntaxNode place = node["name"] ? node["name"] : node.Child("class");
  Class type = {.name = std::string(name.empty() ? node["name"].Text() : name),
                .span = place.Where(),
                .annotations = std::move(decorators),
                .is_abstract = node.Is("abstract_class_declaration")};
  if (type.name.empty()) type.name = "class " + std::to_string(place.Where().begin);
  for (Annotation& decorator : Decorators(node)) type.annotations.push_back(std::move(decorator));
  if (const SyntaxNode base = node.Child("class_heritage").Child("extends_clause")["value"])
    type.supertypes.push_back({DottedName(base)});
  type.static_blocks.push_back(MakeBuiltIn(place, "<class>"));
  // A method's decorators stand before it in the class's body.
  std::vector<Annotation> pending;
  for (const SyntaxNode& member : node["body"].Children()) {
    if (member.Is("decorator")) {
      pending.push_back(Decorator(member));
    } else {
      Member(member, std::exchange(pending, {}), type);
    }
  }
  uses_this_ = outer_uses_this;
  return file_.classes.emplace_back(std::move(type)).name;
}

}  // namespace kafkalint::javascript
