#include "frameworks/spring/errors/listener_errors.h"

#include <algorithm>
#include <array>

#include "frameworks/spring/errors/back_off.h"
#include "frameworks/spring/errors/failing_code.h"

namespace kafkalint {
namespace {

/// An expression outranks the number.
std::optional<Value> NumberIn(const Attributes& annotation, const std::string& name) {
  const std::optional<Value> expression = annotation.Text(name + "Expression");
  const std::optional<Value> number = expression ? expression : annotation.Text(name);
  return number && !number->Is("0") ? number : std::nullopt;
}

BackOff BackOffOfRetryable(const Attributes& retryable) {
  BackOff back_off{.span = retryable.span(),
                   .first = Value::Number(1000),
                   .attempts = NumberIn(retryable, "maxAttempts").value_or(Value::Number(3))};
  for (const Attributes& waits : retryable.Nested("backoff")) {
    back_off.first = NumberIn(waits, "delay").value_or(waits.Text("value").value_or(back_off.first));
    const std::optional<Value> multiplier = NumberIn(waits, "multiplier");
    if (!multiplier) continue;
    back_off.multiplier = *multiplier;
    back_off.ceiling = NumberIn(waits, "maxDelay").value_or(Value::Number(30'000));
    if (back_off.ceiling.IsKnown() && back_off.ceiling.AsInteger() <= back_off.first.AsInteger())
      back_off.ceiling = Value::Number(30'000);
  }
  return back_off;
}

void AddRetryable(SpringContext& context, const BeanDefinition& bean, const Hierarchy& method, ErrorHandling& errors) {
  jvm::ClassPath& program = context.program();
  const std::optional<MergedAnnotation> found = FindMerged(program, method, "Retryable");
  if (!found || !program.FullName(found->scope, "Retryable").starts_with("org.springframework.retry.")) return;
  const Attributes retryable(context, bean, *found);
  // A @Recover method may take the record.
  errors.RecoverBy(ErrorHandling::Recovery::kUnknown);
  if (retryable.SpanOf("interceptor").InSource() || retryable.SpanOf("stateful").InSource() ||
      program.ClassesMentioning(std::array<std::string_view, 1>{"@EnableRetry"}).empty())
    return;
  errors.retries.insert(
      errors.retries.begin(),
      RetryWith("@Retryable", BackOffOfRetryable(retryable), Polling::kNever,
                "move the back-off to the container's error handler, which polls between the attempts"));
}

/// From 2.8 on the container pauses instead.
void AddSleepingNacks(SpringContext& context, const BeanDefinition& bean, const Annotated& method,
                      ErrorHandling& errors) {
  if (context.Since(2, 8) != false) return;
  ForEachExpr(method.method->body, [&](const Expr& call) {
    if (call.kind != Expr::Kind::kCall || call.text != "nack" || call.operands.size() < 2) return;
    const Datum sleep = context.run().EvaluateIn(method.owner, call.operands.back(), context.Instance(bean).object);
    errors.retries.insert(errors.retries.begin(),
                          RetryWith("nack", {.span = call.span, .first = sleep.value}, Polling::kBetweenAttempts,
                                    "upgrade to Spring Kafka 2.8.11 or later, whose nack polls while it waits"));
  });
}

}  // namespace

void UseRetryTopics(const RetryPlan& plan, std::span<Listener> chain) {
  using Recovery = ErrorHandling::Recovery;
  const bool is_known = chain.back().container.has_value();
  const bool has_dead_letters = !plan.dead_letter_routes.empty();
  for (Listener& listener : chain) {
    if (!listener.container) continue;
    ErrorHandling& errors = listener.container->errors;
    errors = {.span = plan.span, .repeats_failed_poll = is_known};
    // What fails in the last listener is dropped or written to its own topic again, by release and strategy.
    if (is_known && &listener != &chain.back() && has_dead_letters) errors.RecoverBy(Recovery::kRetryTopics);
  }
  if (!is_known || plan.dead_letter_routes.size() != 1) return;
  std::vector<DeadLetters>& all = chain.front().container->errors.dead_letters;
  for (const TopicRef& topic : chain.back().topics) {
    all.push_back({.writer = DeadLetters::Writer::kRetryTopics,
                   .span = plan.span,
                   .source = all.size(),
                   .topic = topic,
                   .has_default_name = !plan.dead_letter_suffix.span.InSource(),
                   .partition = DeadLetters::Partition::kAny});
  }
  if (all.size() != chain.front().topics.size()) all.clear();
}

void AddMethodErrors(SpringContext& context, const BeanDefinition& bean, const Attributes& annotation,
                     const Hierarchy& method, Listener& listener) {
  ErrorHandling& errors = listener.container->errors;
  // It comes before the container's handler, and may end the failure.
  if (const Span own = annotation.SpanOf("errorHandler");
      own.InSource() && !annotation.Written("errorHandler").value.Is(""))
    errors = {.span = own, .repeats_failed_poll = errors.repeats_failed_poll};
  if (method[0].method == nullptr) return;
  AddRetryable(context, bean, method, errors);
  AddSleepingNacks(context, bean, method[0], errors);
  if (errors.recovers_whole_batch)
    errors.fails_in_loop = FindFailureInLoop(context.program(), {method[0].owner, method[0].method});
}

}  // namespace kafkalint
