#include <algorithm>

#include "languages/go/syntax.h"
#include "model/text.h"
#include "parsers/code/lowering.h"

namespace kafkalint::go {
namespace {

using Kind = Expr::Kind;

/// A named map type shows only by its name, as `kafka.ConfigMap` does.
bool IsMapType(const SyntaxNode& type) {
  return type.Is("map_type") || (!type["element"] && type.Text().ends_with("ConfigMap"));
}

Expr String(const SyntaxNode& node) {
  const std::string_view quoted = node.Text();
  if (quoted.size() < 2) return MakeExpr(Kind::kOther, node);
  const std::string_view content = quoted.substr(1, quoted.size() - 2);
  return MakeLiteral(node, quoted[0] == '`' ? ReplaceAll(content, "\r", "") : Unescape(content), ValueType::kText);
}

}  // namespace

/// What `var x T` holds. Where T is no struct of the project, the kNew gives nothing.
Expr GoLowering::Zero(const SyntaxNode& type) const {
  if (type.Is("pointer_type")) return {};
  // A type parameter is whatever the argument of that type is.
  for (const SyntaxNode& parameter : generic_parameters_.Children()) {
    if (parameter["name"] && type.Text().size() == 1 && parameter["type"].Text() == type.Text())
      return MakeBuiltIn(type, "<zero like>", MakeExpr(Kind::kName, type, parameter["name"].Text()));
  }
  if (IsMapType(type)) return MakeBuiltIn(type, "<map>");
  if (type.Is("slice_type")) return MakeExpr(Kind::kList, type);
  if (type.Is("channel_type")) return MakeBuiltIn(type, "<channel>");
  Expr made = MakeExpr(Kind::kNew, type, "zero", Expr());
  made.type = Type(type);
  return made;
}

Expr GoLowering::Composite(const SyntaxNode& at, const SyntaxNode& type, const SyntaxNode& body) {
  const std::vector<SyntaxNode> elements = body.Children();
  const auto has_computed_key = [](const SyntaxNode& element) {
    return element["key"] && !element["key"].First().Is("identifier");
  };
  const bool is_map = IsMapType(type) || std::ranges::any_of(elements, has_computed_key);
  Expr result = is_map            ? MakeBuiltIn(at, "<map>")
                : type["element"] ? MakeExpr(Kind::kList, at)
                                  : MakeExpr(Kind::kNew, at, "", Expr());
  result.type = Type(type);
  const auto value_of = [&](const SyntaxNode& element) {
    const SyntaxNode& value = element.First();
    return value.Is("literal_value") ? Composite(value, type[is_map ? "value" : "element"], value) : Expression(value);
  };
  // The fields of a struct without a name are known by their places.
  const std::vector<SyntaxNode> fields = type.Is("struct_type") ? type.First().Children() : std::vector<SyntaxNode>();
  std::vector<SyntaxNode> names;
  for (const SyntaxNode& field : fields) {
    std::ranges::copy_if(field.Children(), std::back_inserter(names),
                         [](const SyntaxNode& n) { return n.Is("field_identifier"); });
  }
  for (std::size_t i = 0; i < elements.size(); ++i) {
    const SyntaxNode& key = elements[i]["key"] ? elements[i]["key"] : i < names.size() ? names[i] : SyntaxNode();
    Expr value = value_of(elements[i]["key"] ? elements[i]["value"] : elements[i]);
    result.operands.push_back(!key     ? std::move(value)
                              : is_map ? MakeExpr(Kind::kList, elements[i], "", value_of(key), std::move(value))
                                       : MakeExpr(Kind::kNamed, key, key.Text(), std::move(value)));
  }
  return result;
}

Expr GoLowering::Call(const SyntaxNode& node) {
  // The grammar reads `Load[T]` as an index where T could be a value. A type's name has a capital.
  const std::string_view index = AfterLast(node["function"]["index"].Text(), '.');
  const bool is_indexed = !index.empty() && index[0] >= 'A' && index[0] <= 'Z';
  const SyntaxNode function = is_indexed ? node["function"]["operand"] : node["function"];
  const SyntaxNode result = is_indexed ? node["function"]["index"] : node["type_arguments"].First().First();
  const std::vector<SyntaxNode> arguments = node["arguments"].Children();
  if ((function.Text() == "make" || function.Text() == "new") && !arguments.empty()) {
    const bool has_items = arguments[0].Is("slice_type") && arguments.size() > 1 && arguments[1].Text() != "0";
    return has_items ? MakeBuiltIn(node, "<make>", Expression(arguments[1])) : Zero(arguments[0]);
  }
  Expr call = function.Is("identifier") ? MakeBuiltIn(node, function.Text())
              : function.Is("selector_expression")
                  ? MakeExpr(Kind::kCall, node, function["field"].Text(), Expression(function["operand"]))
                  : MakeExpr(Kind::kCall, node, "operator()", Expression(function));
  for (const SyntaxNode& argument : arguments) call.operands.push_back(Expression(argument));
  // A generic loader returns its type argument.
  if (result) {
    Expr typed = MakeExpr(Kind::kCast, node, "", std::move(call));
    typed.type = Type(result);
    return typed;
  }
  const bool ends_program = call.text == "panic" || call.text.starts_with("Fatal") || call.text == "Exit";
  return ends_program ? MakeExpr(Kind::kBlock, node, "", std::move(call), MakeExpr(Kind::kJump, node, "throw")) : call;
}

Expr GoLowering::Expression(const SyntaxNode& node) {
  if (!node) return {};
  const std::string_view type = node.Type();
  if (type == "identifier") return MakeExpr(Kind::kName, node, node.Text());
  if (type.ends_with("string_literal")) return String(node);
  if (type == "int_literal" || type == "float_literal") return WideNumberLiteral(node);
  if (type == "true" || type == "false") return MakeLiteral(node, type, ValueType::kBool);
  if (type == "nil") return MakeLiteral(node, "", ValueType::kNull);
  if (type == "iota") return MakeLiteral(node, std::to_string(iota_), ValueType::kLong);
  if (type == "call_expression") return Call(node);
  if (type == "composite_literal") return Composite(node, node["type"], node["body"]);
  if (type == "parenthesized_expression") return Expression(node.First());
  if (type == "type_conversion_expression" && node["type"].Is("generic_type")) {
    // So it reads `pkg.Load[T](x)`, a call with one argument.
    const SyntaxNode& name = node["type"]["type"];
    const Expr package = name.Is("qualified_type") ? MakeExpr(Kind::kName, name, name.First().Text()) : Expr();
    Expr typed =
        MakeExpr(Kind::kCast, node, "",
                 MakeExpr(Kind::kCall, node, AfterLast(name.Text(), '.'), package, Expression(node["operand"])));
    typed.type = Type(node["type"]["type_arguments"].First().First());
    return typed;
  }
  if (type == "type_conversion_expression" || type == "type_assertion_expression") return Expression(node["operand"]);
  if (type == "variadic_argument") return MakeExpr(Kind::kNamed, node, "*", Expression(node.First()));
  if (type == "selector_expression") {
    // `(*pointer).Field` is `pointer.Field`, and copies nothing.
    Expr holder = Expression(node["operand"]);
    const bool is_pointee = holder.kind == Kind::kUnary && holder.text == "*";
    return MakeExpr(Kind::kField, node, node["field"].Text(), std::move(is_pointee ? holder.operands[0] : holder));
  }
  if (type == "index_expression")
    return MakeExpr(Kind::kIndex, node, "", Expression(node["operand"]), Expression(node["index"]));
  if (type == "slice_expression") {
    const auto end = [&](const SyntaxNode& at) {
      return at ? Expression(at) : MakeLiteral(node, "", ValueType::kNull);
    };
    return MakeExpr(Kind::kIndex, node, "", Expression(node["operand"]),
                    MakeBuiltIn(node, "<slice>", end(node["start"]), end(node["end"])));
  }
  if (type == "unary_expression")
    return MakeExpr(Kind::kUnary, node, node["operator"].Text(), Expression(node["operand"]));
  if (type == "binary_expression")
    return MakeExpr(Kind::kBinary, node, node["operator"].Text(), Expression(node["left"]), Expression(node["right"]));
  if (type == "func_literal") {
    Expr lambda = MakeExpr(Kind::kLambda, node, "func", Body(node));
    for (const Variable& parameter : Parameters(node["parameters"]))
      lambda.operands.emplace_back(MakeExpr(Kind::kDeclare, node, parameter.name)).type = parameter.type;
    return lambda;
  }
  Expr other = MakeExpr(Kind::kOther, node);
  for (const SyntaxNode& child : node.Children()) other.operands.push_back(Expression(child));
  return other;
}

}  // namespace kafkalint::go
