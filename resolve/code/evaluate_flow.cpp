#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/text.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"

namespace kafkalint {
namespace {

using Kind = Expr::Kind;

constexpr std::size_t kMostSteps = 500'000;
constexpr int kDeepestEvaluation = 300;

}  // namespace

Evaluator::Evaluator(Program& program, Recorder& recorder, const Idioms& idioms)
    : program_(program), recorder_(recorder), idioms_(idioms) {
  const Workload* workload = recorder.application().workload;
  if (workload != nullptr && workload->keeps_defaults) keys_by_name_.emplace(workload->likely_settings);
}

bool Evaluator::TakeStep(Span where) {
  if (++steps_ > kMostSteps || depth_ > kDeepestEvaluation) {
    recorder_.GiveUp(
        steps_ > kMostSteps
            ? fmt::format("following the code takes more than the limit of {} steps", kMostSteps)
            : fmt::format("following the code goes deeper than the limit of {} levels", kDeepestEvaluation),
        where);
    return false;
  }
  ++recorder_.application().steps;
  return true;
}

Datum Evaluator::Evaluate(const Expr& expr, Scope& scope) {
  if (!expr) return {};
  return TakeStep(expr.span) ? EvaluateAllowed(expr, scope) : UnknownDatum({Cause::kLimit, "the code"}, expr.span);
}

/// With one result to return, it is never moved.
Datum Evaluator::EvaluateAllowed(const Expr& expr, Scope& scope) {
  ++depth_;
  Datum result = Step(expr, scope);
  if (keys_by_name_) keys_by_name_->Fill(*this, expr, scope, result);
  if (result.result_of) ++results_read_;
  --depth_;
  return result;
}

Datum Evaluator::EvaluateIn(ClassRef owner, const Expr& expr, Object* self) {
  Datum result;
  if (expr) Detached([&] { result = Evaluate(expr, NewScope({.owner = owner, .self = self})); });
  return result;
}

Datum Evaluator::Step(const Expr& expr, Scope& scope) {
  switch (expr.kind) {
    case Kind::kLiteral:
      return {.value = Value::Known(expr.text, expr.span, expr.literal), .type = expr.type};
    case Kind::kName:
      if (const Slot* slot = scope.Find(expr.text))
        return slot->datum.unassigned ? UnknownDatum({Cause::kNotFound, expr.text}, expr.span) : slot->datum;
      return Name(expr, scope);
    case Kind::kClass:
    case Kind::kField:
    case Kind::kUnary:
      return Access(expr, scope);
    case Kind::kIndex:
    case Kind::kCall:
    case Kind::kNew:
    case Kind::kList:
      return CallExpr(expr, scope);
    case Kind::kNamed:
      return Evaluate(expr[0], scope);
    case Kind::kBinary:
      return Binary(expr, scope);
    case Kind::kCast:
      return Typed(Evaluate(expr[0], scope), scope.owner, expr.type);
    case Kind::kLambda:
    case Kind::kReference: {
      Datum function = NewObject("", expr.span);
      function.object->kind = Object::Kind::kLambda;
      function.object->lambda = &expr;
      function.object->closure = &scope;
      return function;
    }
    case Kind::kDeclare: {
      Datum initial = expr[0] ? Typed(Evaluate(expr[0], scope), scope.owner, expr.type)
                              : Datum{.type = expr.type, .unassigned = true};
      scope.variables.emplace_back(expr.text, Slot{std::move(initial), ++clock_});
      return {};
    }
    case Kind::kAssign: {
      Datum datum = Evaluate(expr[1], scope);
      Assign(expr[0], datum, scope);
      return datum;
    }
    case Kind::kBlock:
      return Block(expr, scope);
    case Kind::kIf:
      return If(expr, scope);
    case Kind::kChoice:
      Evaluate(expr[0], scope);
      return Branches(std::span(expr.operands).subspan(1), false, scope);
    case Kind::kLoop:
      Loop(expr, scope);
      return {};
    case Kind::kForEach:
      ForEach(expr, scope);
      return {};
    case Kind::kReturn: {
      if (scope.Frame().drops_result) NoteDropped(expr[0]);
      Datum datum = expr[0] ? Evaluate(expr[0], scope) : NullDatum(expr.span);
      if (idioms_.returns_failures) last_returned_ = expr[0] ? datum : Datum();
      returned_ = returned_ ? Merge(*returned_, datum) : std::move(datum);
      flow_ = Flow::kReturns;
      ++returns_;
      return {};
    }
    case Kind::kJump:
      flow_ = expr.text == "throw" ? Flow::kThrows : expr.text == "break" ? Flow::kBreaks : Flow::kLeavesLoop;
      return {};
    case Kind::kTry:
      return Try(expr, scope);
    case Kind::kCatch:
      Catch(expr, scope);
      return {};
    case Kind::kFinally:
      Finally(expr, scope);
      return {};
    case Kind::kDefer:
      deferred_.push_back({&expr, &scope, IsCertain(state_.frame_from)});
      return {};
    case Kind::kAwait:
      return Await(expr, scope);
    case Kind::kSpawn:
      Concurrently(expr.span, [&] { Evaluate(expr[0], scope); });
      return {};
    case Kind::kAbsent:
    case Kind::kOther:
      break;
  }
  for (const Expr& operand : expr.operands) Escape(Evaluate(operand, scope), expr.span);
  return UnknownDatum({Cause::kRunTime}, expr.span);
}

Datum Evaluator::Block(const Expr& block, Scope& scope) {
  const bool declares = std::ranges::find(block.operands, Kind::kDeclare, &Expr::kind) != block.operands.end();
  Scope& inner = declares ? NewScope({.parent = &scope, .owner = scope.owner, .self = scope.self}) : scope;
  Datum last;
  for (const Expr& statement : block.operands) {
    if (statement.kind == Kind::kFinally || statement.kind == Kind::kCatch) {
      const bool was_onward = flow_ == Flow::kOnward;
      Evaluate(statement, inner);
      if (was_onward && statement.kind == Kind::kCatch) last = {};
    } else if (flow_ == Flow::kOnward) {
      const Expr& inner_call = statement.kind == Kind::kAwait ? statement[0] : statement;
      if (inner_call.kind == Kind::kCall) NoteDropped(inner_call);
      // A datum is large, and most statements are followed by another.
      Datum value = Evaluate(statement, inner);
      const bool is_followed = &statement != &block.operands.back() && flow_ == Flow::kOnward &&
                               (&statement)[1].kind != Kind::kFinally && (&statement)[1].kind != Kind::kCatch;
      if (!is_followed) last = std::move(value);
    }
  }
  return last;
}

Datum Evaluator::Binary(const Expr& expr, Scope& scope) {
  Datum left = Evaluate(expr[0], scope);
  if (expr.text == "?:" || expr.text == "or") NoteTest(expr[0]);
  if (expr.text == "?:") {
    if (left.IsNull()) return Evaluate(expr[1], scope);
    if (AreEqual(left, NullDatum({})) == false) return left;
    const Datum right = Branches(std::span(expr.operands).subspan(1), true, scope);
    return std::exchange(flow_, Flow::kOnward) == Flow::kOnward ? Merge(left, right) : left;
  }
  if (expr.text == "or") {
    const std::optional<bool> truth = Truth(left).value.AsBool();
    if (truth) return *truth ? left : Evaluate(expr[1], scope);
    Datum right;
    Perhaps([&] { right = Evaluate(expr[1], scope); });
    return Merge(left, right);
  }
  if (expr.text == "&&" || expr.text == "||") {
    const bool decisive = expr.text == "||";
    if (left.value.AsBool() == decisive) return left;
    if (left.value.AsBool()) return Evaluate(expr[1], scope);
    Datum right;
    Perhaps([&] { right = Evaluate(expr[1], scope); });
    return right.value.AsBool() == decisive ? right : left;
  }
  Datum right = Evaluate(expr[1], scope);
  if (expr.text == "==" || expr.text == "!=") Compare(left, right, expr.span);
  if (expr.text != "+" || (left.As("Map") == nullptr && left.As("List") == nullptr)) {
    return Arithmetic(expr, left, right);
  }
  Call call{*this, scope, expr.span, "plus", left, {std::move(right)}};
  return Dispatch(call);
}

Datum Evaluator::Await(const Expr& expr, Scope& scope) {
  Datum result = Evaluate(expr[0], scope);
  const bool is_traced = result.result_of && result.result_of->awaits > 0;
  const bool joins =
      expr[0].kind != Kind::kCall ||
      IsAmong(expr[0].text, "gather to_thread run_in_executor wrap_future create_task ensure_future shield");
  if (joins && !is_traced) tracer().Note(Effect::Kind::kWaited, expr.span);
  result.result_of = tracer().Await(result);
  return result;
}

Datum Evaluator::Truth(const Datum& datum) const { return TruthOf(datum, false); }

Datum Evaluator::Arithmetic(const Expr& expr, const Datum& left, const Datum& right) const {
  return ApplyBinary(expr.text, left, right, expr.span);
}

/// Notes the call whose result the expression only passes on or compares.
void Evaluator::NoteDropped(const Expr& expr) {
  const bool compares = expr.kind == Kind::kBinary && (expr.text == "==" || expr.text == "!=");
  if (compares || expr.kind == Kind::kUnary) return NoteDropped(expr[expr[0].kind == Kind::kLiteral ? 1 : 0]);
  dropped_ = &expr;
}

}  // namespace kafkalint
