#include <algorithm>
#include <array>

#include "languages/python/rows.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/operators.h"
#include "resolve/units/unit_evaluator.h"

// Iterators and the containers of `collections`. An iterator is the list of all that it gives.
namespace kafkalint::python {
namespace {

Datum Walked(Call& call, const Datum& iterable) {
  Call walking{call.run, call.scope, call.span, "<items>", {}, {iterable}};
  return call.run.FindRow("::", "<items>")->run(walking);
}

Datum MapOrFilter(Call& call) {
  if (call.size() != 2) return ReturnUnknown(call);
  const Datum list = call.run.NewList({}, call.span);
  call.run.ForEachItem(Walked(call, call[1]), [&](const Datum& item) {
    Call applying{call.run, call.scope, call.span, call.name, {}, {item}};
    const Datum result = call[0].IsNull() ? item : UnitRun(call).CallValue(call[0], applying);
    const std::optional<bool> keeps = call.name == "map" ? true : TruthOf(result, true).value.AsBool();
    const auto keep = [&] { Builtin(call, "List", "add", list, {call.name == "map" ? result : item}); };
    if (keeps == true) keep();
    if (!keeps) call.run.Perhaps(keep);
  });
  return list;
}

Datum Zip(Call& call) {
  const Object* left = Walked(call, call[0]).As("List");
  const Object* right = Walked(call, call[1]).As("List");
  if (call.size() != 2 || left == nullptr || right == nullptr || left->incomplete || right->incomplete)
    return call.Unknown();
  std::vector<Datum> pairs;
  for (std::size_t i = 0; i < std::min(left->items.size(), right->items.size()); ++i)
    pairs.push_back(NewTuple(call, {left->items[i], right->items[i]}));
  return call.run.NewList(std::move(pairs), call.span);
}

/// Only the first item is known, as the list does not advance.
Datum Next(Call& call) {
  if (call[0].object != nullptr && call[0].object->client) return TraceCall(call, call[0], Effect::Kind::kPolled);
  Object* list = call[0].As("List");
  if (list == nullptr) return {.value = call.UnknownFrom(call[0]).value, .result_of = call[0].result_of};
  if (std::exchange(list->touched, true) || call.run.RepeatsOn(list->born)) return call.Unknown();
  return !list->items.empty() ? list->items[0] : list->incomplete ? call.Unknown() : call[1];
}

/// The first map wins.
Datum NewChainMap(Call& call) {
  Datum map = NewMap(call.run, {}, call.span);
  for (auto each = call.arguments.rbegin(); each != call.arguments.rend(); ++each) PutEach(call, *map.object, *each);
  return map;
}

Datum NewDefaultDict(Call& call) {
  Datum map = NewMap(call.run, {}, call.span);
  map.object->fields["<default>"].datum = call[0];
  if (call.size() > 1) PutEach(call, *map.object, call[1]);
  return map;
}

/// What `with` gives: the item of a generator, or the result of `__enter__`.
Datum Enter(Call& call) {
  if (const Object* yielded = call[0].As("List"))
    return yielded->items.size() == 1 ? yielded->items[0] : call.Unknown();
  const Object* manager = call[0].object;
  if (manager == nullptr || manager->kind != Object::Kind::kInstance) return call[0];
  for (const char* name : {"__enter__", "__aenter__"}) {
    const Datum method = call.run.Attribute(call[0], name, call.scope, call.span);
    if (method.IsFunction()) return call.run.Apply(method, {}, call.span);
  }
  return call[0];
}

Datum ImportModule(Call& call) {
  if (!call[0].IsScalar() || call.size() > 1 || call[0].value.text.starts_with('.')) return call.UnknownFrom(call[0]);
  const Symbol module = UnitRun(call).units().Imported(call.span.file, call[0].value.text);
  return module.kind == Symbol::Kind::kUnit ? call.run.Statics(module.owner) : call.Unknown();
}

constexpr auto kSequenceRows = std::to_array<ApiRow>({
    {"::", "map|filter", MapOrFilter},
    {"::", "zip", Zip},
    {"::", "iter",
     [](Call& call) {
       const Datum items = call.size() == 1 ? Walked(call, call[0]) : ReturnUnknown(call);
       return items.As("List") != nullptr ? Builtin(call, "List::", "copyOf", {}, {items}) : items;
     }},
    {"::", "next", Next},
    {"::", "collections.ChainMap", NewChainMap},
    {"::", "collections.defaultdict", NewDefaultDict},
    {"::", "<enter>", Enter},
    {"::", "asyncio.run", ReturnFirstArgument},
    {"::", "importlib.import_module", ImportModule},
    {"Class", "<at>",
     [](Call& call) {
       const bool is_member = call.self().owner->is_enum && call[0].IsScalar();
       return is_member ? call.run.Attribute(call.receiver, call[0].value.text, call.scope, call.span)
              : call.self().owner->is_enum ? call.Unknown()
                                           : call.receiver;
     }},
});

}  // namespace

std::span<const ApiRow> SequenceRows() { return kSequenceRows; }

}  // namespace kafkalint::python
