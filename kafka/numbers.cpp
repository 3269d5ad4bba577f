#include "kafka/numbers.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>

#include "model/text.h"
#include "model/value.h"

namespace kafkalint {
namespace {

struct Unit {
  std::string_view name;
  std::int64_t factor;
};

constexpr std::int64_t kKiB = 1024;
constexpr Unit kSizeUnits[] = {{"b", 1},
                               {"k", kKiB},
                               {"kb", kKiB},
                               {"kib", kKiB},
                               {"m", kKiB* kKiB},
                               {"mb", kKiB* kKiB},
                               {"mib", kKiB* kKiB},
                               {"g", kKiB* kKiB* kKiB},
                               {"gb", kKiB* kKiB* kKiB},
                               {"gib", kKiB* kKiB* kKiB}};
constexpr Unit kTimeUnits[] = {{"ms", 1},       {"s", 1000},      {"m", 60'000},
                               {"min", 60'000}, {"h", 3'600'000}, {"d", 86'400'000}};

/// As Java's Double.parseDouble.
std::optional<double> ParseDouble(std::string_view text) {
  const double sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text == "NaN") return std::nan("");
  if (text == "Infinity") return sign * KeyDef::kUnbounded;
  if (text.find_first_of(".0123456789") != 0) return std::nullopt;
  if (Contains("fFdD", text.substr(text.size() - 1))) text.remove_suffix(1);
  const bool hex = EqualsIgnoreCase(text.substr(0, 2), "0x") && ContainsIgnoreCase(text, "p");
  if (hex) text.remove_prefix(2);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number,
                                            hex ? std::chars_format::hex : std::chars_format::general);
  if (error == std::errc::invalid_argument || end != text.data() + text.size()) return std::nullopt;
  return sign * number;
}

/// Java also reads the digits of other scripts. These are the full-width and the Arabic ones.
bool HasOtherDigits(std::string_view text) {
  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    if ((rest >= "０" && rest < "：") || (rest >= "٠" && rest < "٪") || (rest >= "۰" && rest < "ۺ")) return true;
  }
  return false;
}

std::int64_t Largest(KeyType type) {
  return type == KeyType::kShort ? INT16_MAX : type == KeyType::kInt ? INT32_MAX : INT64_MAX;
}

std::optional<Refusal> CheckBounds(const KeyDef& key, double number) {
  if (key.name == "compression.gzip.level" && number != -1 && (number < 1 || number > 9)) {
    return Refusal{"is outside gzip's levels", "use 1 to 9, or -1 for gzip's default"};
  }
  if (!(number < key.min) && !(number > key.max)) return std::nullopt;
  std::string remedy = key.max == KeyDef::kUnbounded ? fmt::format("use {} or more", key.min)
                                                     : fmt::format("use {} to {}", key.min, key.max);
  if (!key.Is(KeyDef::kNoDefault)) remedy += fmt::format(", or remove it to get the default of {}", key.default_text);
  return Refusal{number < key.min ? fmt::format("is below the minimum of {}", key.min)
                                  : fmt::format("is above the maximum of {}", key.max),
                 remedy};
}

/// "M" is a month in many notations, and so is "m" for those who think of how long records are kept.
bool MayMeanMonths(std::string_view key, std::string_view unit) {
  static constexpr std::string_view kLongLived[] = {"retention", "compaction", "expiration",
                                                    "segment",   "roll",       "expiry"};
  const auto is_in_key = [key](std::string_view word) { return Contains(key, word); };
  return key.ends_with(".ms") && (unit == "M" || (unit == "m" && std::ranges::any_of(kLongLived, is_in_key)));
}

Refusal NotWhole(const KeyDef& key, std::string_view text) {
  if (const std::size_t digits = text.find_first_not_of("0123456789");
      digits > 0 && digits <= 6 && MayMeanMonths(key.name, Trim(text.substr(digits)))) {
    const std::int64_t count = *ParseInteger(text.substr(0, digits));
    return {"has a unit, and Kafka takes a bare number",
            fmt::format("write {} for {}, or {} for {} of 30 days", count * 60'000, Counted(count, "minute"),
                        count * 30 * 86'400'000, Counted(count, "month"))};
  }
  if (const auto plain = WithoutUnit(key.name, text)) {
    return {"has a unit, and Kafka takes a bare number", fmt::format("write {}", *plain), std::to_string(*plain)};
  }
  return {"is not a whole number", "write digits alone, with no unit, separator or arithmetic"};
}

}  // namespace

std::optional<std::int64_t> WithoutUnit(std::string_view key, std::string_view text) {
  const std::size_t digits = text.find_first_not_of("0123456789");
  if (digits == 0 || digits > 9) return std::nullopt;
  const bool is_size = key.ends_with("bytes") || key.ends_with(".size") || key.ends_with(".memory");
  if ((!is_size && !key.ends_with(".ms")) || MayMeanMonths(key, Trim(text.substr(digits)))) return std::nullopt;
  for (const Unit& unit : is_size ? std::span<const Unit>(kSizeUnits) : kTimeUnits) {
    if (EqualsIgnoreCase(Trim(text.substr(digits)), unit.name))
      return *ParseInteger(text.substr(0, digits)) * unit.factor / (key.ends_with(".kbytes") ? kKiB : 1);
  }
  return std::nullopt;
}

std::optional<Refusal> CheckNumber(const KeyDef& key, std::string_view text) {
  const bool has_holes = text.find(kHole) != std::string_view::npos;
  if (key.type == KeyType::kDouble) {
    if (has_holes) return std::nullopt;
    const auto number = ParseDouble(text);
    return number ? CheckBounds(key, *number) : Refusal{"is not a number", "write a decimal number, such as 0.5"};
  }
  if (HasOtherDigits(text)) return std::nullopt;
  if (has_holes) {
    const bool could_be =
        std::ranges::all_of(text, [](char c) { return c == kHole || Contains("+- 0123456789", {&c, 1}); });
    return could_be ? std::nullopt : std::optional(NotWhole(key, text));
  }
  const std::string_view digits = text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) return NotWhole(key, text);
  const auto number = ParseInteger(text);
  const std::int64_t largest = Largest(key.type);
  if (!number || *number > largest || *number < -largest - 1) {
    return Refusal{"does not fit the setting's type", fmt::format("the largest that it takes is {}", largest)};
  }
  return CheckBounds(key, static_cast<double>(*number));
}

}  // namespace kafkalint
