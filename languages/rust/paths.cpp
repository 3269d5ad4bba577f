#include <algorithm>

#include "languages/rust/syntax.h"
#include "model/text.h"

// Paths and types.
namespace kafkalint::rust {
namespace {

/// Each is as good as its first type argument.
constexpr std::string_view kWrapperTypes =
    "Arc Rc Box Pin Cow Mutex RwLock RefCell Lazy LazyLock LazyCell OnceLock OnceCell Secret SecretBox State Data "
    "Extension";

std::string SpelledPath(const SyntaxNode& node) {
  if (node.Type().starts_with("scoped_")) {
    const std::string name(node["name"].Text());
    return node["path"] ? SpelledPath(node["path"]) + "." + name : name;
  }
  if (node.Type().starts_with("generic_type") || node.Is("qualified_type")) return SpelledPath(node["type"]);
  if (node.Is("bracketed_type")) return SpelledPath(node.First());
  return std::string(node.Text().substr(0, 256));
}

TypeName Primitive(std::string_view name) {
  if (name == "str" || name == "char") return {"string"};
  return {name == "bool" ? "bool" : name.starts_with('f') ? "float" : "int"};
}

}  // namespace

std::string RustLowering::Qualified(std::string path) const {
  std::size_t level = namespaces_.size() - 1;
  const auto is_block = [&] { return AfterLast(namespaces_[level].prefix, '<').ends_with(">."); };
  const auto first = [&] { return std::string_view(path).substr(0, path.find('.')); };
  if (first() == "Self") return self_type_.empty() ? path : self_type_ + path.substr(first().size());
  if (first() == "self" || first() == "super") {
    while (is_block()) --level;
    if (first() == "super" && level == 0) return path;
    if (first() == "self") path.erase(0, first().size() + 1);
    for (; first() == "super" && level > 0; --level) path.erase(0, first().size() + 1);
    path = "self." + namespaces_[level].prefix + path;
    return path.ends_with('.') ? path.substr(0, path.size() - 1) : path;
  }
  for (; level > 0; --level) {
    if (namespaces_[level].names.contains(first())) return namespaces_[level].prefix + path;
  }
  return path;
}

std::string RustLowering::Path(const SyntaxNode& node) {
  std::string path = SpelledPath(node);
  if (locals_.contains(path)) return path;
  path = Qualified(std::move(path));
  if (Contains(path, ".") && path[0] >= 'a' && !path.starts_with("std.")) spelled_paths_.insert(path);
  return path;
}

TypeName RustLowering::Type(const SyntaxNode& node) {
  if (node.Is("reference_type")) return Type(node["type"]);
  if (node.Is("dynamic_type") || node.Is("abstract_type")) return Type(node["trait"]);
  if (node.Is("bounded_type")) return Type(node.First());
  if (node.Is("primitive_type")) return Primitive(node.Text());
  if (node.Is("array_type")) return {"[]", {Type(node["element"])}};
  TypeName type;
  for (const SyntaxNode& argument : (node.Is("tuple_type") ? node : node["type_arguments"]).Children()) {
    if (!argument.Is("lifetime")) type.arguments.push_back(Type(argument));
  }
  if (node.Is("tuple_type")) return {"tuple", std::move(type.arguments)};
  if (!node.Type().ends_with("identifier") && !node.Type().starts_with("generic_type")) return {};
  type.name = Path(node);
  const std::string_view name = AfterLast(type.name, '.');
  if (IsAmong(name, "String PathBuf SecretString")) return {"string"};
  if (name.starts_with("NonZero")) return {"int"};
  if (type.arguments.empty()) return type;
  if (IsAmong(name, kWrapperTypes) || name.ends_with("Result")) return std::move(type.arguments[0]);
  if (IsAmong(name, "Vec VecDeque HashSet BTreeSet IndexSet")) return {"[]", {std::move(type.arguments[0])}};
  if (IsAmong(name, "HashMap BTreeMap IndexMap") && type.arguments.size() >= 2)
    return {"map", {std::move(type.arguments[0]), std::move(type.arguments[1])}};
  if (name == "Option") type.name = "Option";
  return type;
}

}  // namespace kafkalint::rust
