// Lists, dictionaries and LINQ.

#include <array>
#include <set>

#include "languages/csharp/evaluator.h"
#include "languages/csharp/language.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/operators.h"

namespace kafkalint::csharp {
namespace {

Datum AsList(Call& call, std::string_view method) { return Builtin(call, "List", method); }

/// A subclass of a dictionary or of a library's settings stands for it.
Datum Unwrapped(const Datum& datum) {
  return datum.object != nullptr && (*datum.object)["<base>"].object != nullptr ? (*datum.object)["<base>"] : datum;
}

Datum NewDictionary(Call& call) {
  Datum map = NewMap(call.run, {}, call.span);
  const bool copies =
      call.size() > 0 && !call[0].IsScalar() && (call.written.empty() || call.written[0][0].text != "StringComparer");
  if (copies) PutEach(call, *map.object, Unwrapped(call[0]));
  return map;
}

Datum PairsIn(Call& call) { return call.receiver.As("Map") != nullptr ? PairsOf(call, call.receiver) : call.receiver; }

Datum ToDictionary(Call& call) {
  Datum map = NewMap(call.run, {}, call.span);
  if (!call[0].IsFunction()) {
    PutEach(call, *map.object, call.receiver);
    return map;
  }
  call.run.ForEachItem(PairsIn(call), [&](const Datum& item) {
    const Datum key = call.run.Apply(call[0], {item}, call.span);
    PutSetting(call, *map.object, key, call[1].IsFunction() ? call.run.Apply(call[1], {item}, call.span) : item);
    map.object->put_by.clear();
  });
  if (call.self().settings.visibility() == Visibility::kPartial) map.object->settings.MarkPartial();
  return map;
}

Datum TryGetValue(Call& call) {
  const Datum found = Builtin(call, "Map", "get", call.receiver, {call[0]});
  if (call[1].place != nullptr) Run(call).WriteSlot(*call[1].place, found);
  if (found.object != nullptr) return BoolDatum(true, call.span);
  return found.value.IsKnown() ? BoolDatum(!found.IsNull(), call.span) : call.Unknown();
}

Datum AddEntry(Call& call) {
  call.size() == 2 ? PutSetting(call, call.self(), call[0], call[1].object != nullptr ? call[1] : Datum{call.Passed(1)})
                   : PutEach(call, call.self(), call[0]);
  return call.Unknown();
}

Datum PropertyOfCollection(Call& call) {
  if (call.self().api == "Map" && IsAmong(call.name, "Keys Values"))
    return Builtin(call, "Map", call.name == "Keys" ? "keySet" : "values");
  return call.self().api == "List" && IsAmong(call.name, "Count Length") ? AsList(call, "size") : call.Unknown();
}

Datum PartOfPair(Call& call) {
  const std::size_t index = IsAmong(call.name, "Key Item1") ? 0 : IsAmong(call.name, "Value Item2") ? 1 : SIZE_MAX;
  return index < call.self().items.size() ? call.self().items[index] : call.Unknown();
}

Datum Concatenated(Call& call) {
  Datum list = Builtin(call, "List", "toMutableList", PairsIn(call), {});
  Builtin(call, "List", call.name == "Append" ? "add" : "addAll", list,
          {call[0].As("Map") != nullptr ? PairsOf(call, call[0]) : call[0]});
  return list;
}

Datum Distinct(Call& call) {
  Datum list = Builtin(call, "List", "toMutableList", call.receiver, {});
  std::set<std::string> seen;
  std::erase_if(list.object->items,
                [&](const Datum& item) { return item.IsScalar() && !seen.insert(item.value.text).second; });
  return list;
}

template <const std::string_view& kMethod>
Datum OnItems(Call& call) {
  return Builtin(call, "List", kMethod, PairsIn(call), call.arguments);
}

constexpr std::string_view kSelect = "map";
constexpr std::string_view kSelectMany = "flatMap";
constexpr std::string_view kWhere = "filter";
constexpr std::string_view kEach = "forEach";

/// It is replayed when the object gets its type.
Datum KeepCall(Call& call) {
  Datum& calls = call.self().fields["<calls>"].datum;
  if (calls.object == nullptr) calls = call.run.NewList({}, call.span);
  const Datum step = call.run.NewList(call.arguments, call.span);
  step.object->class_name = call.name;
  calls.object->items.push_back(step);
  return call.Unknown();
}

constexpr auto kCollectionRows = std::to_array<ApiRow>({
    {"::", "[]", [](Call& call) { return Builtin(call, "ArrayList", "<init>"); }},
    {"::", "map", NewDictionary},
    {"::", "Array.Empty|Enumerable.Empty", [](Call& call) { return call.run.NewList({}, call.span); }},
    {"::", "KeyValuePair|KeyValuePair.Create", [](Call& call) { return NewTuple(call, call.arguments); }},
    {"::", "Enumerable.Range",
     [](Call& call) { return NewCount(call, call[0], ApplyBinary("+", call[0], call[1], call.span)); }},
    {"List", "add", [](Call& call) { return AsList(call, "add"); }},
    {"List", "AddRange|UnionWith", [](Call& call) { return AsList(call, "addAll"); }},
    {"List|Range", "ToList|ToArray|ToHashSet|AsEnumerable|AsReadOnly|ToImmutableArray|ToImmutableList|Cast|OrderBy",
     [](Call& call) {
       return call.self().api == "List" && call.name.starts_with("To") ? AsList(call, "toMutableList") : call.receiver;
     }},
    {"List", "Distinct", Distinct},
    {"List|Map", "Concat|Append", Concatenated},
    {"List|Range|Map", "Select", OnItems<kSelect>},
    {"List", "SelectMany", OnItems<kSelectMany>},
    {"List|Map", "Where", OnItems<kWhere>},
    {"List|Range", "ForEach", OnItems<kEach>},
    {"List", "First|FirstOrDefault|Single|SingleOrDefault|ElementAt", [](Call& call) { return AsList(call, "first"); }},
    {"List", "Contains", [](Call& call) { return call.size() == 1 ? AsList(call, "contains") : call.Unknown(); }},
    {"List", "Any", [](Call& call) { return call.size() == 0 ? AsList(call, "isNotEmpty") : ReturnUnknown(call); }},
    {"List|Map",
     "All|Count|Except|Intersect|Union|Take|Skip|GroupBy|Last|LastOrDefault|Max|Min|Sum|Find|Exists|OfType|ToString",
     ReturnUnknown},
    {"Map", "Any|First|FirstOrDefault|Single|SingleOrDefault|OrderBy|ContainsValue", ReturnUnknown},
    {"List|Map", "<attribute>", PropertyOfCollection},
    {"List|Map", "ToDictionary", ToDictionary},
    {"Map", "AsEnumerable|AsReadOnly|ToImmutableDictionary|ToFrozenDictionary", ReturnReceiver},
    {"Map", "ToList|ToArray", PairsIn},
    {"Map", "Add", AddEntry},
    {"Map", "TryAdd", [](Call& call) { return Builtin(call, "Map", "putIfAbsent"); }},
    {"Map", "Remove", [](Call& call) { return Builtin(call, "Map", "remove"); }},
    {"Map", "ContainsKey", [](Call& call) { return Builtin(call, "Map", "containsKey"); }},
    {"Map", "GetValueOrDefault", [](Call& call) { return Builtin(call, "Map", "get"); }},
    {"Map", "TryGetValue", TryGetValue},
    {"Tuple", "<attribute>", PartOfPair},
    {kUntyped, "Add|set", KeepCall},
});

}  // namespace

std::span<const ApiRow> CollectionRows() { return kCollectionRows; }

}  // namespace kafkalint::csharp
