#include "languages/jvm/static_types.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "languages/jvm/library_types.h"
#include "model/text.h"

namespace kafkalint::jvm {
namespace {

/// Of expressions that are looked at for one question. Past it the answer is unknown.
constexpr int kMostTypingSteps = 5'000;
constexpr int kDeepestTyping = 40;

class Typist {
 public:
  Typist(ClassPath& classes, ClassRef owner) : classes_(classes), owner_(owner) {}

  /// Declares what is in scope at an expression of the class.
  bool MoveTo(const Expr& target) {
    const auto holds = [&](const Expr& code) { return Descend(code, target); };
    for (const Function& function : owner_->functions) {
      locals_.clear();
      DeclareParameters(function);
      if (holds(function.body)) return true;
    }
    locals_.clear();
    return std::ranges::any_of(owner_->fields, holds, &Variable::initial) ||
           std::ranges::any_of(owner_->static_blocks, holds) || std::ranges::any_of(owner_->instance_blocks, holds);
  }

  TypeName Of(const Expr& expr) {
    if (++steps_ > kMostTypingSteps || depth_ > kDeepestTyping) return {};
    ++depth_;
    TypeName type = ByKind(expr);
    --depth_;
    return type;
  }

  TypeName ResultOf(const Expr& function, std::span<const TypeName> arguments) {
    if (function.kind == Expr::Kind::kReference) return OfReference(function, arguments.size());
    const std::size_t count = function.operands.size() - 1;
    for (std::size_t i = 0; i < count; ++i) {
      const Expr& parameter = function[i + 1];
      // An overload may pass the key too, or not.
      const TypeName given = count <= arguments.size() ? arguments[arguments.size() - count + i] : TypeName();
      locals_.push_back({parameter.text, parameter.type.name.empty() ? given : Full(parameter.type)});
    }
    return OfBody(function[0]);
  }

 private:
  using Kind = Expr::Kind;
  struct Local {
    std::string_view name;
    TypeName type;
    /// Gives the type where none is written.
    const Expr* initial = nullptr;
    /// The names from this index on are out of scope for those that follow.
    std::optional<std::size_t> hides_from;
  };

  TypeName Full(const TypeName& type) { return classes_.FullType(owner_, type); }
  bool IsKotlin() const { return classes_.loader().Path(owner_.file->id).ends_with(".kt"); }

  void DeclareParameters(const Function& function) {
    for (const Variable& parameter : function.parameters)
      locals_.push_back({parameter.name, parameter.is_variadic ? TypeName() : Full(parameter.type)});
  }

  void Declare(const Expr& declaration) {
    locals_.push_back(
        {declaration.text, Full(declaration.type), declaration.type.name.empty() ? &declaration[0] : nullptr});
  }

  /// Declares what the code itself adds for its parts.
  void Enter(const Expr& code) {
    if (code.kind == Kind::kForEach) locals_.push_back({code.text, Full(code.type)});
    if (code.kind != Kind::kLambda) return;
    for (const Expr& parameter : std::span(code.operands).subspan(1)) Declare(parameter);
  }

  bool Descend(const Expr& code, const Expr& target) {
    if (&code == &target) return true;
    const bool is_elsewhere = code.span.InSource() && code.kind != Kind::kBlock && code.kind != Kind::kDeclare &&
                              !code.span.Contains(target.span);
    if (is_elsewhere || ++steps_ > kMostTypingSteps) return false;
    const std::size_t outer = locals_.size();
    Enter(code);
    for (const Expr& part : code.operands) {
      if (Descend(part, target)) return true;
      if (part.kind == Kind::kDeclare) Declare(part);
    }
    locals_.resize(outer);
    return false;
  }

  /// Every result of a function is of its result type, so the first that is known will do.
  TypeName FirstReturned(const Expr& code, bool last_is_result) {
    if (code.kind == Kind::kReturn) return Of(code[0]);
    if (code.kind == Kind::kLambda || ++steps_ > kMostTypingSteps) return {};
    const std::size_t outer = locals_.size();
    Enter(code);
    TypeName found;
    for (const Expr& part : code.operands) {
      const bool is_result = last_is_result && &part == &code.operands.back() && part.kind != Kind::kReturn;
      if (found.name.empty()) found = is_result ? Of(part) : FirstReturned(part, false);
      if (part.kind == Kind::kDeclare) Declare(part);
    }
    locals_.resize(outer);
    return found;
  }

  TypeName OfBody(const Expr& body) {
    return body.kind == Kind::kBlock || body.kind == Kind::kReturn ? FirstReturned(body, IsKotlin()) : Of(body);
  }

  TypeName ByKind(const Expr& expr) {
    switch (expr.kind) {
      case Kind::kLiteral:
        return OfLiteral(expr);
      case Kind::kName:
        return OfName(expr.text);
      case Kind::kNamed:
        return Of(expr[0]);
      case Kind::kCast:
        return Full(expr.type);
      case Kind::kNew:
        return OfNew(expr.type, expr);
      case Kind::kField:
      case Kind::kCall:
        return OfAccess(expr);
      case Kind::kIndex:
        return OfItem(Of(expr[0]));
      case Kind::kBinary:
        return OfBinary(expr);
      case Kind::kIf:
        return OfChoice(expr);
      default:
        return {};
    }
  }

  TypeName OfLiteral(const Expr& literal) {
    const std::string_view file = classes_.loader().Text(literal.span.file);
    const char last = literal.span.end > 0 && literal.span.end <= file.size() ? file[literal.span.end - 1] : ' ';
    switch (literal.literal) {
      case ValueType::kText:
        return {last == '\'' ? "" : "String"};
      case ValueType::kInt:
        // Kotlin makes it whatever kind of integer is asked for.
        return {IsKotlin() ? "" : "Integer"};
      case ValueType::kLong:
        return {"Long"};
      case ValueType::kDouble:
        return {last == 'f' || last == 'F' ? "Float" : "Double"};
      case ValueType::kBool:
        return {"Boolean"};
      default:
        return {};
    }
  }

  static TypeName OfItem(const TypeName& items) {
    return items.name == "Array" ? TypeArgumentOf(items, 0) : TypeName();
  }

  TypeName OfChoice(const Expr& choice) {
    const TypeName one = OfBody(choice[1]);
    return one.name == OfBody(choice[2]).name ? one : TypeName();
  }

  TypeName OfBinary(const Expr& expr) {
    TypeName left = Of(expr[0]);
    if (expr.text == "+" && BasicNameOf(left) == "String") return left;
    if (expr.text.size() != 1 || !Contains("+-*/%", expr.text)) return {};
    const bool is_integer = expr[1].kind == Kind::kLiteral && expr[1].literal == ValueType::kInt;
    const TypeName right = is_integer ? TypeName{"Integer"} : Of(expr[1]);
    return expr.text == "+" && !IsKotlin() && BasicNameOf(right) == "String" ? right : PromotedTypeOf(left, right);
  }

  TypeName OfLocal(std::size_t index) {
    const Expr* initial = locals_[index].initial;
    if (initial == nullptr) return locals_[index].type;
    locals_.push_back({.hides_from = index});
    TypeName type = Of(*initial);
    locals_.pop_back();
    return type;
  }

  TypeName OfName(std::string_view name) {
    if (name == "this") return IsKotlin() ? TypeName() : Full({owner_->name});
    for (std::size_t i = locals_.size(); i-- > 0;) {
      if (locals_[i].hides_from) {
        i = *locals_[i].hides_from;
      } else if (locals_[i].name == name) {
        return OfLocal(i);
      }
    }
    return OfOwnMember(name, std::nullopt);
  }

  TypeName OfOwnMember(std::string_view name, std::optional<std::size_t> arguments) {
    for (ClassRef type = owner_; type; type = type.Outer()) {
      if (std::optional<TypeName> found = OfMember(type, name, arguments)) return *std::move(found);
    }
    const ClassRef top = classes_.FindStaticOwner(owner_, name);
    return top ? OfMember(top, name, arguments).value_or(TypeName()) : TypeName();
  }

  /// Works out a type in another class, where none of the present names is in scope.
  TypeName Inside(ClassRef type, const Function* function, const Expr& body) {
    const ClassRef owner = std::exchange(owner_, type);
    std::vector<Local> locals = std::exchange(locals_, {});
    if (function != nullptr) DeclareParameters(*function);
    TypeName result = body.kind == Kind::kBlock ? TypeName() : Of(body.kind == Kind::kReturn ? body[0] : body);
    owner_ = owner;
    locals_ = std::move(locals);
    return result;
  }

  /// Overloads must agree.
  std::optional<TypeName> OfMethod(ClassRef type, std::string_view name) {
    std::optional<TypeName> result;
    for (const ClassRef each : std::vector(classes_.Lineage(type))) {
      for (const Function* method : each->FunctionsNamed(name)) {
        const TypeName own =
            method->result.name.empty() ? Inside(each, method, method->body) : classes_.FullType(each, method->result);
        result = !result || result->name == own.name ? own : TypeName();
      }
      if (result) break;
    }
    return result;
  }

  /// A call has a number of arguments, and a field has none. Nothing where the class has no such member.
  std::optional<TypeName> OfMember(ClassRef type, std::string_view name, std::optional<std::size_t> arguments) {
    if (std::optional<TypeName> result = arguments ? OfMethod(type, name) : std::nullopt) return result;
    if (arguments.value_or(0) > 0) return std::nullopt;
    // Records, Kotlin and Lombok have accessors that the source does not show.
    FieldRef field = classes_.FindField(type, name);
    if (field.variable == nullptr && name.starts_with("get") && name.size() > 3)
      field = classes_.FindField(type, Lower(name.substr(3, 1)).append(name.substr(4)));
    if (field.variable == nullptr) return std::nullopt;
    if (field.variable->type.name.empty()) return Inside(field.owner, nullptr, field.variable->initial);
    return classes_.FullType(field.owner, field.variable->type);
  }

  TypeName OfNew(const TypeName& written, const Expr& call) {
    TypeName type = Full(written);
    if (ApiNameOf(type.name) == "KeyValue") type.arguments = {Of(call[1]), Of(call[2])};
    return type;
  }

  static bool NamesClass(const Expr& expr) {
    return expr.kind == Kind::kName && IsCapitalised(expr.text) &&
           (expr.text != Upper(expr.text) || expr.text == "UUID");
  }

  TypeName OfReceiver(const Expr& receiver) { return NamesClass(receiver) ? Full({receiver.text}) : Of(receiver); }

  /// The `Order` of `Order.builder().id(1).build()`.
  TypeName OfBuilt(const Expr& build) {
    const Expr* first = &build;
    while ((*first)[0].kind == Kind::kCall) first = &(*first)[0];
    if (first->text == "withPayload" && (*first)[0].text == "MessageBuilder") return {"Message", {Of((*first)[1])}};
    const bool is_builder = (first->text == "builder" || first->text == "newBuilder") && NamesClass((*first)[0]);
    return is_builder ? Full({(*first)[0].text}) : TypeName();
  }

  TypeName OfAccess(const Expr& access) {
    const bool is_call = access.kind == Kind::kCall;
    if (is_call && !access[0] && IsCapitalised(access.text)) {
      const bool is_function =
          !classes_.FindClass(owner_, access.text) && classes_.FindStaticOwner(owner_, access.text);
      if (!is_function) return OfNew({access.text}, access);
    }
    if (TypeName built = is_call && access.text == "build" ? OfBuilt(access) : TypeName(); !built.name.empty())
      return built;
    const std::optional<std::size_t> count = is_call ? std::optional(access.operands.size() - 1) : std::nullopt;
    const TypeName receiver = OfReceiver(access[0]);
    if (TypeName own = access[0] ? TypeName() : OfOwnMember(access.text, count); !own.name.empty()) return own;
    if (const ClassRef type = classes_.FindClass(owner_, receiver.name)) {
      if (std::optional<TypeName> found = OfMember(type, access.text, count)) return *std::move(found);
    }
    std::vector<TypeName> arguments;
    for (std::size_t i = 1; i < std::min<std::size_t>(access.operands.size(), 3); ++i)
      arguments.push_back(Of(access[i]));
    return LibraryResultOf(receiver, access.text, arguments);
  }

  TypeName OfReference(const Expr& reference, std::size_t arguments) {
    if (!reference[0] && IsCapitalised(reference.text)) return Full({reference.text});
    if (!reference[0] || reference[0].text == "this") return OfOwnMember(reference.text, arguments);
    TypeName receiver = OfReceiver(reference[0]);
    if (reference.text == "new") return receiver;
    const ClassRef type = classes_.FindClass(owner_, receiver.name);
    return (type ? OfMember(type, reference.text, 0) : std::nullopt)
        .value_or(LibraryResultOf(receiver, reference.text, {}));
  }

  ClassPath& classes_;
  ClassRef owner_;
  std::vector<Local> locals_;
  int steps_ = 0;
  int depth_ = 0;
};

}  // namespace

TypeName StaticTypeOf(ClassPath& classes, ClassRef owner, const Expr& expr) {
  Typist typist(classes, owner);
  return owner && typist.MoveTo(expr) ? typist.Of(expr) : TypeName();
}

TypeName ResultTypeOf(ClassPath& classes, const Datum& function, std::span<const TypeName> arguments) {
  if (!function.IsFunction() || function.object->lambda == nullptr || !function.object->closure->owner) return {};
  Typist typist(classes, function.object->closure->owner);
  return typist.MoveTo(*function.object->lambda) ? typist.ResultOf(*function.object->lambda, arguments) : TypeName();
}

}  // namespace kafkalint::jvm
