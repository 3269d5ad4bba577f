#include <utility>

#include "resolve/code/evaluator.h"

// try, catch, finally and defer.
namespace kafkalint {
namespace {

/// Marks the effects of its lifetime as lying in one clause of a handler.
class InClause {
 public:
  InClause(Effect::Context& context, Span handler, Effect::Clause clause)
      : context_(context),
        handler_(std::exchange(context.handler, handler)),
        clause_(std::exchange(context.clause, clause)) {}
  ~InClause() {
    context_.handler = handler_;
    context_.clause = clause_;
  }

 private:
  Effect::Context& context_;
  Span handler_;
  Effect::Clause clause_;
};

}  // namespace

Datum Evaluator::Try(const Expr& expr, Scope& scope) {
  const InClause in_try(tracer().context(), expr.span, Effect::Clause::kTry);
  return Block(expr, scope);
}

/// Any call may throw, so a handler is a branch that may run once the body has ended. A body that returns something
/// known is taken to succeed.
void Evaluator::Catch(const Expr& clause, Scope& scope) {
  const InClause in_catch(tracer().context(), tracer().context().handler, Effect::Clause::kCatch);
  const bool returns_unknown =
      flow_ == Flow::kReturns && returned_ && returned_->object == nullptr && !returned_->value.IsKnown();
  if (flow_ == Flow::kOnward) {
    Branches(clause.operands, false, scope);
  } else if (returns_unknown || flow_ == Flow::kThrows) {
    if (std::exchange(flow_, Flow::kOnward) == Flow::kReturns) state_.certain_from = ++clock_;
    Evaluate(clause[0], scope);
    // The caller still gets what the body returns.
    if (returns_unknown && flow_ == Flow::kThrows) flow_ = Flow::kReturns;
  }
}

void Evaluator::Finally(const Expr& clause, Scope& scope) {
  Effect::Context& context = tracer().context();
  const InClause in_finally(context, clause.kind == Expr::Kind::kDefer ? clause.span : context.handler,
                            Effect::Clause::kFinally);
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
