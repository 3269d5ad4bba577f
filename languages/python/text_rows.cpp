#include <array>

#include "languages/python/rows.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/text_parts.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"

// Cutting and filling texts.
namespace kafkalint::python {
namespace {

Datum SplitText(Call& call) {
  const Datum separator = call.Given("sep", 0);
  const Datum limit = call.Given("maxsplit", 1);
  const std::optional<std::int64_t> cuts = limit.unassigned ? -1 : limit.value.AsInteger();
  const bool at_blanks = separator.unassigned || separator.IsNull();
  if (!cuts || (at_blanks && *cuts >= 0)) return call.Unknown();
  return at_blanks ? SplitAtBlanks(call, call.receiver)
                   : SplitAt(call, call.receiver, separator, *cuts, call.name == "rsplit");
}

Datum Partition(Call& call) {
  const bool from_back = call.name == "rpartition";
  Datum parts = SplitAt(call, call.receiver, call[0], 1, from_back);
  if (parts.object == nullptr) return parts;
  std::vector<Datum>& items = parts.object->items;
  if (items.size() == 2) items.insert(items.begin() + 1, call[0]);
  if (items.size() == 1) items.insert(from_back ? items.begin() : items.end(), 2, WithText(call.receiver, ""));
  return parts;
}

Datum StripText(Call& call) {
  return Stripped(call, call.receiver, call.size() > 0 ? call[0] : KnownDatum(" \t\r\n", {}), call.name != "rstrip",
                  call.name != "lstrip");
}

/// `str.strip` as a value, which gets the text as its first argument.
Datum CallUnbound(Call& call) {
  if (call.size() == 0) return call.Unknown();
  Call bound{call.run,  call.scope,
             call.span, AfterLast(call.name, '.'),
             call[0],   {call.arguments.begin() + 1, call.arguments.end()}};
  return call.run.Dispatch(bound);
}

Datum ParseUrl(Call& call) {
  Datum parts = call.run.NewObject("Url", call.span);
  parts.object->fields["path"].datum = PathOfUrl(call, call[0]);
  return parts;
}

/// A literal that is also JSON, but for its quotes.
Datum ReadLiteral(Call& call) {
  const std::string& text = call[0].value.text;
  if (!call[0].IsScalar() || Contains(text, "\\") || (Contains(text, "'") && Contains(text, "\"")))
    return call.UnknownFrom(call[0]);
  return ReadAs(call, WithText(call[0], ReplaceAll(text, "'", "\"")), Syntax::kJson);
}

constexpr auto kPythonTextRows = std::to_array<ApiRow>({
    {"String", "split|rsplit", SplitText},
    {"String", "partition|rpartition", Partition},
    {"String", "strip|lstrip|rstrip", StripText},
    {"String", "removeprefix|removesuffix",
     [](Call& call) { return WithoutAffix(call, call.receiver, call[0], call.name == "removeprefix"); }},
    {"::", "str.strip|str.lower|str.upper", CallUnbound},
    {"::", "re.split",
     [](Call& call) {
       return call.size() == 2 && call.keywords.empty() ? SplitAtPattern(call, call[1], call[0]) : call.Unknown();
     }},
    {"::", "re.sub",
     [](Call& call) {
       return call.size() == 3 && call.keywords.empty() ? ReplacePattern(call, call[2], call[0], call[1])
                                                        : call.Unknown();
     }},
    {"::", "urllib.parse.urlparse|urllib.parse.urlsplit", ParseUrl},
    {"::", "ast.literal_eval", ReadLiteral},
});

}  // namespace

std::span<const ApiRow> TextRows() { return kPythonTextRows; }

}  // namespace kafkalint::python
