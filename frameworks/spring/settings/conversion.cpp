#include "frameworks/spring/settings/conversion.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "model/text.h"
#include "resolve/settings/relaxed_naming.h"

namespace kafkalint {
namespace {

struct Unit {
  std::string_view suffix;
  std::int64_t times;
  std::int64_t over = 1;
};

constexpr Unit kSizes[] = {{"", 1},         {"B", 1},        {"KB", 1 << 10},
                           {"MB", 1 << 20}, {"GB", 1 << 30}, {"TB", std::int64_t{1} << 40}};
constexpr Unit kDurations[] = {{"", 1},     {"ns", 1, 1'000'000}, {"us", 1, 1000},  {"ms", 1},
                               {"s", 1000}, {"m", 60'000},        {"h", 3'600'000}, {"d", 86'400'000}};

std::string WithoutSpaces(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
  return text;
}

std::optional<std::int64_t> Measure(std::string_view text, std::span<const Unit> units) {
  const std::size_t digits = std::min(text.find_first_not_of("+-0123456789"), text.size());
  const std::optional<std::int64_t> amount = ParseInteger(text.substr(0, digits));
  const auto unit = std::ranges::find(units, text.substr(digits), &Unit::suffix);
  std::int64_t product = 0;
  if (!amount || unit == units.end() || __builtin_mul_overflow(*amount, unit->times, &product)) return std::nullopt;
  return product / unit->over;
}

// PnDTnHnMn.nS, in lower case.
std::optional<std::int64_t> IsoDuration(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (!text.starts_with('p') || text.size() == 1 || text.ends_with('t')) return std::nullopt;
  text.remove_prefix(1);
  std::int64_t total = 0;
  for (const char unit : std::string_view("dthms")) {
    const std::size_t end = text.find_first_of("dthms");
    if (unit == 't' && !text.empty() && !text.starts_with('t')) return std::nullopt;
    if (end == std::string_view::npos || text[end] != unit) continue;
    const std::size_t point = unit == 's' ? std::min(text.find_first_of(".,"), end) : end;
    const std::string fraction = point < end ? std::string(text.substr(point + 1, end - point - 1)) : "";
    const auto whole = unit == 't' ? 0 : Measure(std::string(text.substr(0, point)) + unit, kDurations);
    const auto millis = ParseInteger("+" + (fraction + "000").substr(0, 3));
    if (!whole || !millis || __builtin_add_overflow(total, *whole, &total) ||
        __builtin_add_overflow(total, text.starts_with('-') ? -*millis : *millis, &total) || total == INT64_MIN) {
      return std::nullopt;
    }
    text.remove_prefix(end + 1);
  }
  if (!text.empty()) return std::nullopt;
  return negative ? -total : total;
}

std::optional<std::int64_t> WholeNumber(const Value& raw) {
  if (raw.type == ValueType::kDouble) {
    const double number = std::strtod(raw.text.c_str(), nullptr);
    return std::abs(number) < 9e18 ? std::optional(static_cast<std::int64_t>(number)) : std::nullopt;
  }
  const std::string text = Lower(WithoutSpaces(raw.text));
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  const std::size_t marker = text.compare(sign, 2, "0x") == 0 ? 2 : text.compare(sign, 1, "#") == 0 ? 1 : 0;
  if (marker == 0) return ParseInteger(text);
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data() + sign + marker, text.data() + text.size(), number, 16);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return sign == 0 ? std::int64_t{number} : -std::int64_t{number};
}

bool IsDecimal(const std::string& written) {
  std::string text = WithoutSpaces(written);
  if (text.find_last_of("fFdD") == text.size() - 1 && !text.empty()) text.pop_back();
  char* end = nullptr;
  std::strtod(text.c_str(), &end);
  return !text.empty() && *end == '\0';
}

Conversion Converted(const Value& raw, std::string text, ValueType type) {
  Value value = raw;
  value.text = std::move(text);
  value.type = type;
  return {std::move(value)};
}

Conversion Number(const Value& raw, std::optional<std::int64_t> number, ValueType type, std::string expected) {
  if (!number || (type == ValueType::kInt && (*number < INT32_MIN || *number > INT32_MAX))) {
    return {.expected = std::move(expected)};
  }
  return Converted(raw, std::to_string(*number), type);
}

Conversion Boolean(const Value& raw) {
  const std::string word = Lower(Trim(raw.text));
  if (word.empty()) return {};
  const bool yes = word == "true" || word == "on" || word == "yes" || word == "1";
  const bool no = word == "false" || word == "off" || word == "no" || word == "0";
  if ((!yes && !no) || raw.type == ValueType::kLong) return {.expected = "true or false"};
  return Converted(raw, yes ? "true" : "false", ValueType::kBool);
}

Conversion Constant(const Value& raw, std::string_view choices) {
  if (Trim(raw.text).empty()) return {};
  const std::vector<std::string_view> constants = Split(choices, ' ');
  for (std::size_t ordinal = 0; ordinal < constants.size(); ++ordinal) {
    const bool by_ordinal = raw.type == ValueType::kLong && raw.text == std::to_string(ordinal);
    if (by_ordinal || Uniform(ReplaceAll(raw.text, ".", "")) == Uniform(constants[ordinal])) {
      return Converted(raw, std::string(constants[ordinal]), ValueType::kText);
    }
  }
  return {.expected = "one of " + Lower(ReplaceAll(choices, " ", ", "))};
}

Conversion List(const Value& raw) {
  if (raw.type == ValueType::kList) return {raw};
  std::vector<std::string> items;
  for (const std::string_view item : Split(raw.text, ',')) items.emplace_back(Trim(item));
  return Converted(raw, Join(items, ","), ValueType::kList);
}

Conversion Scalar(const Value& raw, const BootProperty& property) {
  using enum BootType;
  if (raw.text.empty()) return {.expected = property.primitive ? "a value, or remove the line" : ""};
  switch (property.type) {
    case kBoolean:
      return Boolean(raw);
    case kInteger:
      return Number(raw, WholeNumber(raw), ValueType::kInt, "a whole number below 2147483648");
    case kLong:
      return Number(raw, WholeNumber(raw), ValueType::kLong, "a whole number");
    case kDecimal:
      return IsDecimal(raw.text) ? Converted(raw, raw.text, ValueType::kDouble) : Conversion{.expected = "a number"};
    case kDuration: {
      const std::string text = Lower(raw.text);
      return Number(raw, Contains(text, "p") ? IsoDuration(text) : Measure(text, kDurations), ValueType::kLong,
                    "a duration such as 500, 500ms, 10s or PT1M");
    }
    case kDataSize:
      return Number(raw, Measure(WithoutSpaces(raw.text), kSizes), ValueType::kLong,
                    "a size such as 16384, 16KB or 1MB");
    case kEnum:
      return Constant(raw, property.choices);
    default:
      return Trim(raw.text).empty() ? Conversion() : Converted(raw, std::string(Trim(raw.text)), ValueType::kClass);
  }
}

}  // namespace

Conversion Convert(const Value& raw, const BootProperty& property) {
  using enum BootType;
  if (raw.certainty == Certainty::kUnknown) return {raw};
  if (property.type == kList) return List(raw);
  // The items of a list are other properties than the scalar of the same name.
  if (raw.type == ValueType::kList) return {};
  if (property.type == kString || property.type == kMap) return Converted(raw, raw.text, ValueType::kText);
  if (property.type == kResource) {
    std::string_view path = Trim(raw.text);
    if (path.starts_with("file:")) path.remove_prefix(path.starts_with("file:///") ? 7 : 5);
    return path.empty() ? Conversion() : Converted(raw, std::string(path), ValueType::kText);
  }
  if (!raw.IsKnown()) return {Value::Unknown(raw.cause, raw.span)};
  return Scalar(raw, property);
}

}  // namespace kafkalint
