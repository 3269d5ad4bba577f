#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "resolve/code/evaluator.h"
#include "resolve/code/handler_forms.h"
#include "resolve/code/operators.h"
#include "resolve/code/printers.h"

// Conditions, and what a change under one leaves behind.
namespace kafkalint {
namespace {

using Kind = Expr::Kind;

/// What a C function returns when it gives up.
bool IsFailure(const Datum& returned) {
  return returned.IsNull() || returned.value.Is("false") || returned.value.AsInteger().value_or(0) < 0;
}

}  // namespace

Datum Evaluator::If(const Expr& expr, Scope& scope) {
  if (idioms_.returns_failures && !expr[2] && OnlyPrints(expr[1])) NoteDropped(expr[0]);
  NoteTest(expr[0]);
  const bool tests_error = expr[0].kind == Kind::kBinary && expr[0].text == "!=" && expr[0][0].text == "err";
  if (tests_error && tracer().HasJustWorked() && Forgives(expr[1]))
    tracer().Note(Effect::Kind::kForgiven, expr[0].span);
  if (rounds_open_ > 0 && GivesUpOnFullQueue(expr[0], expr[1])) tracer().Note(Effect::Kind::kGivenUp, expr[0].span);
  if (const std::optional<bool> truth = TestFirstUse(expr, scope)) return Evaluate(expr[*truth ? 1 : 2], scope);
  const std::size_t results = results_read_;
  const Datum condition = Evaluate(expr[0], scope);
  if (results != results_read_) NoteTestOfRecord(expr);
  const bool is_open = idioms_.defaults_choose_modes && expr.text != kFilter &&
                       condition.value.certainty == Certainty::kReplaceable &&
                       recorder_.application().workload == nullptr;
  if (const std::optional<bool> truth = condition.value.AsBool(); truth && !is_open) {
    if (const Expr& other = expr[*truth ? 2 : 1]; other && condition.value.certainty == Certainty::kKnown)
      tracer().NoteSkipped(other);
    return Evaluate(expr[*truth ? 1 : 2], scope);
  }
  Alternatives& alternatives = recorder_.alternatives();
  if (const std::optional<bool> assumed = alternatives.Decide(expr[0], condition.value))
    return Evaluate(expr[*assumed ? 1 : 2], scope);
  // The condition may be what keeps a counter in range.
  ForEachExpr(expr[0], [&](const Expr& part) {
    if (Slot* slot = part.kind == Kind::kName ? scope.Find(part.text) : nullptr) slot->datum.highest.reset();
  });
  const std::size_t open = open_tests_.size();
  const std::size_t returns = returns_;
  const bool is_asked_once = Times().Is("1") || !VariableBehind(condition.value).empty();
  if (is_asked_once && !condition.result_of && alternatives.NoteTest(expr[0], condition.value))
    open_tests_.push_back(expr[0].span);
  Datum result = Branches(std::span(expr.operands).subspan(1, expr[2] ? 2 : 1), static_cast<bool>(expr[2]), scope);
  // After a branch that returns, the rest of the function is the other branch.
  if (returns_ == returns) open_tests_.resize(open);
  return result;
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
    tracer().path().push_back(
        {.span = branches[0].span, .branch = static_cast<std::uint32_t>(&branch - branches.data())});
    Datum datum = Evaluate(branch, scope);
    tracer().path().pop_back();
    state_.certain_from = before;
    Changes changes = Rewind(mark);
    const Flow flow = std::exchange(flow_, Flow::kOnward);
    if (flow == Flow::kOnward) result = result ? Merge(*result, datum) : std::move(datum);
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
    if (returns_to_caller && idioms_.returns_failures && last_returned_.object == nullptr) {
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
  return result && (one_runs || branches.size() > 1) ? *std::move(result) : Datum();
}

void Evaluator::Perhaps(const std::function<void()>& action) {
  const std::size_t before = std::exchange(state_.certain_from, ++clock_);
  const std::size_t mark = journal_.size();
  action();
  RestoreCertainty(before, mark);
}

void Evaluator::Write(Slot& slot, Datum datum) {
  if (datum.type.name.empty()) datum.type = slot.datum.type;
  if (IsCertain(slot.born)) {
    slot.datum = std::move(datum);
  } else if (datum.object != nullptr || slot.born >= state_.repeats_from) {
    journal_.push_back({&slot, std::exchange(slot.datum, std::move(datum))});
  } else {
    slot.datum = Merge(Datum(slot.datum), datum);
  }
}

void Evaluator::BlurLater(std::size_t born, std::function<void()> blur) {
  // A loop that is not unrolled may come back to the code before the change.
  born < state_.repeats_from ? blur() : journal_.push_back({.blur = std::move(blur)});
}

/// Undoes the changes since the journal had `mark` entries, and returns the values that the variables had reached.
Evaluator::Changes Evaluator::Rewind(std::size_t mark) {
  Changes reached;
  while (journal_.size() > mark) {
    Undo undo = std::move(journal_.back());
    journal_.pop_back();
    if (undo.slot == nullptr) {
      undo.blur();
      continue;
    }
    if (std::ranges::find(reached, undo.slot, &Changes::value_type::first) == reached.end())
      reached.emplace_back(undo.slot, std::move(undo.slot->datum));
    undo.slot->datum = std::move(undo.earlier);
  }
  return reached;
}

/// Gives each variable what is true of it after any of the outcomes.
void Evaluator::Settle(std::span<const Changes> outcomes) {
  std::set<const Slot*> settled;
  for (const Changes& outcome : outcomes) {
    for (const auto& change : outcome) {
      Slot* slot = change.first;
      if (!settled.insert(slot).second) continue;
      Datum merged = {.unassigned = true};
      for (const Changes& each : outcomes) {
        const auto found = std::ranges::find(each, slot, &Changes::value_type::first);
        merged = Merge(merged, found != each.end() ? found->second : Datum(slot->datum));
      }
      Write(*slot, std::move(merged));
    }
  }
}

/// Ends a stretch of code that may not have run to its end, or at all.
void Evaluator::RestoreCertainty(std::size_t certain_from, std::size_t mark) {
  if (std::exchange(state_.certain_from, certain_from) == certain_from || journal_.size() <= mark) return;
  const std::vector<Changes> outcomes = {{}, Rewind(mark)};
  Settle(outcomes);
}

Datum Evaluator::Compare(const Datum& left, const Datum& right, Span span) {
  recorder_.alternatives().NoteComparison(left.value, right.value);
  recorder_.alternatives().NoteComparison(right.value, left.value);
  return ApplyBinary("==", left, right, span);
}

}  // namespace kafkalint
