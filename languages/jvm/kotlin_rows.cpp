#include <array>

#include "languages/jvm/evaluator.h"
#include "languages/jvm/runtime_rows.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/text_parts.h"
#include "resolve/code/operators.h"

// What Kotlin's standard library, and Java's streams, do to settings on their way to a client.
namespace kafkalint::jvm {
namespace {

Datum TakeIf(Call& call) {
  if (call.receiver.IsNull() || call.receiver.may_be_unset) return call.receiver;
  const std::optional<bool> holds = call.run.Apply(call[0], {call.receiver}, call.span).value.AsBool();
  if (!holds) return call.run.Merge(NullDatum(call.span), call.receiver);
  return *holds == (call.name == "takeIf") ? call.receiver : NullDatum(call.span);
}

Datum IfBlank(Call& call) {
  const Value& text = call.receiver.value;
  if (text.certainty == Certainty::kUnknown && !call.receiver.may_be_unset) return ReturnUnknown(call);
  const bool is_blank = call.name == "ifBlank" ? Trim(text.text).empty() : text.text.empty();
  if (!is_blank) return call.receiver;
  const Datum fallback = call.run.Apply(call[0], {}, call.span);
  return text.IsKnown() ? fallback : call.run.Merge(call.receiver, fallback);
}

Datum GetOrElse(Call& call) {
  Datum found = Builtin(call, "Map", "get", call.receiver, {call[0]});
  if (!found.IsNull() && !found.may_be_unset) return found;
  Datum fallback;
  call.run.Perhaps([&] { fallback = call.run.Apply(call[1], {}, call.span); });
  return found.IsNull() ? fallback : call.run.Merge(found, fallback);
}

Datum RemoveAffix(Call& call) {
  if (call.size() != 1) return call.Unknown();
  if (call.name != "removeSurrounding") return WithoutAffix(call, call.receiver, call[0], call.name == "removePrefix");
  const Datum inner = WithoutAffix(call, WithoutAffix(call, call.receiver, call[0], true), call[0], false);
  const bool has_both = inner.value.text.size() + 2 * call[0].value.text.size() == call.receiver.value.text.size();
  return has_both || !inner.IsScalar() ? inner : call.receiver;
}

/// A new map, to which `put` adds for each item of the receiver.
template <typename Put>
Datum Gather(Call& call, const Put& put) {
  Datum map = NewMap(call.run, {}, call.span);
  call.run.ForEachItem(call.receiver, [&](const Datum& item) {
    put(item, [&](const Datum& key, const Datum& value) { PutEntry(call, *map.object, key, value); });
  });
  if (call.self().settings.visibility() == Visibility::kPartial) map.object->settings.MarkPartial();
  return map;
}

Datum PartOf(const Datum& entry, std::string_view part) {
  return entry.As("Entry") != nullptr ? (*entry.object)[part] : Datum{entry.value};
}

Datum MapEntries(Call& call) {
  return Gather(call, [&](const Datum& entry, const auto& put) {
    const Datum mapped = call.run.Apply(call[0], {entry}, call.span);
    put(call.name == "mapKeys" ? mapped : PartOf(entry, "key"),
        call.name == "mapKeys" ? PartOf(entry, "value") : mapped);
  });
}

Datum FilterEntries(Call& call) {
  return Gather(call, [&](const Datum& entry, const auto& put) {
    const Datum subject = call.name == "filter" ? entry : PartOf(entry, call.name == "filterKeys" ? "key" : "value");
    const std::optional<bool> keeps = call.run.Apply(call[0], {subject}, call.span).value.AsBool();
    const auto keep = [&] { put(PartOf(entry, "key"), PartOf(entry, "value")); };
    if (keeps == true) keep();
    if (!keeps) call.run.Perhaps(keep);
  });
}

Datum Associate(Call& call) {
  return Gather(call, [&](const Datum& item, const auto& put) {
    const Datum made = call.size() == 0 ? item : call.run.Apply(call[0], {item}, call.span);
    if (call.name == "associateWith") return put(item, made);
    if (call.name == "associateBy")
      return put(made, call.size() > 1 ? call.run.Apply(call[1], {item}, call.span) : item);
    put(PartOf(made, "key"), PartOf(made, "value"));
  });
}

Datum CollectItems(Call& call) {
  const Object* collector = call[0].As("MapCollector");
  if (const Object* joining = call[0].As("Joining"))
    return Builtin(call, "String::", "join", {}, {(*joining)["separator"], call.receiver});
  if (collector == nullptr) return Builtin(call, "List", "collect");
  return Gather(call, [&](const Datum& item, const auto& put) {
    const Datum key = call.run.Apply(collector->items[0], {item}, call.span);
    put(key, call.run.Apply(collector->items[1], {item}, call.span));
  });
}

Datum ChangeJoiner(Call& call) {
  Object& joiner = call.self();
  if (call.name == "toString") return Builtin(call, "String::", "join", {}, {joiner["separator"], joiner["parts"]});
  Builtin(call, "List", call.name == "add" ? "add" : "*", joiner["parts"], call.arguments);
  return call.receiver;
}

constexpr auto kKotlinRows = std::to_array<ApiRow>({
    {"Any", "takeIf|takeUnless", TakeIf},
    {"String", "ifBlank|ifEmpty", IfBlank},
    // Null may stand for a text, a map or a list.
    {"String", "orEmpty", [](Call& call) { return call.receiver.IsNull() ? call.Unknown() : call.receiver; }},
    {"String", "removePrefix|removeSuffix|removeSurrounding", RemoveAffix},
    {"String", "toLongOrNull", [](Call& call) { return Convert(call.receiver, ValueType::kLong); }},
    {"String", "toBooleanStrict|toBooleanStrictOrNull",
     [](Call& call) { return Convert(call.receiver, ValueType::kBool); }},
    {"Map|List", "orEmpty", ReturnReceiver},
    {"Map", "getOrElse", GetOrElse},
    {"Map", "mapKeys|mapValues", MapEntries},
    {"Map", "filter|filterKeys|filterValues", FilterEntries},
    {"Map", "map|toList",
     [](Call& call) {
       const Datum entries = Builtin(call, "Map", "entrySet", call.receiver, {});
       return call.name == "map" ? Builtin(call, "List", "map", entries, call.arguments) : entries;
     }},
    {"List", "associate|associateWith|associateBy|toMap", Associate},
    {"::", "buildList|buildSet",
     [](Call& call) {
       Datum list = call.run.NewList({}, call.span);
       call.run.Apply(call[call.size() - 1], {}, call.span, &list);
       return list;
     }},
    {"List", "collect", CollectItems},
    {"Collectors::", "toMap|toUnmodifiableMap",
     [](Call& call) {
       const Datum collector = call.run.NewObject("MapCollector", call.span);
       collector.object->items = {call[0], call[1]};
       return collector;
     }},
    {"StringJoiner", "<init>",
     [](Call& call) {
       call.self().fields = {{"separator", {call[0]}}, {"parts", {call.run.NewList({}, call.span)}}};
       return call.size() == 1 ? call.receiver : call.Unknown();
     }},
    {"StringJoiner", "*|toString", ChangeJoiner},
    {"::", "withContext|coroutineScope|supervisorScope",
     [](Call& call) { return call.run.Apply(call[call.size() - 1], {}, call.span); }},
});

}  // namespace

std::span<const ApiRow> KotlinRows() { return kKotlinRows; }

}  // namespace kafkalint::jvm
