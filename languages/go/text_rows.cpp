#include <algorithm>
#include <array>

#include "languages/go/rows.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/text_parts.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"

// The packages strings, fmt and net/url.
namespace kafkalint::go {
namespace {

Datum OnFirstArgument(Call& call, std::string_view method) {
  if (call.size() == 0) return call.Unknown();
  return Builtin(call, "String", method, call[0].object != nullptr ? Datum() : call[0],
                 {call.arguments.begin() + 1, call.arguments.end()});
}

/// It replaces in one pass, which comes to the same unless one pair makes what a later one looks for.
Datum ReplaceEach(Call& call) {
  Datum text = call[0];
  const std::vector<Datum>& pairs = call.self().items;
  for (std::size_t i = 0; i + 1 < pairs.size(); i += 2)
    text = Builtin(call, "String", "replace", text, {pairs[i], pairs[i + 1]});
  return text;
}

Datum ReplaceSome(Call& call) {
  const std::optional<std::int64_t> count = call[3].value.AsInteger();
  const Datum pieces = count ? SplitAt(call, call[0], call[1], *count) : call.Unknown();
  return pieces.object != nullptr ? Builtin(call, "String::", "join", {}, {call[2], pieces}) : pieces;
}

Datum SplitSome(Call& call) {
  const std::int64_t count = call[2].value.AsInteger().value_or(0);
  return count != 0 ? SplitAt(call, call[0], call[1], count < 0 ? -1 : count - 1) : call.Unknown();
}

Datum Cut(Call& call) {
  const Object* parts = SplitAt(call, call[0], call[1], 1).object;
  if (parts == nullptr) return call.UnknownFrom(call[0]);
  const bool is_found = parts->items.size() == 2;
  return NewTuple(
      call, {parts->items[0], is_found ? parts->items[1] : KnownDatum("", call.span), BoolDatum(is_found, call.span)});
}

/// It puts a space between two operands of which neither is a text.
Datum Sprint(Call& call) {
  const auto is_other = [](const Datum& each) { return each.value.type != ValueType::kText || !each.value.IsKnown(); };
  if (std::ranges::count_if(call.arguments, is_other) > 1) return call.Unknown();
  return Builtin(call, "String::", "join", {}, {KnownDatum("", {}), call.run.NewList(call.arguments, call.span)});
}

Datum NewTextBuilder(Call& call) {
  return Builtin(call, "StringBuilder", kConstructor, call.run.NewObject("StringBuilder", call.span), {});
}

Datum ParseUrl(Call& call) {
  const Datum url = call.run.NewObject("Url", call.span);
  url.object->fields["Path"].datum = PathOfUrl(call, call[0]);
  return NewTuple(call, {url, call.Unknown()});
}

constexpr auto kGoTextRows = std::to_array<ApiRow>({
    {"::", "strings.NewReplacer",
     [](Call& call) {
       Datum replacer = call.run.NewObject("Replacer", call.span);
       replacer.object->items = call.arguments;
       return replacer;
     }},
    {"Replacer", "Replace", ReplaceEach},
    {"::", "strings.ReplaceAll", [](Call& call) { return OnFirstArgument(call, "replace"); }},
    {"::", "strings.Replace", ReplaceSome},
    {"::", "strings.EqualFold", [](Call& call) { return OnFirstArgument(call, "equalsIgnoreCase"); }},
    {"::", "strings.HasPrefix", [](Call& call) { return OnFirstArgument(call, "startsWith"); }},
    {"::", "strings.HasSuffix", [](Call& call) { return OnFirstArgument(call, "endsWith"); }},
    {"::", "strings.Contains", [](Call& call) { return OnFirstArgument(call, "contains"); }},
    {"::", "strings.TrimPrefix|strings.TrimSuffix",
     [](Call& call) { return WithoutAffix(call, call[0], call[1], call.name.ends_with("Prefix")); }},
    {"::", "strings.Trim|strings.TrimLeft|strings.TrimRight",
     [](Call& call) {
       return Stripped(call, call[0], call[1], !call.name.ends_with("Right"), !call.name.ends_with("Left"));
     }},
    {"::", "strings.Split", [](Call& call) { return SplitAt(call, call[0], call[1]); }},
    {"::", "strings.SplitN", SplitSome},
    {"::", "strings.Fields", [](Call& call) { return SplitAtBlanks(call, call[0]); }},
    {"::", "strings.Cut", Cut},
    {"::", "strings.TrimSpace", [](Call& call) { return OnFirstArgument(call, "trim"); }},
    {"::", "strings.ToLower", [](Call& call) { return OnFirstArgument(call, "toLowerCase"); }},
    {"::", "strings.ToUpper", [](Call& call) { return OnFirstArgument(call, "toUpperCase"); }},
    {"::", "strings.Join",
     [](Call& call) {
       return call[0].As("List") != nullptr ? Builtin(call, "String::", "join", {}, {call[1], call[0]})
                                            : call.Unknown();
     }},
    {"::", "strings.Builder", NewTextBuilder},
    {"StringBuilder", "String",
     [](Call& call) { return call.self().incomplete ? call.Unknown() : Datum{TextOf(call.receiver)}; }},
    {"StringBuilder", "*",
     [](Call& call) { return Builtin(call, "StringBuilder", call.name == "WriteString" ? "append" : "*"); }},
    {"::", "fmt.Sprintf",
     [](Call& call) {
       return Printf(call, call[0], std::span(call.arguments).subspan(std::min<std::size_t>(1, call.size())));
     }},
    {"::", "fmt.Sprint", Sprint},
    {"::", "net/url.Parse", ParseUrl},
});

}  // namespace

/// A text has no type here. It is its own result if each such method beside the constant only converts.
Datum TextOfNamedType(Call& call) {
  const Value& text = call.receiver.value;
  if (!call.receiver.IsScalar() || text.type != ValueType::kText || !text.span.InSource()) return call.Unknown();
  Loader& loader = call.run.program().loader();
  if (!loader.Path(text.span.file).ends_with(".go")) return call.Unknown();
  int converting = 0;
  for (const Class& type : loader.ReadCode(text.span.file).classes) {
    const auto method = std::ranges::find(type.functions, call.name, &Function::name);
    if (method == type.functions.end() || !type.is_abstract || type.is_interface) continue;
    int calls = 0;
    bool converts = false;
    ForEachExpr(method->body, [&](const Expr& part) {
      calls += part.kind == Expr::Kind::kCall || part.kind == Expr::Kind::kReturn ? 1 : 0;
      converts |= part.kind == Expr::Kind::kReturn && part[0].text == "string";
    });
    if (!converts || calls != 2) return call.Unknown();
    ++converting;
  }
  return converting > 0 ? call.receiver : call.Unknown();
}

std::span<const ApiRow> TextRows() { return kGoTextRows; }

}  // namespace kafkalint::go
