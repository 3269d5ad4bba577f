#include <algorithm>
#include <array>

#include "languages/go/language.h"
#include "languages/go/rows.h"
#include "languages/go/time_rows.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/client_api.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"
#include "resolve/code/waits.h"

// Go's built-ins and standard library.
namespace kafkalint::go {
namespace {

/// What `range` yields: tuples of an index or a key, and a value.
Datum RangeItems(Call& call) {
  if (call[0].As("Map") != nullptr) return PairsOf(call, call[0]);
  if (call[0].value.type == ValueType::kLong) return NewCount(call, KnownDatum("0", {}, ValueType::kLong), call[0]);
  if (call[0].result_of) {
    Datum pairs = call.run.NewObject("Range", call.span);
    pairs.object->fields = {{"count", {call.Unknown()}}, {"item", {NewTuple(call, {call[0], call[0]})}}};
    pairs.result_of = call[0].result_of;
    return pairs;
  }
  if (call[0].As("Channel") != nullptr) return NewInput(call);
  if (call[0].As("List") == nullptr) return call.UnknownFrom(call[0]);
  Datum pairs = Builtin(call, "List::", "copyOf");
  std::vector<Datum>& items = pairs.object->items;
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i] = NewTuple(call, {KnownDatum(std::to_string(i), call.span, ValueType::kLong), items[i]});
  return pairs;
}

/// A second value, such as an error or `ok`, may come with anything.
Datum UnpackResults(Call& call) {
  if (call[0].As("Tuple") != nullptr) return Unpack(call);
  return call[1].value.Is("0") ? call[0] : Datum{Value::Unknown(call[0].value.cause, call.span)};
}

Datum AppendToSlice(Call& call) {
  if (call[0].IsNull()) call.arguments[0] = call.run.NewList({}, call.span);
  // What is added is still there, after items that are not known.
  if (call.size() > 0 && call[0].object == nullptr) {
    call.arguments[0] = call.run.NewList({}, call.span);
    call[0].object->incomplete = true;
  }
  if (call[0].As("List") == nullptr) return Datum{.unassigned = true};
  // In a loop that is not unrolled, one round stands for all.
  Datum added = call.run.NewList({call.arguments.begin() + 1, call.arguments.end()}, call.span);
  added.object->incomplete = call.more.has_value() || call.run.RepeatsOn(call[0].object->born);
  return Builtin(call, "List", "plus", call[0], {added});
}

Datum GetVariable(Call& call) {
  const Datum value = EnvironmentVariable(call, call[0]);
  return value.IsNull() ? KnownDatum("", call.span) : value;
}

Datum LookUpVariable(Call& call) {
  const Datum value = EnvironmentVariable(call, call[0]);
  const Datum is_set = value.may_be_unset ? Datum{value.value} : BoolDatum(!value.IsNull(), call.span);
  return NewTuple(call, {GetVariable(call), is_set});
}

Datum ParseTruth(Call& call) {
  const Datum truth = ConvertSetting(call, call[0], {}, {"bool"}, {});
  if (call[0].value.Is(""))
    return NewTuple(call, {BoolDatum(false, call.span), call.run.NewObject("error", call.span)});
  return NewTuple(call, {truth, truth.IsScalar() ? NullDatum(call.span) : call.UnknownFrom(truth)});
}

/// The first argument that is not empty.
Datum FirstSet(Call& call) {
  Datum value = {.unassigned = true};
  for (auto each = call.arguments.rbegin(); each != call.arguments.rend(); ++each) {
    if (value.unassigned || !each->value.Is("")) value = GivenOr(call, *each, value);
  }
  return value;
}

/// `sync.Once` runs it the first time, whoever comes first.
Datum DoOnce(Call& call) {
  if (!call[0].IsFunction()) return ReturnUnknown(call);
  const Span place = call[0].object->span;
  call[0].object->touched = true;
  if (!std::exchange(
          call.run.Global("once " + std::to_string(place.file) + " " + std::to_string(place.begin), "").touched, true))
    call.run.Detached([&] { call.run.Apply(call[0], {}, call.span); });
  return call.Unknown();
}

/// `value, ok := map[key]`.
Datum LookUpKey(Call& call) {
  Call at{call.run,
          call.scope,
          call.span,
          "<at>",
          call[0],
          {call[1]},
          call.written.subspan(std::min<std::size_t>(1, call.written.size()))};
  const Datum value = call.run.Dispatch(at);
  const Datum has = call[0].As("Map") != nullptr ? Builtin(call, "Map", "get", call[0], {call[1]}) : call.Unknown();
  const bool is_sure = has.object != nullptr || has.value.IsKnown();
  return NewTuple(call, {value, is_sure ? BoolDatum(!has.IsNull(), call.span) : call.Unknown()});
}

/// Only a text, a number and a truth are told apart, and pointers to them. The arguments name the types of a case.
Datum HasType(Call& call) {
  const Value& value = call[0].value;
  if (!call[0].IsScalar()) return call.Unknown();
  const std::string_view own = value.type == ValueType::kText   ? "string"
                               : value.type == ValueType::kBool ? "bool"
                                                                : "int";
  bool is_sure = true;
  for (const Datum& type : std::span(call.arguments).subspan(1)) {
    std::string_view name = type.value.text;
    const bool is_pointer = name.starts_with('*');
    name.remove_prefix(is_pointer ? 1 : 0);
    if (name == own && is_pointer == (call[0].place != nullptr)) return BoolDatum(true, call.span);
    // A named type may be any of them underneath, and a number may have any width.
    is_sure =
        is_sure &&
        (name == "string" || name == "bool" || name == "nil" || name.starts_with("[]") || name.starts_with("map[") ||
         (own != "int" && (Contains(name, "int") || name.starts_with("float") || name == "time.Duration")));
  }
  return is_sure ? BoolDatum(false, call.span) : call.Unknown();
}

Datum ZeroLike(Call& call) {
  const ValueType type = call[0].value.type;
  if (!call[0].IsScalar()) return call.Unknown();
  return KnownDatum(type == ValueType::kText ? "" : type == ValueType::kBool ? "false" : "0", call.span, type);
}

/// `make([]T, n)`, whose items are set one by one.
Datum MakeSlice(Call& call) {
  const std::int64_t size = call[0].value.AsInteger().value_or(-1);
  if (size < 0 || size > 256) return call.Unknown();
  return call.run.NewList(std::vector(static_cast<std::size_t>(size), call.Unknown()), call.span);
}

/// The function gives what its first call gave.
Datum CallOnce(Call& call) {
  Object& once = call.self();
  if (!std::exchange(once.touched, true))
    call.run.Detached([&] { once.fields["result"].datum = call.run.Apply(once["function"], {}, call.span); });
  return once["result"];
}

Datum ParseNumber(Call& call) {
  const Datum number = IntegerOfFirstArgument(call);
  return NewTuple(call, {number, number.IsScalar() ? NullDatum(call.span) : call.Unknown()});
}

constexpr auto kGoRows = std::to_array<ApiRow>({
    {"::", "<items>", RangeItems},
    {"::", "<unpack>", UnpackResults},
    {"Struct", "*", ReturnUnknown},
    {"::", "append", AppendToSlice},
    {"::", "len",
     [](Call& call) {
       if (call[0].As("List") != nullptr) return Builtin(call, "List", "size", call[0], {});
       if (call[0].As("Map") != nullptr)
         return Builtin(call, "List", "size", Builtin(call, "Map", "keySet", call[0], {}), {});
       if (!call[0].IsScalar()) return Datum{call.UnknownFrom(call[0]).value};
       Datum length = call[0];
       length.value.type = ValueType::kLong;
       length.value.text = std::to_string(length.value.text.size());
       return length;
     }},
    {"::", "delete",
     [](Call& call) {
       return call[0].As("Map") != nullptr ? Builtin(call, "Map", "remove", call[0], {call[1]}) : call.Unknown();
     }},
    {"::", "int|int16|int32|int64|uint|uint32|uint64",
     [](Call& call) {
       return call[0].value.type == ValueType::kDouble || call[0].unassigned ? call.Unknown() : call[0];
     }},
    {"::", "string|strconv.Itoa|strconv.FormatBool",
     [](Call& call) { return call[0].As("File") != nullptr ? call[0] : TextOfFirstArgument(call); }},
    {"::", "strconv.Atoi", ParseNumber},
    {"::", "strconv.ParseBool", ParseTruth},
    {"::", "os.Getenv", GetVariable},
    {"::", "os.LookupEnv|syscall.Getenv", LookUpVariable},
    {"::", "cmp.Or", FirstSet},
    {"String", "Do", DoOnce},
    {"::", "sync.OnceValue|sync.OnceValues",
     [](Call& call) {
       Datum once = call.run.NewObject("Once", call.span);
       once.object->fields["function"].datum = call[0];
       return once;
     }},
    {"Once", "operator()", CallOnce},
    {"::", "<look up>", LookUpKey},
    {"::", "<make>", MakeSlice},
    {"::", "<channel>", [](Call& call) { return call.run.NewObject("Channel", call.span); }},
    {"::", "<has type>", HasType},
    {"::", "<zero like>", ZeroLike},
    {"::", "any", ReturnFirstArgument},
    {"::", "maps.Keys|maps.Values|golang.org/x/exp/maps.Keys|golang.org/x/exp/maps.Values",
     [](Call& call) {
       const char* part = call.name.ends_with("Keys") ? "keySet" : "values";
       return call[0].As("Map") != nullptr ? Builtin(call, "Map", part, call[0], {}) : call.UnknownFrom(call[0]);
     }},
    {"::", "slices.Collect|slices.Clone",
     [](Call& call) {
       return call[0].As("List") != nullptr ? Builtin(call, "List::", "copyOf") : call.UnknownFrom(call[0]);
     }},
    {"::", "maps.Copy",
     [](Call& call) {
       if (call[0].As("Map") != nullptr) PutEach(call, *call[0].object, call[1]);
       return call.Unknown();
     }},
    {"::", "math/rand.Intn|math/rand.Int31n|math/rand/v2.IntN",
     [](Call& call) { return Builtin(call, "Any", "nextInt"); }},
});

}  // namespace

const ApiTable& Rows() {
  static const ApiTable kTable(WithClientRows(kLanguage.name, {ContainerRows(), kGoRows, TextRows(), FileRows(),
                                                               FlagRows(), ViperRows(), InjectionRows(), TimeRows()}));
  return kTable;
}

}  // namespace kafkalint::go
