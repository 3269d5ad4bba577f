#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "languages/javascript/evaluator.h"
#include "languages/javascript/properties.h"
#include "languages/javascript/rows.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/text_parts.h"
#include "resolve/code/operators.h"

// Strings, numbers, regular expressions and JSON.
namespace kafkalint::javascript {
namespace {

/// A record's offset is still that as a string or a number.
Datum Converted(Datum result, const Datum& source) {
  result.may_be_unset = source.may_be_unset;
  result.result_of = source.result_of;
  return result;
}

Datum ToText(Call& call, const Datum& value) {
  if (value.As("File") != nullptr) return value;
  if (value.As("List") != nullptr) return CallMethod(call, value, "join", {});
  return Converted({TextOf(value)}, value);
}

Datum Interpolate(Call& call) {
  if (call.size() == 1) return ToText(call, call[0]);
  Datum text = KnownDatum("", call.span);
  for (const Datum& piece : call.arguments) text = ApplyBinary("+", text, {TextOf(ToText(call, piece))}, call.span);
  return text;
}

Datum NewPattern(Call& call) {
  if (call[0].As("Pattern") != nullptr) return call[0];
  const bool ignores_case = Contains(call[1].value.text, "i");
  Datum pattern = Builtin(call, "Pattern::", "compile", {},
                          {ignores_case ? ApplyBinary("+", KnownDatum("(?i)", {}), call[0], call.span) : call[0]});
  pattern.object->fields["flags"].datum = call[1];
  return pattern;
}

Datum SplitText(Call& call) {
  if (call.size() != 1) return call.UnknownFrom(call.receiver);
  if (const Object* pattern = call[0].As("Pattern")) return SplitAtPattern(call, call.receiver, (*pattern)["text"]);
  return SplitAt(call, call.receiver, call[0]);
}

Datum Replace(Call& call) {
  if (const Object* pattern = call[0].As("Pattern")) {
    const std::string& source = (*pattern)["text"].value.text;
    const bool takes_all =
        Contains((*pattern)["flags"].value.text, "g") || source.starts_with('^') || source.ends_with('$');
    return takes_all ? ReplacePattern(call, call.receiver, (*pattern)["text"], call[1]) : ReturnUnknown(call);
  }
  if (call.name == "replaceAll") return Builtin(call, "String", "replace");
  const Datum parts = SplitAt(call, call.receiver, call[0], 1);
  return parts.object != nullptr && call[1].IsScalar() ? Builtin(call, "String::", "join", {}, {call[1], parts})
                                                       : ReturnUnknown(call);
}

Datum Rounded(Call& call) {
  Datum number = ToNumber(call, call[0]);
  if (!number.IsScalar() || number.value.type != ValueType::kDouble) return number;
  const double exact = std::strtod(number.value.text.c_str(), nullptr);
  if (!(std::abs(exact) < 1e15)) return call.Unknown();
  const double whole =
      call.name == "Math.ceil" ? std::ceil(exact) : std::floor(exact + (call.name == "Math.round" ? 0.5 : 0));
  Datum result = WithText(number, std::to_string(static_cast<std::int64_t>(whole)));
  result.value.type = ValueType::kLong;
  return result;
}

Datum Extreme(Call& call) {
  const auto number = [](const Datum& each) { return each.value.AsInteger(); };
  if (call.size() == 0 || call.more ||
      !std::ranges::all_of(call.arguments, [&](const Datum& each) { return number(each).has_value(); }))
    return call.Unknown();
  return call.name == "Math.min" ? std::ranges::min(call.arguments, {}, number)
                                 : std::ranges::max(call.arguments, {}, number);
}

constexpr auto kScriptTextRows = std::to_array<ApiRow>({
    {"::", "<text>", Interpolate},
    {"::", "String", [](Call& call) { return ToText(call, call[0]); }},
    {"::", "Boolean", [](Call& call) { return ToTruth(call, call[0]); }},
    {"::", "Number|BigInt|parseInt|parseFloat|Number.parseInt|Number.parseFloat",
     [](Call& call) { return ToNumber(call, call[0]); }},
    {"::", "isNaN|Number.isNaN",
     [](Call& call) { return call[0].value.AsInteger() ? BoolDatum(false, call.span) : call.UnknownFrom(call[0]); }},
    {"::", "Math.round|Math.floor|Math.ceil", Rounded},
    {"::", "Math.min|Math.max", Extreme},
    {"::", "RegExp", NewPattern},
    {"::", "JSON.parse",
     [](Call& call) { return call[0].As("Map") != nullptr ? call[0] : ReadAs(call, call[0], Syntax::kJson); }},
    {"::", "JSON.stringify", ReturnUnknown},
    {"::", "Buffer.from",
     [](Call& call) { return call[0].object == nullptr && call.size() == 1 ? call[0] : call.Unknown(); }},
    {"::", "util.format",
     [](Call& call) {
       return call.size() > 0 ? Printf(call, call[0], std::span(call.arguments).subspan(1)) : call.Unknown();
     }},
    {"String|File", "toString", [](Call& call) { return ToText(call, call.receiver); }},
    {"String", "trim|toLowerCase|toUpperCase|concat|startsWith|endsWith",
     [](Call& call) { return call.receiver.IsNull() ? call.receiver : Builtin(call, "String", call.name); }},
    {"String", "includes", [](Call& call) { return Builtin(call, "String", "contains"); }},
    {"String", "split", [](Call& call) { return call.receiver.IsNull() ? call.receiver : SplitText(call); }},
    {"String", "replace|replaceAll", Replace},
    {"String", "slice|substring",
     [](Call& call) { return Slice(call, call.receiver, call.Given("", 0), call.Given("", 1)); }},
    {"Pattern", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> TextRows() { return kScriptTextRows; }

Datum ToTruth(Call& call, const Datum& value) { return static_cast<ScriptEvaluator&>(call.run).Truth(value); }

Datum ToNumber(Call& call, const Datum& value) {
  if (value.object != nullptr) return call.Unknown();
  // NaN is no more a setting than `undefined` is, and `||` replaces both.
  if (value.IsNull() || value.value.type == ValueType::kDouble) return value;
  Datum number = Convert(value, ValueType::kLong);
  // A record's offset is a text only where it has the span of its property.
  if (number.result_of) number.value.span = call.span;
  return number;
}

}  // namespace kafkalint::javascript
