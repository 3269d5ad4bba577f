#include "resolve/builtins/containers.h"

#include <algorithm>
#include <array>

#include "model/text.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/text_parts.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"

namespace kafkalint {
namespace {

constexpr int kDeepestNesting = 4;

const Object* SequenceOf(const Datum& datum) { return datum.As("Tuple") != nullptr ? datum.object : datum.As("List"); }

void Share(Object& map, std::string_view key) {
  for (Setting& setting : map.settings) setting.shared = setting.shared || setting.key == key;
}

void PutNested(Call& call, Object& map, const Datum& source, int depth) {
  const Object* sequence = depth < kDeepestNesting ? SequenceOf(source) : nullptr;
  if (sequence == nullptr) {
    const Object* other = source.As("Map");
    Builtin(call, "Map", "putAll", {.object = &map}, {other != nullptr ? source : Datum{source.value}});
    if (other == nullptr || call.run.IsCertain(map.born)) return;
    for (const Setting& setting : other->settings) Share(map, setting.key);
  } else if (sequence->items.size() == 2 && sequence->items[0].object == nullptr) {
    // C++ may put the value in braces of its own.
    const Object* braces = sequence->items[1].As("List");
    PutSetting(call, map, sequence->items[0],
               braces != nullptr && braces->class_name == "array" && braces->items.size() == 1 ? braces->items[0]
                                                                                               : sequence->items[1]);
  } else {
    for (const Datum& item : std::vector(sequence->items)) PutNested(call, map, item, depth + 1);
    if (sequence->incomplete) PutNested(call, map, call.Unknown(), depth + 1);
  }
}

Datum MapLiteral(Call& call) {
  Datum map = NewMap(call.run, {}, call.span);
  for (std::size_t i = 0; i < call.size(); ++i) {
    const Object* pair =
        i < call.written.size() && call.written[i].kind == Expr::Kind::kList ? call[i].As("List") : nullptr;
    if (pair != nullptr && pair->items.size() == 2) {
      PutSetting(call, *map.object, pair->items[0], pair->items[1]);
    } else {
      PutEach(call, *map.object, call[i]);
    }
  }
  // A later statement overrides a key; only the literal itself can have one twice.
  map.object->put_by.clear();
  return map;
}

Datum IsAmong(Call& call) {
  Datum answer = BoolDatum(false, call.span);
  for (std::size_t i = 1; i < call.size(); ++i) {
    const Datum equal = call.run.Compare(call[0], call[i], call.span);
    if (equal.value.Is("true")) return equal;
    if (answer.value.IsKnown()) answer = equal;
  }
  return answer;
}

/// What an unknown key or index leads to may be changed unseen.
Datum AnyItem(Call& call) {
  for (const Datum& item : std::vector(call.self().items)) call.run.Escape(item, call.span);
  for (const auto& [key, slot] : call.self().fields) {
    if (slot.datum.As("Map") != nullptr) call.run.Escape(slot.datum, call.span);
  }
  // The deployment may choose the key, as in `by_stage[stage]`.
  for (const Setting& entry : call.self().settings) call.run.Compare(call[0], KnownDatum(entry.key, {}), call.span);
  Datum item = UnknownDatum({Cause::kLookUp}, call.span);
  const bool is_chosen = !VariableBehind(call[0].value).empty() && !call.written.empty();
  if (is_chosen && call.run.recorder().alternatives().NoteTest(call.written[0], call[0].value))
    item.value = {.span = call.span, .via = {call.written[0].span}, .cause = {Cause::kCondition}};
  return item;
}

Datum SequenceItem(Call& call) {
  if (const Object* range = call[0].As("Slice"))
    return Slice(call, call.receiver, (*range)["first"], (*range)["bound"]);
  std::int64_t index = call[0].value.AsInteger().value_or(INT32_MAX);
  if (index < 0 && !call.self().incomplete) index += std::ssize(call.self().items);
  return index >= 0 && index < std::ssize(call.self().items) ? call.self().items[static_cast<std::size_t>(index)]
                                                             : AnyItem(call);
}

Datum NewSlice(Call& call) {
  Datum range = call.run.NewObject("Slice", call.span);
  range.object->fields = {{"first", {call[0]}}, {"bound", {call[1]}}};
  return range;
}

Datum PartOfText(Call& call) {
  const Object* range = call[0].As("Slice");
  if (range != nullptr) return Slice(call, call.receiver, (*range)["first"], (*range)["bound"]);
  // What is read from a record or from a chosen value stays that.
  Datum item = call.receiver.value.cause.kind == Cause::kCondition ? call.UnknownFrom(call.receiver) : call.Unknown();
  item.result_of = call.receiver.result_of;
  return item;
}

Datum SetListItem(Call& call) {
  const std::int64_t index = call[0].value.AsInteger().value_or(-1);
  if (index < 0 || index >= std::ssize(call.self().items) || !call.run.IsCertain(call.self().born))
    return Builtin(call, "List", "*");
  call.self().items[static_cast<std::size_t>(index)] = call[1];
  return call.receiver;
}

Datum SetItem(Call& call) {
  PutSetting(call, call.self(), call[0], call[1].object != nullptr ? call[1] : Datum{call.Passed(1)});
  return call.receiver;
}

void Extend(Datum& text, const Value& more) { text = ApplyBinary("+", text, {more}, text.value.span); }

Value TextAt(std::span<const Datum> arguments, std::size_t index) {
  return index < arguments.size() ? TextOf(arguments[index]) : Value();
}

constexpr auto kContainerRows = std::to_array<ApiRow>({
    {"::", "<map>", MapLiteral},
    {"::", "<tuple>", [](Call& call) { return NewTuple(call, call.arguments); }},
    {"::", "<unpack>", Unpack},
    {"::", "<one of>", IsAmong},
    {"::", "<slice>", NewSlice},
    {"String", "<at>", PartOfText},
    {"List", "set", SetListItem},
    {"Map", "<at>", MapItem},
    {"Map", "set", SetItem},
    {"Map", "entrySet", [](Call& call) { return PairsOf(call, call.receiver); }},
    {"List|Tuple", "<at>", SequenceItem},
    {"List", "*", [](Call& call) { return Builtin(call, "List", "*"); }},
    {"Map", "*", [](Call& call) { return Builtin(call, "Map", "*"); }},
});

}  // namespace

std::span<const ApiRow> ContainerRows() { return kContainerRows; }

Datum MapItem(Call& call) {
  if (!call[0].IsScalar()) return AnyItem(call);
  const Datum found = Builtin(call, "Map", "get");
  return found.IsNull() ? UnknownDatum({Cause::kLookUp}, call.span) : found;
}

Datum Unpack(Call& call) {
  const auto index = static_cast<std::size_t>(call[1].value.AsInteger().value_or(0));
  const Object* sequence = SequenceOf(call[0]);
  if (sequence != nullptr && index < sequence->items.size()) return sequence->items[index];
  return {.value = Value::Unknown(call[0].value.cause, call.span), .result_of = call[0].result_of};
}

Datum NewTuple(Call& call, std::vector<Datum> items) {
  Datum tuple = call.run.NewObject("Tuple", call.span);
  tuple.object->items = std::move(items);
  return tuple;
}

Datum NewCount(Call& call, const Datum& first, const Datum& bound) {
  return Builtin(call, "IntStream::", "range", {}, {first, bound});
}

void PutSetting(Call& call, Object& map, const Datum& key, const Datum& value) {
  PutEntry(call, map, key, value);
  if (!call.run.IsCertain(map.born)) Share(map, key.value.text);
}

void PutEach(Call& call, Object& map, const Datum& source) { PutNested(call, map, source, 0); }

void PutKeywords(Call& call, Object& map) {
  map.put_by.clear();
  if (call.more) PutEach(call, map, {*call.more});
  for (const Keyword& keyword : call.keywords) {
    PutSetting(call, map, keyword.name, keyword.value);
    map.put_by.clear();
  }
}

Datum PairsOf(Call& call, const Datum& map) {
  Datum pairs = Builtin(call, "Map", "entrySet", map, {});
  for (Datum& entry : pairs.object->items) entry = NewTuple(call, {(*entry.object)["key"], (*entry.object)["value"]});
  return pairs;
}

Datum Printf(Call& call, const Datum& pattern, std::span<const Datum> arguments) {
  if (!pattern.IsScalar()) return call.Unknown();
  Datum result = KnownDatum("", call.span);
  std::string_view rest = pattern.value.text;
  for (std::size_t next = 0, at = rest.find('%'); at != std::string_view::npos; at = rest.find('%')) {
    // Python's "%(name)s" takes from a map.
    const std::size_t close = rest.substr(at + 1).starts_with('(') ? rest.find(')', at) : at;
    const std::size_t code = close == std::string_view::npos ? close : rest.find_first_not_of("lz", close + 1);
    if (code == std::string_view::npos || !Contains("sdiuv%", rest.substr(code, 1))) return call.Unknown();
    Extend(result, Value::Known(std::string(rest.substr(0, at))));
    if (close != at) {
      const Datum key = KnownDatum(std::string(rest.substr(at + 2, close - at - 2)), {});
      const bool has_map = !arguments.empty() && arguments[0].As("Map") != nullptr;
      Extend(result, has_map ? TextOf(Builtin(call, "Map", "get", arguments[0], {key})) : Value());
    } else {
      Extend(result, rest[code] == '%' ? Value::Known("%") : TextAt(arguments, next++));
    }
    rest.remove_prefix(code + 1);
  }
  Extend(result, Value::Known(std::string(rest)));
  return result;
}

Datum FillBraces(Call& call, const Datum& pattern, std::span<const Datum> arguments) {
  if (!pattern.IsScalar() || Contains(pattern.value.text, "{{")) return call.Unknown();
  Datum result = KnownDatum("", call.span);
  std::string_view rest = pattern.value.text;
  for (std::size_t next = 0, at = rest.find('{'); at != std::string_view::npos; at = rest.find('{'), ++next) {
    const std::size_t close = rest.find('}', at);
    if (close == std::string_view::npos) return call.Unknown();
    const std::string_view name = rest.substr(at + 1, close - at - 1);
    const std::optional<std::int64_t> index = name.empty() ? static_cast<std::int64_t>(next) : ParseInteger(name);
    Extend(result, Value::Known(std::string(rest.substr(0, at))));
    Extend(result, index ? TextAt(arguments, static_cast<std::size_t>(*index)) : TextOf(call.Given(name)));
    rest.remove_prefix(close + 1);
  }
  Extend(result, Value::Known(std::string(rest)));
  return result;
}

Datum TextOfFirstArgument(Call& call) { return {.value = TextOf(call[0]), .may_be_unset = call[0].may_be_unset}; }

Datum IntegerOfFirstArgument(Call& call) {
  Datum number = call[0].object != nullptr ? call.Unknown() : Convert(call[0], ValueType::kLong);
  number.unassigned = false;
  return number;
}

}  // namespace kafkalint
