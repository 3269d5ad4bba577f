#include "resolve/platform/containers/compose_scalar.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cstdint>

#include "model/text.h"

namespace kafkalint {
namespace {

/// `digits` has no sign. A leading zero makes it octal.
std::optional<std::uint64_t> GoInteger(std::string_view digits) {
  const std::string prefix = Lower(digits.substr(0, 2));
  const int base = prefix == "0x" ? 16 : prefix == "0b" ? 2 : digits.starts_with('0') ? 8 : 10;
  if (prefix == "0x" || prefix == "0b" || prefix == "0o") digits.remove_prefix(2);
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
  return error == std::errc() && end == digits.data() + digits.size() ? std::optional(number) : std::nullopt;
}

/// The shortest digits that give the number back, with an exponent from a million up and below 0.0001.
std::optional<std::string> GoFloat(std::string_view digits) {
  if (digits.find_first_not_of("0123456789.eE+-") != std::string_view::npos || digits.starts_with('-'))
    return std::nullopt;
  double number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  const bool is_plain = number == 0 || (number >= 1e-4 && number < 1e6);
  std::array<char, 32> text{};
  const auto format = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
  return std::string(text.data(), std::to_chars(text.data(), text.data() + text.size(), number, format).ptr);
}

bool LooksLikeDate(std::string_view text) {
  return text.size() >= 8 && text.find_first_not_of("0123456789") == 4 && text[4] == '-' &&
         text.find_first_not_of("0123456789-+:.TtZ ") == std::string_view::npos;
}

}  // namespace

std::optional<std::string> ReprintedByCompose(std::string_view plain) {
  if (plain == "True" || plain == "TRUE" || plain == "False" || plain == "FALSE") return Lower(plain);
  if (plain.empty() || !Contains("0123456789+-.", plain.substr(0, 1))) return std::string(plain);
  const std::string sign = plain[0] == '-' ? "-" : "";
  const std::string digits = ReplaceAll(plain.substr(plain[0] == '-' || plain[0] == '+' ? 1 : 0), "_", "");
  if (LooksLikeDate(plain) || EqualsIgnoreCase(digits, ".inf") || EqualsIgnoreCase(digits, ".nan")) return std::nullopt;
  if (const std::optional<std::uint64_t> number = GoInteger(digits))
    return *number == 0 && !sign.empty() ? std::nullopt : std::optional(fmt::format("{}{}", sign, *number));
  const std::optional<std::string> number = GoFloat(digits);
  return number ? sign + *number : std::string(plain);
}

}  // namespace kafkalint
