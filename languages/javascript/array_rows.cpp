#include <algorithm>
#include <array>

#include "languages/javascript/forms.h"
#include "languages/javascript/properties.h"
#include "languages/javascript/rows.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/text_parts.h"
#include "resolve/code/evaluator.h"

// Arrays and sets, which are both a "List".
namespace kafkalint::javascript {
namespace {

constexpr std::string_view kSet = "Set";

void Add(Call& call, const Datum& list, const Datum& item) {
  const auto is_same = [&](const Datum& other) { return item.IsScalar() && other.value.Is(item.value.text); };
  if (list.object->class_name != kSet || std::ranges::none_of(list.object->items, is_same))
    Builtin(call, "List", "add", list, {item});
}

void AddFlat(Call& call, const Datum& list, const Datum& part) {
  if (part.As("List") != nullptr || (part.object == nullptr && part.value.certainty == Certainty::kUnknown)) {
    Builtin(call, "List", "addAll", list, {part});
  } else {
    Add(call, list, part);
  }
}

void AddIf(Call& call, const Datum& list, const Datum& item, const Datum& test) {
  const std::optional<bool> keeps = ToTruth(call, test).value.AsBool();
  if (keeps == true) Add(call, list, item);
  if (!keeps) call.run.Perhaps([&] { Add(call, list, item); });
}

Datum Compact(Call& call) {
  Datum list = call.run.NewList({}, call.span);
  call.run.ForEachItem(call[0], [&](const Datum& item) { AddIf(call, list, item, item); });
  return list;
}

bool IsAsync(const Datum& function) {
  if (!function.IsFunction()) return false;
  const Object& code = *function.object;
  return code.lambda != nullptr ? code.lambda->type.name == kAsync : code.function->suspends;
}

/// Runs the callback on each item. The receiver may be unknown, as the messages of a batch are.
void Visit(Call& call, const Datum& items, const Datum& callback,
           const std::function<void(const Datum& item, const Datum& result)>& then) {
  std::int64_t index = 0;
  const Object* list = items.As("List");
  call.run.ForEachItem(
      items,
      [&](const Datum& item) {
        const bool is_placed = list != nullptr && index < std::ssize(list->items);
        const Datum place =
            is_placed ? KnownDatum(std::to_string(index++), call.span, ValueType::kLong) : call.Unknown();
        const auto run = [&] { then(item, CallWith(call, callback, {item, place, items})); };
        // `forEach` drops the promises. Those of `map` are usually awaited together.
        IsAsync(callback) && call.name == "forEach" ? call.run.Concurrently(call.span, run, Frame::Kind::kTask) : run();
      },
      call.span);
}

Datum Transformed(Call& call, const Datum& items, const Datum& callback) {
  Datum list = call.run.NewList({}, call.span);
  Visit(call, items, callback, [&](const Datum& item, const Datum& result) {
    if (call.name == "flatMap") return AddFlat(call, list, result);
    if (call.name != "filter") return call.name == "forEach" ? void() : Add(call, list, result);
    AddIf(call, list, item, result);
  });
  if (items.object == nullptr && !items.value.IsKnown() && list.object->items.empty()) {
    // The variable that the list waits for must still be named.
    if (items.may_be_unset) return call.UnknownFrom(items);
    if (call.run.tracer().IsRecord(items)) list.object->carries = items.result_of;
  }
  return list;
}

Datum Transform(Call& call) { return Transformed(call, call.receiver, call[0]); }

Datum Reduce(Call& call) {
  if (call.size() < 2 || call.self().incomplete) return ReturnUnknown(call);
  Datum total = call[1];
  for (const Datum& item : std::vector(call.self().items))
    total = CallWith(call, call[0], {total, item, call.Unknown()});
  return total;
}

Datum Find(Call& call) {
  for (const Datum& item : ItemsOf(call.receiver)) {
    const std::optional<bool> fits = ToTruth(call, CallWith(call, call[0], {item, call.Unknown()})).value.AsBool();
    if (fits != false) return fits ? (call.name == "some" ? BoolDatum(true, call.span) : item) : call.Unknown();
  }
  if (call.self().incomplete) return call.Unknown();
  return call.name == "some" ? BoolDatum(false, call.span) : NullDatum(call.span);
}

Datum Push(Call& call) {
  for (const Datum& item : call.arguments) Add(call, call.receiver, item);
  if (call.more) call.self().incomplete = true;
  return call.name == "add" ? call.receiver : call.Unknown();
}

Datum Concatenated(Call& call) {
  const Datum list = call.run.NewList({}, call.span);
  for (const Datum& part : call.name == "flat" ? ItemsOf(call.receiver) : std::vector{call.receiver})
    AddFlat(call, list, part);
  for (const Datum& part : call.name == "flat" ? std::vector<Datum>() : call.arguments) AddFlat(call, list, part);
  list.object->incomplete |= call.more.has_value();
  return list;
}

Datum NewSet(Call& call) {
  const Datum set = call.run.NewList({}, call.span);
  set.object->class_name = kSet;
  const Object* source = call[0].As("List");
  for (const Datum& item : source != nullptr ? source->items : std::vector<Datum>()) Add(call, set, item);
  set.object->incomplete = source != nullptr ? source->incomplete : call.size() > 0;
  return set;
}

Datum ArrayFrom(Call& call) {
  const Object* like = call[0].As("Map");
  const Datum items = like != nullptr && like->settings.Find("length") != nullptr
                          ? NewCount(call, KnownDatum("0", {}, ValueType::kLong), PropertyOf(call, call[0], "length"))
                          : Iterated(call, call[0]);
  return call.size() > 1 ? Transformed(call, items, call[1]) : items;
}

Datum IsArray(Call& call) {
  const bool is_known = call[0].value.certainty != Certainty::kUnknown || call[0].As("List") != nullptr ||
                        call[0].As("Map") != nullptr || call[0].As("Pattern") != nullptr;
  return is_known ? BoolDatum(call[0].As("List") != nullptr, call.span) : call.UnknownFrom(call[0]);
}

constexpr auto kArrayRows = std::to_array<ApiRow>({
    {"::", "<items>", [](Call& call) { return Iterated(call, call[0]); }},
    {"::", "Set|lodash.uniq", NewSet},
    {"::", "lodash.compact", Compact},
    {"::", "Array.from", ArrayFrom},
    {"::", "Array.isArray", IsArray},
    {"List|Range|String", "map|flatMap|filter|forEach", Transform},
    {"List", "reduce", Reduce},
    {"List", "find|some", Find},
    {"List", "push|add", Push},
    {"List", "concat|flat", Concatenated},
    {"List", "includes|has", [](Call& call) { return Builtin(call, "List", "contains"); }},
    {"List", "at", [](Call& call) { return PropertyAt(call, call.receiver, call[0]); }},
    {"List", "slice", [](Call& call) { return Slice(call, call.receiver, call.Given("", 0), call.Given("", 1)); }},
    {"List", "join",
     [](Call& call) {
       return Builtin(call, "String::", "join", {}, {call.size() > 0 ? call[0] : KnownDatum(",", {}), call.receiver});
     }},
    {"List", "values|sort|toSorted", ReturnReceiver},
    {"List", "every|indexOf|findIndex|keys|entries|toString", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> ArrayRows() { return kArrayRows; }

}  // namespace kafkalint::javascript
