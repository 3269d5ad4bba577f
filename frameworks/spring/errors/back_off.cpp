#include "frameworks/spring/errors/back_off.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "frameworks/spring/errors/error_rows.h"
#include "model/text.h"

namespace kafkalint {
namespace {

/// A wait that still grows after so many attempts is taken to stay as it is.
constexpr int kMostGrowingWaits = 10'000;
/// Attempts or milliseconds from here on, such as Integer.MAX_VALUE attempts, stand for no end.
constexpr double kEndlessAttempts = INT32_MAX;
constexpr double kEndlessTime = 1e15;

/// Java's suffixes may follow the digits.
std::optional<double> AmountOf(const Value& value) {
  const std::string_view text = Trim(value.text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string_view rest = text.substr(static_cast<std::size_t>(end - text.data()));
  const bool is_number = value.IsKnown() && error == std::errc() && Contains("dDfFL", rest) && std::isfinite(number);
  return is_number && number >= 0 ? std::optional(number) : std::nullopt;
}

std::int64_t WholeOrEndless(double amount, double endless_from) {
  return amount >= endless_from ? Retry::kEndless : static_cast<std::int64_t>(amount);
}

Value MillisecondsOf(const Datum& given) {
  const Object* duration = given.As("Duration");
  return duration != nullptr ? (*duration)["millis"].value : given.value;
}

void Take(const Datum& given, Value& part) {
  if (!given.unassigned) part = MillisecondsOf(given);
}

Value AttemptsAfter(Value retries) {
  if (const std::optional<std::int64_t> count = retries.AsInteger(); count && *count < Retry::kEndless)
    retries.text = std::to_string(*count + 1);
  return retries;
}

BackOff OfFixed(const Object& fixed) {
  BackOff back_off{.span = fixed.span, .first = Value::Number(5000)};
  const std::vector<Datum> arguments = ArgumentsOf(fixed);
  if (!arguments.empty()) Take(arguments[0], back_off.first);
  if (arguments.size() > 1) back_off.attempts = AttemptsAfter(arguments[1].value);
  Take(fixed["setInterval"], back_off.first);
  if (!fixed["setMaxAttempts"].unassigned) back_off.attempts = AttemptsAfter(fixed["setMaxAttempts"].value);
  return back_off;
}

void TakeExponentialSetters(const Object& object, BackOff& back_off) {
  Take(object["setInitialInterval"], back_off.first);
  Take(object["setMultiplier"], back_off.multiplier);
  Take(object["setMaxInterval"], back_off.ceiling);
}

BackOff OfExponential(const Object& exponential) {
  BackOff back_off{exponential.span, Value::Number(2000), Value::Known("1.5"), Value::Number(30'000)};
  const std::vector<Datum> arguments = ArgumentsOf(exponential);
  if (arguments.size() == 1) back_off.attempts = AttemptsAfter(arguments[0].value);
  if (arguments.size() == 2) {
    back_off.first = arguments[0].value;
    back_off.multiplier = arguments[1].value;
  }
  TakeExponentialSetters(exponential, back_off);
  Take(exponential["setMaxElapsedTime"], back_off.time_limit);
  if (!exponential["setMaxAttempts"].unassigned) back_off.attempts = AttemptsAfter(exponential["setMaxAttempts"].value);
  return back_off;
}

void TakeBackOffPolicy(const Datum& given, BackOff& back_off) {
  if (given.unassigned) return;
  const Object* policy = Followed(given);
  back_off.first = {};
  if (policy == nullptr) return;
  if (policy->api == "FixedBackOffPolicy") {
    back_off.first = Value::Number(1000);
    Take((*policy)["setBackOffPeriod"], back_off.first);
  } else if (policy->api == "ExponentialBackOffPolicy") {
    back_off = {back_off.span, Value::Number(100), Value::Number(2), Value::Number(30'000), back_off.attempts};
    TakeExponentialSetters(*policy, back_off);
  }
}

void TakeRetryPolicy(const Datum& given, BackOff& back_off) {
  if (given.unassigned) return;
  const Object* policy = Followed(given);
  if (policy == nullptr || !policy->api.ends_with("RetryPolicy")) {
    back_off.attempts = {};
  } else if (policy->api == "AlwaysRetryPolicy") {
    back_off.attempts = Value::Number(Retry::kEndless);
  } else {
    Take((*policy)[kConstructor], back_off.attempts);
    Take((*policy)["setMaxAttempts"], back_off.attempts);
  }
}

void TakeBuilderCalls(const Object& builder, BackOff& back_off) {
  Take(builder["maxAttempts"], back_off.attempts);
  if (!builder["infiniteRetry"].unassigned) back_off.attempts = Value::Number(Retry::kEndless);
  for (const char* policy : {"withinMillis", "withTimeout", "customPolicy"}) {
    if (!builder[policy].unassigned) back_off.attempts = {};
  }
  Take(builder["fixedBackoff"], back_off.first);
  if (const std::vector<Datum> growth = ArgumentsOf(builder, "exponentialBackoff"); growth.size() >= 3) {
    Take(growth[0], back_off.first);
    Take(growth[1], back_off.multiplier);
    Take(growth[2], back_off.ceiling);
  }
  if (!builder["uniformRandomBackoff"].unassigned) back_off.first = {};
  TakeBackOffPolicy(builder["customBackoff"], back_off);
}

struct Waits {
  double count = 0;
  double longest = 0;
  double sum = 0;
};

Waits AddUp(double first, double multiplier, double ceiling, double most, double time_limit) {
  Waits waits;
  double next = std::min(first, ceiling);
  while (waits.count < most && waits.sum < time_limit) {
    const double after = std::min({next * std::max(multiplier, 1.0), ceiling, kEndlessTime});
    const bool is_steady = after <= next || waits.count >= kMostGrowingWaits;
    const double until_limit = next > 0 ? std::ceil((time_limit - waits.sum) / next) : most;
    const double run = is_steady ? std::min(most - waits.count, until_limit) : 1;
    waits = {waits.count + run, next, waits.sum + run * next};
    if (is_steady) break;
    next = after;
  }
  return waits;
}

}  // namespace

BackOff UnknownBackOff(Span span) { return {.span = span, .first = {}, .attempts = {}}; }

BackOff ReadBackOffObject(const Datum& given) {
  const Object* object = Followed(given);
  if (object == nullptr || ErrorHandlingFamily(object->api) != "BackOff") return UnknownBackOff(given.value.span);
  return object->api == "FixedBackOff" ? OfFixed(*object) : OfExponential(*object);
}

BackOff ReadRetryTemplate(const Datum& given) {
  const Object* object = Followed(given);
  if (object == nullptr || !object->api.starts_with("RetryTemplate")) return UnknownBackOff(given.value.span);
  BackOff back_off{.span = object->span, .attempts = Value::Number(3)};
  TakeBuilderCalls(*object, back_off);
  TakeRetryPolicy((*object)["setRetryPolicy"], back_off);
  TakeBackOffPolicy((*object)["setBackOffPolicy"], back_off);
  return back_off;
}

Retry RetryWith(std::string name, const BackOff& back_off, Polling polling, std::string_view polling_remedy) {
  Retry retry{.name = std::move(name),
              .span = back_off.span,
              .waits_add_up = polling == Polling::kNever,
              .polling_remedy = polling_remedy};
  for (const Value* part : {&back_off.first, &back_off.multiplier, &back_off.ceiling, &back_off.attempts}) {
    if (part->span.InSource() && !retry.span.Contains(part->span)) retry.via.push_back(part->span);
  }
  const std::optional<double> first = AmountOf(back_off.first);
  const std::optional<double> multiplier = AmountOf(back_off.multiplier);
  const std::optional<double> ceiling = AmountOf(back_off.ceiling);
  const std::optional<double> attempts = AmountOf(back_off.attempts);
  const std::optional<double> time_limit = AmountOf(back_off.time_limit);
  const bool has_no_time_limit = time_limit >= kEndlessTime;
  if (attempts && has_no_time_limit) retry.attempts = WholeOrEndless(std::max(*attempts, 1.0), kEndlessAttempts);
  if (!first || !ceiling) return retry;

  // Where the number of the waits is unknown, the first one still happens.
  const double most = !attempts || !time_limit ? 1 : *attempts >= kEndlessAttempts ? HUGE_VAL : *attempts - 1;
  const Waits waits =
      AddUp(*first, multiplier.value_or(1), *ceiling, most, has_no_time_limit ? HUGE_VAL : time_limit.value_or(1));
  if (attempts && time_limit && multiplier) {
    retry.attempts = WholeOrEndless(waits.count + 1, kEndlessAttempts);
    retry.longest_wait = WholeOrEndless(waits.longest, kEndlessTime);
  }
  if (polling != Polling::kThroughout && waits.longest > 0)
    retry.time_without_poll = WholeOrEndless(retry.waits_add_up ? waits.sum : waits.longest, kEndlessTime);
  return retry;
}

}  // namespace kafkalint
