#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "languages/jvm/bean_container.h"
#include "languages/jvm/evaluator.h"
#include "languages/jvm/runtime_rows.h"
#include "languages/jvm/threads.h"
#include "model/text.h"
#include "resolve/code/operators.h"
#include "resolve/code/overloads.h"
#include "resolve/code/waits.h"
#include "resolve/code/wrappers.h"

namespace kafkalint::jvm {
namespace {

using Kind = Expr::Kind;

/// One datum for each parameter; unassigned where its default applies.
std::vector<Datum> InParameterOrder(const Function& function, Call& call) {
  const std::vector<Variable>& parameters = function.parameters;
  std::vector<Datum> ordered(parameters.size(), {.unassigned = true});
  for (std::size_t i = 0; i < std::max(call.size(), parameters.size()); ++i) {
    if (i < parameters.size() && parameters[i].is_variadic) {
      const std::vector<Datum> rest(call.arguments.begin() + static_cast<std::ptrdiff_t>(std::min(i, call.size())),
                                    call.arguments.end());
      const bool is_array = rest.size() == 1 && (rest[0].As("List") != nullptr || rest[0].type.name == "Array");
      ordered[i] = is_array ? rest[0] : call.run.NewList(rest, call.span);
      break;
    }
    const bool is_named = i < call.written.size() && call.written[i].kind == Kind::kNamed;
    const auto at = is_named
                        ? static_cast<std::size_t>(
                              std::ranges::find(parameters, call.written[i].text, &Variable::name) - parameters.begin())
                        : i;
    if (i < call.size() && at < ordered.size()) ordered[at] = call[i];
  }
  return ordered;
}

/// The field that `getX`, `isX` or `setX` stands for.
std::string FieldBehind(std::string_view accessor) {
  const std::size_t verb = accessor.starts_with("is")                                   ? 2
                           : accessor.starts_with("get") || accessor.starts_with("set") ? 3
                                                                                        : 0;
  return verb > 0 && accessor.size() > verb ? Lower(accessor.substr(verb, 1)).append(accessor.substr(verb + 1)) : "";
}

}  // namespace

Call JvmEvaluator::Prepare(const Expr& expr, std::string_view name, Scope& scope, const Datum& receiver) {
  Call call{*this, scope, expr.span, name};
  call.written = std::span(expr.operands).subspan(expr.kind == Kind::kList ? 0 : 1);
  for (const Expr& argument : call.written) {
    // The methods of an anonymous class run where it is made.
    const bool is_anonymous = argument.kind == Kind::kNew && argument[0];
    const std::string_view callee = expr.kind == Kind::kNew ? std::string_view(expr.type.name) : name;
    std::optional<InFrame> in_thread;
    if (const auto kind = is_anonymous ? ThreadStartedBy(callee, receiver) : std::nullopt)
      in_thread.emplace(tracer(), Frame{.kind = *kind, .span = expr.span, .failure = FailureOfTask(name)});
    call.arguments.push_back(Evaluate(argument, scope));
  }
  return call;
}

Datum JvmEvaluator::CallExpr(const Expr& expr, Scope& scope) {
  if (expr.kind == Kind::kList) return NewList(Prepare(expr, "", scope).arguments, expr.span);
  if (expr.kind == Kind::kNew) {
    Call call = Prepare(expr, kConstructor, scope);
    Datum made = TraceThrough(call, [&] { return New(expr.type.name, call); });
    std::optional<InFrame> in_thread;
    if (expr[0] && expr.type.name == "Thread") in_thread.emplace(tracer(), Frame{Frame::Kind::kThread, expr.span});
    if (expr[0]) RunAnonymousBody(expr, made, scope);
    if (expr.type.name == "TypeReference") made.type = classes_.FullType(scope.owner, expr.type);
    return made;
  }
  if (const std::string type = QualifiedClass(expr, scope); !type.empty()) {
    Call call = Prepare(expr, kConstructor, scope);
    return New(type, call);
  }
  const bool is_dropped = TakeDropped(expr);
  const Datum receiver = Evaluate(expr[0], scope);
  Datum result = UnlessNull(expr, receiver, [&] {
    Call call = Prepare(expr, expr.kind == Kind::kIndex ? "get" : std::string_view(expr.text), scope, receiver);
    call.is_dropped = is_dropped;
    if (expr[0]) call.receiver = receiver.object == nullptr ? OnlyImplementation(receiver, scope.owner) : receiver;
    return TraceThrough(call, [&] { return CallWritten(expr, call); });
  });
  const bool waits_for_type = result.object != nullptr && FindRow(result.object->api, "<as>") != nullptr;
  return waits_for_type && expr.type.arguments.size() == 1 ? Adapted(result, scope.owner, expr.type.arguments[0])
                                                           : result;
}

TypeName JvmEvaluator::TypeArgument(const Call& call) {
  const bool has_one = calling_ != nullptr && calling_->span == call.span && calling_->type.arguments.size() == 1;
  return has_one ? classes_.FullType(call.scope.owner, calling_->type.arguments[0]) : TypeName();
}

Datum JvmEvaluator::CallWritten(const Expr& expr, Call& call) {
  Scope& scope = call.scope;
  calling_ = &expr;
  if (!expr[0]) return CallUnqualified(call);
  const bool to_super = expr[0].kind == Kind::kName && expr[0].text == "super";
  if (!to_super && call.name != kConstructor) return Dispatch(call);
  if (to_super && scope.self != nullptr) {
    if (call.name == kConstructor && RunClientConstructor(call)) return {};
    if (std::optional<Datum> result = CallOnClient(*scope.self, call)) return *std::move(result);
  }
  const std::vector<ClassRef>& lineage = classes_.Lineage(scope.owner);
  const ClassRef type = !to_super ? scope.owner : lineage.size() > 1 ? lineage[1] : ClassRef{};
  if (type && call.name == kConstructor) {
    // Kotlin's `object` is its own instance.
    RunConstructor(type, scope.self != nullptr ? *scope.self : *Statics(scope.owner).object, call);
    return {};
  }
  if (!type || scope.self == nullptr) return CallUnseen(call);
  const MethodRef method = BestOverload(classes_, type, call);
  return method.function != nullptr ? CallMethod(method, scope.self, call) : CallUnseen(call);
}

/// The methods of a type with a row "<callback>" are kept for CallBack. Any others may run at once.
void JvmEvaluator::RunAnonymousBody(const Expr& expr, const Datum& made, Scope& scope) {
  Scope& inner = NewScope({.parent = &scope, .owner = scope.owner, .self = scope.self, .receiver = made});
  if (made.object != nullptr && made.object->owner) {
    // What nothing is seen to call runs with the other loose lambdas.
    for (const Expr& member : expr[0].operands) {
      const Datum method = Evaluate(member.kind == Kind::kOther ? member[0] : member, inner);
      if (member.kind == Kind::kOther) made.object->fields["<anonymous> " + member.text].datum = method;
    }
    return;
  }
  if (made.object == nullptr || FindRow("<callback>", classes_.ApiName(scope.owner, expr.type.name)) == nullptr) {
    RunBody(expr[0], inner);
    return;
  }
  made.object->api = "<callback>";
  for (const Expr& member : expr[0].operands) {
    if (member.kind == Kind::kOther) made.object->fields[member.text].datum = Evaluate(member[0], inner);
  }
}

Datum JvmEvaluator::CallBack(const Datum& callee, std::string_view method, std::vector<Datum> arguments, Span span) {
  if (const Object* anonymous = callee.As("<callback>")) return Apply((*anonymous)[method], std::move(arguments), span);
  if (callee.object == nullptr || callee.object->kind != Object::Kind::kInstance)
    return Apply(callee, std::move(arguments), span);
  Call call{*this, NewScope({.owner = callee.object->owner}), span, method, callee, std::move(arguments)};
  // It has a caller, which sees what an early return leaves undone.
  running_.push_back(&call);
  Datum result = Dispatch(call);
  running_.pop_back();
  return result;
}

Datum JvmEvaluator::CallUnqualified(Call& call) {
  Scope& scope = call.scope;
  if (const Slot* slot = scope.Find(call.name); slot != nullptr && slot->datum.IsFunction()) {
    if (std::ranges::count(call.written, Kind::kNamed, &Expr::kind) > 0) return CallUnseen(call);
    return Apply(Datum(slot->datum), call.arguments, call.span);
  }
  const Datum* implicit = nullptr;
  for (const Scope* each = &scope; each != nullptr; each = each->parent) {
    if (!each->receiver) continue;
    if (implicit == nullptr) implicit = &*each->receiver;
    call.receiver = *each->receiver;
    const Object* object = call.receiver.object;
    if (object == nullptr) continue;
    if (object->owner ? BestOverload(classes_, object->owner, call).function != nullptr
                      : FindRow(object->api, call.name) != nullptr)
      return Dispatch(call);
  }
  call.receiver = scope.self != nullptr ? Datum{.object = scope.self} : Datum();
  if (const MethodRef own = scope.owner ? BestOverload(classes_, scope.owner, call) : MethodRef{};
      own.function != nullptr && own.function->is_extension) {
    return CallWithoutReceiver(own, call);
  }
  if (std::optional<Datum> result = scope.self != nullptr ? CallProject(call) : std::nullopt) return *std::move(result);
  for (ClassRef owner = scope.owner; owner; owner = owner.Outer()) {
    if (Object* outer = owner != scope.owner ? EnclosingInstance(scope.self, owner) : nullptr) {
      call.receiver = {.object = outer};
      if (std::optional<Datum> result = CallProject(call)) return *std::move(result);
    }
    if (const MethodRef method = BestOverload(classes_, owner, call); method.function != nullptr)
      return CallWithoutReceiver(method, call);
  }
  if (const ApiRow* row = FindRow("::", call.name)) return row->run(call);
  if (!scope.owner) return CallUnseen(call);
  if (IsCapitalised(call.name)) return New(std::exchange(call.name, kConstructor), call);
  if (const ClassRef owner = classes_.FindStaticOwner(scope.owner, call.name)) {
    if (const MethodRef method = BestOverload(classes_, owner, call); method.function != nullptr && owner->is_file)
      return CallWithoutReceiver(method, call);
    call.receiver = Statics(owner);
    return Dispatch(call);
  }
  for (const Import& import : scope.owner.file->imports) {
    if (import.alias != call.name && import.alias != "*") continue;
    const std::string type =
        ReplaceAll(import.alias == "*" ? import.path : import.path.substr(0, import.path.rfind('.')), ".Companion", "");
    if (const ApiRow* row = FindRow(fmt::format("{}::", ApiNameOf(type)), call.name)) return row->run(call);
  }
  // A member of a receiver that a library gives its lambda.
  if (const ApiRow* row = IsKotlin(scope) ? FindRow("<implicit>", call.name) : nullptr) {
    if (Datum result = row->run(call); !result.unassigned) return result;
  }
  if (implicit == nullptr) return CallUnseen(call);
  call.receiver = *implicit;
  return Dispatch(call);
}

Datum JvmEvaluator::CallWithoutReceiver(const MethodRef& method, Call& call) {
  if (!method.function->is_extension) return CallMethod(method, nullptr, call);
  call.receiver = ImplicitReceiver(method, call.scope);
  return CallMethod(method, method.owner == call.scope.owner ? call.scope.self : nullptr, call);
}

const ApiRow* JvmEvaluator::InheritedRow(ClassRef type, std::string_view method) {
  for (const ClassRef each : classes_.Lineage(type)) {
    for (const TypeName& above : each->supertypes) {
      const std::string api = classes_.ApiName(each, above.name) + "<base>";
      if (const ApiRow* row = FindRow(api, method)) return row;
    }
  }
  return nullptr;
}

Datum JvmEvaluator::CallOnReceiver(Call& call) {
  const Object* object = call.receiver.object;
  // A lambda for an interface of the project answers the one method that has no body.
  const ClassRef implemented =
      call.receiver.IsFunction() ? classes_.FindClass(call.scope.owner, call.receiver.type.name) : ClassRef{};
  const Function* declared = implemented ? BestOverload(classes_, implemented, call).function : nullptr;
  if ((declared != nullptr && !declared->body) ||
      (call.receiver.IsFunction() && IsAmong(call.name, "apply accept get run call invoke test"))) {
    return Apply(call.receiver, call.arguments, call.span);
  }
  if (std::optional<Datum> result = object != nullptr && object->owner ? CallProject(call) : std::nullopt)
    return *std::move(result);
  const bool is_static = object != nullptr && object->kind == Object::Kind::kStatics;
  if (is_static && !call.name.empty() && std::isupper(static_cast<unsigned char>(call.name[0])) != 0 &&
      FindRow(object->api + "::", call.name) == nullptr) {
    const std::string outer =
        object->owner ? classes_.FullName(object->owner, object->owner->name) : object->class_name;
    return New(fmt::format("{}.{}", outer, std::exchange(call.name, kConstructor)), call);
  }
  const std::string type = object == nullptr                   ? "String"
                           : is_static && !object->api.empty() ? object->api + "::"
                                                               : object->api;
  const ApiRow* row = FindRow(type, call.name);
  if (row == nullptr) row = FindRow("Any", call.name);
  // A row gives nothing for arguments that the library's own method does not take.
  const std::optional<Datum> by_row = row != nullptr ? std::optional(row->run(call)) : std::nullopt;
  if (by_row && !by_row->unassigned) return *by_row;
  // Kotlin's extension functions are static, with the receiver as `this`.
  const bool is_in_view =
      object != nullptr ? !is_static || object->owner : call.receiver.value.IsKnown() || call.receiver.may_be_unset;
  if (is_in_view && IsKotlin(call.scope)) {
    if (const MethodRef method = FindExtension(call); method.function != nullptr)
      return CallMethod(method, call.scope.self, call);
  }
  if (const Slot* slot = IsKotlin(call.scope) ? call.scope.Find(call.name) : nullptr;
      slot != nullptr && slot->datum.IsFunction() && call.size() == 0)
    return ApplyOn(Datum(slot->datum), call.receiver, call.span);
  row = by_row ? nullptr : FindRow(type, "*");
  return row != nullptr ? row->run(call) : CallUnseen(call);
}

std::optional<Datum> JvmEvaluator::CallProject(Call& call) {
  Object& object = call.self();
  if (const Datum& own = object["<anonymous> " + std::string(call.name)]; own.IsFunction())
    return Apply(Datum(own), call.arguments, call.span);
  const MethodRef method = BestOverload(classes_, object.owner, call);
  // Lombok may implement what an interface declares.
  const bool is_generated = method.function != nullptr && !method.function->body && call.size() <= 1 &&
                            classes_.FindField(object.owner, FieldBehind(call.name)).variable != nullptr;
  if (method.function != nullptr && !is_generated) {
    const bool is_inherited = method.owner != object.owner && !method.function->is_static;
    return CallMethod(method, object.kind == Object::Kind::kInstance || is_inherited ? &object : nullptr, call);
  }
  if (call.name == "getClass" && object.kind == Object::Kind::kInstance && !object.is_bean)
    return KnownDatum(object.class_name, call.span, ValueType::kClass);
  if (call.name == "start" && call.size() == 0 && classes_.Implements(object.owner, "Thread")) {
    Concurrently(call.span, [&] { Escape(call.receiver, call.span); }, Frame::Kind::kThread);
    return Datum();
  }
  if (std::optional<Datum> builder = LombokBuilder(call)) return builder;
  if (object.owner->is_enum && (call.name == "name" || call.name == "getName") &&
      classes_.FindField(object.owner, "name").variable == nullptr) {
    return Datum{object["<name>"].value};
  }
  if (object.owner->is_enum && (call.name == "values" || call.name == "getEntries")) {
    std::vector<Datum> constants;
    for (const Variable& field : object.owner->fields) {
      if (field.initial.kind == Kind::kNew && field.initial.type.name == object.owner.SimpleName()) {
        constants.push_back(Attribute(call.receiver, field.name, call.scope, call.span));
      }
    }
    return NewList(std::move(constants), call.span);
  }
  if (object.owner->is_enum && call.name == "valueOf" && call[0].IsScalar() &&
      classes_.FindField(object.owner, call[0].value.text).variable != nullptr) {
    return Attribute(call.receiver, call[0].value.text, call.scope, call.span);
  }
  if (const ApiRow* row = InheritedRow(object.owner, call.name)) return row->run(call);
  if (std::optional<Datum> result = CallOnClient(object, call)) return result;
  if (IsKotlin(call.scope) && object.kind == Object::Kind::kInstance && call.name == "copy") return CopyInstance(call);
  if (IsKotlin(call.scope) && classes_.FindField(object.owner, call.name).variable != nullptr) {
    const Datum field = Attribute(call.receiver, call.name, call.scope, call.span);
    if (field.IsFunction()) return Apply(field, call.arguments, call.span);
  }
  // Records, Kotlin and Lombok have accessors that the source does not show.
  const std::string name =
      classes_.FindField(object.owner, call.name).variable != nullptr ? std::string(call.name) : FieldBehind(call.name);
  if (classes_.FindField(object.owner, name).variable == nullptr || call.size() > 1) return std::nullopt;
  if (call.size() == 0) return Attribute(call.receiver, name, call.scope, call.span);
  WriteField(object, name, call[0]);
  return call.receiver;
}

/// A data class's `copy` calls the constructor with the present values, but for those that it is given.
Datum JvmEvaluator::CopyInstance(Call& call) {
  const ClassRef type = call.self().owner;
  const auto constructor = std::ranges::find(type->functions, kConstructor, &Function::name);
  if (constructor == type->functions.end()) return CallUnseen(call);
  std::vector<Datum> arguments = InParameterOrder(*constructor, call);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].unassigned)
      arguments[i] = Attribute(call.receiver, constructor->parameters[i].name, call.scope, call.span);
  }
  Datum copy = Allocate(type, false);
  InvokeAt(distance(), {type, &*constructor}, copy.object, std::move(arguments), call);
  return copy;
}

Datum JvmEvaluator::CallMethod(const MethodRef& method, Object* self, Call& call) {
  const Function& function = *method.function;
  if (std::optional<Datum> bean = injector() != nullptr ? injector()->Intercept(function) : std::nullopt)
    return *std::move(bean);
  if (injector() != nullptr && !function.body) {
    auto& container = static_cast<BeanContainer&>(*injector());
    if (std::optional<Datum> result = container.Implement(method, InParameterOrder(function, call), call))
      return *std::move(result);
  }
  const int away = classes_.MentionsKafka(method.owner) ? 0 : distance() + 1;
  if (!function.body || away > kFarthestFromKafka || IsRunning(&function.body)) {
    return Typed(CallUnseen(call), method.owner, function.result);
  }
  std::vector<Datum> arguments = InParameterOrder(function, call);
  if (function.is_extension) arguments.push_back(call.receiver);
  return InvokeAt(away, method, self, std::move(arguments), call);
}

Datum JvmEvaluator::CallUnseen(Call& call) {
  const bool is_new = call.name == kConstructor;
  if (std::optional<Datum> described = CallStatedWrapper(call, is_new ? call.receiver.type.name : ""))
    return *std::move(described);
  tracer().NotePassedToLibrary(call.arguments, call);
  if (IsAmong(call.name,
              "trace debug info warn error print println printf writeValueAsString toJson toJSONString equals isEmpty "
              "notNull")) {
    return ReturnUnknown(call);
  }
  HandOverArguments(call);
  NoteWait(call);
  if (call.receiver.object != nullptr && call.receiver.object->kind == Object::Kind::kLibrary)
    Escape(call.receiver, call.span);
  const std::string callee = call.receiver.type.name + " " + std::string(call.name);
  return ProxiedClient(call, callee).value_or(call.Unknown());
}

Datum JvmEvaluator::CallReference(const Datum& function, std::vector<Datum> arguments, Span /*span*/) {
  const Expr& lambda = *function.object->lambda;
  Scope& closure = *function.object->closure;
  function.object->touched = true;
  running_.push_back(function.object);
  Datum result;
  Call call{*this, closure, lambda.span, lambda.text, Evaluate(lambda[0], closure), std::move(arguments)};
  const Object* type = call.receiver.object != nullptr && call.receiver.object->kind == Object::Kind::kStatics
                           ? call.receiver.object
                           : nullptr;
  if (type != nullptr && lambda.text == "new") {
    call.name = kConstructor;
    result = type->owner ? Construct(type->owner, call) : New(type->class_name, call);
  } else {
    const bool is_static =
        type != nullptr && (type->owner ? BestOverload(classes_, type->owner, call).function != nullptr
                                        : FindRow(type->api + "::", call.name) != nullptr);
    if (type != nullptr && !is_static && call.size() > 0) {
      call.receiver = call[0];
      call.arguments.erase(call.arguments.begin());
    }
    result = lambda[0] ? Dispatch(call) : CallUnqualified(call);
  }
  running_.pop_back();
  return result;
}

void JvmEvaluator::EscapeInstance(const Datum& datum, Span where) {
  Object* object = datum.object;
  // What is handed to a thread, an executor or a framework's life cycle gets run.
  bool runs = false;
  for (const std::string_view name : {"run", "call", "start", "startUp"}) {
    if (name.starts_with("start") && object->owner->supertypes.empty()) continue;
    Call call{*this, NewScope({}), where, name, datum};
    const MethodRef method = object->is_bean ? MethodRef{} : BestOverload(classes_, object->owner, call);
    runs |= method.function != nullptr;
    if (method.function != nullptr && !std::exchange(object->touched, true))
      Perhaps([&] { CallMethod(method, object, call); });
  }
  if (runs) return;
  for (const auto& [name, slot] : object->fields) tracer().Add(slot.datum.object, Effect::Kind::kHandedOn, where);
}

}  // namespace kafkalint::jvm
