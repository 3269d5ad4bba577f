// Texts, numbers, enums and lengths of time.

#include <algorithm>
#include <array>

#include "languages/csharp/evaluator.h"
#include "languages/csharp/forms.h"
#include "languages/csharp/host/binder.h"
#include "languages/csharp/language.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/text_parts.h"
#include "resolve/code/operators.h"
#include "resolve/code/waits.h"

namespace kafkalint::csharp {
namespace {

Datum JoinPieces(Call& call, std::span<const Datum> pieces) {
  Datum text = KnownDatum("", call.span);
  for (const Datum& piece : pieces) {
    if (!piece.IsNull()) text = ApplyBinary("+", text, {TextOf(piece)}, call.span);
  }
  return text;
}

/// Whether an argument, as it is written, has this word.
bool IsWrittenWith(const Call& call, std::string_view word) {
  bool found = false;
  for (const Expr& argument : call.written)
    ForEachExpr(argument, [&](const Expr& part) { found |= Contains(part.text, word); });
  return found;
}

Datum SplitIntoEntries(Call& call) {
  const std::vector<Datum> separators = ItemsOf(call[0]);
  if (separators.empty() || call[1].value.AsInteger()) return call.Unknown();
  Datum text = call.receiver;
  const std::vector<Datum> others = separators.size() > 1 ? separators : call.arguments;
  for (const Datum& other : std::span(others).subspan(1)) {
    if (other.IsScalar() && text.IsScalar())
      text.value.text = ReplaceAll(text.value.text, other.value.text, separators[0].value.text);
  }
  Datum list = SplitAt(call, text, separators[0]);
  if (list.object == nullptr) return list;
  for (Datum& item : IsWrittenWith(call, "TrimEntries") ? list.object->items : std::span<Datum>())
    item.value.text = std::string(Trim(item.value.text));
  if (IsWrittenWith(call, "RemoveEmptyEntries"))
    std::erase_if(list.object->items, [](const Datum& item) { return item.value.Is(""); });
  return list;
}

Datum IsBlank(Call& call) {
  if (call[0].IsNull()) return BoolDatum(true, call.span);
  return Builtin(call, "String", call.name.ends_with("Empty") ? "isEmpty" : "isBlank", {call[0].value}, {});
}

Datum EqualsText(Call& call) {
  const bool is_static = call.name != "Equals";
  Datum left = is_static ? call[0] : call.receiver;
  Datum right = call[is_static ? 1 : 0];
  if (IsWrittenWith(call, "IgnoreCase") && left.IsScalar() && right.IsScalar() &&
      EqualsIgnoreCase(left.value.text, right.value.text))
    right.value.text = left.value.text;
  return call.run.Compare(left, right, call.span);
}

/// `int.Parse`, `Convert.ToBoolean` and `Enum.Parse<T>` all name their type.
Datum Parsed(Call& call) {
  const std::string name = Lower(call.name);
  const bool names_type = call[0].As("Type") != nullptr;
  const Datum& text = call[names_type ? 1 : 0];
  TypeName type = {Contains(name, "bool") ? "bool" : "long"};
  const auto out = std::ranges::find_if(call.arguments, [](const Datum& each) { return each.place != nullptr; });
  if (name.starts_with("enum.")) type = names_type ? call[0].type : TypeArgument(call, 0);
  Datum value = AsType(call, text, type).value_or(call.UnknownFrom(text));
  if (out == call.arguments.end()) return value;
  Run(call).WriteSlot(*out->place, value);
  return value.IsScalar() ? BoolDatum(true, call.span) : call.UnknownFrom(text);
}

Datum NewTimeSpan(Call& call, const Datum& count, double millis_each) {
  Datum duration = call.run.NewObject("Duration", call.span);
  const std::optional<std::int64_t> millis = MillisOf(count, millis_each * 1000);
  Datum& held = duration.object->fields["millis"].datum = call.UnknownFrom(count);
  if (!millis) return duration;
  held = KnownDatum(std::to_string(*millis), call.span, ValueType::kLong);
  held.value.certainty = count.value.certainty;
  held.value.cause = count.value.cause;
  NoteOrigin(held.value, count.value);
  return duration;
}

template <std::int64_t kMillis>
Datum TimeSpanOf(Call& call) {
  return call.size() == 1 ? NewTimeSpan(call, call[0], kMillis) : call.Unknown();
}

Datum NameOfType(Call& call) {
  const bool is_known = call.name == "Name" && !call.receiver.type.name.empty() && call.receiver.type.arguments.empty();
  return is_known && call.receiver.type.name.starts_with('.')
             ? KnownDatum(std::string(BareName(call.receiver.type.name)), call.span)
             : call.Unknown();
}

Datum TypeOfInstance(Call& call) {
  if (call.self().is_assumed) return call.Unknown();
  Datum type = call.run.NewObject("Type", call.span);
  type.type = {Run(call).names().FullName(call.self().owner)};
  return type;
}

constexpr auto kTextRows = std::to_array<ApiRow>({
    {"::", "<text>|string.Concat|String.Concat", [](Call& call) { return JoinPieces(call, call.arguments); }},
    {"=", "string.Empty|String.Empty", [](Call& call) { return KnownDatum("", call.span); }},
    {"=", "int.MaxValue|Int32.MaxValue",
     [](Call& call) { return KnownDatum("2147483647", call.span, ValueType::kInt); }},
    {"::", "string.Format|String.Format",
     [](Call& call) {
       return call.size() > 0 ? FillBraces(call, call[0], std::span(call.arguments).subspan(1)) : call.Unknown();
     }},
    {"::", "string.Join|String.Join", [](Call& call) { return Builtin(call, "String::", "join"); }},
    {"::", "string.IsNullOrEmpty|String.IsNullOrEmpty|string.IsNullOrWhiteSpace|String.IsNullOrWhiteSpace", IsBlank},
    {"::", "string.Equals|String.Equals", EqualsText},
    {"String", "Equals", EqualsText},
    {"String", "Split", SplitIntoEntries},
    {"String", "Trim",
     [](Call& call) {
       return call.size() == 0 ? Builtin(call, "String", "trim") : Stripped(call, call.receiver, call[0], true, true);
     }},
    {"String", "ToLower|ToLowerInvariant", [](Call& call) { return Builtin(call, "String", "toLowerCase"); }},
    {"String", "ToUpper|ToUpperInvariant", [](Call& call) { return Builtin(call, "String", "toUpperCase"); }},
    {"String", "Replace",
     [](Call& call) { return call.size() == 2 ? Builtin(call, "String", "replace") : call.Unknown(); }},
    {"String", "ToString",
     [](Call& call) {
       const bool is_plain = call.size() == 0 || !call[0].IsScalar();
       return is_plain ? Datum{.value = TextOf(call.receiver), .may_be_unset = call.receiver.may_be_unset}
                       : call.Unknown();
     }},
    {"String", "GetValueOrDefault",
     [](Call& call) { return call.receiver.IsScalar() ? call.receiver : call.Unknown(); }},
    {"::",
     "int.Parse|int.TryParse|Int32.Parse|Int32.TryParse|long.Parse|long.TryParse|short.Parse|short.TryParse|bool.Parse|"
     "bool.TryParse|Boolean.Parse|Boolean.TryParse|Convert.ToInt16|Convert.ToInt32|Convert.ToInt64|Convert.ToBoolean|"
     "Enum.Parse|Enum.TryParse",
     Parsed},
    {"::", "TimeSpan.FromMilliseconds", TimeSpanOf<1>},
    {"::", "TimeSpan.FromSeconds", TimeSpanOf<1'000>},
    {"::", "TimeSpan.FromMinutes", TimeSpanOf<60'000>},
    {"::", "TimeSpan.FromHours", TimeSpanOf<3'600'000>},
    {"::", "TimeSpan.FromDays", TimeSpanOf<86'400'000>},
    {"=", "TimeSpan.Zero", [](Call& call) { return NewTimeSpan(call, KnownDatum("0", call.span), 1); }},
    {"Duration", "<attribute>",
     [](Call& call) { return call.name == "TotalMilliseconds" ? call.self()["millis"] : call.Unknown(); }},
    {"Type", "<attribute>", NameOfType},
    {"Instance", "GetType", TypeOfInstance},
    {"Instance", "ToString", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> TextRows() { return kTextRows; }

}  // namespace kafkalint::csharp
