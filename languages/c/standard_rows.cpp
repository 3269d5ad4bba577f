#include <algorithm>
#include <array>

#include "languages/c/language.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/client_api.h"
#include "resolve/code/operators.h"
#include "resolve/code/waits.h"
#include "resolve/units/unit_evaluator.h"

// The standard libraries of C and C++, by their simple names.
namespace kafkalint::c {
namespace {

std::span<const Datum> AfterFirst(const Call& call) {
  return std::span(call.arguments).subspan(std::min<std::size_t>(1, call.size()));
}

Datum NewString(Call& call) { return call.size() == 1 && call[0].object == nullptr ? Datum{call[0]} : call.Unknown(); }

Datum NewSequence(Call& call) {
  if (call.size() == 0 || (call.size() == 1 && call[0].As("List") != nullptr)) return Builtin(call, "List::", "copyOf");
  // A count and the one item, as in `vector<string> topics(1, name)`.
  if (call.size() == 2 && call[0].value.Is("1")) return call.run.NewList({call[1]}, call.span);
  return call.Unknown();
}

Datum NewDictionary(Call& call) {
  Datum map = NewMap(call.run, {}, call.span);
  if (call.size() > 0) PutEach(call, *map.object, call.size() == 1 ? call[0] : call.Unknown());
  map.object->put_by.clear();
  return map;
}

Datum NewPair(Call& call) { return call.size() == 1 ? call[0] : NewTuple(call, call.arguments); }

Datum PushBack(Call& call) {
  // A thread that is made in place is run here.
  if (call[0].object != nullptr && call[0].object->kind == Object::Kind::kLambda && call.name == "emplace_back") {
    call.name = "thread";
    UnitRun(call).CallValue({}, call);
    call.self().incomplete = true;
    return call.Unknown();
  }
  return Builtin(call, "List", "add", call.receiver, {call.size() == 1 ? call[0] : NewTuple(call, call.arguments)});
}

Datum Insert(Call& call) {
  const Object* pair = call.size() == 1 ? call[0].object : nullptr;
  const std::vector<Datum>& entry = pair != nullptr ? pair->items : call.arguments;
  if (entry.size() != 2) return Builtin(call, "Map", "putAll", call.receiver, {call.Unknown()});
  return Builtin(call, "Map", call.name == "insert_or_assign" ? "put" : "putIfAbsent", call.receiver, entry);
}

/// A pointer into a table is the rest of the table.
Datum Advance(Call& call) {
  const std::int64_t step = call[0].value.AsInteger().value_or(-1);
  const std::vector<Datum>& items = call.self().items;
  if (step < 0 || step > std::ssize(items) || call.self().incomplete) return call.Unknown();
  Datum rest = call.run.NewList({items.begin() + step, items.end()}, call.self().span);
  rest.object->class_name = "array";
  return rest;
}

/// `table->key` is a field of the first item.
Datum FieldOfFirst(Call& call) {
  const std::vector<Datum>& items = call.self().items;
  return items.empty() || items[0].As("List") != nullptr
             ? call.Unknown()
             : call.run.Attribute(Datum(items[0]), call.name, call.scope, call.span);
}

Datum PartOfPair(Call& call) {
  const std::vector<Datum>& items = call.self().items;
  return items.size() == 2 ? items[call.name == "first" ? 0 : 1] : call.Unknown();
}

Datum CompareTexts(Call& call) {
  const std::int64_t most = call.size() == 3 ? call[2].value.AsInteger().value_or(-1) : INT32_MAX;
  if (most < 0) return call.Unknown();
  for (Datum& text : call.arguments) text.value.text = text.value.text.substr(0, static_cast<std::size_t>(most));
  const Datum equal = ApplyBinary("==", call[0], call[1], call.span);
  if (!equal.value.IsKnown()) return call.Unknown();
  const int order = call[0].value.text.compare(call[1].value.text);
  return {{.certainty = equal.value.certainty,
           .type = ValueType::kLong,
           .text = std::to_string(std::clamp(order, -1, 1)),
           .span = call.span}};
}

Datum IsEmpty(Call& call) {
  if (call.receiver.As("List") != nullptr) return Builtin(call, "List", "isEmpty");
  return call.receiver.IsScalar() ? ApplyBinary("==", call.receiver, KnownDatum("", {}), call.span) : call.Unknown();
}

constexpr auto kCRows = std::to_array<ApiRow>({
    {"::", "basic_string|basic_string_view|string|string_view|strdup", NewString},
    {"::", "to_string", TextOfFirstArgument},
    {"::", "atoi|atol|stoi|stol", IntegerOfFirstArgument},
    {"::", "<printf>", [](Call& call) { return Printf(call, call[0], AfterFirst(call)); }},
    {"::", "format|fmt.format", [](Call& call) { return FillBraces(call, call[0], AfterFirst(call)); }},
    {"::", "strcmp|strncmp", CompareTexts},
    {"::", "strlen|free", [](Call& call) { return call.Unknown(); }},
    {"::", "sleep", SleepFor<1'000'000>},
    {"::", "usleep", SleepFor<1>},
    {"::", "sleep_for|this_thread.sleep_for|nanosleep|Sleep", SleepFor<0>},
    {"::", "getenv", [](Call& call) { return EnvironmentVariable(call, call[0]); }},
    {"::", "unique_ptr|shared_ptr|optional|function",
     [](Call& call) { return call.size() == 0 ? NullDatum(call.span) : call[0]; }},
    {"::", "move|forward|ref|cref", ReturnFirstArgument},
    {"::", "vector|list|set|array|deque|unordered_set", NewSequence},
    {"::", "map|unordered_map", NewDictionary},
    {"::", "pair|make_pair|tuple|make_tuple", NewPair},
    {"::", "size",
     [](Call& call) {
       return call[0].As("List") != nullptr ? Builtin(call, "List", "size", call[0], {}) : call.Unknown();
     }},
    {"Any", "get|release", [](Call& call) { return call.size() == 0 ? call.receiver : Datum(ReturnUnknown(call)); }},
    {"String", "c_str|data", ReturnReceiver},
    {"String|List", "empty", IsEmpty},
    {"List", "push_back|emplace_back|insert|emplace", PushBack},
    {"List", "size", [](Call& call) { return Builtin(call, "List", "size"); }},
    {"List", "at|front", [](Call& call) { return Builtin(call, "List", "get"); }},
    {"List", "plus", Advance},
    {"List", "<attribute>",
     [](Call& call) { return call.name == "first" || call.name == "second" ? PartOfPair(call) : FieldOfFirst(call); }},
    {"List|Map", "begin|end|cbegin|cend|reserve|find|count|contains", [](Call& call) { return call.Unknown(); }},
    {"Tuple", "<attribute>", PartOfPair},
    {"Map", "insert|emplace|try_emplace|insert_or_assign", Insert},
    {"Map", "at", [](Call& call) { return Rows().Find("Map", "<at>")->run(call); }},
    {"Map", "erase", [](Call& call) { return Builtin(call, "Map", "remove"); }},
    {"Map", "size|empty", [](Call& call) { return call.Unknown(); }},
});

}  // namespace

const ApiTable& Rows() {
  static const ApiTable kTable(WithClientRows(kLanguage.name, {ContainerRows(), kCRows}));
  return kTable;
}

}  // namespace kafkalint::c
