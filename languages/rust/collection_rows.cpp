#include <algorithm>
#include <array>

#include "languages/rust/rows.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/operators.h"

// Vectors, sets, maps and iterators. An iterator is a list of the items that it will give.
namespace kafkalint::rust {
namespace {

constexpr std::string_view kIterator = "iterator";

Datum AsIterator(Datum list) {
  if (list.As("List") != nullptr) list.object->class_name = kIterator;
  return list;
}

/// A copy, as a method of an iterator leaves the collection alone. Anything else may be an Option.
Datum Iterate(Call& call) {
  const Datum& source = call.receiver;
  if (source.As("Map") != nullptr) return AsIterator(PairsOf(call, source));
  if (source.IsNull() || source.IsScalar())
    return AsIterator(call.run.NewList(source.IsNull() ? std::vector<Datum>() : std::vector{source}, call.span));
  if (source.As("List") == nullptr) return source;
  Datum copy = Builtin(call, "List::", "copyOf", {}, {source});
  copy.object->carries = source.object->carries;
  return AsIterator(copy);
}

Datum Collected(Call& call) {
  if (call.receiver.As("List") != nullptr) call.self().class_name.clear();
  return call.receiver;
}

Datum Push(Call& call) {
  Call adding = call;
  adding.name = "add";
  call.run.tracer().NoteMethodCall(adding);
  // `insert` takes a place in a Vec, and none in a set.
  return Builtin(call, "List", call.size() == 1 ? "add" : "*");
}

/// `map`, `filter` and their like.
Datum Adapted(Call& call) {
  const Datum list = AsIterator(call.run.NewList({}, call.span));
  const auto add = [&](const Datum& item) { Builtin(call, "List", "add", list, {item}); };
  const bool filters = call.name == "filter" || call.name == "find";
  call.run.ForEachItem(call.receiver, [&](const Datum& item) {
    const Datum result = call.size() > 0 ? RustRun(call).CallWith(call[0], {item}, call) : item;
    if (filters) {
      if (result.value.Is("true")) add(item);
      if (!result.value.AsBool()) call.run.Perhaps([&] { add(item); });
    } else if (call.name == "map") {
      add(result);
    } else if (call.name.starts_with("flat") && !result.value.IsKnown() &&
               (result.object == nullptr || !result.object->owner)) {
      Builtin(call, "List", "addAll", list, {result});
    } else if (!result.IsNull()) {
      result.may_be_unset ? call.run.Perhaps([&] { add(result); }) : add(result);
    }
  });
  return list;
}

Datum FirstOf(Call& call, const Object& list) {
  if (!list.items.empty()) return list.items[0];
  return list.incomplete ? call.Unknown() : NullDatum(call.span);
}

Datum Found(Call& call) {
  const Datum list = Adapted(call);
  // An item that may have matched would come before any that does.
  return list.object->incomplete && (*list.object)["<added>"].object != nullptr && list.object->items.empty()
             ? call.Unknown()
             : FirstOf(call, *list.object);
}

Datum NextItem(Call& call) {
  Object& list = call.self();
  if (!call.run.IsCertain(list.born)) return Builtin(call, "List", "*");
  Datum first = FirstOf(call, list);
  if (!list.items.empty()) list.items.erase(list.items.begin());
  return first;
}

Datum Enumerated(Call& call) {
  if (call.receiver.As("List") == nullptr) return call.receiver.result_of ? call.receiver : call.Unknown();
  std::vector<Datum>& items = call.self().items;
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i] = NewTuple(call, {KnownDatum(std::to_string(i), call.span, ValueType::kLong), items[i]});
  call.self().fields.erase("<added>");
  return call.receiver;
}

Datum ListOf(Call& call, const Datum& source) {
  Call walk = call;
  walk.receiver = source;
  return Iterate(walk);
}

Datum Joined(Call& call) {
  if (call.receiver.As("List") != nullptr) return Builtin(call, "String::", "join", {}, {call[0], call.receiver});
  // A path, or else a thread.
  const bool is_path =
      call.size() == 1 && (call.receiver.value.certainty != Certainty::kUnknown || !call[0].value.Is(","));
  return is_path ? JoinedPath(call, std::array{call.receiver, call[0]}) : call.UnknownFrom(call.receiver);
}

Datum NewCountOf(Call& call) {
  if (call.size() != 2) return call.Unknown();
  const Datum extra = KnownDatum(call.name == "<through>" ? "1" : "0", {}, ValueType::kLong);
  return NewCount(call, call[0], call.name == "<through>" ? ApplyBinary("+", call[1], extra, call.span) : call[1]);
}

Datum ValueOfKey(Call& call) {
  const Datum key = NameOrValue(call[0]);
  if (key.IsScalar()) return Builtin(call, "Map", "get", call.receiver, {key});
  call.arguments = {key};
  return MapItem(call);
}

Datum Insert(Call& call) {
  const Datum earlier = NameOrValue(call[0]).IsScalar() &&
                                call.self().settings.Find(NameOrValue(call[0]).value.text) == nullptr &&
                                call.self().settings.visibility() != Visibility::kOpen
                            ? NullDatum(call.span)
                            : call.Unknown();
  PutSetting(call, call.self(), call[0], call[1].object != nullptr ? call[1] : Datum{call.Passed(1)});
  return earlier;
}

Datum NewEntry(Call& call) {
  Datum entry = call.run.NewObject("MapEntry", call.span);
  entry.object->fields = {{"map", {call.receiver}}, {"key", {call[0]}}};
  return entry;
}

/// What it makes is kept for every later call.
Datum OrInsert(Call& call) {
  Object& map = *call.self()["map"].object;
  const Datum key = call.self()["key"];
  if (key.IsScalar() && map.settings.Find(key.value.text) != nullptr)
    return Builtin(call, "Map", "get", call.self()["map"], {key});
  Datum value = call.size() > 0 ? call[0] : call.Unknown();
  if (value.IsFunction()) call.run.Detached([&] { value = RustRun(call).CallWith(call[0], {}, call); });
  PutSetting(call, map, key, map.settings.visibility() == Visibility::kOpen ? AsFallback(value) : value);
  return value;
}

Datum SizeOfMap(Call& call) {
  return Builtin(call, "List", call.name == "len" ? "size" : "isEmpty", Builtin(call, "Map", "keySet"), {});
}

/// A map that stands for a library's object may have methods of the project, or of an unseen crate.
Datum OtherMethodOfMap(Call& call) {
  if (call.self().class_name.empty()) return ReturnUnknown(call);
  std::optional<Datum> result = RustRun(call).CallExtension(call.self().class_name, call);
  if (!result) call.run.Escape(call.receiver, call.span);
  return result ? *std::move(result) : ReturnUnknown(call);
}

constexpr auto kCollectionRows = std::to_array<ApiRow>({
    {"::", "Vec.new|Vec.with_capacity|Vec.default|VecDeque.new|HashSet.new|BTreeSet.new",
     [](Call& call) { return call.run.NewList({}, call.span); }},
    {"::", "Vec.from|Vec.from_iter|HashSet.from|HashSet.from_iter|BTreeSet.from",
     [](Call& call) { return Builtin(call, "List::", "copyOf", {}, {ListOf(call, call[0])}); }},
    {"::", "std.iter.once|std.slice.from_ref",
     [](Call& call) { return AsIterator(call.run.NewList(call.arguments, call.span)); }},
    {"::", "HashMap.new|HashMap.with_capacity|HashMap.default|BTreeMap.new|BTreeMap.default|IndexMap.new",
     [](Call& call) { return NewMap(call.run, {}, call.span); }},
    {"::", "HashMap.from|HashMap.from_iter|BTreeMap.from|BTreeMap.from_iter",
     [](Call& call) { return MapOfPairs(call, call[0]); }},
    {"::", "<range>|<through>", NewCountOf},
    {"Any", "iter|into_iter|iter_mut", Iterate},
    {"Any", "collect|collect_vec", Collected},
    {"Any", "enumerate", Enumerated},
    {"Any", "join", Joined},
    {"List|Range", "for_each|try_for_each|filter_map|flat_map", Adapted},
    {"List", "find|find_map", Found},
    {"List", "next", NextItem},
    {"List", "push|push_back|insert", Push},
    {"List", "extend|extend_from_slice|append",
     [](Call& call) { return Builtin(call, "List", "addAll", call.receiver, {ListOf(call, call[0])}); }},
    {"List", "chain",
     [](Call& call) { return AsIterator(Builtin(call, "List", "plus", call.receiver, {ListOf(call, call[0])})); }},
    {"List", "get|first|last|contains", [](Call& call) { return Builtin(call, "List", call.name); }},
    {"List", "len|count", [](Call& call) { return Builtin(call, "List", "size"); }},
    {"List", "is_empty", [](Call& call) { return Builtin(call, "List", "isEmpty"); }},
    {"List", "sort|sort_unstable|dedup|peekable", ReturnReceiver},
    {"List", "pop|pop_front|remove|swap_remove|clear|truncate|retain|drain|split_off|reverse",
     [](Call& call) { return Builtin(call, "List", "*"); }},
    {"List|Range", "*", ReturnUnknown},
    {"Map", "insert", Insert},
    {"Map", "get|get_mut", ValueOfKey},
    {"Map", "contains_key", [](Call& call) { return Builtin(call, "Map", "containsKey"); }},
    {"Map", "remove", [](Call& call) { return Builtin(call, "Map", "remove"); }},
    {"Map", "extend",
     [](Call& call) {
       PutEach(call, call.self(), call[0]);
       return call.Unknown();
     }},
    {"Map", "keys|into_keys", [](Call& call) { return AsIterator(Builtin(call, "Map", "keySet")); }},
    {"Map", "values|values_mut|into_values", [](Call& call) { return AsIterator(Builtin(call, "Map", "values")); }},
    {"Map", "len|is_empty", SizeOfMap},
    {"Map", "entry", NewEntry},
    {"MapEntry", "or_insert|or_insert_with|or_default", OrInsert},
    {"MapEntry", "*", [](Call& call) { return Builtin(call, "Map", "*", call.self()["map"], {}); }},
    {"Map", "clear|retain|drain|append", [](Call& call) { return Builtin(call, "Map", "*"); }},
    {"Map", "*", OtherMethodOfMap},
});

}  // namespace

std::span<const ApiRow> CollectionRows() { return kCollectionRows; }

bool IsIterator(const Datum& datum) {
  return datum.As("Range") != nullptr || (datum.As("List") != nullptr && datum.object->class_name == kIterator);
}

Datum CallOnIterator(Call& call) { return call.name == "take" ? call.Unknown() : Adapted(call); }

Datum MapOfPairs(Call& call, const Datum& pairs) {
  Datum map = NewMap(call.run, {}, call.span);
  for (const Datum& item : ItemsOf(pairs)) {
    const Object* pair = item.As("Tuple");
    const bool is_pair = pair != nullptr && pair->items.size() == 2;
    is_pair ? PutSetting(call, *map.object, pair->items[0], pair->items[1]) : PutEach(call, *map.object, item);
    map.object->put_by.clear();
  }
  return map;
}

}  // namespace kafkalint::rust
