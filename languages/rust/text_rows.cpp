#include <algorithm>
#include <array>

#include "languages/rust/forms.h"
#include "languages/rust/rows.h"
#include "model/stage.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/text_parts.h"
#include "resolve/code/operators.h"
#include "resolve/units/binding.h"

// Texts, and what is shown as one or parsed from one.
namespace kafkalint::rust {
namespace {

Datum Concatenated(Call& call) {
  Datum text = KnownDatum("", call.span);
  for (const Datum& piece : call.arguments) text = ApplyBinary("+", text, Displayed(call, piece), call.span);
  const bool is_one_piece = call.size() == 2 && call[0].value.Is("");
  return is_one_piece && !text.value.IsKnown() && call[1].object == nullptr ? Datum{call[1].value} : text;
}

/// As strum shows a variant.
Datum VariantText(Call& call, const Datum& value) {
  const Class& type = *value.object->owner.decl;
  const Datum name = NameOrValue(value);
  const auto variant = std::ranges::find(type.fields, name.value.text, &Variable::name);
  const bool is_derived = Derives(type, "Display") || Derives(type, "AsRefStr") || Derives(type, "IntoStaticStr");
  if (!name.IsScalar() || variant == type.fields.end() || !is_derived) return call.UnknownFrom(name);
  for (const char* key : {"to_string", "serialize"}) {
    if (const Expr& text = AttributeArgument(variant->annotations, "strum", key)) return WithText(name, text.text);
  }
  // Other crates derive Display too, by attributes of their own.
  const Expr& style = AttributeArgument(type.annotations, "strum", "serialize_all");
  return style ? WithText(name, Restyled(variant->name, style.text)) : call.Unknown();
}

Datum Appended(Call& call) {
  if (call.receiver.As("Formatter") == nullptr)
    return ApplyBinary("+", call.receiver, Displayed(call, call[0]), call.span);
  call.run.WriteField(call.self(), "text", ApplyBinary("+", call.self()["text"], Displayed(call, call[0]), call.span));
  return call.Unknown();
}

/// Where the text is no number and no truth, only the type that it goes to tells what becomes of it.
Datum Parse(Call& call) {
  const Datum& text = call.receiver;
  if (!text.IsScalar()) return text.IsNull() ? call.Unknown() : text;
  if (text.value.AsInteger()) return Convert(text, ValueType::kLong);
  if (text.value.Is("true") || text.value.Is("false")) return Convert(text, ValueType::kBool);
  Datum unparsed = call.run.NewObject("Unparsed", call.span);
  unparsed.object->fields["text"].datum = text;
  return unparsed;
}

Datum SplitText(Call& call) {
  const bool is_limited = call.name == "splitn";
  const std::int64_t pieces = is_limited ? call[0].value.AsInteger().value_or(0) : -1;
  if (pieces == 0) return call.Unknown();
  Call walk = call;
  walk.receiver = call.name == "split_whitespace" ? SplitAtBlanks(call, call.receiver)
                  : is_limited                    ? SplitAt(call, call.receiver, call[1], pieces - 1)
                                                  : SplitAt(call, call.receiver, call[0]);
  walk.name = "into_iter";
  return call.run.Dispatch(walk);
}

Datum SplitOnce(Call& call) {
  Datum pieces = SplitAt(call, call.receiver, call[0], 1, call.name == "rsplit_once");
  if (pieces.object == nullptr) return pieces;
  pieces.object->api = "Tuple";
  return pieces.object->items.size() == 2 ? pieces : NullDatum(call.span);
}

Datum WithoutEnd(Call& call) {
  const Datum rest = WithoutAffix(call, call.receiver, call[0], call.name == "strip_prefix");
  return rest.value.Is(call.receiver.value.text) && !call[0].value.Is("") ? NullDatum(call.span) : rest;
}

Datum AsBuiltIn(Call& call) {
  static constexpr std::pair<std::string_view, std::string_view> kNames[] = {
      {"to_lowercase to_ascii_lowercase", "toLowerCase"},
      {"to_uppercase to_ascii_uppercase", "toUpperCase"},
      {"is_empty", "isEmpty"},
      {"starts_with", "startsWith"},
      {"ends_with", "endsWith"},
      {"eq_ignore_ascii_case", "equalsIgnoreCase"}};
  const auto* found = std::ranges::find_if(kNames, [&](const auto& names) { return IsAmong(call.name, names.first); });
  if (call.receiver.IsNull() || call[0].IsFunction()) return ReturnUnknown(call);
  Datum result = Builtin(call, "String", found != std::end(kNames) ? found->second : call.name);
  // A truth is as sure as the text.
  if (result.value.IsKnown()) result.value.certainty = std::max(result.value.certainty, call.receiver.value.certainty);
  return result;
}

constexpr auto kRustTextRows = std::to_array<ApiRow>({
    {"::", "<format>|concat!", Concatenated},
    {"::", "String.new|String.with_capacity|String.default", [](Call& call) { return KnownDatum("", call.span); }},
    {"::", "String.from|Cow.from|Cow.Borrowed|Cow.Owned|SecretString.from|SecretString.new|Secret.new",
     ReturnFirstArgument},
    {"Any", "to_string", [](Call& call) { return Displayed(call, call.receiver); }},
    {"Instance", "as_ref",
     [](Call& call) {
       const bool is_text = IsEnumValue(call.receiver) && Derives(*call.self().owner.decl, "AsRefStr");
       return is_text ? VariantText(call, call.receiver) : call.receiver;
     }},
    {"Any", "fmt",
     [](Call& call) {
       Call write{call.run, call.scope, call.span, "write_str", call[0], {call.receiver}};
       return Appended(write);
     }},
    {"String|Formatter", "push_str|write_str|pad", Appended},
    {"String", "parse", Parse},
    {"String", "split|splitn|split_whitespace", SplitText},
    {"String", "split_once|rsplit_once", SplitOnce},
    {"String", "strip_prefix|strip_suffix", WithoutEnd},
    {"String",
     "trim|replace|contains|is_empty|starts_with|ends_with|eq_ignore_ascii_case|to_lowercase|to_ascii_lowercase|"
     "to_uppercase|to_ascii_uppercase",
     AsBuiltIn},
    {"String", "eq", [](Call& call) { return call.run.Compare(call.receiver, call[0], call.span); }},
    {"String", "exists|is_file", [](Call& call) { return FileExists(call, call.receiver); }},
});

}  // namespace

std::span<const ApiRow> TextRows() { return kRustTextRows; }

Datum Displayed(Call& call, const Datum& value) {
  if (value.As("File") != nullptr) return value;
  if (value.object == nullptr)
    return {.value = TextOf(value), .may_be_unset = value.may_be_unset, .result_of = value.result_of};
  if (value.object->kind != Object::Kind::kInstance) return call.Unknown();
  const Datum formatter = call.run.NewObject("Formatter", call.span);
  formatter.object->fields["text"] = {KnownDatum("", call.span), formatter.object->born};
  if (!RustRun(call).CallMember(value.object->owner, "fmt", value.object, {formatter}, call))
    return IsEnumValue(value) ? VariantText(call, value) : call.Unknown();
  const Datum& text = (*formatter.object)["text"];
  return text.value.Is("") || formatter.object->incomplete ? call.Unknown() : text;
}

bool NamesVariant(const Variable& variant, std::string_view text) {
  const auto is_text = [&](std::string_view name) { return Join(WordsOf(name), "") == Join(WordsOf(text), ""); };
  bool is_named = variant.type.name == kVariant && is_text(variant.name);
  for (const Annotation& attribute : variant.annotations) {
    for (const Expr& argument : attribute.arguments)
      is_named |= IsAmong(argument.text, "rename alias name serialize") && is_text(argument[0].text);
  }
  return is_named;
}

Datum VariantNamed(Call& call, ClassRef type, const Datum& text) {
  if (text.object != nullptr) return IsEnumValue(text) ? text : call.Unknown();
  if (!text.IsScalar()) return text.may_be_unset || text.IsNull() ? text : RustRun(call).NewVariant(type, text);
  const auto variant =
      std::ranges::find_if(type->fields, [&](const Variable& each) { return NamesVariant(each, text.value.text); });
  return variant != type->fields.end() ? RustRun(call).NewVariant(type, WithText(text, variant->name)) : call.Unknown();
}

Datum Parsed(Call& call, const Datum& text, const ResolvedType& type) {
  if (text.object != nullptr || text.IsNull()) return text;
  if (!type.own) {
    const bool is_scalar = IsAmong(type.type.name, "string int bool");
    return is_scalar ? ConvertSetting(call, text, {}, type.type, {}) : call.UnknownFrom(text);
  }
  if (text.IsScalar()) {
    if (std::optional<Datum> own = RustRun(call).CallMember(type.own, "from_str", nullptr, {text}, call)) return *own;
  }
  return type.own->is_enum ? VariantNamed(call, type.own, text) : call.UnknownFrom(text);
}

}  // namespace kafkalint::rust
