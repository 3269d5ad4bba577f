#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "languages/jvm/kotlin.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

extern "C" const TSLanguage* tree_sitter_kotlin();

namespace kafkalint::kotlin {
namespace {

using Kind = Expr::Kind;

bool HasModifier(const SyntaxNode& modifiers, std::string_view word) {
  return std::ranges::count(modifiers.Children(), word, &SyntaxNode::Text) > 0;
}

Annotation AnnotationOf(const SyntaxNode& node) {
  const SyntaxNode call = node.Child("constructor_invocation");
  Expr written = MakeExpr(Kind::kOther, node, KotlinType(call ? call.First() : node.Last()).name);
  AppendKotlinArguments(call.Last(), written);
  Annotation annotation{written.text, written.span};
  Expr values = MakeExpr(Kind::kList, call.Last());
  for (Expr& argument : written.operands)
    (argument.kind == Kind::kNamed ? annotation.arguments : values.operands).push_back(std::move(argument));
  if (values.operands.empty()) return annotation;
  annotation.arguments.push_back(
      MakeExpr(Kind::kNamed, node, "value", values.operands.size() == 1 ? values.operands[0] : values));
  return annotation;
}

std::vector<Annotation> Annotations(const SyntaxNode& modifiers) {
  std::vector<Annotation> annotations;
  for (const SyntaxNode& modifier : modifiers.Children()) {
    if (modifier.Is("annotation")) annotations.push_back(AnnotationOf(modifier));
  }
  return annotations;
}

Variable VariableOf(const SyntaxNode& named, const SyntaxNode& modifiers) {
  const SyntaxNode type = KotlinTypeAfterColon(named);
  return {.name = DottedName(named.Child("identifier")),
          .span = named.Where(),
          .type = KotlinType(type),
          .annotations = Annotations(modifiers),
          .is_variadic = HasModifier(modifiers, "vararg"),
          .never_null = !type.Is("nullable_type")};
}

/// The grammar lays each parameter's modifiers, the parameter and its default side by side.
std::vector<Variable> Parameters(const SyntaxNode& list) {
  std::vector<Variable> parameters;
  SyntaxNode modifiers;
  for (const SyntaxNode& node : list.Children()) {
    if (node.Is("parameter_modifiers")) {
      modifiers = node;
    } else if (node.Is("parameter")) {
      parameters.push_back(VariableOf(node, std::exchange(modifiers, {})));
    } else if (!parameters.empty()) {
      parameters.back().initial = KotlinExpr(node);
    }
  }
  return parameters;
}

TypeName ReceiverType(const SyntaxNode& declaration) {
  const SyntaxNode nullable = declaration.Child("nullable_type");
  const SyntaxNode dot = declaration.Child(".");
  if (!dot) return {};
  return KotlinType(nullable && nullable.Where().end <= dot.Where().begin ? nullable : declaration.Child("user_type"));
}

Function FunctionOf(const SyntaxNode& node, bool is_static) {
  return {.name = DottedName(node["name"]),
          .span = node["name"].Where(),
          .result = KotlinType(KotlinTypeAfterColon(node)),
          .annotations = Annotations(node.Child("modifiers")),
          .parameters = Parameters(node.Child("function_value_parameters")),
          .body = KotlinExpr(node.Child("function_body")),
          .is_static = is_static,
          .suspends = HasModifier(node.Child("modifiers"), "suspend"),
          .is_extension = static_cast<bool>(node.Child(".")),
          .receiver = ReceiverType(node)};
}

void AddProperty(const SyntaxNode& node, bool is_static, Class& owner) {
  Variable field = VariableOf(node.Child("variable_declaration"), node.Child("modifiers"));
  const SyntaxNode getter = field.name.empty() ? SyntaxNode() : node.Child("getter").Child("function_body");
  if (getter && node.Child(".")) {
    owner.functions.push_back({.name = field.name,
                               .span = field.span,
                               .result = field.type,
                               .body = KotlinExpr(getter),
                               .is_static = is_static,
                               .is_extension = true,
                               .receiver = ReceiverType(node)});
    return;
  }
  if (getter) {
    // One that is only an expression is a value that waits until it is read.
    field.initial = getter.Child("=") ? KotlinExpr(getter) : MakeExpr(Kind::kOther, getter);
  } else {
    field.initial = KotlinInitializer(node);
  }
  field.is_static = is_static;
  field.is_final = static_cast<bool>(node.Child("val"));
  owner.fields.push_back(std::move(field));
}

Expr ConstructorCall(const SyntaxNode& node, std::string_view target) {
  Expr call = MakeExpr(Kind::kCall, node, kConstructor, MakeExpr(Kind::kName, node, target));
  AppendKotlinArguments(node.Child("value_arguments"), call);
  return call;
}

Function SecondaryConstructor(const SyntaxNode& node) {
  Expr body = MakeExpr(Kind::kBlock, node);
  if (const SyntaxNode call = node.Child("constructor_delegation_call"))
    body.operands.push_back(ConstructorCall(call, call.Child("this") ? "this" : "super"));
  body.operands.push_back(KotlinExpr(node.Child("block")));
  return {.name = std::string(kConstructor),
          .span = node.Where(),
          .annotations = Annotations(node.Child("modifiers")),
          .parameters = Parameters(node.Child("function_value_parameters")),
          .body = std::move(body)};
}

/// Every parameter is kept as a field, since the initial values of properties may use any of them.
Function PrimaryConstructor(const SyntaxNode& node, Class& owner) {
  Function constructor{.name = std::string(kConstructor), .span = owner.span, .body = MakeExpr(Kind::kBlock, node)};
  for (const SyntaxNode& written : node.Child("primary_constructor").Child("class_parameters").Children()) {
    Variable parameter = VariableOf(written, written.Child("modifiers"));
    parameter.initial = KotlinInitializer(written);
    parameter.is_property = true;
    parameter.is_final = !written.Child("var");
    owner.fields.push_back(parameter);
    constructor.parameters.push_back(std::move(parameter));
  }
  for (const SyntaxNode& specifier : node.Child("delegation_specifiers").Children()) {
    const SyntaxNode call = specifier.Child("constructor_invocation");
    owner.supertypes.push_back(KotlinType(call ? call.First() : specifier.First()));
    if (call) constructor.body.operands.push_back(ConstructorCall(call, "super"));
  }
  return constructor;
}

void AddEnumEntry(const SyntaxNode& node, Class& owner) {
  Expr made = MakeExpr(Kind::kNew, node, "", Expr());
  made.type.name = AfterLast(owner.name, '.');
  AppendKotlinArguments(node.Child("value_arguments"), made);
  owner.fields.push_back({.name = DottedName(node.Child("identifier")),
                          .span = node.Where(),
                          .type = made.type,
                          .initial = made,
                          .is_static = true,
                          .is_final = true});
}

void AddClass(const SyntaxNode& node, const std::string& outer, std::vector<Annotation> before, CodeFile& file);

/// The grammar sometimes reads the annotations of a class as an expression of their own, just before it.
std::vector<Annotation> StrayAnnotations(SyntaxNode node) {
  std::vector<Annotation> annotations;
  for (; node.Is("annotated_expression"); node = node.Last()) annotations.push_back(AnnotationOf(node.First()));
  if (node.Is("parenthesized_expression") && !annotations.empty()) {
    annotations.back().arguments.push_back(MakeExpr(Kind::kNamed, node, "value", KotlinExpr(node)));
  }
  return annotations;
}

/// What `init` blocks run is added to `initializers`.
void AddMembers(const SyntaxNode& body, bool is_static, Class& owner, std::vector<Expr>& initializers, CodeFile& file) {
  std::vector<Annotation> stray;
  for (const SyntaxNode& member : body.Children()) {
    const std::string_view type = member.Type();
    if (type == "property_declaration") AddProperty(member, is_static, owner);
    if (type == "function_declaration") owner.functions.push_back(FunctionOf(member, is_static));
    if (type == "secondary_constructor") owner.functions.push_back(SecondaryConstructor(member));
    if (type == "anonymous_initializer") initializers.push_back(KotlinExpr(member.Last()));
    if (type == "enum_entry") AddEnumEntry(member, owner);
    if (type == "companion_object") AddMembers(member.Child("class_body"), true, owner, owner.static_blocks, file);
    if (type == "class_declaration" || type == "object_declaration")
      AddClass(member, owner.is_file ? "" : owner.name + ".", stray, file);
    if (type != "annotated_expression") stray.clear();
    std::ranges::move(StrayAnnotations(member), std::back_inserter(stray));
  }
}

void AddClass(const SyntaxNode& node, const std::string& outer, std::vector<Annotation> before, CodeFile& file) {
  const SyntaxNode modifiers = node.Child("modifiers");
  Class result{.name = outer + DottedName(node["name"]),
               .span = node["name"].Where(),
               .annotations = std::move(before),
               .is_enum = HasModifier(modifiers, "enum"),
               .is_abstract = HasModifier(modifiers, "abstract") || HasModifier(modifiers, "annotation") ||
                              node.Child("interface")};
  result.is_interface = static_cast<bool>(node.Child("interface"));
  for (const SyntaxNode& variable : node.Child("type_parameters").Children())
    result.type_variables.emplace_back(variable.Child("identifier").Text());
  std::ranges::move(Annotations(modifiers), std::back_inserter(result.annotations));
  Function constructor = PrimaryConstructor(node, result);
  const bool is_object = node.Is("object_declaration");
  if (is_object) result.static_blocks = std::exchange(constructor.body.operands, {});
  AddMembers(node.Child(result.is_enum ? "enum_class_body" : "class_body"), is_object, result,
             is_object ? result.static_blocks : constructor.body.operands, file);
  result.functions.insert(result.functions.begin(), std::move(constructor));
  file.classes.push_back(std::move(result));
}

/// The grammar fails on a member that shares its line with the class's closing brace, as in `object A { val b = 1 }`.
/// This puts a line break in place of the space before each brace that ends a line, which keeps every offset.
std::string WithBracesOnOwnLines(std::string_view text) {
  std::string mended(text);
  bool in_comment = false;
  for (std::size_t i = 1; i < mended.size(); ++i) {
    in_comment = text[i] != '\n' && (in_comment || text.substr(i - 1, 3) == " //" || text.substr(i - 1, 3) == "\n//");
    const std::size_t next = text[i] == '}' ? text.find_first_not_of("} \r", i) : i;
    if (!in_comment && text[i] == '}' && text[i - 1] == ' ' && (next == std::string_view::npos || text[next] == '\n'))
      mended[i - 1] = '\n';
  }
  return mended;
}

/// The grammar knows no context parameters, and stumbles over a modifier as a name and over a call of `get` after a
/// property. This blanks the first and misspells the others, which keeps every offset.
void DisguiseStumblingBlocks(std::string& text) {
  static const RE2 kContext(R"((?m)^[ \t]*(context\([^()\n]*\)))", RE2::Latin1);
  static const RE2 kName(
      R"((?m)\b(external|open|inner|sealed|operator|infix|inline)\b(?: ->| ?=|[.,:)?]|\r?$)|^\s*(get)\(\s*[^\s)])",
      RE2::Latin1);
  re2::StringPiece first;
  re2::StringPiece second;
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, kContext, &first);)
    std::fill_n(text.begin() + (first.data() - text.data()), first.size(), ' ');
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, kName, &first, &second);)
    text[static_cast<std::size_t>((first.empty() ? second : first).data() - text.data())] = 'x';
}

CodeFile Lower(const SyntaxTree& tree, FileId file, std::string_view file_class) {
  CodeFile facts{.id = file, .problem = tree.problem()};
  for (const SyntaxNode& node : tree.Root().Children()) {
    if (node.Is("package_header")) facts.package = DottedName(node.Last());
    if (!node.Is("import")) continue;
    const std::string path = DottedName(node.First());
    facts.imports.push_back({path, std::string(node.Child("*")    ? "*"
                                               : node.Child("as") ? node.Last().Text()
                                                                  : AfterLast(path, '.'))});
  }
  Class top{.name = std::string(file_class), .span = {file}, .is_file = true};
  AddMembers(tree.Root(), true, top, top.static_blocks, facts);
  facts.classes.push_back(std::move(top));
  return facts;
}

}  // namespace

TypeName KotlinType(const SyntaxNode& node) {
  if (node.Is("nullable_type") || node.Is("type_projection") || node.Is("parenthesized_type")) {
    return node.Last() ? KotlinType(node.Last()) : TypeName{"?"};
  }
  if (node.Is("function_type")) {
    // Cloud Stream binds a Kotlin function as the Java interface of its shape.
    TypeName type;
    for (const SyntaxNode& parameter : node.Child("function_type_parameters").Children())
      type.arguments.push_back(KotlinType(parameter));
    const TypeName result = KotlinType(node.Last());
    type.name = type.arguments.empty()  ? "java.util.function.Supplier"
                : result.name == "Unit" ? "java.util.function.Consumer"
                                        : "java.util.function.Function";
    if (result.name != "Unit") type.arguments.push_back(result);
    return type;
  }
  TypeName type;
  for (const SyntaxNode& part : node.Children()) {
    if (part.Is("identifier")) type.name.append(type.name.empty() ? "" : ".").append(part.Text());
  }
  for (const SyntaxNode& argument : node.Child("type_arguments").Children())
    type.arguments.push_back(KotlinType(argument));
  return type;
}

CodeFile ParseKotlin(std::string_view text, FileId file, std::string_view file_class) {
  const SyntaxTree tree(tree_sitter_kotlin(), text, file);
  if (!tree.Root().HasError()) return Lower(tree, file, file_class);
  std::string mended = WithBracesOnOwnLines(text) + '\n';
  DisguiseStumblingBlocks(mended);
  const SyntaxTree second(tree_sitter_kotlin(), mended, file);
  // The tree only points into the text, so names and strings are read as they are written.
  std::ranges::copy(text, mended.begin());
  return Lower(second, file, file_class);
}

}  // namespace kafkalint::kotlin
