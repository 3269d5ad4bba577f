#include <utility>

#include "resolve/code/evaluator.h"
#include "resolve/code/handler_forms.h"

// try, catch, finally and defer.
namespace kafkalint {
namespace {

/// Puts the effects of its lifetime in another clause of the `try` that is being run.
class InClause {
 public:
  InClause(std::vector<Frame>& path, const Expr& clause, Frame::Kind kind) : path_(path) {
    const bool is_of_try = clause.kind != Expr::Kind::kDefer && !path.empty() && path.back().kind == Frame::Kind::kTry;
    if (is_of_try) {
      path.back().kind = kind;
    } else {
      path.push_back({kind, clause.span});
    }
    has_own_frame_ = !is_of_try;
  }
  ~InClause() {
    path_.back().kind = Frame::Kind::kTry;
    if (has_own_frame_) path_.pop_back();
  }

 private:
  std::vector<Frame>& path_;
  bool has_own_frame_ = false;
};

}  // namespace

Datum Evaluator::Try(const Expr& expr, Scope& scope) {
  const InFrame in_try(tracer(), {.kind = Frame::Kind::kTry, .span = expr.span, .failure = FailureIn(expr)});
  return Block(expr, scope);
}

/// Any call may throw, so a handler is a branch that may run once the body has ended. A body that returns something
/// known is taken to succeed.
void Evaluator::Catch(const Expr& clause, Scope& scope) {
  const InClause in_catch(tracer().path(), clause, Frame::Kind::kCatch);
  if (rounds_open_ > 0 && Forgives(clause[0])) tracer().Note(Effect::Kind::kForgiven, clause.span);
  if (GivesUpOnFullQueue(clause, clause[0])) tracer().Note(Effect::Kind::kGivenUp, clause.span);
  const bool returns_unknown =
      flow_ == Flow::kReturns && returned_ && returned_->object == nullptr && !returned_->value.IsKnown();
  if (flow_ == Flow::kOnward) {
    Branches(clause.operands, false, scope);
  } else if (returns_unknown || flow_ == Flow::kThrows) {
    if (std::exchange(flow_, Flow::kOnward) == Flow::kReturns) state_.certain_from = ++clock_;
    Evaluate(clause[0], scope);
    // The caller still gets what the body returns.
    if (returns_unknown && flow_ == Flow::kThrows) flow_ = Flow::kReturns;
  } else if (rounds_open_ > 0 && (flow_ != Flow::kReturns || !returned_ || returned_->IsNull())) {
    // A loop that tries again is left on success, and has its back-off here.
    const Flow leaving = std::exchange(flow_, Flow::kOnward);
    Branches(clause.operands, false, scope);
    flow_ = leaving;
  }
}

void Evaluator::Finally(const Expr& clause, Scope& scope) {
  const InClause in_finally(tracer().path(), clause, Frame::Kind::kFinally);
  const Flow leaving = std::exchange(flow_, Flow::kOnward);
  const Datum returning = last_returned_;
  Evaluate(clause[0], scope);
  if (flow_ != Flow::kOnward) return;
  flow_ = leaving;
  last_returned_ = returning;
}

void Evaluator::RunDeferred(std::size_t first) {
  while (deferred_.size() > first) {
    const Deferred deferred = deferred_.back();
    deferred_.pop_back();
    const auto run = [&] { Finally(*deferred.clause, *deferred.scope); };
    deferred.is_certain ? run() : Perhaps(run);
  }
}

}  // namespace kafkalint
