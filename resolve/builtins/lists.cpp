#include <algorithm>
#include <array>

#include "resolve/builtins/builtins.h"
#include "resolve/code/call.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"

namespace kafkalint {
namespace {

constexpr std::size_t kMostItems = 10'000;

/// The list may or may not have these further items.
void AppendPerhaps(Evaluator& run, Object& list, const std::vector<Datum>& items, Span where, Span test) {
  if (!list.incomplete) list.fields["<added>"].datum = run.NewList({}, where);
  if (Object* added = list["<added>"].object; added != nullptr && added->items.size() < kMostItems)
    added->items.insert(added->items.end(), items.begin(), items.end());
  list.incomplete = true;
  list.grown_under = test;
  for (const Datum& item : items) run.Escape(item, where);
}

void Append(Call& call, Object& list, const std::vector<Datum>& items) {
  const std::size_t size = list.items.size();
  if (size + items.size() > kMostItems) return AppendPerhaps(call.run, list, items, call.span, call.run.OpenTest());
  list.items.insert(list.items.end(), items.begin(), items.end());
  if (call.run.IsCertain(list.born)) return;
  call.run.BlurLater(list.born, [&run = call.run, &list, size, items, where = call.span, test = call.run.OpenTest()] {
    list.items.resize(std::min(size, list.items.size()));
    AppendPerhaps(run, list, items, where, test);
  });
}

void AppendAll(Call& call, Object& list, const Datum& source) {
  const Object* other = source.As("List");
  list.incomplete = list.incomplete || other == nullptr || other->incomplete;
  if (other == nullptr) return;
  if (other->incomplete) list.grown_under = other->grown_under;
  if (list.items.empty() && (*other)["<added>"].object != nullptr) list.fields["<added>"].datum = (*other)["<added>"];
  Append(call, list, std::vector(other->items));
}

Datum CopyOfArgument(Call& call) {
  Datum list = call.run.NewList({}, call.span);
  if (call.size() == 1 && !call[0].IsScalar() && !ScalarTypeOf(call[0].type.name))
    AppendAll(call, *list.object, call[0]);
  return list;
}

/// An array given to a variadic function is its items, and an unknown that is not seen to be a string may be one.
Datum ListOfArguments(Call& call) {
  const bool is_array = call.size() == 1 && (call[0].As("List") != nullptr || call[0].type.name == "Array");
  return is_array ? CopyOfArgument(call) : call.run.NewList(call.arguments, call.span);
}

Datum Plus(Call& call) {
  Datum list = call.run.NewList({}, call.span);
  AppendAll(call, *list.object, call.receiver);
  if (call.size() == 1)
    call[0].IsScalar() ? Append(call, *list.object, call.arguments) : AppendAll(call, *list.object, call[0]);
  return list;
}

Datum ForEachInList(Call& call) {
  call.run.ForEachItem(call.receiver, [&](const Datum& item) { call.run.Apply(call[0], {item}, call.span); });
  return call.receiver;
}

Datum Transform(Call& call) {
  Datum list = call.run.NewList({}, call.span);
  call.run.ForEachItem(call.receiver, [&](const Datum& item) {
    const Datum result = call.run.Apply(call[0], {item}, call.span);
    if (call.name == "flatMap") return AppendAll(call, *list.object, result);
    if (!result.IsNull() || call.name != "mapNotNull") Append(call, *list.object, {result});
  });
  return list;
}

Datum Filter(Call& call) {
  Datum list = call.run.NewList({}, call.span);
  call.run.ForEachItem(call.receiver, [&](const Datum& item) {
    std::optional<bool> keeps =
        call.size() == 0 ? AreEqual(item, NullDatum({})) : call.run.Apply(call[0], {item}, call.span).value.AsBool();
    if (keeps && call.name != "filter") keeps = !*keeps;
    if (keeps == true) Append(call, *list.object, {item});
    if (!keeps) call.run.Perhaps([&] { Append(call, *list.object, {item}); });
  });
  return list;
}

Datum GetItem(Call& call) {
  const std::vector<Datum>& items = call.self().items;
  const bool wants_last = call.name.ends_with("ast") && !call.self().incomplete;
  if (call[0].IsFunction() || (call.name.ends_with("ast") && !wants_last)) return ReturnUnknown(call);
  const std::optional<std::int64_t> index = call.size() > 0 ? call[0].value.AsInteger()
                                            : wants_last    ? std::ssize(items) - 1
                                                            : 0;
  const bool is_known = index && *index >= 0 && *index < std::ssize(items);
  return is_known ? items[static_cast<std::size_t>(*index)] : call.Unknown();
}

Datum Size(Call& call) {
  if (call.self().incomplete) return call.Unknown();
  if (call.name.starts_with("is")) return BoolDatum(call.self().items.empty() == (call.name == "isEmpty"), call.span);
  return KnownDatum(std::to_string(call.self().items.size()), call.span, ValueType::kInt);
}

Datum ContainsItem(Call& call) {
  bool is_sure = !call.self().incomplete;
  for (const Datum& item : call.self().items) {
    const std::optional<bool> is_it = AreEqual(item, call[0]);
    if (is_it == true) return BoolDatum(true, call.span);
    is_sure = is_sure && is_it.has_value();
  }
  return is_sure ? BoolDatum(false, call.span) : call.Unknown();
}

/// Only `Collectors.toList()` and its like keep the items as they are.
Datum Collect(Call& call) {
  const std::string_view collector = call.written.empty() ? "" : std::string_view(call.written[0].text);
  if (collector.ends_with("List") || collector.ends_with("Set")) return call.receiver;
  call.run.Escape(call.receiver, call.span);
  return call.Unknown();
}

Datum ScrambleList(Call& call) {
  call.run.Escape(call.receiver, call.span);
  call.self().items.clear();
  return ReturnUnknown(call);
}

Datum NewRange(Call& call, const Datum& first, const Datum& bound, bool inclusive) {
  const Datum one = KnownDatum("1", {}, ValueType::kInt);
  const Datum last = inclusive ? bound : ApplyBinary("-", bound, one, bound.value.span);
  Datum item = call.Unknown();
  item.highest = last.value.AsInteger();
  NoteOrigin(item.value, bound.value);
  Datum range = call.run.NewObject("Range", call.span);
  const Datum count = ApplyBinary("+", ApplyBinary("-", last, first, bound.value.span), one, bound.value.span);
  range.object->fields = {{"item", {item}}, {"count", {count}}};
  return range;
}

Datum Repeat(Call& call) {
  call.receiver = NewRange(call, KnownDatum("0", {}, ValueType::kInt), call[0], false);
  call.arguments = {call[1]};
  return ForEachInList(call);
}

constexpr auto kListRows = std::to_array<ApiRow>({
    {"ArrayList|LinkedList|HashSet|LinkedHashSet|TreeSet|CopyOnWriteArrayList", "<init>", CopyOfArgument},
    {"List::|Set::|Stream::|ImmutableList::|ImmutableSet::", "of", ListOfArguments},
    {"Collection::|List::|Set::|ImmutableList::|ImmutableSet::|Arrays::", "copyOf|stream", CopyOfArgument},
    {"Arrays::|Lists::|Sets::", "asList|newArrayList|newHashSet", ListOfArguments},
    {"Collections::", "singleton|singletonList|emptyList|emptySet",
     [](Call& call) { return call.run.NewList(call.arguments, call.span); }},
    {"Collections::", "unmodifiableList|unmodifiableSet|unmodifiableCollection", ReturnFirstArgument},
    {"::", "listOf|mutableListOf|arrayListOf|setOf|mutableSetOf|hashSetOf|arrayOf|emptyList", ListOfArguments},
    {"List", "add",
     [](Call& call) {
       Append(call, call.self(), {call[call.size() - 1]});
       return call.Unknown();
     }},
    {"List", "addAll",
     [](Call& call) {
       AppendAll(call, call.self(), call[call.size() - 1]);
       return call.Unknown();
     }},
    {"List", "plus|toMutableList", Plus},
    {"List|Range",
     "stream|parallelStream|parallel|boxed|toList|toSet|toArray|toTypedArray|asList|distinct|sorted|asSequence",
     ReturnReceiver},
    {"List|Range", "collect", Collect},
    {"List|Range", "forEach|forEachOrdered|onEach|peek", ForEachInList},
    {"List|Range", "map|mapToObj|flatMap|mapNotNull", Transform},
    {"List", "filter|filterNot|filterNotNull", Filter},
    {"List", "get|first|getFirst|single|last|getLast", GetItem},
    {"List", "size|getSize|getLength|isEmpty|isNotEmpty", Size},
    {"List", "contains", ContainsItem},
    {"List", "indexOf|iterator|any|all|none|anyMatch|allMatch|noneMatch|count", ReturnUnknown},
    {"List", "*", ScrambleList},
    {"IntStream::|LongStream::", "range|rangeClosed",
     [](Call& call) { return NewRange(call, call[0], call[1], call.name == "rangeClosed"); }},
    {"String", "until|rangeTo",
     [](Call& call) { return NewRange(call, call.receiver, call[0], call.name == "rangeTo"); }},
    {"::", "repeat", Repeat},
});

}  // namespace

std::span<const ApiRow> ListRows() { return kListRows; }

}  // namespace kafkalint
