#include "resolve/helm/scalars.h"

#include <charconv>
#include <cmath>

#include "model/text.h"

namespace kafkalint::helm {

std::optional<std::int64_t> ParseGoInteger(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || text[0] < '0' || text[0] > '9') return std::nullopt;
  std::string digits = Lower(text);
  std::erase(digits, '_');
  int base = digits.size() > 1 && digits[0] == '0' ? 8 : 10;
  if (digits.starts_with("0x") || digits.starts_with("0o") || digits.starts_with("0b")) {
    base = digits[1] == 'x' ? 16 : digits[1] == 'o' ? 8 : 2;
    digits.erase(0, 2);
  }
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
  if (error != std::errc() || end != digits.data() + digits.size() || number < 0) return std::nullopt;
  return is_negative ? -number : number;
}

std::optional<double> ParseDecimal(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) return std::nullopt;
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::string PrintFloat(double number) {
  char digits[32];
  const bool has_exponent = number != 0 && (std::abs(number) >= 1e6 || std::abs(number) < 1e-4);
  const auto format = has_exponent ? std::chars_format::scientific : std::chars_format::fixed;
  return {digits, std::to_chars(digits, digits + sizeof(digits), number, format).ptr};
}

std::string JsonFloat(double number) {
  if (std::abs(number) < 1e6 || std::abs(number) >= 1e21) return PrintFloat(number);
  // The shortest digits that give the number back, and then zeros.
  const std::string shortest = PrintFloat(number);
  std::string digits = shortest.substr(0, shortest.find('e'));
  std::erase(digits, '.');
  const auto whole = static_cast<std::size_t>(*ParseInteger(AfterLast(shortest, '+'))) + (number < 0 ? 2 : 1);
  return digits.size() > whole ? digits.insert(whole, ".") : digits.append(whole - digits.size(), '0');
}

std::optional<Datum> PlainScalar(std::string_view text) {
  if (text.empty() || (text.size() > 5 && text[0] > '9')) return std::nullopt;
  if (IsAmong(text, "y Y yes Yes YES true True TRUE on On ON")) return Datum::Bool(true);
  if (IsAmong(text, "n N no No NO false False FALSE off Off OFF")) return Datum::Bool(false);
  if (IsAmong(text, "~ null Null NULL")) return Datum::Nil();
  if (IsAmong(Lower(text), ".nan .inf +.inf -.inf")) return Datum();
  if (const auto integer = ParseGoInteger(text)) return Datum::Float(static_cast<double>(*integer));
  const std::optional<double> real = ParseDecimal(text[0] == '_' ? "" : ReplaceAll(text, "_", ""));
  return real ? std::optional(Datum::Float(*real)) : std::nullopt;
}

}  // namespace kafkalint::helm
