#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/cause.h"
#include "model/span.h"
#include "model/text.h"

namespace kafkalint {

/// From most to least certain.
enum class Certainty : std::uint8_t {
  kKnown,
  kReplaceable,  ///< A fallback that a deployment may replace, as in `${X:5}`. Judged as it stands.
  kHoles,        ///< Text in which each kHole stands for something unknown.
  kUnknown,
};

/// What Kafka is handed. Files give text; code can give other objects, which Kafka converts differently.
/// The text of a list is its items joined by commas, and that of a class its binary name.
enum class ValueType : std::uint8_t { kText, kShort, kInt, kLong, kDouble, kBool, kClass, kList, kNull, kObject };

/// Never part of UTF-8 text.
inline constexpr char kHole = '\xFF';

struct Value {
  Certainty certainty = Certainty::kUnknown;
  ValueType type = ValueType::kText;
  /// It comes from a secret, whatever key it has now. Rules judge it, and no output shows it.
  bool is_secret = false;
  std::string text;
  /// Where to edit it. Not in source for a default.
  Span span;
  /// Other places that it passed through or was made of: a constant, the property behind a placeholder.
  std::vector<Span> via;
  /// Why it is unknown or has holes. For a fallback in code, what may replace it.
  Cause cause;

  static Value Known(std::string text, Span span = {}, ValueType type = ValueType::kText);
  static Value Number(std::int64_t number, Span span = {});
  static Value Unknown(Cause cause, Span span = {});

  /// Whether `text` is the whole value.
  bool IsKnown() const { return certainty <= Certainty::kReplaceable; }
  bool Is(std::string_view other) const { return IsKnown() && text == other; }
  std::optional<std::int64_t> AsInteger() const;
  /// "true" or "false" in any letter case.
  std::optional<bool> AsBool() const;
  /// The trimmed items between commas, each with this value's origin; one unknown item where the list is not known.
  std::vector<Value> AsList() const;
};

/// Joins two texts; an unknown side becomes a hole. The result stands at `span` and remembers both origins.
Value Concatenate(const Value& left, const Value& right, Span span);
/// Adds the places that `source` came from to `value.via`.
void NoteOrigin(Value& value, const Value& source);
/// The text for a message: each hole is an ellipsis, an unknown is "?", and a secret is masked.
std::string Display(const Value& value);

}  // namespace kafkalint
