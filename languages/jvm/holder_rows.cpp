#include <array>

#include "languages/jvm/evaluator.h"
#include "languages/jvm/runtime_rows.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/operators.h"

// What holds a value on its way: Optional, Result, an atomic reference, and more of the collections. An Optional or a
// Result is the value itself, and null where it is empty.
namespace kafkalint::jvm {
namespace {

/// Any other unknown may be a stream or a future, which these rows must leave alone.
bool MayBeOptional(const Datum& datum) { return datum.value.IsKnown() || datum.may_be_unset; }

Datum ChangeOptional(Call& call) {
  if (!MayBeOptional(call.receiver) || !call[0].IsFunction()) return {.unassigned = true};
  if (call.receiver.IsNull()) {
    call[0].object->touched = true;
    return call.receiver;
  }
  Datum result;
  const auto run = [&] { result = call.run.Apply(call[0], {call.receiver}, call.span); };
  call.receiver.IsScalar() ? run() : call.run.Perhaps(run);
  if (call.receiver.may_be_unset) return call.name == "filter" || !result.IsScalar() ? call.receiver : call.Unknown();
  if (call.name != "filter") return result;
  const std::optional<bool> keeps = result.value.AsBool();
  return !keeps ? call.Unknown() : *keeps ? call.receiver : NullDatum(call.span);
}

Datum IsPresent(Call& call) { return ApplyBinary("!=", call.receiver, NullDatum({}), call.span); }

Datum HeldValue(Call& call) {
  return call.size() == 0 && MayBeOptional(call.receiver) ? call.receiver : Datum{.unassigned = true};
}

/// A known result was no failure.
Datum ResultOr(Call& call) {
  if (!call.receiver.IsScalar() || call.size() > 1) return {.unassigned = true};
  if (call[0].IsFunction()) call[0].object->touched = true;
  return call.receiver;
}

Datum FirstItem(Call& call) {
  const Object* list = call.size() == 0 ? &call.self() : Builtin(call, "List", "filter").object;
  // An item that may be missing is not in the list, though it may come first.
  if (list->incomplete) return call.Unknown();
  return list->items.empty() ? NullDatum(call.span) : list->items[0];
}

Datum ForEachIndexed(Call& call) {
  const Datum results = call.run.NewList({}, call.span);
  std::size_t index = 0;
  call.run.ForEachItem(call.receiver, [&](const Datum& item) {
    const Datum number = index < call.self().items.size()
                             ? KnownDatum(std::to_string(index++), call.span, ValueType::kInt)
                             : call.Unknown();
    Builtin(call, "List", "add", results, {call.run.Apply(call[0], {number, item}, call.span)});
  });
  return results;
}

Datum ComputeIfAbsent(Call& call) {
  Datum found = Builtin(call, "Map", "get", call.receiver, {call[0]});
  if (found.object != nullptr || found.IsScalar()) return found;
  const std::vector<Datum> key = call.name == "getOrPut" ? std::vector<Datum>() : std::vector{call[0]};
  Datum made;
  const auto make = [&] {
    made = call.run.Apply(call[1], key, call.span);
    PutEntry(call, call.self(), call[0], made);
  };
  found.IsNull() ? make() : call.run.Perhaps(make);
  return found.IsNull() || made.object != nullptr ? made : call.Unknown();
}

Datum SetReference(Call& call) {
  call.run.WriteField(call.self(), "value", call.size() > 0 ? call[call.size() - 1] : NullDatum(call.span));
  return call.name == kConstructor ? call.receiver : call.Unknown();
}

constexpr auto kHolderRows = std::to_array<ApiRow>({
    {"String", "map|flatMap|filter", ChangeOptional},
    {"String", "isPresent", IsPresent},
    {"String", "get", HeldValue},
    {"String", "getOrElse|getOrDefault|getOrNull|getOrThrow", ResultOr},
    {"List", "findFirst|firstOrNull|find", FirstItem},
    {"List", "forEachIndexed|mapIndexed", ForEachIndexed},
    {"::", "listOfNotNull|setOfNotNull",
     [](Call& call) {
       return Builtin(call, "List", "filterNotNull", call.run.NewList(call.arguments, call.span), {});
     }},
    {"Stream::", "concat",
     [](Call& call) {
       return Builtin(call, "List", "plus", Builtin(call, "List::", "copyOf", {}, {call[0]}), {call[1]});
     }},
    {"Collections::", "addAll",
     [](Call& call) {
       if (call[0].As("List") == nullptr) return call.Unknown();
       const Datum added = Builtin(call, "List::", "of", {}, {call.arguments.begin() + 1, call.arguments.end()});
       return Builtin(call, "List", "addAll", call[0], {added});
     }},
    {"Map", "computeIfAbsent|getOrPut", ComputeIfAbsent},
    {"AtomicReference", "<init>|set|lazySet", SetReference},
    {"AtomicReference", "get",
     [](Call& call) { return call.self().incomplete ? call.Unknown() : call.self()["value"]; }},
    {"AtomicReference", "*",
     [](Call& call) {
       call.run.Perhaps([&] { SetReference(call); });
       if (call[0].IsFunction()) call.run.Escape(call.receiver, call.span);
       return ReturnUnknown(call);
     }},
});

}  // namespace

std::span<const ApiRow> HolderRows() { return kHolderRows; }

}  // namespace kafkalint::jvm
