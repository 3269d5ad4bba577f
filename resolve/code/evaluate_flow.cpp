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
constexpr std::size_t kMostItemsUnrolled = 2'000;

/// The name in `x` or `this.x`.
std::string_view VariableIn(const Expr& target) {
  const bool is_own_field = target.kind == Kind::kField && target[0].kind == Kind::kName && target[0].text == "this";
  return target.kind == Kind::kName || is_own_field ? std::string_view(target.text) : "";
}

bool AddsOneTo(const Expr& step, std::string_view counter) {
  const Expr& assignment = step.kind == Kind::kBinary ? step[0] : step;
  const Expr& sum = assignment[1];
  return assignment.kind == Kind::kAssign && assignment[0].text == counter && sum.text == "+" && sum[1].text == "1";
}

/// One line made both and they hold the same, as when a getter fills its cache on two paths.
bool AreTwinMaps(const Datum& one, const Datum& other) {
  const Object* a = one.As("Map");
  const Object* b = other.As("Map");
  return a != nullptr && b != nullptr && a->span == b->span && a->settings.visibility() == b->settings.visibility() &&
         a->fields.empty() && b->fields.empty() &&
         std::ranges::equal(a->settings, b->settings, [](const Setting& x, const Setting& y) {
           return x.key == y.key && x.value.certainty == y.value.certainty && x.value.text == y.value.text;
         });
}

/// What a C function returns when it gives up.
bool IsFailure(const Datum& returned) {
  return returned.IsNull() || returned.value.Is("false") || returned.value.AsInteger().value_or(0) < 0;
}

}  // namespace

Datum Evaluator::Evaluate(const Expr& expr, Scope& scope) {
  if (!expr) return {};
  if (++steps_ > kMostSteps || depth_ > kDeepestEvaluation) {
    recorder_.GiveUp(
        steps_ > kMostSteps
            ? fmt::format("following the code takes more than the limit of {} steps", kMostSteps)
            : fmt::format("following the code goes deeper than the limit of {} levels", kDeepestEvaluation),
        expr.span);
    return UnknownDatum({Cause::kLimit, "the code"}, expr.span);
  }
  ++depth_;
  Datum result = Step(expr, scope);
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
      return KnownDatum(expr.text, expr.span, expr.literal);
    case Kind::kName:
      return Name(expr, scope);
    case Kind::kClass:
      return ClassValue(expr, scope);
    case Kind::kField:
      return Member(expr, scope);
    case Kind::kIndex:
    case Kind::kCall:
    case Kind::kNew:
    case Kind::kList:
      return CallExpr(expr, scope);
    case Kind::kNamed:
      return Evaluate(expr[0], scope);
    case Kind::kUnary:
      return units_ != nullptr ? UnitUnary(expr, scope) : ApplyUnary(expr.text, Evaluate(expr[0], scope), expr.span);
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
      Datum initial = expr[0] ? Typed(Evaluate(expr[0], scope), scope.owner, expr.type) : Datum{.unassigned = true};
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
      const Datum datum = expr[0] ? Evaluate(expr[0], scope) : NullDatum(expr.span);
      if (units_ != nullptr) last_returned_ = expr[0] ? datum : Datum();
      returned_ = returned_ ? Merge(*returned_, datum) : datum;
      flow_ = Flow::kReturns;
      return {};
    }
    case Kind::kJump:
      flow_ = expr.text == "throw" ? Flow::kThrows : expr.text == "break" ? Flow::kBreaks : Flow::kLeavesLoop;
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
    if (flow_ != Flow::kOnward) break;
    if (statement.kind == Kind::kCall) NoteDropped(statement);
    last = Evaluate(statement, inner);
  }
  return last;
}

Datum Evaluator::If(const Expr& expr, Scope& scope) {
  if (units_ != nullptr && !expr[2] && OnlyPrints(expr[1])) NoteDropped(expr[0]);
  const Datum condition = Evaluate(expr[0], scope);
  // Without a deployment in sight, a default that chooses what a script does may well be replaced.
  const bool is_open = units_ != nullptr && condition.value.certainty == Certainty::kReplaceable &&
                       recorder_.application().workload == nullptr;
  if (const std::optional<bool> truth = condition.value.AsBool(); truth && !is_open)
    return Evaluate(expr[*truth ? 1 : 2], scope);
  // The condition may be what keeps a counter in range.
  ForEachExpr(expr[0], [&](const Expr& part) {
    if (Slot* slot = part.kind == Kind::kName ? scope.Find(part.text) : nullptr) slot->datum.highest.reset();
  });
  return Branches(std::span(expr.operands).subspan(1, expr[2] ? 2 : 1), static_cast<bool>(expr[2]), scope);
}

Datum Evaluator::Branches(std::span<const Expr> branches, bool one_runs, Scope& scope) {
  std::optional<Datum> result;
  Flow exit = Flow::kThrows;
  std::size_t certain_from = state_.certain_from;
  bool some_leave = false;
  std::vector<Changes> outcomes(one_runs ? 0 : 1);
  std::vector<Changes> returning(1);
  for (const Expr& branch : branches) {
    const std::size_t mark = journal_.size();
    const std::size_t before = std::exchange(state_.certain_from, ++clock_);
    const Datum datum = Evaluate(branch, scope);
    state_.certain_from = before;
    Changes changes = Rewind(mark);
    const Flow flow = std::exchange(flow_, Flow::kOnward);
    if (flow == Flow::kOnward) result = result ? Merge(*result, datum) : datum;
    exit = std::min(exit, flow);
    if (flow == Flow::kReturns) {
      std::erase_if(changes, [&](const auto& change) { return change.first->born >= state_.frame_from; });
      returning.push_back(std::move(changes));
    } else if (flow != Flow::kThrows) {
      outcomes.push_back(std::move(changes));
    }
    // Nobody sees what the rest would have changed after a throw, or after the outermost function returns.
    const bool returns_to_caller =
        flow == Flow::kReturns && (running_.size() > 1 || !returned_ || !returned_->IsNull());
    // Nor does anybody see the function's own objects, where it returns none.
    if (returns_to_caller && units_ != nullptr && last_returned_.object == nullptr) {
      if (!IsFailure(last_returned_)) certain_from = std::max(certain_from, state_.frame_from);
      continue;
    }
    some_leave = some_leave || returns_to_caller ||
                 ((flow == Flow::kLeavesLoop || flow == Flow::kBreaks) && one_runs == (branches.size() > 1));
  }
  Settle(outcomes);
  Settle(returning);
  if (one_runs) flow_ = exit;
  state_.certain_from = some_leave ? ++clock_ : certain_from;
  return result && (one_runs || branches.size() > 1) ? *result : Datum();
}

Datum Evaluator::Binary(const Expr& expr, Scope& scope) {
  Datum left = Evaluate(expr[0], scope);
  if (expr.text == "?:") {
    if (left.IsNull()) return Evaluate(expr[1], scope);
    if (AreEqual(left, NullDatum({})) == false) return left;
    const Datum right = Branches(std::span(expr.operands).subspan(1), true, scope);
    return std::exchange(flow_, Flow::kOnward) == Flow::kOnward ? Merge(left, right) : left;
  }
  if (expr.text == "or") {
    const std::optional<bool> truth = TruthOf(left, units_->language() == Language::kPython).value.AsBool();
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
  const bool moves_pointer = expr.text == "+" && units_ != nullptr && units_->language() == Language::kC &&
                             left.value.certainty != Certainty::kUnknown && left.value.type == ValueType::kText &&
                             right.value.type == ValueType::kLong;
  if (moves_pointer) return UnknownDatum({Cause::kRunTime}, expr.span);
  if (expr.text != "+" || (left.As("Map") == nullptr && left.As("List") == nullptr)) {
    return ApplyBinary(expr.text, left, right, expr.span);
  }
  Call call{*this, scope, expr.span, "plus", left, {std::move(right)}};
  return Dispatch(call);
}

void Evaluator::ForgetAssigned(const Expr& code, Scope& scope) {
  ForEachExpr(code, [&](const Expr& part) {
    const std::string_view name = part.kind == Kind::kAssign ? VariableIn(part[0]) : "";
    if (name.empty()) return;
    Slot* slot = part[0].kind == Kind::kName ? scope.Find(name) : nullptr;
    if (slot == nullptr) {
      Object* holder = HolderOf(name, scope);
      if (holder == nullptr) return;
      slot = &holder->fields[std::string(name)];
    }
    if (slot->datum.object != nullptr || slot->datum.unassigned) return;
    slot->datum = {.value = Value::Unknown({Cause::kLoop}, part.span),
                   .type = slot->datum.type,
                   .unassigned = slot->datum.IsNull()};
  });
}

void Evaluator::LoopBody(const Expr& body, Scope& scope) {
  if (units_ != nullptr) CountCopies(body);
  Evaluate(body, scope);
  if (flow_ == Flow::kLeavesLoop) flow_ = Flow::kOnward;
}

void Evaluator::Loop(const Expr& loop, Scope& scope) {
  if (units_ != nullptr && WalkTable(loop, scope)) return;
  const Expr& condition = loop[0];
  const std::string_view counter = condition[0].kind == Kind::kName ? std::string_view(condition[0].text) : "";
  const Slot* slot = counter.empty() ? nullptr : scope.Find(counter);
  const std::optional<std::int64_t> first = slot != nullptr ? slot->datum.value.AsInteger() : std::nullopt;
  ForgetAssigned(loop, scope);
  Value times = Value::Unknown({Cause::kRunTime, "the number of the loop's rounds"}, loop.span);
  if (first && (condition.text == "<" || condition.text == "<=") && AddsOneTo(loop[2], counter)) {
    const Value bound = Evaluate(condition[1], scope).value;
    const std::optional<std::int64_t> limit = bound.AsInteger();
    if (limit && std::max(*limit, *first) <= INT32_MAX && std::min(*limit, *first) >= 0) {
      const std::int64_t last = *limit - (condition.text == "<" ? 1 : 0);
      if (last < *first) return;
      scope.Find(counter)->datum.highest = last;
      NoteOrigin(scope.Find(counter)->datum.value, bound);
      times = bound;
      times.text = std::to_string(last - *first + 1);
    }
  } else {
    Evaluate(condition, scope);
  }
  Repeatedly(times, [&] { LoopBody(loop[1], scope); });
}

void Evaluator::ForEach(const Expr& loop, Scope& scope) {
  const Datum items = Evaluate(loop[0], scope);
  const Object* list = items.As("List");
  if (items.As("Map") == nullptr && (list == nullptr || list->incomplete)) ForgetAssigned(loop[1], scope);
  ForEachItem(items, [&](const Datum& item) {
    Scope& inner = NewScope({.parent = &scope, .owner = scope.owner, .self = scope.self});
    inner.variables.emplace_back(loop.text, Slot{Typed(item, scope.owner, loop.type), ++clock_});
    LoopBody(loop[1], inner);
  });
}

void Evaluator::ForEachItem(const Datum& list, const std::function<void(const Datum&)>& action) {
  if (const Object* range = list.As("Range")) {
    return Repeatedly((*range)["count"].value, [&] { action((*range)["item"]); });
  }
  if (list.As("Map") != nullptr) {
    Call call{*this, NewScope({}), list.value.span, "entrySet", list};
    return ForEachItem(Dispatch(call), action);
  }
  const Object* known = list.As("List");
  const bool unrolls = known != nullptr && known->items.size() <= kMostItemsUnrolled && !IsSparing();
  if (unrolls) {
    const State before = state_;
    const std::size_t mark = journal_.size();
    const std::vector<Datum> items = known->items;
    for (std::size_t i = 0; i < items.size() && flow_ == Flow::kOnward; ++i) {
      state_.in_loop = before.in_loop || items.size() > 1;
      action(items[i]);
    }
    if (flow_ == Flow::kBreaks) flow_ = Flow::kOnward;
    RestoreCertainty(before.certain_from, mark);
    state_ = before;
  }
  if (unrolls && !known->incomplete) return;
  Datum item = UnknownDatum({Cause::kRunTime, "the collection's item"}, list.value.span);
  if (list.type.arguments.size() == 1) item.type = list.type.arguments[0];
  Repeatedly(item.value, [&] { action(item); });
}

void Evaluator::Perhaps(const std::function<void()>& action) {
  const std::size_t before = std::exchange(state_.certain_from, ++clock_);
  const std::size_t mark = journal_.size();
  action();
  RestoreCertainty(before, mark);
}

void Evaluator::Repeatedly(const Value& times, const std::function<void()>& action) {
  const State before = state_;
  state_.in_loop = before.in_loop || !times.Is("1");
  state_.times = before.times.Is("1") ? times : Value::Unknown({Cause::kNestedLoops}, times.span);
  state_.rounds = times;
  state_.repeats_from = ++clock_;
  const Flow flow = std::exchange(flow_, Flow::kOnward);
  Perhaps(action);
  flow_ = flow;
  state_ = before;
}

void Evaluator::Detached(const std::function<void()>& action) {
  const State before = std::exchange(state_, {.distance = state_.distance});
  const Flow flow = std::exchange(flow_, Flow::kOnward);
  action();
  flow_ = flow;
  state_ = before;
}

Datum Evaluator::RunBody(const Expr& body, Scope& scope) {
  const std::size_t certain_from = state_.certain_from;
  const std::size_t frame_from = std::exchange(state_.frame_from, clock_ + 1 - scope.variables.size());
  const std::size_t mark = journal_.size();
  std::optional<Datum> outer = std::exchange(returned_, std::nullopt);
  const Flow flow = std::exchange(flow_, Flow::kOnward);
  running_.push_back(&body);
  Datum result = Evaluate(body, scope);
  running_.pop_back();
  if (returned_)
    result = flow_ == Flow::kOnward && result.value.span.InSource() ? Merge(*returned_, result) : *returned_;
  returned_ = std::move(outer);
  flow_ = flow;
  state_.frame_from = frame_from;
  RestoreCertainty(certain_from, mark);
  return result;
}

Datum Evaluator::Merge(const Datum& one, const Datum& other) {
  if (one.unassigned || (one.IsNull() && other.object != nullptr)) return other;
  if (other.unassigned || (other.IsNull() && one.object != nullptr)) return one;
  if (one.object != nullptr && (one.object == other.object || AreTwinMaps(one, other))) return one;
  if (one.value.IsKnown() && other.value.Is(one.value.text) && one.value.type == other.value.type) return one;
  if (std::optional<Datum> either = units_ != nullptr ? MergeObjects(one, other) : std::nullopt) return *either;
  // An empty text only stands for "not set".
  if (units_ != nullptr && (one.may_be_unset ? other : one).value.Is("") && one.may_be_unset != other.may_be_unset)
    return one.may_be_unset ? one : other;
  if (one.may_be_unset && other.IsScalar()) return AsFallback(other);
  if (other.may_be_unset && one.IsScalar()) return AsFallback(one);
  Datum either = UnknownDatum({Cause::kCondition}, other.value.span);
  either.type = other.type;
  NoteOrigin(either.value, one.value);
  NoteOrigin(either.value, other.value);
  Escape(one, one.value.span);
  Escape(other, other.value.span);
  return either;
}

}  // namespace kafkalint
