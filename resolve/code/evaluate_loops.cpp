#include <algorithm>
#include <functional>
#include <utility>

#include "resolve/code/evaluator.h"
#include "resolve/code/handler_forms.h"

namespace kafkalint {
namespace {

using Kind = Expr::Kind;

constexpr std::size_t kMostItemsUnrolled = 2'000;

constexpr int kLongestTable = 256;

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

bool LeavesLoop(const Expr& code) {
  if (code.kind == Kind::kReturn || (code.kind == Kind::kJump && code.text == "break")) return true;
  return code.kind != Kind::kLambda && std::ranges::any_of(code.operands, LeavesLoop);
}

}  // namespace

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
    // What the loop gives it is merged with the default.
    if (KeepsDefaults() && slot->datum.IsScalar() && slot->datum.value.type == ValueType::kText) return;
    slot->datum = {.value = Value::Unknown({Cause::kLoop}, part.span),
                   .type = slot->datum.type,
                   .unassigned = slot->datum.IsNull()};
  });
}

void Evaluator::LoopBody(const Expr& loop, Scope& scope) {
  CountCopies(loop[1]);
  Evaluate(loop[1], scope);
  if (flow_ == Flow::kLeavesLoop) flow_ = Flow::kOnward;
}

void Evaluator::Loop(const Expr& loop, Scope& scope) {
  if (WalksTable(loop, scope) && RunRounds(loop, scope)) return;
  const Expr& condition = loop[0];
  const std::string_view counter = condition[0].kind == Kind::kName ? std::string_view(condition[0].text) : "";
  const Slot* slot = counter.empty() ? nullptr : scope.Find(counter);
  const std::optional<std::int64_t> first = slot != nullptr ? slot->datum.value.AsInteger() : std::nullopt;
  ForgetAssigned(loop, scope);
  Value times = Value::Unknown({Cause::kRunTime, "the number of the loop's rounds"}, loop.span);
  Frame frame = {KindOfLoop(condition), loop.span, NeverRepeats(loop[1]) ? 1U : 0U};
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
      frame.rounds = static_cast<std::uint32_t>(last - *first + 1);
    }
  } else {
    const InFrame in_loop(tracer(), frame);
    Evaluate(condition, scope);
  }
  Repeatedly(times, [&] { Round(frame, [&] { LoopBody(loop, scope); }); });
  if (frame.kind != Frame::Kind::kService) return;
  const bool may_end =
      LeavesLoop(loop[1]) || (condition && condition.kind != Kind::kLiteral && condition[0].kind != Kind::kLiteral);
  tracer().Note(may_end ? Effect::Kind::kWaited : Effect::Kind::kLingered, loop.span);
}

/// Runs a loop round by round. False where rounds may be left.
bool Evaluator::RunRounds(const Expr& loop, Scope& scope) {
  const State before = state_;
  const std::size_t mark = journal_.size();
  std::optional<bool> goes_on = true;
  for (int round = 0; goes_on == true; ++round) {
    goes_on = round < kLongestTable && !IsSparing() ? Evaluate(loop[0], scope).value.AsBool() : std::nullopt;
    if (goes_on != true) break;
    state_.in_loop = true;
    Round({Frame::Kind::kItems, loop.span, 1}, [&] { LoopBody(loop, scope); });
    if (flow_ != Flow::kOnward) goes_on = false;
    if (goes_on == true) Evaluate(loop[2], scope);
  }
  if (flow_ == Flow::kBreaks) flow_ = Flow::kOnward;
  RestoreCertainty(before.certain_from, mark);
  state_ = before;
  return goes_on.has_value();
}

void Evaluator::ForEach(const Expr& loop, Scope& scope) {
  const Datum items = Evaluate(loop[0], scope);
  const Object* list = items.As("List");
  if (items.As("Map") == nullptr && (list == nullptr || list->incomplete)) ForgetAssigned(loop[1], scope);
  ForEachItem(
      items,
      [&](const Datum& item) {
        Scope& inner = NewScope({.parent = &scope, .owner = scope.owner, .self = scope.self});
        inner.variables.emplace_back(loop.text, Slot{Typed(item, scope.owner, loop.type), ++clock_});
        LoopBody(loop, inner);
      },
      loop.span);
}

void Evaluator::ForEachItem(const Datum& list, const std::function<void(const Datum&)>& action, Span loop) {
  const Frame frame = FrameOver(list, loop.InSource() ? loop : list.value.span);
  const auto run_on = [&](const Datum& item) { Round(frame, [&] { action(item); }); };
  if (const Object* range = list.As("Range")) {
    return Repeatedly((*range)["count"].value, [&] { run_on((*range)["item"]); });
  }
  if (list.As("Map") != nullptr) {
    Call call{*this, NewScope({}), list.value.span, "entrySet", list};
    return ForEachItem(Dispatch(call), action, loop);
  }
  const Object* known = list.As("List");
  const bool unrolls = known != nullptr && known->items.size() <= kMostItemsUnrolled && !IsSparing();
  if (unrolls) {
    const State before = state_;
    const std::size_t mark = journal_.size();
    const std::vector<Datum> items = known->items;
    for (std::size_t i = 0; i < items.size() && flow_ == Flow::kOnward; ++i) {
      state_.in_loop = before.in_loop || items.size() > 1;
      run_on(items[i]);
    }
    if (flow_ == Flow::kBreaks) flow_ = Flow::kOnward;
    RestoreCertainty(before.certain_from, mark);
    state_ = before;
  }
  if (unrolls && !known->incomplete) return;
  Datum item = UnknownDatum({Cause::kRunTime, "the collection's item"}, list.value.span);
  item.result_of = known != nullptr ? known->carries : list.result_of;
  if (list.type.arguments.size() == 1) item.type = list.type.arguments[0];
  Repeatedly(item.value, [&] { run_on(item); });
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

/// A loop makes several consumers only where it starts a thread for each. One that it may leave is a retry.
void Evaluator::CountCopies(const Expr& body) {
  const Value rounds = std::exchange(state_.rounds, Value::Number(1));
  if (rounds.Is("1") || LeavesLoop(body)) return;
  if (StartsThreads(body)) {
    state_.copies = state_.copies.Is("1") ? rounds : Value::Unknown({Cause::kNestedLoops}, rounds.span);
  } else if (rounds.IsKnown()) {
    state_.copies = Value::Unknown({Cause::kMayTakeTurns}, rounds.span);
  }
}

}  // namespace kafkalint
