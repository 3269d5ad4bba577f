#include <array>

#include "languages/rust/rows.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/operators.h"

// Option, Result and patterns. `Some(x)` and `Ok(x)` are x, so their methods apply to any value.
namespace kafkalint::rust {
namespace {

constexpr std::string_view kError = "Err";

/// A truth that is unknown for the same cause as the value, so that a deployment can be asked about it.
Datum OpenTruth(const Call& call, const Datum& value) {
  Datum truth = UnknownDatum(value.value.cause, call.span);
  NoteOrigin(truth.value, value.value);
  truth.result_of = value.result_of;
  return truth;
}

Datum IsSome(const Call& call, const Datum& value) {
  if (value.IsNull()) return BoolDatum(false, call.span);
  const bool is_there = value.object != nullptr ? value.object->kind != Object::Kind::kStatics &&
                                                      !value.object->MayBeNull() && value.object->api != "Unparsed"
                                                : value.value.certainty != Certainty::kUnknown;
  return is_there ? BoolDatum(true, call.span) : OpenTruth(call, value);
}

/// A function that returns something known is taken to succeed.
Datum IsOk(const Call& call, const Datum& value) {
  return value.IsNull() ? BoolDatum(value.type.name != kError, call.span) : IsSome(call, value);
}

Datum Negated(const Call& call, const Datum& truth) {
  return truth.value.IsKnown() ? ApplyUnary("!", truth, call.span) : truth;
}

Datum MatchesPattern(Call& call) {
  const Object* pattern = call[1].object;
  if (pattern != nullptr && pattern->owner && !pattern->owner->is_enum) return BoolDatum(true, call.span);
  const Datum subject = NameOrValue(call[0]);
  const Datum equal = call.run.Compare(subject, NameOrValue(call[1]), call.span);
  return equal.value.IsKnown() ? equal : OpenTruth(call, subject);
}

/// The arguments are the whole, the name of the pattern's variant or struct, and that of the field.
Datum PartOfPattern(Call& call) {
  const Datum& whole = call[0];
  const std::string& field = call[2].value.text;
  if (IsEnumValue(whole)) {
    const Datum& part = (*whole.object)[call[1].value.text + "." + field];
    return part.unassigned ? call.Unknown() : part;
  }
  // A web framework's extractor is as good as what it holds.
  if (IsAmong(call[1].value.text, "State Extension")) return whole;
  if (whole.object != nullptr && whole.object->owner) return call.run.Attribute(whole, field, call.scope, call.span);
  if (!ParseInteger(field)) return {.value = call.Unknown().value, .result_of = whole.result_of};
  call.arguments = {whole, KnownDatum(field, call.span, ValueType::kLong)};
  return Unpack(call);
}

/// `fallback` is asked for only where it may be used.
Datum OrElse(Call& call, const std::function<Datum()>& fallback) {
  Datum value = call.receiver;
  if (value.IsNull()) return fallback();
  if (IsSome(call, value).value.Is("true") || (value.object != nullptr && value.object->MayBeNull())) return value;
  Datum other;
  call.run.Perhaps([&] { other = fallback(); });
  if (const Object* unparsed = value.As("Unparsed"); unparsed != nullptr && IsEnumValue(other)) {
    const ClassRef type = other.object->owner;
    return Parsed(call, (*unparsed)["text"], {type, {type->name}, type});
  }
  if (!value.may_be_unset) return value.object != nullptr ? call.Unknown() : value;
  if (IsEnumValue(other) && other.object->fields.size() == 1)
    return RustRun(call).NewVariant(other.object->owner, GivenOr(call, value, NameOrValue(other)));
  if (other.As("List") != nullptr) {
    other = RustRun(call).CopyOf(other);
    for (Datum& item : other.object->items) item = AsFallback(item, value.value.cause);
  }
  // A closure that panics gives nothing.
  const bool is_of_use = other.object != nullptr || other.value.certainty != Certainty::kUnknown || other.may_be_unset;
  return is_of_use ? GivenOr(call, value, other) : Unwrapped(call, value);
}

Datum OrResultOf(Call& call) {
  return OrElse(call, [&] { return RustRun(call).CallWith(call[0], {}, call); });
}

Datum OrDefault(Call& call) {
  if (call.receiver.IsNull())
    return call.receiver.type.name == kError ? KnownDatum("", call.span) : call.run.NewObject("Default", call.span);
  return call.receiver.may_be_unset ? GivenOr(call, call.receiver, KnownDatum("", call.span)) : call.receiver;
}

/// What a function makes of a value that may be missing may be missing for the same cause.
Datum Mapped(Call& call, const Datum& function) {
  const Datum& value = call.receiver;
  if (value.IsNull()) return value;
  if (IsSome(call, value).value.Is("true")) return RustRun(call).CallWith(function, {value}, call);
  Datum result;
  call.run.Perhaps([&] { result = RustRun(call).CallWith(function, {value}, call); });
  if (HoldsClient(result.object) || result.As("Sources") != nullptr) return result;
  if (result.object == nullptr || result.object->kind != Object::Kind::kInstance) return call.UnknownFrom(value);
  result = RustRun(call).CopyOf(result);
  result.object->is_assumed = true;
  return result;
}

Datum MapOr(Call& call) {
  Call rest = call;
  rest.receiver = Mapped(call, call[1]);
  return call.name == "map_or" ? OrElse(rest, [&] { return call[0]; }) : OrResultOf(rest);
}

Datum Filtered(Call& call) {
  const Datum keeps = Mapped(call, call[0]);
  if (keeps.value.Is("false")) return NullDatum(call.span);
  return keeps.value.Is("true") || !call.receiver.IsScalar() ? call.receiver : call.Unknown();
}

Datum HoldsAnd(Call& call) {
  const Datum holds = Mapped(call, call[0]);
  return holds.IsNull() ? BoolDatum(call.name == "is_none_or", call.span) : Unwrapped(call, holds);
}

Datum ThenValue(Call& call) {
  if (call.receiver.value.Is("false")) return NullDatum(call.span);
  return call.name == "then" ? Mapped(call, call[0]) : call.receiver.value.Is("true") ? call[0] : call.Unknown();
}

/// What it makes is kept for every later call.
Datum GetOrInsert(Call& call) {
  if (call.receiver.object != nullptr || call.receiver.IsScalar()) return call.receiver;
  Datum made = call[0];
  if (made.IsFunction()) call.run.Detached([&] { made = RustRun(call).CallWith(call[0], {}, call); });
  return OrElse(call, [&] { return made; });
}

/// What happens to an error is not followed.
Datum WithoutHandler(Call& call) {
  for (const Datum& argument : call.arguments) {
    if (argument.IsFunction()) argument.object->touched = true;
  }
  return call.receiver;
}

template <Datum (*kOnOption)(Call&)>
Datum UnlessIterator(Call& call) {
  return IsIterator(call.receiver) ? CallOnIterator(call) : kOnOption(call);
}

Datum MapValue(Call& call) { return Mapped(call, call[0]); }

Datum Taken(Call& call) { return call.size() == 0 ? call.receiver : call.Unknown(); }

constexpr auto kOptionRows = std::to_array<ApiRow>({
    {"::", "<is some>", [](Call& call) { return IsSome(call, call[0]); }},
    {"::", "<is ok>", [](Call& call) { return IsOk(call, call[0]); }},
    {"::", "<is err>", [](Call& call) { return Negated(call, IsOk(call, call[0])); }},
    {"::", "<is>", MatchesPattern},
    {"::", "<part>", PartOfPattern},
    {"::", "Some|Ok|anyhow.Ok", ReturnFirstArgument},
    {"::", "Err", [](Call& call) { return NoResult(call.span); }},
    {"Any", "is_some", [](Call& call) { return IsSome(call, call.receiver); }},
    {"Any", "is_none", [](Call& call) { return Negated(call, IsSome(call, call.receiver)); }},
    {"Any", "is_ok", [](Call& call) { return IsOk(call, call.receiver); }},
    {"Any", "is_err", [](Call& call) { return Negated(call, IsOk(call, call.receiver)); }},
    {"Any", "is_some_and|is_ok_and|is_none_or", HoldsAnd},
    {"Any", "unwrap|expect", [](Call& call) { return Unwrapped(call, call.receiver); }},
    {"Any", "unwrap_or|or", [](Call& call) { return OrElse(call, [&] { return call[0]; }); }},
    {"Any", "unwrap_or_else|or_else", OrResultOf},
    {"Any", "unwrap_or_default", OrDefault},
    {"Any", "map|and_then", UnlessIterator<MapValue>},
    {"Any", "filter", UnlessIterator<Filtered>},
    {"Any", "take", UnlessIterator<Taken>},
    {"Any", "flatten", UnlessIterator<ReturnReceiver>},
    {"Any", "map_or|map_or_else", MapOr},
    {"Any", "get_or_insert|get_or_insert_with", GetOrInsert},
    {"String", "then|then_some", ThenValue},
    {"Any", "ok", [](Call& call) { return call.receiver.IsNull() ? NullDatum(call.span) : call.receiver; }},
    {"Any", "ok_or|ok_or_else",
     [](Call& call) { return WithoutHandler(call).IsNull() ? NoResult(call.span) : call.receiver; }},
    {"Any", "map_err|inspect_err|context|with_context|wrap_err|wrap_err_with|into_diagnostic|change_context",
     WithoutHandler},
});

}  // namespace

std::span<const ApiRow> OptionRows() { return kOptionRows; }

bool IsEnumValue(const Datum& datum) {
  return datum.object != nullptr && datum.object->kind == Object::Kind::kInstance && datum.object->owner->is_enum;
}

Datum NameOrValue(const Datum& datum) { return IsEnumValue(datum) ? (*datum.object)[kVariantName] : datum; }

Datum NoResult(Span span) {
  Datum error = NullDatum(span);
  error.type.name = kError;
  return error;
}

Datum Unwrapped(Call& call, Datum value) {
  if (value.IsNull()) return UnknownDatum({Cause::kNotSet}, call.span);
  value.may_be_unset = false;
  return value;
}

}  // namespace kafkalint::rust
