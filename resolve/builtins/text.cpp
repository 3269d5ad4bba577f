#include "model/text.h"

#include <algorithm>
#include <array>

#include "resolve/builtins/builtins.h"
#include "resolve/builtins/text_parts.h"
#include "resolve/code/call.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"

namespace kafkalint {
namespace {

constexpr std::size_t kLongestBuiltText = 65536;

bool HasText(const Datum& datum) {
  return datum.value.certainty != Certainty::kUnknown && datum.value.type == ValueType::kText;
}

/// The receiver with another text.
Datum Rewritten(Call& call, std::string text) {
  if (!HasText(call.receiver) || text.size() > kLongestBuiltText) return call.UnknownFrom(call.receiver);
  Datum result = call.receiver;
  result.value.text = std::move(text);
  return result;
}

void AppendText(Datum& text, const Value& more) { text = ApplyBinary("+", text, {more}, text.value.span); }

Datum Format(Call& call, const Datum& pattern, std::size_t first) {
  if (!pattern.IsScalar()) return call.Unknown();
  std::size_t next = first;
  Datum result = KnownDatum("", call.span);
  NoteOrigin(result.value, pattern.value);
  std::string_view rest = pattern.value.text;
  for (std::size_t at = rest.find('%'); at != std::string_view::npos; at = rest.find('%')) {
    // As in "%2$s".
    const bool is_numbered = rest.size() > at + 2 && rest[at + 1] >= '1' && rest[at + 1] <= '9' && rest[at + 2] == '$';
    const std::string_view code = rest.substr(at + (is_numbered ? 3 : 1), 1);
    if (code.empty() || !Contains("sd%n", code)) return call.Unknown();
    AppendText(result, Value::Known(std::string(rest.substr(0, at))));
    if (code == "%" || code == "n") {
      AppendText(result, Value::Known(code == "%" ? "%" : "\n"));
    } else {
      AppendText(result, TextOf(call[is_numbered ? first + static_cast<std::size_t>(rest[at + 1] - '1') : next++]));
    }
    rest.remove_prefix(at + (is_numbered ? 4 : 2));
  }
  AppendText(result, Value::Known(std::string(rest)));
  return result;
}

Datum Joined(Call& call, const Datum& separator, const std::vector<Datum>& items) {
  Datum result = KnownDatum("", call.span);
  for (const Datum& item : items) {
    if (&item != items.data()) AppendText(result, separator.value);
    AppendText(result, TextOf(item));
  }
  return result;
}

/// Java drops the empty pieces at the end.
Datum SplitText(Call& call) {
  Datum list = call.size() == 1 ? SplitAtPattern(call, call.receiver, call[0]) : call.UnknownFrom(call.receiver);
  if (list.object == nullptr || call.receiver.value.text.empty()) return list;
  std::vector<Datum>& pieces = list.object->items;
  while (!pieces.empty() && pieces.back().value.Is("")) pieces.pop_back();
  return list;
}

Datum TestText(Call& call) {
  const Datum& subject = call.receiver.object != nullptr ? call[0] : call.receiver;
  if (call.receiver.object == nullptr) call.run.Compare(subject, call[0], call.span);
  if (!subject.value.IsKnown() || (call.receiver.object == nullptr && call.size() > 0 && !call[0].IsScalar()))
    return call.UnknownFrom(subject.value.IsKnown() ? call[0] : subject);
  const std::string& text = subject.value.text;
  const std::string& other = call[0].value.text;
  const std::string_view name = call.name;
  if (name == "equalsIgnoreCase") return BoolDatum(EqualsIgnoreCase(text, other), call.span);
  if (name == "startsWith") return BoolDatum(text.starts_with(other), call.span);
  if (name == "endsWith") return BoolDatum(text.ends_with(other), call.span);
  if (name == "contains") return BoolDatum(Contains(text, other), call.span);
  const bool is_empty = name.ends_with("Blank") || name == "hasText" ? Trim(text).empty() : text.empty();
  return BoolDatum(is_empty != (name.starts_with("has") || name.starts_with("isNot")), call.span);
}

Datum Equals(Call& call) {
  const bool is_static = call.size() == 2;
  return call.run.Compare(is_static ? call[1] : call.receiver, call[0], call.span);
}

/// `Integer.parseInt(x)`, `Long.valueOf(x)`, `x.toInt()` and `x.intValue()` all name their type.
Datum ToScalar(Call& call) {
  const bool is_static = call.receiver.object != nullptr;
  const std::string name = Lower(is_static ? call.self().api : std::string(call.name));
  const ValueType type = Contains(name, "long")    ? ValueType::kLong
                         : Contains(name, "short") ? ValueType::kShort
                         : Contains(name, "bool")  ? ValueType::kBool
                                                   : ValueType::kInt;
  return call.size() > 1 ? call.Unknown() : Convert(is_static ? call[0] : call.receiver, type);
}

Datum EnumName(Call& call) {
  Datum name = call.self()["<name>"];
  // CompressionType's field `name` is in lower case, and what toString gives has changed between releases.
  const bool is_plain = call.name == "name" || call.self().class_name == "SecurityProtocol";
  if (call.self().class_name == "CompressionType" && call.name == "getName") name.value.text = Lower(name.value.text);
  return is_plain || call.name == "getName" ? name : call.Unknown();
}

std::int64_t MillisecondsIn(std::string_view unit) {
  static constexpr std::array<std::pair<std::string_view, std::int64_t>, 5> kUnits = {
      {{"millis", 1}, {"seconds", 1'000}, {"minutes", 60'000}, {"hours", 3'600'000}, {"days", 86'400'000}}};
  const auto found = std::ranges::find_if(kUnits, [&](auto& each) { return ContainsIgnoreCase(unit, each.first); });
  return found == kUnits.end() ? 0 : found->second;
}

Datum ToMillis(Call& call, std::string_view unit) {
  const std::int64_t factor = MillisecondsIn(unit);
  return factor == 0 ? call.Unknown()
                     : ApplyBinary("*", call[0], KnownDatum(std::to_string(factor), {}, ValueType::kLong), call.span);
}

Datum NewDuration(Call& call) {
  Datum duration = call.run.NewObject("Duration", call.span);
  duration.object->fields["millis"].datum = ToMillis(call, call.name);
  return duration;
}

Datum NewBuilder(Call& call) {
  call.self().fields["text"] = {HasText(call[0])                         ? call[0]
                                : call.size() == 0 || call[0].IsScalar() ? KnownDatum("", call.span)
                                                                         : call.Unknown(),
                                call.self().born};
  return call.receiver;
}

Datum ChangeBuilder(Call& call) {
  Datum text = call.name == "append" && call.size() == 1 ? call.self()["text"] : call.Unknown();
  if (HasText(text)) AppendText(text, TextOf(call[0]));
  call.run.WriteField(call.self(), "text", std::move(text));
  return call.receiver;
}

Datum ClassName(Call& call) {
  Datum name = call.receiver;
  if (!name.value.IsKnown() || name.value.type != ValueType::kClass) return call.Unknown();
  name.value.type = ValueType::kText;
  if (call.name == "getSimpleName") name.value.text = std::string(AfterLast(AfterLast(name.value.text, '.'), '$'));
  if (call.name == "getCanonicalName" || call.name == "getQualifiedName")
    std::ranges::replace(name.value.text, '$', '.');
  return name;
}

Datum BelowBound(Call& call) {
  Datum number = call.Unknown();
  const std::optional<std::int64_t> bound = call[call.size() - 1].value.AsInteger();
  if (bound && *bound > 0 && *bound <= INT32_MAX) number.highest = *bound - 1;
  return number;
}

constexpr auto kTextRows = std::to_array<ApiRow>({
    {"String", "trim|strip", [](Call& call) { return Rewritten(call, std::string(Trim(call.receiver.value.text))); }},
    {"String", "trimIndent", [](Call& call) { return Rewritten(call, std::string(Trim(call.receiver.value.text))); }},
    {"String", "toLowerCase|lowercase", [](Call& call) { return Rewritten(call, Lower(call.receiver.value.text)); }},
    {"String", "toUpperCase|uppercase", [](Call& call) { return Rewritten(call, Upper(call.receiver.value.text)); }},
    {"String", "replace",
     [](Call& call) {
       const bool is_known = call.receiver.IsScalar() && call[0].IsScalar() && call[1].IsScalar() &&
                             call.receiver.value.text.size() * call[1].value.text.size() < 64 * kLongestBuiltText;
       return is_known ? Rewritten(call, ReplaceAll(call.receiver.value.text, call[0].value.text, call[1].value.text))
                       : call.Unknown();
     }},
    {"String", "concat", [](Call& call) { return ApplyBinary("+", call.receiver, call[0], call.span); }},
    {"String", "split", SplitText},
    {"String", "formatted|format", [](Call& call) { return Format(call, call.receiver, 0); }},
    {"String::", "format", [](Call& call) { return Format(call, call[0], 1); }},
    {"String::", "join",
     [](Call& call) {
       if (call.size() < 2) return call.Unknown();
       return Joined(
           call, call[0],
           call.size() == 2 ? ItemsOf(call[1]) : std::vector(call.arguments.begin() + 1, call.arguments.end()));
     }},
    {"String",
     "isEmpty|isBlank|isNotEmpty|isNotBlank|isNullOrEmpty|isNullOrBlank|equalsIgnoreCase|startsWith|endsWith|contains",
     TestText},
    {"StringUtils::|Strings::", "hasText|hasLength|isEmpty|isNullOrEmpty|isBlank|isNotBlank|isNotEmpty", TestText},
    {"Any", "equals", Equals},
    {"Any", "toString",
     [](Call& call) {
       Datum subject = call.size() == 1 ? call[0] : call.receiver;
       return Datum{.value = TextOf(subject), .may_be_unset = subject.may_be_unset};
     }},
    {"String::", "valueOf", [](Call& call) { return Datum{TextOf(call[0])}; }},
    {"Integer::|Long::|Short::|Boolean::", "valueOf|parseInt|parseLong|parseShort|parseBoolean", ToScalar},
    {"String", "toInt|toLong|toShort|toBoolean|toIntOrNull|intValue|longValue|shortValue", ToScalar},
    {"String", "getName|getCanonicalName|getTypeName|getSimpleName|getQualifiedName", ClassName},
    {"String", "getJava|intern", ReturnReceiver},
    {"Enum", "name|getName|toString", EnumName},
    {"Enum", "toMillis", [](Call& call) { return ToMillis(call, call.self()["<name>"].value.text); }},
    {"Duration::", "ofMillis|ofSeconds|ofMinutes|ofHours|ofDays", NewDuration},
    {"Duration::", "ofNanos",
     [](Call& call) {
       Datum duration = call.run.NewObject("Duration", call.span);
       duration.object->fields["millis"].datum =
           ApplyBinary("/", call[0], KnownDatum("1000000", {}, ValueType::kLong), call.span);
       return duration;
     }},
    {"Duration", "toMillis", [](Call& call) { return call.self()["millis"]; }},
    {"StringBuilder|StringBuffer", "<init>", NewBuilder},
    {"StringBuilder", "*", ChangeBuilder},
    {"Math::", "abs|toIntExact",
     [](Call& call) {
       return call[0].value.text.starts_with('-') ? call.Unknown() : Convert(call[0], ValueType::kInt);
     }},
    {"Math::", "floorMod",
     [](Call& call) { return call[0].IsScalar() ? call.Unknown() : ApplyBinary("%", call[0], call[1], call.span); }},
    {"Any", "nextInt", BelowBound},
});

}  // namespace

std::span<const ApiRow> TextRows() { return kTextRows; }

}  // namespace kafkalint
