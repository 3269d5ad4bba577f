#include "resolve/code/operators.h"

#include <algorithm>

#include "model/text.h"

namespace kafkalint {
namespace {

constexpr std::size_t kLongestText = 65536;

bool IsInteger(ValueType type) {
  return type == ValueType::kShort || type == ValueType::kInt || type == ValueType::kLong;
}

std::optional<std::int64_t> IntegerOf(const Datum& datum) {
  return IsInteger(datum.value.type) ? datum.value.AsInteger() : std::nullopt;
}

bool IsText(const Datum& datum) {
  return datum.value.certainty != Certainty::kUnknown && datum.value.type == ValueType::kText;
}

/// A result that is as certain as the less certain of what it was made of.
Datum Derived(Datum result, const Datum& left, const Datum& right) {
  if (result.value.IsKnown()) {
    const bool replaceable =
        left.value.certainty == Certainty::kReplaceable || right.value.certainty == Certainty::kReplaceable;
    result.value.certainty = replaceable ? Certainty::kReplaceable : Certainty::kKnown;
    if (replaceable) result.value.cause = left.value.cause.Or(right.value.cause);
  }
  NoteOrigin(result.value, left.value);
  NoteOrigin(result.value, right.value);
  return result;
}

/// Java's arithmetic wraps around, as unsigned arithmetic does here.
std::optional<std::int64_t> Arithmetic(std::string_view op, std::int64_t left, std::int64_t right, bool is_long) {
  const auto a = static_cast<std::uint64_t>(left);
  const auto b = static_cast<std::uint64_t>(right);
  const std::uint64_t shift = b & (is_long ? 63U : 31U);
  if (op == "+") return a + b;
  if (op == "-") return a - b;
  if (op == "*") return a * b;
  if (op == "&") return a & b;
  if (op == "|") return a | b;
  if (op == "<<") return a << shift;
  if (op == ">>") return left >> shift;
  if (right == 0 || right == -1) return std::nullopt;
  if (op == "/") return left / right;
  if (op == "%") return left % right;
  return std::nullopt;
}

std::optional<bool> Compare(std::string_view op, std::int64_t left, std::int64_t right) {
  if (op == "<") return left < right;
  if (op == "<=") return left <= right;
  if (op == ">") return left > right;
  if (op == ">=") return left >= right;
  return std::nullopt;
}

Datum UnknownResult(std::string_view op, const Datum& left, const Datum& right, Span span) {
  const Cause& cause = left.value.IsKnown() ? right.value.cause : left.value.cause;
  Datum result = Derived(UnknownDatum(cause.Or({Cause::kRunTime}), span), left, right);
  const std::optional<std::int64_t> number = IntegerOf(right);
  if (!number || *number <= 0 || *number > INT32_MAX) return result;
  if (op == "%") result.highest = std::min(left.highest.value_or(*number), *number - 1);
  if (left.highest && (op == "+" || op == "-")) result.highest = *left.highest + (op == "+" ? *number : -*number);
  return result;
}

}  // namespace

std::optional<bool> AreEqual(const Datum& left, const Datum& right) {
  const auto name = [](const Datum& datum) {
    return datum.object != nullptr ? (*datum.object)["<name>"].value : Value();
  };
  if (name(left).IsKnown() && name(right).IsKnown()) return name(left).text == name(right).text;
  if (left.IsNull() || right.IsNull()) {
    const Datum& other = left.IsNull() ? right : left;
    if (left.place != nullptr || right.place != nullptr) return false;
    if (other.value.certainty != Certainty::kUnknown) return other.IsNull();
    return other.object != nullptr && !other.object->MayBeNull() ? std::optional(false) : std::nullopt;
  }
  if (!left.IsScalar() || !right.IsScalar() || left.value.type == ValueType::kDouble) return std::nullopt;
  const bool comparable =
      left.value.type == right.value.type || (IsInteger(left.value.type) && IsInteger(right.value.type));
  return comparable ? std::optional(left.value.text == right.value.text) : std::nullopt;
}

Datum ApplyUnary(std::string_view op, const Datum& operand, Span span) {
  const std::optional<bool> truth = operand.value.AsBool();
  if (op == "!" && truth) return Derived(BoolDatum(!*truth, span), operand, operand);
  if (op == "-") return ApplyBinary(op, KnownDatum("0", span, ValueType::kInt), operand, span);
  return op == "+" ? operand : UnknownResult(op, operand, operand, span);
}

Datum TruthOf(const Datum& datum, bool empty_is_false) {
  const Value& value = datum.value;
  std::optional<bool> truth;
  if (const Object* object = datum.object) {
    const bool may_be_empty = empty_is_false && (object->api == "List" || object->api == "Map");
    if (may_be_empty && (!object->items.empty() || !object->settings.empty())) {
      truth = true;
    } else if (!object->MayBeNull() && (!may_be_empty || object->settings.visibility() == Visibility::kClosed)) {
      truth = !may_be_empty;
    }
  } else if (datum.place != nullptr || value.certainty == Certainty::kHoles) {
    truth = true;
  } else if (value.IsKnown() && value.type != ValueType::kDouble) {
    truth = value.type == ValueType::kText ? !value.text.empty() || !empty_is_false
                                           : !datum.IsNull() && value.text != "0" && value.text != "false";
  }
  return Derived(truth ? BoolDatum(*truth, value.span) : UnknownDatum(value.cause, value.span), datum, datum);
}

Datum ApplyBinary(std::string_view op, const Datum& left, const Datum& right, Span span) {
  if (op == "==" || op == "!=") {
    const std::optional<bool> equal = AreEqual(left, right);
    if (equal) return Derived(BoolDatum(*equal == (op == "=="), span), left, right);
  }
  if (op == "+" && (IsText(left) || IsText(right)) &&
      left.value.text.size() + right.value.text.size() <= kLongestText) {
    return {Concatenate(TextOf(left), TextOf(right), span)};
  }
  const std::optional<std::int64_t> a = IntegerOf(left);
  const std::optional<std::int64_t> b = IntegerOf(right);
  if (!a || !b) return UnknownResult(op, left, right, span);
  if (const std::optional<bool> truth = Compare(op, *a, *b)) return Derived(BoolDatum(*truth, span), left, right);
  const bool is_long = left.value.type == ValueType::kLong || right.value.type == ValueType::kLong;
  const std::optional<std::int64_t> number = Arithmetic(op, *a, *b, is_long);
  if (!number) return UnknownResult("", left, right, span);
  const std::string text = std::to_string(is_long ? *number : static_cast<std::int32_t>(*number));
  return Derived(KnownDatum(text, span, is_long ? ValueType::kLong : ValueType::kInt), left, right);
}

std::optional<ValueType> ScalarTypeOf(std::string_view api) {
  if (api == "String" || api == "CharSequence") return ValueType::kText;
  if (api == "int" || api == "Integer" || api == "Int") return ValueType::kInt;
  if (api == "long" || api == "Long") return ValueType::kLong;
  if (api == "short" || api == "Short") return ValueType::kShort;
  if (api == "boolean" || api == "Boolean") return ValueType::kBool;
  if (api == "double" || api == "Double" || api == "float" || api == "Float") return ValueType::kDouble;
  return std::nullopt;
}

Datum Convert(Datum datum, ValueType type) {
  Value& value = datum.value;
  if (datum.object != nullptr || datum.IsNull() || value.type == type) return datum;
  const bool was_known = value.IsKnown();
  const std::optional<std::int64_t> number = value.AsInteger();
  const std::int64_t most = type == ValueType::kShort ? INT16_MAX : type == ValueType::kInt ? INT32_MAX : INT64_MAX;
  if (IsInteger(type) && number && *number <= most && *number >= -most - 1) {
    value.text = std::to_string(*number);
  } else if (type == ValueType::kBool && value.AsBool()) {
    value.text = *value.AsBool() ? "true" : "false";
  } else if (type != ValueType::kText && value.certainty != Certainty::kUnknown &&
             !(type == ValueType::kDouble && number)) {
    value.certainty = Certainty::kUnknown;
    value.text.clear();
    if (value.cause.empty() || was_known) value.cause = {Cause::kRunTime};
  }
  value.type = value.certainty == Certainty::kUnknown ? ValueType::kText : type;
  return datum;
}

Datum AsFallback(Datum fallback, const Cause& replacer) {
  if (fallback.IsNull()) {
    return {.value = Value::Unknown(replacer.Or({Cause::kChangedBy, "the deployment"}), fallback.value.span),
            .may_be_unset = true};
  }
  if (fallback.value.certainty == Certainty::kKnown) fallback.value.cause = replacer;
  fallback.value.certainty = std::max(fallback.value.certainty, Certainty::kReplaceable);
  return fallback;
}

}  // namespace kafkalint
