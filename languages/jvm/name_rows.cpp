#include <algorithm>
#include <array>

#include "languages/jvm/evaluator.h"
#include "languages/jvm/runtime_rows.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/text_parts.h"
#include "resolve/code/operators.h"

// How Java, Kotlin, Guava and Commons Lang cut and join the texts that become names.
namespace kafkalint::jvm {
namespace {

bool IsInKotlin(const Call& call) {
  return call.span.InSource() && ClassesOf(call).loader().Path(call.span.file).ends_with(".kt");
}

/// Kotlin's separator is plain text, and Java's a pattern.
Datum SplitName(Call& call) {
  if (!IsInKotlin(call)) return Builtin(call, "String", "split");
  return call.size() == 1 ? SplitAt(call, call.receiver, call[0]) : call.Unknown();
}

Datum SubstringAround(Call& call) {
  const Object* parts =
      call.size() == 1 ? SplitAt(call, call.receiver, call[0], 1, call.name.ends_with("Last")).object : nullptr;
  if (parts == nullptr) return call.UnknownFrom(call.receiver);
  return Contains(call.name, "After") ? parts->items.back() : parts->items.front();
}

Datum Joined(Call& call, const Datum& separator, const Datum& items) {
  return Builtin(call, "String::", "join", {}, {separator, items});
}

Datum JoinToString(Call& call) {
  const bool transforms = call[call.size() - 1].IsFunction();
  const std::size_t texts = call.size() - (transforms ? 1 : 0);
  const bool is_other =
      !call.written.empty() && call.written[0].kind == Expr::Kind::kNamed && call.written[0].text != "separator";
  if (texts > 1 || (texts == 1 && is_other)) return ReturnUnknown(call);
  return Joined(call, texts == 1 ? call[0] : KnownDatum(", ", {}),
                transforms ? Builtin(call, "List", "map", call.receiver, {call[texts]}) : call.receiver);
}

Datum BuildString(Call& call) {
  const Datum builder =
      Builtin(call, "StringBuilder", kConstructor, call.run.NewObject("StringBuilder", call.span), {});
  call.run.Apply(call[call.size() - 1], {}, call.span, &builder);
  return {TextOf(builder)};
}

/// It gives quotes and numbers a form of its own.
Datum FormatMessage(Call& call) {
  const auto is_number = [](const Datum& each) { return each.value.type != ValueType::kText; };
  if (call.size() == 0 || Contains(call[0].value.text, "'") || std::ranges::any_of(call.arguments, is_number))
    return call.Unknown();
  return FillBraces(call, call[0], std::span(call.arguments).subspan(1));
}

Datum FirstGiven(Call& call) {
  if (call.size() != 2) return call.Unknown();
  const std::string_view text = call.name.ends_with("Blank") ? Trim(call[0].value.text) : call[0].value.text;
  const bool is_blank = call.name.starts_with("defaultIf") && call[0].IsScalar() && text.empty();
  if (is_blank || call[0].IsNull()) return call[1];
  return call[0].value.certainty != Certainty::kUnknown || call[0].object != nullptr ? call[0]
                                                                                     : call.run.Merge(call[0], call[1]);
}

Datum WithSeparator(Call& call, std::string api) {
  Datum made = call.run.NewObject(std::move(api), call.span);
  made.object->fields["separator"].datum = call.size() == 0   ? KnownDatum("", {})
                                           : call.size() == 1 ? call[0]
                                                              : call.Unknown();
  return made;
}

Datum SplitterOption(Call& call) {
  Datum changed = call.run.NewObject("Splitter", call.span);
  changed.object->fields = call.self().fields;
  changed.object->fields[std::string(call.name)].datum = BoolDatum(true, call.span);
  return call.size() == 0 ? changed : call.Unknown();
}

Datum RunSplitter(Call& call) {
  Datum list = SplitAt(call, call[0], call.self()["separator"]);
  if (list.object == nullptr) return list;
  for (Datum& item : list.object->items) {
    if (!call.self()["trimResults"].unassigned) item = WithText(item, std::string(Trim(item.value.text)));
  }
  if (!call.self()["omitEmptyStrings"].unassigned)
    std::erase_if(list.object->items, [](const Datum& item) { return item.value.Is(""); });
  return list;
}

/// See the lowering of Java's `switch`.
Datum MatchesCase(Call& call) {
  const Datum constant = call[0].object != nullptr ? (*call[0].object)["<name>"] : Datum();
  Datum answer = BoolDatum(false, call.span);
  for (std::size_t i = 1; i + 1 < call.size(); i += 2) {
    Datum equal = constant.IsScalar() ? call.run.Compare(constant, call[i + 1], call.span)
                                      : call.run.Compare(call[0], call[i], call.span);
    if (equal.value.Is("true")) return equal;
    if (answer.value.IsKnown()) answer = equal;
  }
  return answer;
}

constexpr auto kNameRows = std::to_array<ApiRow>({
    {"::", "<case>", MatchesCase},
    {"String", "split", SplitName},
    {"String", "length|getLength",
     [](Call& call) {
       Datum length = Slice(call, call.receiver, NullDatum({}), NullDatum({}));
       if (length.IsScalar()) length.value.text = std::to_string(length.value.text.size());
       return Convert(length, ValueType::kInt);
     }},
    {"String", "substring", [](Call& call) { return Slice(call, call.receiver, call[0], call.Given("", 1)); }},
    {"String", "substringAfter|substringBefore|substringAfterLast|substringBeforeLast", SubstringAround},
    {"String", "replaceAll", [](Call& call) { return ReplacePattern(call, call.receiver, call[0], call[1]); }},
    {"List", "joinToString", JoinToString},
    {"::", "buildString", BuildString},
    {"StringBuilder", "append", [](Call& call) { return Builtin(call, "StringBuilder", "append"); }},
    {"MessageFormat::", "format", FormatMessage},
    {"StringUtils::|ObjectUtils::|MoreObjects::",
     "defaultIfBlank|defaultIfEmpty|defaultString|defaultIfNull|firstNonNull", FirstGiven},
    {"Objects::", "toString", [](Call& call) { return Datum{TextOf(call.size() == 2 ? FirstGiven(call) : call[0])}; }},
    {"Collectors::", "joining", [](Call& call) { return WithSeparator(call, "Joining"); }},
    {"Joiner::", "on", [](Call& call) { return WithSeparator(call, "Joining"); }},
    {"Joining", "join",
     [](Call& call) {
       return Joined(call, call.self()["separator"],
                     call.size() == 1 ? call[0] : call.run.NewList(call.arguments, call.span));
     }},
    {"Splitter::", "on", [](Call& call) { return WithSeparator(call, "Splitter"); }},
    {"Splitter", "trimResults|omitEmptyStrings", SplitterOption},
    {"Splitter", "split|splitToList", RunSplitter},
});

}  // namespace

std::span<const ApiRow> NameRows() { return kNameRows; }

}  // namespace kafkalint::jvm
