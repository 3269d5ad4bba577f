#include <fmt/core.h>

#include <algorithm>

#include "languages/javascript/evaluator.h"
#include "languages/javascript/forms.h"
#include "languages/javascript/properties.h"
#include "model/text.h"
#include "resolve/code/printers.h"
#include "resolve/code/waits.h"

// Calls, and the tasks that they start.
namespace kafkalint::javascript {
namespace {

using Kind = Expr::Kind;

/// Settings are read early. Past this, a lambda of a file that has nothing to do with Kafka is not followed.
constexpr std::size_t kStepsForAnyLambda = 10'000;

/// A caller that is not in view may give more arguments than a row passes on.
bool HasAllArguments(const Call& call) { return call.written.data() != nullptr && !call.more; }

bool IsNamedAsCallback(std::string_view name) {
  return IsAmong(name, "cb callback done next") || name.ends_with("Cb") || name.ends_with("Callback");
}

/// A function calls its callback once, but says so on each of its paths. The rest of the program, which the callback
/// holds, is run only for arguments that it has not had. Unknown ones stand for all.
bool HasHadArguments(Object& callback, std::span<const Datum> arguments) {
  std::string seen = "had";
  for (const Datum& each : arguments) {
    if (each.object != nullptr || each.result_of || each.value.IsKnown())
      seen += fmt::format(" {} {} {}", &each - arguments.data(), each.object != nullptr ? each.object->born : 0,
                          each.value.text);
  }
  return callback.fields.contains("had") || !callback.fields.try_emplace(seen).second;
}

}  // namespace

Datum ScriptEvaluator::CallExpr(const Expr& expr, Scope& scope) {
  if (expr.kind == Kind::kIndex) {
    const Datum object = Evaluate(expr[0], scope);
    Call call{*this, scope, expr.span, "<at>", object, {}, std::span(expr.operands).subspan(1)};
    return PropertyAt(call, object, Evaluate(expr[1], scope));
  }
  if (expr.kind != Kind::kCall || expr[0] || !expr.text.starts_with('<')) return CallPlain(expr, scope);
  if (expr.text == "<default>" || expr.text == "<coalesce>") return Coalesce(expr, scope);
  if (expr.text == "<require>") return Require(expr, scope);
  if (expr.text == "<this>") {
    // A lambda's body runs inside the lambda.
    const auto* lambda = static_cast<const Object*>(running_[running_.size() - 2]);
    return {.value = Value::Unknown({Cause::kCaller, "this"}, expr.span), .object = lambda->bound};
  }
  if (expr.text == "<declared>") {
    Declared(expr[1], scope);
  } else if (expr.text == "<class>") {
    SetUpClass(scope);
  } else {
    return CallPlain(expr, scope);
  }
  return {};
}

Datum ScriptEvaluator::CallPlain(const Expr& expr, Scope& scope) {
  // Only where work repeats does it matter whether the next round waits for it. See StartTask.
  if (expr.type.name == kFloating && Innermost(tracer().path(), &Frame::Repeats) != nullptr) {
    const InFrame may_be_task(tracer(), {Frame::Kind::kBody, expr.span});
    return UnitEvaluator::CallExpr(expr, scope);
  }
  Datum result = UnitEvaluator::CallExpr(expr, scope);
  if (const Object* delay = result.As("Delay"); delay != nullptr && expr.type.name == kAwaited) {
    Call call{*this, scope, expr.span, expr.text};
    return Sleep(call, (*delay)["millis"], 1000);
  }
  return result;
}

/// The function that the call leads to is async. Where nothing takes its promise, it is a task of its own.
void ScriptEvaluator::StartTask(const Call& call) {
  std::vector<Frame>& path = tracer().path();
  if (!path.empty() && path.back().kind == Frame::Kind::kBody && path.back().span == call.span)
    path.back().kind = Frame::Kind::kTask;
}

MethodRef ScriptEvaluator::MethodNamed(std::span<const ClassRef> lineage, const Call& call) {
  const MethodRef method = UnitEvaluator::MethodNamed(lineage, call);
  if (method.function != nullptr && method.function->suspends) StartTask(call);
  return method;
}

void ScriptEvaluator::SupplyArguments(const MethodRef& method, Object* /*self*/, Call& call) {
  const std::vector<Variable>& parameters = method.function->parameters;
  while (HasAllArguments(call) && call.size() < parameters.size() && !parameters[call.size()].is_variadic)
    call.arguments.push_back(NullDatum(call.span));
}

Datum ScriptEvaluator::CallValue(const Datum& callee, Call& call) {
  if (!callee.IsFunction()) return UnitEvaluator::CallValue(callee, call);
  const Object& function = *callee.object;
  if (function.lambda == nullptr) {
    if (function.function->suspends) StartTask(call);
    // The core would take the first argument for the instance.
    if (function.bound == nullptr && !function.function->is_static) return CallUnseen(call);
    return UnitEvaluator::CallValue(callee, call);
  }
  const Expr& lambda = *function.lambda;
  if (lambda.type.name == kAsync) StartTask(call);
  if (steps() > kStepsForAnyLambda && !units().LeadsToKafka(lambda.span.file) &&
      !IsNamedForSettings(units().loader().Path(lambda.span.file))) {
    callee.object->touched = true;
    return CallUnseen(call);
  }
  const std::size_t plain = lambda.operands.size() - (lambda.text == kRest ? 2 : 1);
  const Datum missing = HasAllArguments(call) ? NullDatum(call.span) : UnknownDatum({Cause::kCaller}, call.span);
  if (call.size() < plain) call.arguments.resize(plain, missing);
  if (IsNamedAsCallback(call.name) && !tracer().IsRecord(call[0]) && HasHadArguments(*callee.object, call.arguments))
    return call.Unknown();
  if (lambda.text == kRest) {
    const Datum rest =
        NewList({call.arguments.begin() + static_cast<std::ptrdiff_t>(plain), call.arguments.end()}, call.span);
    rest.object->incomplete = !HasAllArguments(call);
    call.arguments.resize(plain);
    call.arguments.push_back(rest);
  }
  tracer().NotePassed(call.arguments, call.span);
  return UnitEvaluator::CallValue(callee, call);
}

/// A class without a constructor passes its arguments to the class above it.
bool ScriptEvaluator::RunConstructor(const Datum& instance, Call& call) {
  if (!UnitEvaluator::RunConstructor(instance, call)) {
    call.receiver = instance;
    RunLibraryConstructor(call);
  }
  // A field that holds a client makes it at once, whether or not the code that uses it is in view.
  for (const ClassRef type : std::vector(units().Lineage(instance.object->owner))) {
    for (const Variable& field : units().LeadsToKafka(type->span.file) ? type->fields : std::span<const Variable>()) {
      if (!field.is_static && field.initial.kind == Kind::kCall) FieldSlot(*instance.object, field.name, false);
    }
  }
  return true;
}

/// Unseen code may also call the functions and use the clients in an object of options.
Datum ScriptEvaluator::CallUnseen(Call& call) {
  for (const Datum& argument : IsPrinter(call.name) ? std::span<const Datum>() : call.arguments) {
    const Object* options = argument.As("Map");
    if (options == nullptr || options->incomplete) continue;
    std::vector<Datum> held;
    for (const auto& [name, slot] : options->fields) {
      const Object* part = slot.datum.object;
      if (part != nullptr && (part->client || (part->lambda != nullptr && !part->touched))) held.push_back(slot.datum);
    }
    for (const Datum& each : held) Escape(each, call.span);
  }
  for (Datum& argument : call.arguments) {
    if (argument.IsFunction() && argument.object->lambda != nullptr && HasHadArguments(*argument.object, {}))
      argument = {};
  }
  return UnitEvaluator::CallUnseen(call);
}

}  // namespace kafkalint::javascript
