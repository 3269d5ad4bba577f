#pragma once

#include <span>
#include <string_view>

#include "resolve/helm/datum.h"

// Values as text. What is not known is a hole in it.
namespace kafkalint::helm {

/// What an action prints for nil. Helm removes it in the end.
inline constexpr std::string_view kNoValue = "<no value>";

/// As Go's `%v`.
Text Print(Heap& heap, const Datum& value);
/// As Go's `%q`.
Text Quoted(const Text& text);
Text Printf(Heap& heap, const Text& format, std::span<const Datum> arguments);
Text ToYaml(Heap& heap, const Datum& value);

struct JsonStyle {
  bool escapes_html = true;
  bool is_indented = false;
};

Text ToJson(Heap& heap, const Datum& value, JsonStyle style);

}  // namespace kafkalint::helm
