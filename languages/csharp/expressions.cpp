#include <unordered_map>

#include "languages/csharp/forms.h"
#include "languages/csharp/syntax.h"
#include "parsers/code/lowering.h"

namespace kafkalint::csharp {
namespace {

using Kind = Expr::Kind;

Expr Inner(const SyntaxNode& node) { return Lowered(node.First()); }
Expr Named(const SyntaxNode& node) { return MakeExpr(Kind::kName, node, NameOf(node)); }
Expr Null(const SyntaxNode& node) { return MakeLiteral(node, "", ValueType::kNull); }

Expr OfType(Expr expr, TypeName type) {
  expr.type = std::move(type);
  return expr;
}

Expr Number(const SyntaxNode& node) {
  const std::string_view text = node.Text();
  // A leading zero makes no octal number.
  if (const auto number = ParseInteger(text); number && text.starts_with('0') && *number <= INT32_MAX)
    return MakeLiteral(node, std::to_string(*number), ValueType::kInt);
  return node.Is("real_literal") && EqualsIgnoreCase(text.substr(text.size() - 1), "m") ? MakeExpr(Kind::kOther, node)
                                                                                        : NumberLiteral(node);
}

Expr Argument(const SyntaxNode& node) {
  const SyntaxNode written = node.Last();
  const bool declares = written.Is("declaration_expression");
  Expr value = declares ? Named(written["name"]) : Lowered(written);
  if (node.Child("out") || node.Child("ref")) value = MakeExpr(Kind::kUnary, node, "&", std::move(value));
  if (declares) {
    value = Sequence(node, OfType(MakeExpr(Kind::kDeclare, written, NameOf(written["name"])), TypeOf(written["type"])),
                     std::move(value));
  }
  return node["name"] ? MakeExpr(Kind::kNamed, node["name"], NameOf(node["name"]), std::move(value)) : value;
}

Expr Items(const SyntaxNode& node, const SyntaxNode& list) {
  Expr items = MakeExpr(Kind::kList, node);
  for (const SyntaxNode& item : list.Children()) {
    const SyntaxNode element = item.Is("collection_element") ? item.First() : item;
    items.operands.push_back(element.Is("spread_element")       ? MakeExpr(Kind::kNamed, item, "*", Inner(element))
                             : element.Is("expression_element") ? Inner(element)
                                                                : Lowered(element));
  }
  return items;
}

/// Adds the statements that an initializer stands for. `target` is a name, or a chain of fields.
void Initialise(const Expr& target, const SyntaxNode& initializer, std::vector<Expr>& statements) {
  for (const SyntaxNode& entry : initializer.Children()) {
    if (entry.Is("initializer_expression")) {
      Expr add = MakeExpr(Kind::kCall, entry, "Add", target);
      for (const SyntaxNode& part : entry.Children()) add.operands.push_back(Lowered(part));
      statements.push_back(std::move(add));
    } else if (entry.Is("assignment_expression") || entry.Is("with_initializer")) {
      const SyntaxNode left = entry.First();
      const Expr member = left.Is("identifier") ? MakeExpr(Kind::kField, left, NameOf(left), target)
                                                : MakeExpr(Kind::kIndex, left, "", target,
                                                           left.Is("collection_expression") ? Items(left, left)[0]
                                                                                            : Lowered(left.First()));
      if (entry.Last().Is("initializer_expression")) {
        Initialise(member, entry.Last(), statements);
      } else {
        statements.push_back(MakeExpr(Kind::kAssign, entry, "", member, Lowered(entry.Last())));
      }
    } else if (entry.Where() != initializer.First().Where() || !initializer.Is("with_expression")) {
      statements.push_back(MakeExpr(Kind::kCall, entry, "Add", target, Lowered(entry)));
    }
  }
}

/// The first operand of a kNew is a block that the evaluator runs with the object as "<new>".
Expr Creation(const SyntaxNode& node) {
  Expr block;
  if (const SyntaxNode initializer = node.Child("initializer_expression")) {
    block = MakeExpr(Kind::kBlock, initializer);
    Initialise(MakeExpr(Kind::kName, node, "<new>"), initializer, block.operands);
  }
  return OfType(WithArguments(MakeExpr(Kind::kNew, node, "", std::move(block)), node.Child("argument_list")),
                TypeOf(node["type"]));
}

Expr With(const SyntaxNode& node) {
  const Expr copy = MakeExpr(Kind::kName, node, "<copy>");
  Expr block = MakeExpr(Kind::kBlock, node, "",
                        MakeExpr(Kind::kDeclare, node, copy.text, MakeBuiltIn(node, "<copy>", Inner(node))));
  Initialise(copy, node, block.operands);
  block.operands.push_back(copy);
  return block;
}

bool Prints(const SyntaxNode& function) {
  const std::string_view text = function.Text();
  const std::string_view name = text.substr(text.starts_with("System.") ? std::string_view("System.").size() : 0);
  return (name.starts_with("Console.") || name.starts_with("Debug.") || name.starts_with("Trace.")) &&
         AfterLast(name, '.').starts_with("Write");
}

/// What waits for a task at once runs it in turn, and a delay that is awaited is a sleep.
Expr Awaited(const SyntaxNode& at, Expr task) {
  if (task.kind == Kind::kCall) task.type.name = kAwaited;
  if (task.kind == Kind::kCall && task[0].kind == Kind::kName && task[0].text == "Task") {
    if (task.text == "Run" || task.text == "Delay") {
      task.text = task.text == "Run" ? "<run now>" : "sleep";
      task.operands[0] = {};
      return task;
    }
  }
  return MakeExpr(Kind::kAwait, at, "", std::move(task));
}

Expr Invocation(const SyntaxNode& node) {
  const SyntaxNode function = node["function"];
  const SyntaxNode arguments = node["arguments"];
  if (function.Text() == "nameof")
    return MakeLiteral(node, Trim(AfterLast(arguments.First().Text(), '.')), ValueType::kText);
  if (Prints(function)) return WithArguments(MakeBuiltIn(node, "print"), arguments);
  SyntaxNode name = function;
  Expr receiver;
  if (function.Is("member_access_expression")) {
    name = function["name"];
    receiver = Lowered(function["expression"]);
  } else if (function.Is("conditional_access_expression") && function.Last().Is("member_binding_expression")) {
    name = function.Last()["name"];
    receiver = Lowered(function["condition"]);
  } else if (!function.Is("identifier") && !function.Is("generic_name")) {
    return WithArguments(MakeExpr(Kind::kCall, node, "Invoke", Lowered(function)), arguments);
  }
  const std::string_view text = NameOf(name);
  if (receiver && IsAmong(text, "ConfigureAwait GetAwaiter AsTask Unwrap WaitAsync") &&
      (text != "WaitAsync" || receiver.kind == Kind::kCall))
    return receiver;
  if (receiver && (text == "GetResult" || (text == "Wait" && receiver.kind == Kind::kCall)))
    return Awaited(node, std::move(receiver));
  Expr call = WithArguments(MakeExpr(Kind::kCall, node, text, std::move(receiver)), arguments);
  if (name.Is("generic_name")) {
    for (const SyntaxNode& argument : name.Last().Children()) call.type.arguments.push_back(TypeOf(argument));
  }
  if (function.Text() != "Environment.Exit") return call;
  return MakeExpr(Kind::kBlock, node, "", std::move(call), MakeExpr(Kind::kJump, node, "throw"));
}

Expr Assignment(const SyntaxNode& node) {
  const std::string_view op = node["operator"].Text();
  const SyntaxNode left = node["left"];
  if (left.Text() == "_") {
    // Nothing waits for the class's own asynchronous method.
    Expr dropped = Lowered(node["right"]);
    const bool runs_on = dropped.kind == Kind::kCall && !dropped[0] && dropped.text.ends_with("Async");
    return MakeExpr(runs_on ? Kind::kSpawn : Kind::kBlock, node, "", std::move(dropped));
  }
  if (!left.Is("tuple_expression"))
    return MakeAssignment(node, op == "?\?=" ? "?:=" : op, Lowered(left), Lowered(node["right"]));
  Expr steps = MakeBuiltIn(node, "<last>", MakeExpr(Kind::kDeclare, node, "<tuple>", Lowered(node["right"])));
  for (const SyntaxNode& part : left.Children()) {
    Expr item = MakeUnpacking(part, "<tuple>", steps.operands.size() - 2);
    steps.operands.push_back(part.Last().Is("declaration_expression")
                                 ? MakeExpr(Kind::kDeclare, part, NameOf(part.Last()["name"]), std::move(item))
                                 : MakeExpr(Kind::kAssign, part, "", Lowered(part.Last()), std::move(item)));
  }
  return steps;
}

Expr Unary(const SyntaxNode& node) {
  const bool is_prefix = node.Is("prefix_unary_expression");
  const std::vector<SyntaxNode> tokens = node.Tokens();
  const std::string_view op = (is_prefix ? tokens.front() : tokens.back()).Text();
  if (op == "++" || op == "--") return MakeStep(node, op, Inner(node), is_prefix);
  if (!is_prefix) return Inner(node);
  return IsAmong(op, "! - +") ? MakeExpr(Kind::kUnary, node, op, Inner(node)) : MakeExpr(Kind::kOther, node);
}

Expr Binary(const SyntaxNode& node) {
  const std::string_view op = node["operator"].Text();
  return MakeExpr(Kind::kBinary, node, op == "??" ? "?:" : op, Lowered(node["left"]), Lowered(node["right"]));
}

Expr ConditionalAccess(const SyntaxNode& node) {
  const SyntaxNode member = node.Last();
  return member.Is("member_binding_expression")
             ? MakeExpr(Kind::kField, node, NameOf(member["name"]), Lowered(node["condition"]))
             : WithArguments(MakeExpr(Kind::kIndex, node, "", Lowered(node["condition"])), member);
}

Expr Array(const SyntaxNode& node) {
  const SyntaxNode items = node.Child("initializer_expression");
  return items ? Items(node, items) : MakeExpr(Kind::kOther, node);
}

const std::unordered_map<std::string_view, Expr (*)(const SyntaxNode&)>& Lowerings() {
  static const std::unordered_map<std::string_view, Expr (*)(const SyntaxNode&)> kLowerings = {
      {"identifier", Named},
      {"predefined_type", Named},
      {"this", Named},
      {"base", [](const SyntaxNode& node) { return MakeExpr(Kind::kName, node, "super"); }},
      {"alias_qualified_name", [](const SyntaxNode& node) { return Lowered(node["name"]); }},
      {"generic_name", [](const SyntaxNode& node) { return MakeExpr(Kind::kName, node, TypeOf(node).name); }},
      {"qualified_name",
       [](const SyntaxNode& node) {
         return MakeExpr(Kind::kField, node, NameOf(node["name"]), Lowered(node["qualifier"]));
       }},
      {"string_literal", TextLiteral},
      {"verbatim_string_literal", TextLiteral},
      {"raw_string_literal", TextLiteral},
      {"character_literal", TextLiteral},
      {"interpolated_string_expression", Interpolated},
      {"integer_literal", Number},
      {"real_literal", Number},
      {"boolean_literal", [](const SyntaxNode& node) { return MakeLiteral(node, node.Text(), ValueType::kBool); }},
      {"null_literal", Null},
      {"default_expression", [](const SyntaxNode& node) { return MakeBuiltIn(node, "<default>"); }},
      {"member_access_expression",
       [](const SyntaxNode& node) {
         return MakeExpr(Kind::kField, node, NameOf(node["name"]), Lowered(node["expression"]));
       }},
      {"conditional_access_expression", ConditionalAccess},
      {"element_access_expression",
       [](const SyntaxNode& node) {
         return WithArguments(MakeExpr(Kind::kIndex, node, "", Lowered(node["expression"])), node["subscript"]);
       }},
      {"invocation_expression", Invocation},
      {"argument", Argument},
      {"object_creation_expression", Creation},
      {"implicit_object_creation_expression", Creation},
      {"anonymous_object_creation_expression", [](const SyntaxNode& node) { return MakeExpr(Kind::kOther, node); }},
      {"with_expression", With},
      {"array_creation_expression", Array},
      {"implicit_array_creation_expression", Array},
      {"collection_expression", [](const SyntaxNode& node) { return Items(node, node); }},
      {"initializer_expression", [](const SyntaxNode& node) { return Items(node, node); }},
      {"tuple_expression",
       [](const SyntaxNode& node) {
         Expr tuple = MakeBuiltIn(node, "<tuple>");
         for (const SyntaxNode& item : node.Children()) tuple.operands.push_back(Lowered(item.Last()));
         return tuple;
       }},
      {"assignment_expression", Assignment},
      {"binary_expression", Binary},
      {"prefix_unary_expression", Unary},
      {"postfix_unary_expression", Unary},
      {"conditional_expression",
       [](const SyntaxNode& node) {
         return MakeExpr(Kind::kIf, node, "", Lowered(node["condition"]), Lowered(node["consequence"]),
                         Lowered(node["alternative"]));
       }},
      {"switch_expression", SwitchExpression},
      {"is_pattern_expression", IsPattern},
      {"is_expression", [](const SyntaxNode& node) { return MakeExpr(Kind::kOther, node); }},
      {"as_expression", [](const SyntaxNode& node) { return Lowered(node["left"]); }},
      {"cast_expression",
       [](const SyntaxNode& node) {
         return OfType(MakeExpr(Kind::kCast, node, "", Lowered(node["value"])), TypeOf(node["type"]));
       }},
      {"typeof_expression",
       [](const SyntaxNode& node) { return OfType(MakeExpr(Kind::kClass, node), TypeOf(node["type"])); }},
      {"await_expression", [](const SyntaxNode& node) { return Awaited(node, Inner(node)); }},
      {"lambda_expression", LambdaOf},
      {"anonymous_method_expression", LambdaOf},
      {"parenthesized_expression", Inner},
      {"checked_expression", Inner},
      {"ref_expression", Inner},
  };
  return kLowerings;
}

}  // namespace

Expr Sequence(const SyntaxNode& at, Expr first, Expr second) {
  return MakeBuiltIn(at, "<last>", std::move(first), std::move(second));
}

Expr WithArguments(Expr call, const SyntaxNode& list) {
  for (const SyntaxNode& argument : list.Children()) call.operands.push_back(Lowered(argument));
  return call;
}

Expr LambdaOf(const SyntaxNode& node) {
  const SyntaxNode list = node["parameters"];
  Expr lambda =
      MakeExpr(Kind::kLambda, node, "", BodyOf(node["body"] ? node["body"] : node.Last(), TypeOf(node["type"])));
  if (list.Is("implicit_parameter")) lambda.operands.push_back(MakeExpr(Kind::kDeclare, list, NameOf(list)));
  for (Variable& parameter : ParametersOf(list)) {
    lambda.operands.push_back({.kind = Kind::kDeclare,
                               .span = parameter.span,
                               .text = std::move(parameter.name),
                               .type = std::move(parameter.type),
                               .operands = {std::move(parameter.initial)}});
  }
  return lambda;
}

Expr LoweredAs(const SyntaxNode& node, const TypeName& type) {
  Expr expr = Lowered(node);
  if (expr.kind == Kind::kNew && expr.type.name.empty()) expr.type = type;
  return expr;
}

Expr Lowered(const SyntaxNode& node) {
  if (!node) return {};
  if (const auto lowering = Lowerings().find(node.Type()); lowering != Lowerings().end()) return lowering->second(node);
  if (Expr statement = StatementOf(node)) return statement;
  Expr other = MakeExpr(Kind::kOther, node);
  for (const SyntaxNode& child : node.Children()) other.operands.push_back(Lowered(child));
  return other;
}

}  // namespace kafkalint::csharp
