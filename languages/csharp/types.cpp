#include <string>

#include "languages/csharp/forms.h"
#include "languages/csharp/syntax.h"
#include "parsers/code/lowering.h"

namespace kafkalint::csharp {
namespace {

TypeName GenericType(const SyntaxNode& node) {
  TypeName type = {std::string(NameOf(node))};
  for (const SyntaxNode& argument : node.Last().Children()) type.arguments.push_back(TypeOf(argument));
  if (IsAmong(type.name, "Task ValueTask Nullable") && type.arguments.size() == 1) return type.arguments[0];
  if (IsAmong(type.name,
              "List IList IEnumerable ICollection IReadOnlyList IReadOnlyCollection HashSet ISet IReadOnlySet "
              "Collection ImmutableArray ImmutableList IImmutableList")) {
    type.name = "[]";
  } else if (IsAmong(type.name, "Dictionary IDictionary IReadOnlyDictionary ConcurrentDictionary SortedDictionary")) {
    type.name = "map";
  } else {
    // `typeof(Handler<,>)` has commas alone.
    const auto commas = static_cast<std::size_t>(std::ranges::count(node.Text(), ','));
    type.name += "`" + std::to_string(type.arguments.empty() ? commas + 1 : type.arguments.size());
  }
  return type;
}

}  // namespace

std::string_view NameOf(const SyntaxNode& name) {
  const std::string_view text = (name.Is("generic_name") ? name.First() : name).Text();
  return text.substr(text.starts_with('@') ? 1 : 0);
}

TypeName TypeOf(const SyntaxNode& type) {
  if (type.Is("nullable_type") || type.Is("ref_type") || type.Is("scoped_type")) return TypeOf(type["type"]);
  if (type.Is("array_type")) return {"[]", {TypeOf(type["type"])}};
  if (type.Is("generic_name")) return GenericType(type);
  if (type.Is("alias_qualified_name")) return TypeOf(type["name"]);
  if (type.Is("qualified_name")) {
    TypeName last = TypeOf(type["name"]);
    const std::string qualifier = TypeOf(type["qualifier"]).name;
    if (qualifier != "System" && !qualifier.starts_with("System.")) last.name.insert(0, qualifier + ".");
    return last;
  }
  const std::string_view name = type.Is("identifier") || type.Is("predefined_type") ? NameOf(type) : "";
  if (IsAmong(name, "var void dynamic object Task ValueTask")) return {};
  return {std::string(name == "String"    ? "string"
                      : name == "Boolean" ? "bool"
                      : name == "Int32"   ? "int"
                      : name == "Int64"   ? "long"
                                          : name)};
}

std::vector<Variable> ParametersOf(const SyntaxNode& list) {
  std::vector<Variable> parameters;
  for (const SyntaxNode& node : list.Children()) {
    if (!node.Is("parameter")) continue;
    Variable& parameter = parameters.emplace_back(Variable{
        .name = std::string(NameOf(node["name"])), .span = node["name"].Where(), .type = TypeOf(node["type"])});
    if (node.Child("=")) parameter.initial = LoweredAs(node.Last(), parameter.type);
    const SyntaxNode attribute = node.Child("attribute_list").First();
    if (attribute["name"].Text().starts_with("FromKeyedServices")) {
      const SyntaxNode key = attribute.Last().First().Last();
      parameter.annotations.push_back(
          {"FromKeyedServices", attribute.Where(), {MakeExpr(Expr::Kind::kNamed, key, "value", Lowered(key))}});
    }
  }
  // The grammar gives a `params` parameter no node of its own.
  if (list["name"]) {
    parameters.push_back({.name = std::string(NameOf(list["name"])),
                          .span = list["name"].Where(),
                          .type = TypeOf(list["type"]),
                          .is_variadic = true});
  }
  return parameters;
}

}  // namespace kafkalint::csharp
