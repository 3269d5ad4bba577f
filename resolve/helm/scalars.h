#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "resolve/helm/datum.h"

// Numbers and truths as Go reads and prints them.
namespace kafkalint::helm {

/// With the base that a prefix gives: "0x1F", "0o17", "017".
std::optional<std::int64_t> ParseGoInteger(std::string_view text);
/// Digits, a point and an exponent, and nothing else.
std::optional<double> ParseDecimal(std::string_view text);
/// As `%v` prints it, where a million is "1e+06".
std::string PrintFloat(double number);
/// As JSON has it, where a million has all its digits.
std::string JsonFloat(double number);

/// What Helm makes of a YAML scalar without quotes, where that is no string. Every number is a float.
std::optional<Datum> PlainScalar(std::string_view text);

}  // namespace kafkalint::helm
