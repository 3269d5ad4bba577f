#include <algorithm>
#include <map>

#include "languages/rust/syntax.h"
#include "model/text.h"
#include "parsers/code/lowering.h"
#include "resolve/units/units.h"

extern "C" const TSLanguage* tree_sitter_rust();

namespace kafkalint::rust {
namespace {

using Kind = Expr::Kind;

constexpr std::string_view kReadAttributes =
    "derive serde arg clap command structopt value envconfig strum default path get post put patch delete";

bool MarksTest(const SyntaxNode& attribute) {
  const std::string_view name = AfterLast(attribute.First().Text(), ':');
  if (name != "cfg") return IsAmong(name, "test rstest bench");
  const std::string condition = DottedName(attribute["arguments"]);
  return condition == "(test)" || condition.starts_with("(all(test,") || condition.starts_with("(any(test,");
}

template <typename Item>
void AppendMoved(std::vector<Item>& from, std::vector<Item>& to) {
  std::ranges::move(from, std::back_inserter(to));
}

}  // namespace

void RustLowering::ForEachDeclared(const std::vector<SyntaxNode>& nodes,
                                   const std::function<void(const SyntaxNode&, std::vector<Annotation>)>& visit) {
  std::vector<Annotation> attributes;
  bool is_test = false;
  for (const SyntaxNode& node : nodes) {
    if (node.Is("inner_attribute_item") && MarksTest(node.First())) return;
    if (node.Is("attribute_item")) {
      is_test = is_test || MarksTest(node.First());
      if (IsAmong(AfterLast(node.First().First().Text(), ':'), kReadAttributes))
        attributes.push_back(AttributeOf(node.First()));
    } else if (!node.Is("visibility_modifier")) {
      if (!std::exchange(is_test, false)) visit(node, std::move(attributes));
      attributes.clear();
    }
  }
}

void RustLowering::OpenNamespace(std::string prefix, const std::vector<SyntaxNode>& nodes) {
  namespaces_.push_back({std::move(prefix)});
  for (const SyntaxNode& node : nodes) {
    if (node.Type().ends_with("_item") && node["name"]) namespaces_.back().names.emplace(node["name"].Text());
  }
  std::vector<std::pair<SyntaxNode, std::vector<Annotation>>> items;
  ForEachDeclared(nodes, [&](const SyntaxNode& node, std::vector<Annotation> attributes) {
    if (node.Is("use_declaration")) return Use(node["argument"], "");
    items.emplace_back(node, std::move(attributes));
  });
  for (auto& [node, attributes] : items) Item(node, std::move(attributes));
}

void RustLowering::Use(const SyntaxNode& tree, const std::string& prefix) {
  const auto spelled = [&](const SyntaxNode& path) {
    std::string text = ReplaceAll(DottedName(path), "::", ".");
    if (text.starts_with('.')) text.erase(0, 1);
    return prefix.empty() ? text : text.empty() || text == "self" ? prefix : prefix + "." + text;
  };
  if (tree.Is("scoped_use_list")) return Use(tree["list"], spelled(tree["path"]));
  if (tree.Is("use_list")) {
    for (const SyntaxNode& part : tree.Children()) Use(part, prefix);
    return;
  }
  if (tree.Is("use_wildcard")) return file_.imports.push_back({Qualified(spelled(tree.First())), "*"});
  const std::string path = spelled(tree.Is("use_as_clause") ? tree["path"] : tree);
  const std::string alias(tree["alias"] ? tree["alias"].Text() : AfterLast(path, '.'));
  file_.imports.push_back({Qualified(path), namespaces_.back().prefix + alias});
  if (!path.starts_with(alias + ".")) namespaces_.back().names.insert(alias);
}

void RustLowering::Module(const SyntaxNode& node, std::span<const Annotation> attributes) {
  const std::string name = namespaces_.back().prefix + std::string(node["name"].Text());
  if (node["body"]) {
    file_.imports.push_back({std::string(kInlineModule), name});
    OpenNamespace(name + ".", node["body"].Children());
    namespaces_.pop_back();
    return;
  }
  const Expr& path = AttributeArgument(attributes, "path", "value");
  file_.imports.push_back({std::string(kModuleFile) + (path ? path.text : ReplaceAll(name, ".", "/")), name});
}

void RustLowering::Fields(const SyntaxNode& list, Class& type) {
  ForEachDeclared(list.Children(), [&](const SyntaxNode& field, std::vector<Annotation> attributes) {
    const bool is_named = field.Is("field_declaration");
    type.fields.push_back({.name = is_named ? std::string(field["name"].Text()) : std::to_string(type.fields.size()),
                           .span = (is_named ? field["name"] : field).Where(),
                           .type = Type(is_named ? field["type"] : field),
                           .annotations = std::move(attributes)});
  });
}

/// The named fields of a variant are in one more class, "Enum.Variant".
void RustLowering::Enum(const SyntaxNode& node, Class type) {
  type.is_enum = true;
  ForEachDeclared(node["body"].Children(), [&](const SyntaxNode& variant, std::vector<Annotation> attributes) {
    Variable field = {.name = std::string(variant["name"].Text()),
                      .span = variant["name"].Where(),
                      .type = {std::string(kVariant)},
                      .annotations = std::move(attributes),
                      .is_static = true};
    Class parts = {.name = type.name + "." + field.name, .span = field.span};
    Fields(variant["body"], parts);
    if (variant["body"].Is("field_declaration_list")) {
      file_.classes.push_back(std::move(parts));
    } else {
      for (Variable& part : parts.fields) field.type.arguments.push_back(std::move(part.type));
    }
    type.fields.push_back(std::move(field));
  });
  file_.classes.push_back(std::move(type));
}

Variable RustLowering::Constant(const SyntaxNode& node) {
  return {.name = std::string(node["name"].Text()),
          .span = node["name"].Where(),
          .type = Type(node["type"]),
          .initial = Expression(node["value"]),
          .is_static = true,
          .is_final = !node.Child("mutable_specifier")};
}

Function RustLowering::FunctionOf(const SyntaxNode& node, std::vector<Annotation> attributes) {
  auto outer_locals = std::exchange(locals_, {});
  Function function = {.name = std::string(node["name"].Text()),
                       .span = node["name"].Where(),
                       .result = Type(node["return_type"]),
                       .annotations = std::move(attributes),
                       .is_static = true};
  const bool outer_returns_option = std::exchange(returns_option_, node["return_type"].Text().starts_with("Option"));
  Expr body = MakeExpr(Kind::kBlock, node["body"]);
  for (const SyntaxNode& parameter : node["parameters"].Children()) {
    if (parameter.Is("self_parameter") || parameter["pattern"].Is("self")) {
      function.is_static = false;
    } else if (parameter.Is("parameter")) {
      function.parameters.push_back(
          {.name = Parameter(parameter["pattern"], body), .span = parameter.Where(), .type = Type(parameter["type"])});
    }
  }
  if (node["body"]) {
    body.operands.push_back(Block(node["body"]));
    if (node["return_type"]) ReturnTail(body);
    function.body = std::move(body);
  }
  locals_ = std::move(outer_locals);
  returns_option_ = outer_returns_option;
  return function;
}

void RustLowering::Members(const SyntaxNode& list, Class& type) {
  ForEachDeclared(list.Children(), [&](const SyntaxNode& member, const std::vector<Annotation>& /*attributes*/) {
    if (member.Type().starts_with("function_")) type.functions.push_back(FunctionOf(member, {}));
    if (member.Is("const_item")) type.fields.push_back(Constant(member));
  });
}

void RustLowering::Implementation(const SyntaxNode& node) {
  const TypeName trait = Type(node["trait"]);
  // Its `fmt` would be taken for that of Display.
  if (AfterLast(trait.name, '.') == "Debug") return;
  Impl impl = {Type(node["type"]), {.span = node["type"].Where()}};
  if (!trait.name.empty()) impl.members.supertypes.push_back(trait);
  std::string outer = std::exchange(self_type_, impl.type.name);
  Members(node["body"], impl.members);
  self_type_ = std::move(outer);
  impls_.push_back(std::move(impl));
}

void RustLowering::Item(const SyntaxNode& node, std::vector<Annotation> attributes) {
  const std::string_view kind = node.Type();
  if (kind == "expression_statement" && node.First().Is("macro_invocation")) return LazyStatics(node.First());
  if (kind == "macro_invocation") return LazyStatics(node);
  if (kind == "impl_item") return Implementation(node);
  if (kind == "mod_item") return Module(node, attributes);
  if (kind == "extern_crate_declaration")
    return file_.imports.push_back(
        {std::string(node["name"].Text()), std::string(node[node["alias"] ? "alias" : "name"].Text())});
  if (!kind.ends_with("_item")) return;
  const std::string name = namespaces_.back().prefix + std::string(node["name"].Text());
  if (kind == "function_item") {
    Function function = FunctionOf(node, std::move(attributes));
    function.name = name;
    return top_.functions.push_back(std::move(function));
  }
  if (kind == "const_item" || kind == "static_item") {
    Variable constant = Constant(node);
    constant.name = name;
    return top_.fields.push_back(std::move(constant));
  }
  Class type = {.name = name, .span = node["name"].Where(), .annotations = std::move(attributes)};
  if (kind == "enum_item") return Enum(node, std::move(type));
  if (kind == "struct_item") {
    Fields(node["body"], type);
  } else if (kind == "trait_item") {
    type.is_abstract = type.is_interface = true;
    for (const SyntaxNode& bound : node["bounds"].Children()) type.supertypes.push_back(Type(bound));
    Members(node["body"], type);
  } else if (kind == "type_item") {
    type.is_abstract = true;
    type.supertypes = {{std::string(kAliasOf), {Type(node["type"])}}};
  } else {
    return;
  }
  file_.classes.push_back(std::move(type));
}

void RustLowering::File(const SyntaxNode& root) {
  OpenNamespace("", root.Children());
  std::map<std::string, std::size_t> declared;
  for (std::size_t i = 0; i < file_.classes.size(); ++i) {
    if (!file_.classes[i].is_abstract) declared.emplace(file_.classes[i].name, i);
  }
  for (auto& [type, members] : impls_) {
    if (const auto own = declared.find(type.name); own != declared.end()) {
      Class& whole = file_.classes[own->second];
      AppendMoved(members.functions, whole.functions);
      AppendMoved(members.fields, whole.fields);
      AppendMoved(members.supertypes, whole.supertypes);
    } else {
      members.name = std::string(kImplOf) + "." + type.name;
      members.supertypes.insert(members.supertypes.begin(), {std::string(kImplOf), {type}});
      file_.classes.push_back(std::move(members));
    }
  }
  file_.classes.push_back(std::move(top_));
  for (const std::string& path : spelled_paths_) file_.imports.push_back({path, ""});
}

CodeFile ParseRust(std::string_view text, FileId file) {
  // Generated code is often huge, and holds no client.
  const bool is_generated = Contains(text.substr(0, 400), "@generated");
  const SyntaxTree tree(tree_sitter_rust(), is_generated ? "" : text, file);
  CodeFile facts{.id = file, .problem = tree.problem()};
  RustLowering(facts).File(tree.Root());
  return facts;
}

}  // namespace kafkalint::rust
