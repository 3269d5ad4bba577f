#include "resolve/settings/yaml_scalar.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "model/text.h"

namespace kafkalint {
namespace {

bool OnlyOf(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kGroupedDigits = "0123456789_";

// YAML 1.1 takes a word in lower case, capitalised or in capitals.
bool IsWord(std::string_view text, std::string_view word) {
  return text == word || text == Upper(word) || text == Upper(word.substr(0, 1)) + std::string(word.substr(1));
}

std::optional<std::int64_t> InBase(std::string_view grouped, int base) {
  const std::string digits = ReplaceAll(grouped, "_", "");
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
  if (error != std::errc() || end != digits.data() + digits.size() || digits.front() == '-') return std::nullopt;
  return number;
}

// `1:30` is 90, which catches out whoever writes an unquoted time.
std::optional<std::int64_t> Sexagesimal(std::string_view text) {
  const std::vector<std::string_view> parts = Split(text, ':');
  std::optional<std::int64_t> number = InBase(parts.front(), 10);
  for (std::size_t i = 1; number && i < parts.size(); ++i) {
    const auto digit = parts[i].size() <= 2 && OnlyOf(parts[i], kDigits) ? InBase(parts[i], 10) : std::nullopt;
    if (!digit || *digit >= 60 || *number >= INT64_MAX / 61) return std::nullopt;
    number = *number * 60 + *digit;
  }
  return number;
}

std::optional<std::int64_t> Integer(std::string_view text) {
  if (text == "0") return 0;
  if (text.starts_with("0b")) return InBase(text.substr(2), 2);
  if (text.starts_with("0x")) return InBase(text.substr(2), 16);
  if (text.starts_with('0')) return InBase(text.substr(1), 8);
  return text.starts_with('_') ? std::nullopt : Sexagesimal(text);
}

bool IsFloat(std::string_view text) {
  const std::size_t e = text.find_first_of("eE");
  const std::string_view mantissa = text.substr(0, e);
  if (e != std::string_view::npos && !ParseInteger(text.substr(e + 1))) return false;
  const auto dots = std::ranges::count(mantissa, '.');
  return (dots == 1 || (dots == 0 && e != std::string_view::npos)) && !mantissa.starts_with('_') &&
         OnlyOf(ReplaceAll(mantissa, ".", ""), kGroupedDigits) && !OnlyOf(mantissa, "._");
}

// As Double.toString.
std::string JavaDouble(double number) {
  if (std::isinf(number)) return "Infinity";
  const bool plain = number == 0 || (number >= 1e-3 && number < 1e7);
  char buffer[64];
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  const std::string text(buffer, std::to_chars(buffer, buffer + sizeof buffer, number, format).ptr);
  const std::size_t e = text.find('e');
  std::string printed = text.substr(0, e);
  if (!Contains(printed, ".")) printed += ".0";
  return plain ? printed : fmt::format("{}E{}", printed, ParseInteger(text.substr(e + 1)).value_or(0));
}

}  // namespace

Value YamlScalarValue(const Node& scalar) {
  const std::string_view text = scalar.text;
  if (!scalar) return Value::Known("", scalar.span);
  if (scalar.quoted || text.empty()) return Value::Known(scalar.text, scalar.span);
  if (text.size() <= 5) {
    const auto is = [text](std::string_view word) { return IsWord(text, word); };
    if (is("true") || is("yes") || is("on")) return Value::Known("true", scalar.span, ValueType::kBool);
    if (is("false") || is("no") || is("off")) return Value::Known("false", scalar.span, ValueType::kBool);
    if (is("null") || text == "~") return Value::Known("", scalar.span);
  }
  const std::string sign = text.front() == '-' ? "-" : "";
  const std::string_view magnitude = text.substr(text.front() == '-' || text.front() == '+' ? 1 : 0);
  if (magnitude.find_first_of("0123456789.") != 0) return Value::Known(scalar.text, scalar.span);
  if (const auto number = Integer(magnitude)) {
    return Value::Known(std::to_string(sign.empty() ? *number : -*number), scalar.span, ValueType::kLong);
  }
  if (IsFloat(magnitude)) {
    const double number = std::strtod(ReplaceAll(magnitude, "_", "").c_str(), nullptr);
    return Value::Known(sign + JavaDouble(number), scalar.span, ValueType::kDouble);
  }
  return Value::Known(scalar.text, scalar.span);
}

}  // namespace kafkalint
