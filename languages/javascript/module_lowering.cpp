#include <algorithm>
#include <utility>

#include "languages/javascript/lowering.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

extern "C" const TSLanguage* tree_sitter_typescript();  // NOLINT(readability-identifier-naming)

// The top level of a file: imports, exports, and the names that other files can see.
namespace kafkalint::javascript {
namespace {

using Kind = Expr::Kind;

std::string ImportPath(const SyntaxNode& source, std::string_view name) {
  std::string specifier = PlainText(source);
  // An empty one would mean the file itself.
  return (specifier.empty() ? "?" : specifier) + ":" + std::string(name);
}

std::string OwnPath(std::string_view name) { return ":" + std::string(name); }

/// The specifier in `require("x")`.
SyntaxNode RequiredBy(const SyntaxNode& call) {
  const SyntaxNode specifier = call["arguments"].First();
  return call.Is("call_expression") && call["function"].Text() == "require" && specifier.Is("string") ? specifier
                                                                                                      : SyntaxNode();
}

bool IsExports(const SyntaxNode& node) { return node.Text() == "module.exports" || node.Text() == "exports"; }

}  // namespace

Expr Lowering::Exports(const SyntaxNode& at) {
  if (!std::exchange(has_exports_, true)) {
    top_.fields.push_back({.name = std::string(kExports),
                           .span = at.Where(),
                           .initial = MakeBuiltIn(at, "<object>"),
                           .is_static = true,
                           .is_final = true});
  }
  return MakeExpr(Kind::kName, at, kExports);
}

void Lowering::Export(std::string_view name, std::string path) {
  file_.imports.push_back({std::move(path), std::string(kExported).append(name)});
}

/// A variable gets its value when it is first used. "<declared>" asks for it in its turn, where it may start something.
void Lowering::AddFields(Statements declarations, bool is_final) {
  for (Expr& declaration : declarations) {
    if (declaration.kind != Kind::kDeclare) continue;
    if (declaration[0] && declaration[0].kind != Kind::kLiteral) {
      Expr& forcing = script_.emplace_back(Expr{.kind = Kind::kCall, .span = declaration.span, .text = "<declared>"});
      forcing.operands = {{}, {.kind = Kind::kName, .span = declaration.span, .text = declaration.text}};
    }
    top_.fields.push_back({.name = std::move(declaration.text),
                           .span = declaration.span,
                           .initial = std::move(declaration.operands[0]),
                           .is_static = true,
                           .is_final = is_final});
  }
}

/// `const A = require("a")`, `const A = require("a").A` and `const {A} = require("a")` are imports.
bool Lowering::Require(const SyntaxNode& target, const SyntaxNode& value) {
  const bool takes_member = value.Is("member_expression");
  const SyntaxNode source = RequiredBy(takes_member ? Bare(value["object"]) : value);
  if (source && target.Is("identifier")) {
    file_.imports.push_back(
        {ImportPath(source, takes_member ? value["property"].Text() : kExports), std::string(target.Text())});
    return true;
  }
  const std::vector<SyntaxNode> parts = target.Children();
  const auto is_plain = [](const SyntaxNode& part) {
    return part.Is("shorthand_property_identifier_pattern") || part["value"].Is("identifier");
  };
  if (!source || takes_member || !target.Is("object_pattern") || !std::ranges::all_of(parts, is_plain)) return false;
  for (const SyntaxNode& part : parts) {
    file_.imports.push_back({ImportPath(source, PlainText(part["key"] ? part["key"] : part)),
                             std::string((part["value"] ? part["value"] : part).Text())});
  }
  return true;
}

void Lowering::TopVariable(const SyntaxNode& declarator, bool is_final) {
  const SyntaxNode name = declarator["name"];
  const SyntaxNode value = Bare(declarator["value"]);
  if (Require(name, value)) return;
  if (name.Is("identifier") && IsFunction(value)) {
    top_.functions.push_back(FunctionOf(value, name));
  } else if (name.Is("identifier") && value.Is("class")) {
    ClassOf(value, name.Text());
  } else {
    Statements declarations;
    Declare(declarator, declarations);
    AddFields(std::move(declarations), is_final);
  }
}

void Lowering::ImportStatement(const SyntaxNode& node) {
  if (const SyntaxNode clause = node.Child("import_require_clause"))
    return file_.imports.push_back({ImportPath(clause["source"], kExports), std::string(clause.First().Text())});
  const auto add = [&](std::string_view name, const SyntaxNode& alias) {
    file_.imports.push_back({ImportPath(node["source"], name), std::string(alias.Text())});
  };
  const SyntaxNode clause = node.Child("import_clause");
  if (!clause) {
    add(kWholeModule, {});
    script_.push_back(
        MakeBuiltIn(node, "<require>", MakeLiteral(node["source"], PlainText(node["source"]), ValueType::kText)));
  }
  for (const SyntaxNode& part : clause.Children()) {
    if (part.Is("identifier")) add("default", part);
    if (part.Is("namespace_import")) add(kWholeModule, part.First());
    for (const SyntaxNode& each : part.Is("named_imports") ? part.Children() : std::vector<SyntaxNode>())
      add(PlainText(each["name"]), each["alias"] ? each["alias"] : each["name"]);
  }
}

void Lowering::ExportStatement(const SyntaxNode& node) {
  const SyntaxNode source = node["source"];
  for (const SyntaxNode& each : node.Child("export_clause").Children())
    Export(PlainText(each["alias"] ? each["alias"] : each["name"]), ImportPath(source, PlainText(each["name"])));
  if (const SyntaxNode name = node.Child("namespace_export")) Export(name.First().Text(), ImportPath(source, "*"));
  if (node.Child("*")) Export(kWholeModule, ImportPath(source, kWholeModule));
  if (node.Child("=")) {
    if (node.Last().Is("identifier")) Export(kExports, OwnPath(node.Last().Text()));
    return script_.push_back(MakeAssignment(node, "=", Exports(node), Lower(node.Last())));
  }
  const SyntaxNode declared = node["declaration"] ? node["declaration"] : Bare(node["value"]);
  std::string name(declared["name"].Text());
  if (declared.Is("class") || declared.Type().ends_with("class_declaration")) {
    name = ClassOf(declared, "", Decorators(node));
  } else if (node["declaration"]) {
    TopLevel(declared);
  } else if (declared.Is("identifier")) {
    name = declared.Text();
  } else if (IsFunction(declared)) {
    return top_.functions.push_back(FunctionOf(declared, node.Child("default")));
  } else if (declared) {
    return AddFields({MakeExpr(Kind::kDeclare, node.Child("default"), "default", Lower(declared))}, true);
  }
  if (node.Child("default")) Export("default", OwnPath(name));
}

/// `Name.prototype.method = function () {}` makes a class of the function `Name`.
bool Lowering::PrototypeMethod(const SyntaxNode& assignment) {
  const SyntaxNode prototype = assignment["left"]["object"];
  if (prototype["property"].Text() != "prototype" || !IsFunction(assignment["right"])) return false;
  const std::string_view name = prototype["object"].Text();
  auto type = std::ranges::find(file_.classes, name, &Class::name);
  if (type == file_.classes.end()) {
    const auto maker = std::ranges::find(top_.functions, name, &Function::name);
    if (maker == top_.functions.end()) return false;
    maker->name = kConstructor;
    type = file_.classes.insert(type, {.name = std::string(name), .span = maker->span, .functions = {*maker}});
    top_.functions.erase(maker);
  }
  // Lowering the method may add classes.
  const auto index = static_cast<std::size_t>(type - file_.classes.begin());
  Function method = FunctionOf(assignment["right"], assignment["left"]["property"]);
  file_.classes[index].functions.push_back(std::move(method));
  return true;
}

/// What CommonJS exports under a plain name is known without running the file, as a base class must be.
void Lowering::NoteCommonExports(const SyntaxNode& assignment) {
  const SyntaxNode target = assignment["left"];
  const SyntaxNode value = Bare(assignment["right"]);
  const std::string_view name = IsExports(target) ? kExports : target["property"].Text();
  if (name.empty() || (name != kExports && !IsExports(target["object"]))) return;
  if (value.Is("identifier")) Export(name, OwnPath(value.Text()));
  if (value.Is("class") && value["name"]) Export(name, OwnPath(value["name"].Text()));
  if (const SyntaxNode source = RequiredBy(value)) Export(name, ImportPath(source, kExports));
  for (const SyntaxNode& entry :
       name == kExports && value.Is("object") ? value.Children() : std::vector<SyntaxNode>()) {
    if (entry.Is("shorthand_property_identifier")) Export(entry.Text(), OwnPath(entry.Text()));
    if (entry["value"].Is("identifier")) Export(PlainText(entry["key"]), OwnPath(entry["value"].Text()));
  }
}

void Lowering::TopLevel(const SyntaxNode& node) {
  const std::string_view type = node.Type();
  if (type == "import_statement") return ImportStatement(node);
  if (type == "export_statement") return ExportStatement(node);
  if (type.ends_with("function_declaration")) return top_.functions.push_back(FunctionOf(node, node["name"]));
  if (type.ends_with("class_declaration")) {
    ClassOf(node, "");
    return;
  }
  if (type == "lexical_declaration" || type == "variable_declaration") {
    for (const SyntaxNode& declarator : node.Children()) TopVariable(declarator, node["kind"].Is("const"));
    return;
  }
  if (const SyntaxNode assignment = node.First();
      type == "expression_statement" && assignment.Is("assignment_expression")) {
    if (PrototypeMethod(assignment)) return;
    NoteCommonExports(assignment);
  }
  Statements statements;
  AddStatement(node, statements);
  if (!statements.empty() && statements[0].kind == Kind::kDeclare) return AddFields(std::move(statements), true);
  std::ranges::move(statements, std::back_inserter(script_));
}

void Lowering::Module(const SyntaxNode& root) {
  for (const SyntaxNode& statement : root.Children()) TopLevel(statement);
  for (Function& function : top_.functions) function.is_static = true;
  // A `let` or a `var` that nothing assigns is as good as a `const`.
  std::vector<std::string_view> assigned;
  const auto note = [&](const Expr& code) {
    ForEachExpr(code, [&](const Expr& part) {
      if (part.kind == Kind::kAssign && part[0].kind == Kind::kName) assigned.emplace_back(part[0].text);
    });
  };
  Expr script = MakeExpr(Kind::kBlock, root);
  script.operands = std::move(script_);
  top_.static_blocks.push_back(std::move(script));
  top_.span = {file_.id};
  Class& top = file_.classes.emplace_back(std::move(top_));
  for (const Class& type : file_.classes) {
    for (const Function& function : type.functions) note(function.body);
    for (const Variable& field : type.fields) note(field.initial);
    std::ranges::for_each(type.static_blocks, note);
  }
  std::ranges::sort(assigned);
  for (Variable& field : top.fields) field.is_final |= !std::ranges::binary_search(assigned, field.name);
}

CodeFile Parse(std::string_view text, FileId file, std::string_view /*path*/) {
  const SyntaxTree tree(tree_sitter_typescript(), text, file);
  CodeFile code = {.id = file, .problem = tree.problem()};
  Lowering(code).Module(tree.Root());
  return code;
}

}  // namespace kafkalint::javascript
