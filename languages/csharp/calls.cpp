// Calls: overloads, extension methods and type arguments.

#include <algorithm>
#include <cctype>

#include "languages/csharp/evaluator.h"
#include "languages/csharp/forms.h"

namespace kafkalint::csharp {
namespace {

using Kind = Expr::Kind;

constexpr int kUnsuitable = -3;

/// A call has its type arguments as named ones, under their positions.
std::string TypeKeyword(std::size_t index) { return "<" + std::to_string(index) + ">"; }

bool IsTypeParameter(const Variable& parameter) { return parameter.type.name == kTypeParameter; }

bool IsTypeKeyword(const Keyword& keyword) { return keyword.name.value.text.starts_with('<'); }

}  // namespace

TypeName TypeArgument(const Call& call, std::size_t index) { return call.Given(TypeKeyword(index)).type; }

int CSharpEvaluator::Suits(const Datum& argument, ClassRef scope, const TypeName& type) {
  const std::string_view wanted = BareName(type.name);
  const bool is_open = wanted.empty() || (wanted[0] == 'T' && (wanted.size() == 1 || std::isupper(wanted[1]) != 0));
  if (is_open || argument.IsNull()) return 0;
  if (BareName(argument.type.name) == wanted) return 2;
  if (wanted == "Action" || wanted == "Func")
    return argument.IsFunction() ? 1 : argument.value.IsKnown() ? kUnsuitable : 0;
  const ClassRef own = names_.FindClass(scope, type.name);
  if (argument.IsScalar()) {
    if (IsScalarType(type)) return (argument.value.type == ValueType::kText) == (wanted == "string") ? 1 : -1;
    return (own && !own->is_enum) || wanted == "[]" || wanted == "map" ? kUnsuitable : -1;
  }
  const Object* object = argument.object;
  if (object == nullptr || object->api == kUntyped || object->kind == Object::Kind::kStatics) return 0;
  if (own) return object->owner && std::ranges::count(names_.Lineage(object->owner), own) > 0 ? 2 : kUnsuitable;
  if (wanted == "[]" || wanted == "map") return object->api == "List" || object->api == "Map" ? 1 : -1;
  return IsScalarType(type) ? kUnsuitable : 0;
}

std::optional<int> CSharpEvaluator::Fit(const MethodRef& method, const Call& call) {
  const std::vector<Variable>& all = method.function->parameters;
  const auto types = std::ranges::count_if(all, IsTypeParameter);
  const auto given_types = std::ranges::count_if(call.keywords, IsTypeKeyword);
  const std::span parameters = std::span(all).first(all.size() - static_cast<std::size_t>(types));
  const bool is_variadic = !parameters.empty() && parameters.back().is_variadic;
  if ((given_types > 0 && given_types != types) || (call.size() > parameters.size() && !is_variadic))
    return std::nullopt;
  int fit = method.function->body ? 0 : -2;
  auto named = std::ssize(call.keywords) - given_types;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Datum argument = call.Given(parameters[i].name, i);
    const bool is_given = i < call.size() || !argument.unassigned;
    if (!is_given && !parameters[i].initial && !parameters[i].is_variadic) return std::nullopt;
    if (i >= call.size() && is_given) --named;
    fit += is_given && !parameters[i].is_variadic ? 4 * Suits(argument, method.owner, parameters[i].type) : -1;
  }
  return named > 0 ? std::nullopt : std::optional(fit);
}

MethodRef CSharpEvaluator::MethodNamed(std::span<const ClassRef> lineage, const Call& call) {
  MethodRef best;
  MethodRef first;
  std::optional<int> best_fit;
  for (const ClassRef owner : std::vector(lineage.begin(), lineage.end())) {
    for (const Function* function : owner->FunctionsNamed(call.name)) {
      if (first.function == nullptr) first = {owner, function};
      const std::optional<int> fit = Fit({owner, function}, call);
      if (fit <= best_fit) continue;
      best = {owner, function};
      best_fit = fit;
    }
  }
  // A method may be named without a call.
  return best_fit || call.size() > 0 || call.name == kConstructor ? best : first;
}

void CSharpEvaluator::SupplyArguments(const MethodRef& method, Object* /*self*/, Call& call) {
  std::size_t types = 0;
  std::size_t index = 0;
  for (const Variable& parameter : method.function->parameters) {
    if (parameter.is_variadic && call.size() == index + 1 && call[index].As("List") != nullptr) {
      const std::vector<Datum> items = ItemsOf(call[index]);
      call.arguments.pop_back();
      call.arguments.insert(call.arguments.end(), items.begin(), items.end());
    }
    ++index;
    if (!IsTypeParameter(parameter)) continue;
    Datum type = {.type = TypeArgument(call, types++)};
    // It may be inferred from an argument.
    for (std::size_t i = 0; i < std::min(call.size(), index) && type.type.name.empty(); ++i) {
      if ("<" + method.function->parameters[i].type.name + ">" == parameter.name) type.type = call[i].type;
    }
    call.keywords.push_back({KnownDatum(parameter.name, {}), std::move(type)});
  }
}

void CSharpEvaluator::AddArguments(const Expr& expr, Call& call) {
  call.written = std::span(expr.operands).subspan(1);
  for (const Expr& argument : call.written) {
    Datum datum = Evaluate(argument, call.scope);
    // Whatever gets a variable by `out` or `ref` sets it.
    if (datum.place != nullptr) Write(*datum.place, UnknownDatum({Cause::kCall, std::string(call.name)}, expr.span));
    if (argument.kind == Kind::kNamed) {
      call.keywords.push_back({KnownDatum(argument.text, argument.span), std::move(datum)});
    } else {
      call.arguments.push_back(std::move(datum));
    }
  }
  for (std::size_t i = 0; expr.kind == Kind::kCall && i < expr.type.arguments.size(); ++i)
    call.keywords.push_back({KnownDatum(TypeKeyword(i), {}), {.type = Resolved(expr.type.arguments[i], call.scope)}});
}

Datum CSharpEvaluator::CallExpr(const Expr& expr, Scope& scope) {
  if (expr.kind == Kind::kList) return UnitEvaluator::CallExpr(expr, scope);
  Call call{*this, scope, expr.span, expr.kind == Kind::kIndex ? "<at>" : std::string_view(expr.text)};
  if (expr.kind == Kind::kCall && expr.text == "<last>") {
    Datum last;
    for (const Expr& step : expr.operands) last = Evaluate(step, scope);
    return last;
  }
  evaluated_.insert(&expr);
  call.is_dropped = TakeDropped(expr);
  if (expr.kind == Kind::kNew) return New(expr, call);
  call.receiver = Evaluate(expr[0], scope);
  AddArguments(expr, call);
  // The trace knows by this name that a record is put in a queue.
  const bool enqueues =
      call.name == "Enqueue" || (IsAmong(call.name, "WriteAsync TryWrite") && expr[0].text.ends_with("riter") &&
                                 (expr[0].text == "Writer" || ContainsIgnoreCase(expr[0].text, "channel")));
  if (enqueues && call.receiver.object == nullptr && call.size() > 0 && tracer().IsRecord(call[0])) call.name = "offer";
  if (call.name == "<run now>") host_.NoteYield();
  Datum result = TraceThrough(call, [&] {
    if (!expr[0]) return CallUnqualified(call);
    const bool is_base = expr[0].kind == Kind::kName && (expr[0].text == "super" || expr.text == kConstructor);
    return is_base ? CallBase(call, expr[0].text == "this") : CallQualified(call);
  });
  if (expr.type.name == kAwaited) host_.NoteYield();
  return result;
}

Datum CSharpEvaluator::CallUnqualified(Call& call) {
  if (const Slot* local = call.scope.Find(call.name)) return CallValue(Datum(local->datum), call);
  const std::optional<Datum> owner = call.name.starts_with('<') ? std::nullopt : OwnerOfMember(call.name, call.scope);
  if (!owner) return CallLibrary(call.name, call);
  call.receiver = *owner;
  return CallQualified(call);
}

Datum CSharpEvaluator::CallQualified(Call& call) {
  Object* object = call.receiver.object;
  if (call.receiver.IsFunction() && call.name == "Invoke") return CallValue(Datum(call.receiver), call);
  if (object != nullptr && object->owner && !call.receiver.IsFunction()) {
    const MethodRef method = MethodNamed(names_.Lineage(object->owner), call);
    // A property may hold a delegate.
    if (method.function != nullptr && IsGetter(*method.function))
      return CallValue(Attribute(call.receiver, call.name, call.scope, call.span), call);
    if (method.function != nullptr && (method.function->is_static || object->kind == Object::Kind::kInstance))
      return Follow(method, object, call);
    if (method.function != nullptr) return CallUnseen(call);
  }
  if (std::optional<Datum> result = CallExtension(call)) return *std::move(result);
  // The trace knows a collection's methods by these names.
  if (call.receiver.As("List") != nullptr && call.name == "Add") call.name = "add";
  return Dispatch(call);
}

std::optional<Datum> CSharpEvaluator::CallExtension(Call& call) {
  const Object* object = call.receiver.object;
  if (names_.solution().Extending(call.name).empty() || (object != nullptr && object->kind == Object::Kind::kStatics))
    return std::nullopt;
  // A client's or a collection's own method comes first.
  const bool has_own = object != nullptr && FindRow(object->api, call.name) != nullptr;
  const bool is_extensible = !has_own || object->api == "Host" || object->api == "Configuration";
  Call extended = call;
  extended.arguments.insert(extended.arguments.begin(), call.receiver);
  MethodRef best;
  std::optional<int> best_fit;
  for (const MethodRef& method : names_.ExtensionMethods(call.scope.owner, call.name)) {
    const TypeName& wanted = method.function->parameters[0].type;
    const bool is_host = FindRow("<host>", BareName(wanted.name)) != nullptr;
    const int suits = Suits(call.receiver, method.owner, wanted);
    const std::optional<int> fit = Fit(method, extended);
    if (IsRunning(&method.function->body) || suits < 0 || fit <= best_fit || fit < 4 * (suits + kUnsuitable) + 4)
      continue;
    if ((has_own && !is_host) || (!is_extensible && suits == 0) || (is_host && object != nullptr && object->owner))
      continue;
    best = method;
    best_fit = fit;
  }
  return best_fit ? std::optional(Follow(best, nullptr, extended)) : std::nullopt;
}

Datum CSharpEvaluator::CallBase(Call& call, bool is_own_constructor) {
  Object* self = call.scope.self;
  if (self == nullptr) return CallUnseen(call);
  const ClassRef owner = call.scope.owner;
  if (call.name == kConstructor) {
    is_own_constructor ? Initialise(*self, owner, call) : InitialiseBase(*self, owner, call);
    return {};
  }
  std::vector<ClassRef> bases = names_.Lineage(owner);
  std::erase_if(bases, [&](ClassRef each) { return each->name == owner->name || each->is_interface; });
  if (const MethodRef method = MethodNamed(bases, call); method.function != nullptr) return Follow(method, self, call);
  // BackgroundService's does this.
  if (call.name == "StartAsync") host_.Execute({.object = self}, call.span);
  call.receiver = (*self)["<base>"];
  return Dispatch(call);
}

std::optional<Datum> CSharpEvaluator::CallMethod(const Datum& instance, std::string_view name,
                                                 std::vector<Datum> arguments, Span span) {
  if (instance.object == nullptr || instance.object->kind != Object::Kind::kInstance) return std::nullopt;
  Call call{*this, NewScope({.owner = instance.object->owner}), span, name, instance, std::move(arguments)};
  const MethodRef method = MethodNamed(names_.Lineage(instance.object->owner), call);
  return method.function != nullptr && method.function->body ? std::optional(Follow(method, instance.object, call))
                                                             : std::nullopt;
}

}  // namespace kafkalint::csharp
