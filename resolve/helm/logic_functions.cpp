// Conditions, comparisons, types and numbers.
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <compare>
#include <optional>
#include <string>

#include "model/text.h"
#include "resolve/helm/functions.h"
#include "resolve/helm/scalars.h"

namespace kafkalint::helm {
namespace {

Datum Not(const Arguments& a) {
  const std::optional<bool> truth = a[0].Truth();
  Datum result = truth ? Datum::Bool(!*truth) : Datum();
  result.is_guess = a[0].is_guess;
  return result;
}

/// The first value that is not empty.
Datum FirstGiven(Heap& heap, std::span<const Datum> values, const Datum& otherwise) {
  bool is_guess = false;
  for (const Datum& value : values) {
    const std::optional<bool> truth = value.Truth();
    if (!truth) return {};
    if (*truth) return is_guess ? heap.Guessed(value) : value;
    is_guess = is_guess || value.is_guess;
  }
  return is_guess ? heap.Guessed(otherwise) : otherwise;
}

/// Nothing where Go refuses to compare the two, as it does a float and an integer.
std::optional<std::partial_ordering> Order(const Datum& a, const Datum& b) {
  if (a.IsInteger() && b.IsInteger()) return a.integer <=> b.integer;
  if (a.kind != b.kind || a.list != nullptr || a.map != nullptr) return std::nullopt;
  if (a.text != nullptr) return a.Bytes() <=> b.Bytes();
  return a.Is(Datum::Kind::kFloat) ? a.real <=> b.real : a.integer <=> b.integer;
}

Datum Equal(const Arguments& a, bool wanted) {
  for (const Datum& other : a.all.subspan(1)) {
    if (a[0].Is(Datum::Kind::kNil) != other.Is(Datum::Kind::kNil)) continue;
    const std::optional<std::partial_ordering> order = Order(a[0], other);
    if (!order) return {};
    if (std::is_eq(*order)) return Datum::Bool(wanted);
  }
  return Datum::Bool(!wanted);
}

Datum Compare(const Arguments& a, bool (*holds)(std::partial_ordering)) {
  const std::optional<std::partial_ordering> order = Order(a[0], a[1]);
  return order ? Datum::Bool(holds(*order)) : Datum();
}

/// Empty where it is not known. A list may be of strings, of integers or of anything.
std::string_view TypeName(const Datum& value, bool is_kind) {
  constexpr std::array<std::string_view, 9> kKinds = {"",        "invalid", "bool",  "int", "int64",
                                                      "float64", "string",  "slice", "map"};
  if (!is_kind && value.Is(Datum::Kind::kNil)) return "<nil>";
  if (!is_kind && value.map != nullptr) return "map[string]interface {}";
  if (!is_kind && value.list != nullptr) return value.list->is_typed ? "" : "[]interface {}";
  return kKinds.at(static_cast<std::size_t>(value.kind));
}

Datum NameType(const Arguments& a, bool is_kind) {
  const std::string_view name = TypeName(a.all.back(), is_kind);
  if (name.empty()) return {};
  return a.all.size() == 1 ? a.heap.String(name) : Datum::Bool(a.Bytes(0) == name);
}

/// As Sprig converts: what is no number is 0.
std::optional<std::int64_t> IntegerOf(const Datum& value) {
  if (value.Is(Datum::Kind::kFloat))
    return std::abs(value.real) < 9e18 ? std::optional(static_cast<std::int64_t>(value.real)) : std::nullopt;
  if (value.text == nullptr) return value.integer;
  std::string_view text = value.Bytes();
  const std::size_t last = text.find_last_not_of('0');
  if (last != std::string_view::npos && text[last] == '.' && last + 1 < text.size()) text = text.substr(0, last);
  return Contains(text, "_") ? std::nullopt : std::optional(ParseGoInteger(text).value_or(0));
}

Datum ToInteger(const Arguments& a, Datum::Kind width) {
  const std::optional<std::int64_t> number = IntegerOf(a[0]);
  return number ? Datum::Int(*number, width) : Datum();
}

Datum ToFloat(const Datum& value) {
  if (value.Is(Datum::Kind::kFloat)) return value;
  if (value.text == nullptr) return Datum::Float(static_cast<double>(value.integer));
  const std::optional<double> number = ParseDecimal(value.Bytes());
  return number ? Datum::Float(*number) : Datum();
}

Datum Rounded(const Arguments& a, bool is_up) {
  Datum number = ToFloat(a[0]);
  number.real = is_up ? std::ceil(number.real) : std::floor(number.real);
  return number;
}

/// `step` changes its first argument, and is false where Go would overflow or stop.
Datum Fold(const Arguments& a, bool (*step)(std::int64_t&, std::int64_t)) {
  std::optional<std::int64_t> total = IntegerOf(a[0]);
  for (const Datum& each : a.all.subspan(1)) {
    const std::optional<std::int64_t> next = IntegerOf(each);
    if (!total || !next || !step(*total, *next)) return {};
  }
  return total ? Datum::Int(*total, Datum::Kind::kInt64) : Datum();
}

bool Add(std::int64_t& total, std::int64_t next) { return !__builtin_add_overflow(total, next, &total); }
bool Subtract(std::int64_t& total, std::int64_t next) { return !__builtin_sub_overflow(total, next, &total); }
bool Multiply(std::int64_t& total, std::int64_t next) { return !__builtin_mul_overflow(total, next, &total); }

bool Divide(std::int64_t& total, std::int64_t next) {
  if (next > 0) total /= next;
  return next > 0;
}

bool Remainder(std::int64_t& total, std::int64_t next) {
  if (next > 0) total %= next;
  return next > 0;
}

bool Larger(std::int64_t& total, std::int64_t next) {
  total = std::max(total, next);
  return true;
}

bool Smaller(std::int64_t& total, std::int64_t next) {
  total = std::min(total, next);
  return true;
}

/// Only for one lower or upper bound against a release.
Datum CompareVersion(const Arguments& a) {
  static const RE2 kBound(R"((>=|<) ?v?(\d{1,9})\.(\d{1,9})(?:\.(\d{1,9}))?(?:-0)?)");
  static const RE2 kRelease(R"(v?(\d{1,9})\.(\d{1,9})\.(\d{1,9}))");
  std::string sign;
  std::string patch;
  std::array<std::int64_t, 3> bound{};
  std::array<std::int64_t, 3> release{};
  if (!RE2::FullMatch(a.Bytes(0), kBound, &sign, bound.data(), &bound[1], &patch) ||
      !RE2::FullMatch(a.Bytes(1), kRelease, release.data(), &release[1], &release[2]))
    return {};
  bound[2] = ParseInteger(patch).value_or(0);
  return Datum::Bool((release < bound) == (sign == "<"));
}

constexpr Function kLogicFunctions[] = {
    {"not empty", "A", Not},
    {"default", "AA*",
     [](const Arguments& a) { return FirstGiven(a.heap, a.all.subspan(1, a.all.size() > 1 ? 1 : 0), a[0]); }},
    {"coalesce", "A*", [](const Arguments& a) { return FirstGiven(a.heap, a.all, Datum::Nil()); }},
    {"ternary", "AAb", [](const Arguments& a) { return a[a[2].integer != 0 ? 0 : 1]; }},
    {"all", "w*", [](const Arguments& a) { return Datum::Bool(std::ranges::count(a.all, false, &Datum::Truth) == 0); }},
    {"any", "w*", [](const Arguments& a) { return Datum::Bool(std::ranges::count(a.all, true, &Datum::Truth) > 0); }},
    {"eq", "vvv*", [](const Arguments& a) { return Equal(a, true); }},
    {"ne", "vv", [](const Arguments& a) { return Equal(a, false); }},
    {"lt", "vv", [](const Arguments& a) { return Compare(a, [](auto order) { return std::is_lt(order); }); }},
    {"le", "vv", [](const Arguments& a) { return Compare(a, [](auto order) { return std::is_lteq(order); }); }},
    {"gt", "vv", [](const Arguments& a) { return Compare(a, [](auto order) { return std::is_gt(order); }); }},
    {"ge", "vv", [](const Arguments& a) { return Compare(a, [](auto order) { return std::is_gteq(order); }); }},
    {"kindOf", "A", [](const Arguments& a) { return NameType(a, true); }},
    {"kindIs", "sA", [](const Arguments& a) { return NameType(a, true); }},
    {"typeOf", "A", [](const Arguments& a) { return NameType(a, false); }},
    {"typeIs typeIsLike", "sA", [](const Arguments& a) { return NameType(a, false); }},
    {"int", "v", [](const Arguments& a) { return ToInteger(a, Datum::Kind::kInt); }},
    {"int64", "v", [](const Arguments& a) { return ToInteger(a, Datum::Kind::kInt64); }},
    {"atoi", "s", [](const Arguments& a) { return Datum::Int(ParseInteger(a.Bytes(0)).value_or(0)); }},
    {"float64", "v", [](const Arguments& a) { return ToFloat(a[0]); }},
    {"floor", "v", [](const Arguments& a) { return Rounded(a, false); }},
    {"ceil", "v", [](const Arguments& a) { return Rounded(a, true); }},
    {"add", "vv*", [](const Arguments& a) { return Fold(a, Add); }},
    {"add1", "v", [](const Arguments& a) { return Fold({a.machine, a.heap, std::array{a[0], Datum::Int(1)}}, Add); }},
    {"sub", "vv", [](const Arguments& a) { return Fold(a, Subtract); }},
    {"mul", "vv*", [](const Arguments& a) { return Fold(a, Multiply); }},
    {"div", "vv", [](const Arguments& a) { return Fold(a, Divide); }},
    {"mod", "vv", [](const Arguments& a) { return Fold(a, Remainder); }},
    {"max", "vv*", [](const Arguments& a) { return Fold(a, Larger); }},
    {"min", "vv*", [](const Arguments& a) { return Fold(a, Smaller); }},
    {"semverCompare", "ss", CompareVersion},
};

}  // namespace

std::span<const Function> LogicFunctions() { return kLogicFunctions; }

}  // namespace kafkalint::helm
