#include <algorithm>
#include <array>

#include "languages/go/language.h"
#include "resolve/builtins/containers.h"
#include "resolve/code/client_api.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"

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
    return pairs;
  }
  if (call[0].As("List") == nullptr) return call.Unknown();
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
  if (call[0].As("List") == nullptr) return Datum{.unassigned = true};
  // In a loop that is not unrolled, one round stands for all.
  Datum added = call.run.NewList({call.arguments.begin() + 1, call.arguments.end()}, call.span);
  added.object->incomplete = call.more.has_value() || call.run.RepeatsOn(call[0].object->born);
  return Builtin(call, "List", "plus", call[0], {added});
}

Datum LookUpVariable(Call& call) {
  const Datum value = EnvironmentVariable(call, call[0]);
  return NewTuple(call, {value, value.may_be_unset ? call.Unknown() : BoolDatum(true, call.span)});
}

Datum ParseNumber(Call& call) {
  const Datum number = IntegerOfFirstArgument(call);
  return NewTuple(call, {number, number.IsScalar() ? NullDatum(call.span) : call.Unknown()});
}

Datum BindOption(Call& call) {
  if (call[0].place != nullptr) call[0].place->datum = OptionDefault(call, call[1].value.text, call[2]);
  return call.Unknown();
}

Datum OnFirstArgument(Call& call, std::string_view method) {
  if (call.size() == 0) return call.Unknown();
  return Builtin(call, "String", method, {call[0].value}, {call.arguments.begin() + 1, call.arguments.end()});
}

constexpr auto kGoRows = std::to_array<ApiRow>({
    {"::", "<items>", RangeItems},
    {"::", "<unpack>", UnpackResults},
    {"Struct", "*", ReturnUnknown},
    {"::", "append", AppendToSlice},
    {"::", "len",
     [](Call& call) {
       if (call[0].As("List") != nullptr) return Builtin(call, "List", "size", call[0], {});
       Datum length = call[0].IsScalar() ? call[0] : call.Unknown();
       if (length.IsScalar())
         length.value = {.certainty = length.value.certainty,
                         .type = ValueType::kLong,
                         .text = std::to_string(length.value.text.size())};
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
    {"::", "string|strconv.Itoa|strconv.FormatBool", TextOfFirstArgument},
    {"::", "strconv.Atoi", ParseNumber},
    {"::", "os.Getenv", [](Call& call) { return EnvironmentVariable(call, call[0]); }},
    {"::", "os.LookupEnv", LookUpVariable},
    {"::", "flag.String|flag.Int|flag.Int64",
     [](Call& call) { return OptionDefault(call, call[0].value.text, call[1]); }},
    {"::", "flag.StringVar|flag.IntVar|flag.Int64Var", BindOption},
    {"::", "fmt.Sprintf",
     [](Call& call) {
       return Printf(call, call[0], std::span(call.arguments).subspan(std::min<std::size_t>(1, call.size())));
     }},
    {"::", "strings.Split", [](Call& call) { return OnFirstArgument(call, "split"); }},
    {"::", "strings.TrimSpace", [](Call& call) { return OnFirstArgument(call, "trim"); }},
    {"::", "strings.ToLower", [](Call& call) { return OnFirstArgument(call, "toLowerCase"); }},
    {"::", "strings.ToUpper", [](Call& call) { return OnFirstArgument(call, "toUpperCase"); }},
    {"::", "strings.Join",
     [](Call& call) {
       return call[0].As("List") != nullptr ? Builtin(call, "String::", "join", {}, {call[1], call[0]})
                                            : call.Unknown();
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
  static const ApiTable kTable(WithClientRows(kLanguage.name, {ContainerRows(), kGoRows}));
  return kTable;
}

}  // namespace kafkalint::go
