#include <algorithm>
#include <cmath>
#include <vector>

#include "resolve/platform/terraform/functions.h"

namespace kafkalint::terraform {
namespace {

using enum Term::Type;

constexpr std::size_t kLongestRange = 1024;

/// A double holds it exactly.
bool IsExact(const Term& number) { return !number.text.empty() && Term::Number(number.number, {}).text == number.text; }

/// Rounding cannot have put them in another order.
bool AreApart(double a, double b) { return std::abs(a - b) > 1e-9 * (1 + std::abs(a)); }

Term OfOne(const Call& call, const Term& operand) {
  const double a = operand.number;
  if (call.name == "-" || call.name == "abs")
    return Term::Number(call.name == "-" ? -a : std::abs(a), call.span, IsExact(operand));
  if (call.name != "floor" && call.name != "ceil") return call.Unknown();
  if (!IsExact(operand) && !AreApart(a, std::round(a))) return call.Unknown();
  return Term::Number((call.name == "floor" ? std::floor(a) : std::ceil(a)) + 0.0, call.span);
}

Term OfTwo(const Call& call, const Term& left, const Term& right) {
  const std::string_view name = call.name;
  const double a = left.number;
  const double b = right.number;
  const bool is_exact = IsExact(left) && IsExact(right);
  if (name == "+" || name == "-") return Term::Number(name == "+" ? a + b : a - b, call.span, is_exact);
  if (name == "*") return Term::Number(a * b, call.span, is_exact && std::fma(a, b, -(a * b)) == 0);
  if (name == "/") return Term::Number(a / b, call.span, is_exact && std::fma(a / b, b, -a) == 0);
  if (name == "%") return is_exact && b != 0 ? Term::Number(std::fmod(a, b) + 0.0, call.span) : call.Unknown();
  if (name == "pow") return Term::Number(std::pow(a, b), call.span, is_exact && b >= 0 && b == std::floor(b));
  if (!is_exact && !AreApart(a, b)) return call.Unknown();
  if (name == "<" || name == ">=") return Term::Bool((a < b) == (name == "<"), call.span);
  if (name == ">" || name == "<=") return Term::Bool((a > b) == (name == ">"), call.span);
  return call.Unknown();
}

Term Range(const Call& call, const std::vector<Term>& bounds) {
  if (!std::ranges::all_of(bounds, IsExact)) return call.Unknown();
  const double start = bounds.size() > 1 ? bounds[0].number : 0;
  const double limit = bounds[bounds.size() > 1 ? 1 : 0].number;
  const double step = bounds.size() > 2 ? bounds[2].number : limit < start ? -1 : 1;
  std::vector<Term> items;
  for (std::size_t i = 0; i <= kLongestRange; ++i) {
    const double at = start + step * static_cast<double>(i);
    if (step > 0 ? at >= limit : at <= limit) return Term::Collection(kList, std::move(items), call.span);
    items.push_back(Term::Number(at, call.span));
  }
  return call.Unknown();
}

}  // namespace

std::optional<Term> CallOnNumbers(const Call& call) {
  static constexpr std::string_view kNames[] = {
      "+", "-", "*", "/", "%", "<", ">", "<=", ">=", "abs", "floor", "ceil", "pow", "min", "max", "sum", "range"};
  if (std::ranges::count(kNames, call.name) == 0) return std::nullopt;
  if (call.name == "sum" && !call.arguments[0].IsSequence()) return call.Unknown();
  std::vector<Term> numbers;
  for (const Term& argument : call.name == "sum" ? std::span(call.arguments[0].items) : call.arguments)
    numbers.push_back(Converted(argument, kNumber));
  const auto is_refused = [](const Term& number) { return number.Is(kError) || number.Is(kNull); };
  if (numbers.empty() || std::ranges::any_of(numbers, is_refused)) return call.Error();
  if (std::ranges::count(numbers, kUnknown, &Term::type) > 0) return call.Unknown();
  if (call.name == "min") return std::ranges::min(numbers, {}, &Term::number);
  if (call.name == "max") return std::ranges::max(numbers, {}, &Term::number);
  if (call.name == "range") return Range(call, numbers);
  if (call.name != "sum") return numbers.size() == 1 ? OfOne(call, numbers[0]) : OfTwo(call, numbers[0], numbers[1]);
  double sum = 0;
  for (const Term& number : numbers) sum += number.number;
  return Term::Number(sum, call.span, std::ranges::all_of(numbers, IsExact));
}

}  // namespace kafkalint::terraform
