#include <algorithm>
#include <array>

#include "languages/python/language.h"
#include "languages/python/payload_types.h"
#include "languages/python/rows.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/client_api.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"
#include "resolve/code/waits.h"
#include "resolve/units/unit_evaluator.h"

// Python's built-in functions, texts, lists and dicts.
namespace kafkalint::python {
namespace {

Datum Items(Call& call) {
  if (call[0].object != nullptr && call[0].object->client) return TraceCall(call, call[0], Effect::Kind::kPolled);
  if (call[0].As("Map") != nullptr) return Builtin(call, "Map", "keySet", call[0], {});
  if (const Object* type = call[0].object; type != nullptr && type->owner && type->owner->is_enum)
    return Builtin(call, "Map", "values", MapOfFields(call, call[0], false), {});
  if (call[0].As("File") != nullptr || (call[0].object != nullptr && call[0].object->api == "sys.stdin"))
    return NewInput(call);
  const bool is_walked = call[0].As("List") != nullptr || call[0].As("Range") != nullptr || call[0].result_of;
  return is_walked ? call[0] : call.UnknownFrom(call[0]);
}

/// A pool or a group of tasks waits for its work at the end of a `with`.
Datum Exit(Call& call) {
  const std::string& maker = call[0].value.cause.name;
  if (maker.ends_with("Executor") || maker.ends_with("Pool") || ContainsIgnoreCase(maker, "group"))
    call.run.tracer().Note(Effect::Kind::kWaited, call.span);
  return TraceCall(call, call[0], Effect::Kind::kClosed);
}

Datum Enumerate(Call& call) {
  Datum items = call[0].As("List") != nullptr && call.size() == 1 && call.keywords.empty()
                    ? Builtin(call, "List::", "copyOf")
                    : call.Unknown();
  for (std::size_t i = 0; items.object != nullptr && i < items.object->items.size(); ++i) {
    Datum& item = items.object->items[i];
    item = NewTuple(call, {KnownDatum(std::to_string(i), call.span, ValueType::kLong), item});
  }
  return items;
}

Datum Text(Call& call) {
  Datum text = KnownDatum("", call.span);
  for (const Datum& piece : call.arguments) text = ApplyBinary("+", text, {TextOf(piece)}, call.span);
  text.type.name = "str";
  return text;
}

Datum Holds(Call& call) {
  if (const Object* map = call[1].As("Map"); map != nullptr && call[0].IsScalar()) {
    if (IsEnvironment(*map)) return ApplyBinary("!=", EnvironmentVariable(call, call[0]), NullDatum({}), call.span);
    const Setting* entry = map->settings.Find(call[0].value.text);
    const bool is_sure = entry != nullptr ? entry->value.certainty != Certainty::kUnknown
                                          : map->settings.visibility() == Visibility::kClosed;
    return is_sure ? BoolDatum(entry != nullptr, call.span) : call.Unknown();
  }
  if (call[1].object != nullptr && call[1].object->api == "ConfigParser")
    return (*call[1].object)[call[0].value.text].object != nullptr ? BoolDatum(true, call.span) : call.Unknown();
  if (call[1].As("List") == nullptr) return Builtin(call, "String", "contains", {call[1].value}, {call[0]});
  Call choice{call.run, call.scope, call.span, call.name, {}, ItemsOf(call[1])};
  choice.arguments.insert(choice.arguments.begin(), call[0]);
  return Rows().Find("::", "<one of>")->run(choice);
}

Datum Percent(Call& call) {
  if (call[0].value.type == ValueType::kText && call[0].IsScalar()) return Printf(call, call[0], ItemsOf(call[1]));
  return ApplyBinary("%", call[0], call[1], call.span);
}

Datum Power(Call& call) {
  const std::int64_t exponent = call[1].value.AsInteger().value_or(-1);
  if (exponent < 0 || exponent > 40) return call.Unknown();
  Datum result = KnownDatum("1", call.span, ValueType::kLong);
  for (std::int64_t i = 0; i < exponent; ++i) result = ApplyBinary("*", result, call[0], call.span);
  return result;
}

Datum Dict(Call& call) {
  Datum map = NewMap(call.run, {}, call.span);
  for (const Datum& source : call.arguments) {
    const bool is_model = source.object != nullptr && source.object->owner;
    PutEach(call, *map.object, is_model ? MapOfFields(call, source, false) : source);
  }
  PutKeywords(call, *map.object);
  return map;
}

Datum Union(Call& call) {
  if (call[0].As("List") != nullptr) return Builtin(call, "List", "plus", call[0], {call[1]});
  return call[0].As("Map") != nullptr || call[1].As("Map") != nullptr ? Dict(call) : call.Unknown();
}

Datum Update(Call& call) {
  for (const Datum& source : call.arguments) PutEach(call, call.self(), source);
  PutKeywords(call, call.self());
  return NullDatum(call.span);
}

Datum CopyObject(Call& call) {
  if (call[0].As("Map") != nullptr) return Dict(call);
  if (call[0].object != nullptr && call[0].object->kind == Object::Kind::kInstance) {
    call.receiver = call[0];
    return Rows().Find("Instance", "copy")->run(call);
  }
  return call[0].As("List") != nullptr ? Builtin(call, "List::", "copyOf") : call.Unknown();
}

Datum GetFromDict(Call& call) { return call[0].IsScalar() ? Builtin(call, "Map", "get") : MapItem(call); }

Datum Pop(Call& call) {
  Datum value = GetFromDict(call);
  Builtin(call, "Map", "remove");
  return value;
}

Datum SetDefault(Call& call) {
  if (call.size() != 2) return call.Unknown();
  Builtin(call, "Map", "putIfAbsent");
  return GetFromDict(call);
}

Datum Divide(Call& call) {
  return call[0].As("File") != nullptr ? NewProgramFile(call, JoinedPath(call, call.arguments)) : call.Unknown();
}

/// The options of a configparser's section have no letter case.
Datum ItemOfDict(Call& call) {
  if (call.self().class_name == "section" && call.size() > 0) call.arguments[0].value.text = Lower(call[0].value.text);
  if (call.name == "get" && call.size() == 1) {
    if (const Datum fallback = call.Given("fallback"); !fallback.unassigned) call.arguments.push_back(fallback);
    if (const Datum fallback = call.Given("default"); !fallback.unassigned) call.arguments.push_back(fallback);
  }
  if (const Datum maker = call.self()["<default>"];
      call.name != "get" && maker.object != nullptr && call[0].IsScalar() && Builtin(call, "Map", "get").IsNull()) {
    Call making{call.run, call.scope, call.span, call.name};
    PutEntry(call, call.self(), call[0], UnitRun(call).CallValue(maker, making));
  }
  return call.name == "get" ? GetFromDict(call) : MapItem(call);
}

/// Settings that are not in view, read with a default. A record's fields have no such default.
Datum GetFromUnknown(Call& call) {
  const Datum fallback = call.Given("default", 1);
  const bool is_setting =
      ContainsIgnoreCase(call[0].value.text, "topic") || ContainsIgnoreCase(call[0].value.text, "group");
  if (call.receiver.result_of || call.receiver.value.IsKnown() || call.run.InLoop() || !is_setting ||
      fallback.unassigned)
    return {.value = call.UnknownFrom(call.receiver).value, .may_be_unset = call.receiver.may_be_unset};
  return GivenOr(call, {.value = call.Unknown().value, .may_be_unset = true}, fallback);
}

Datum AsMethodOfText(Call& call) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kJava = {
      {{"lower", "toLowerCase"}, {"upper", "toUpperCase"}, {"startswith", "startsWith"}, {"endswith", "endsWith"}}};
  const auto* other = std::ranges::find(kJava, call.name, &decltype(kJava)::value_type::first);
  return Builtin(call, "String", other != kJava.end() ? other->second : call.name);
}

constexpr auto kPythonRows = std::to_array<ApiRow>({
    {"::", "<items>", Items},
    {"::", "<exit>", Exit},
    {"::", "time.sleep|asyncio.sleep", SleepFor<1'000'000>},
    {"::",
     "requests.get|requests.post|requests.put|requests.patch|requests.delete|requests.request|httpx.get|httpx.post|"
     "httpx.put|httpx.patch|httpx.delete|httpx.request|urllib.request.urlopen|subprocess.run|subprocess.call|"
     "subprocess.check_call|subprocess.check_output|os.system",
     BlockThread},
    {"::", "<text>", Text},
    {"::", "<in>", Holds},
    {"::", "<%>", [](Call& call) { return TextLike(Percent(call), call[0]); }},
    {"::", "<**>", Power},
    {"::", "<union>", Union},
    {"::", "</>", Divide},
    {"::", "bool", [](Call& call) { return TruthOf(call[0], true); }},
    {"::",
     "dict|collections.OrderedDict|collections.UserDict|types.MappingProxyType|typing.TypedDict|typing_extensions."
     "TypedDict",
     Dict},
    {"::", "list|tuple|set|frozenset|sorted",
     [](Call& call) {
       return Builtin(call, "List::", "copyOf", {}, call.size() == 0 ? std::vector<Datum>() : std::vector{Items(call)});
     }},
    {"::", "copy.copy|copy.deepcopy", CopyObject},
    {"::", "enumerate", Enumerate},
    {"::", "range",
     [](Call& call) {
       if (call.size() == 2) return NewCount(call, call[0], call[1]);
       return call.size() == 1 ? NewCount(call, KnownDatum("0", {}, ValueType::kLong), call[0]) : call.Unknown();
     }},
    {"::", "len",
     [](Call& call) {
       // That of a producer is how many records wait, so the program sees to them.
       call.run.tracer().Add(call[0].object, Effect::Kind::kFlushed, call.span);
       return call[0].As("List") != nullptr ? Builtin(call, "List", "size", call[0], {}) : call.Unknown();
     }},
    {"::", "random.randrange",
     [](Call& call) { return call.size() < 3 ? Builtin(call, "Any", "nextInt") : call.Unknown(); }},
    {"::", "random.randint",
     [](Call& call) {
       Datum number = call.Unknown();
       number.highest = call[1].value.AsInteger();
       return number;
     }},
    {"::", "callable|id|repr|yaml.dump", [](Call& call) { return call.Unknown(); }},
    {"Map", "get|<at>", ItemOfDict},
    {"Map", "pop", Pop},
    {"Map", "setdefault", SetDefault},
    {"Map", "update", Update},
    {"Map", "copy", [](Call& call) { return Builtin(call, "Map", "clone"); }},
    {"Map", "items", [](Call& call) { return PairsOf(call, call.receiver); }},
    {"Map", "keys", [](Call& call) { return Builtin(call, "Map", "keySet"); }},
    {"Map", "values", [](Call& call) { return Builtin(call, "Map", "values"); }},
    {"List", "append|add", [](Call& call) { return Builtin(call, "List", "add"); }},
    {"List", "extend", [](Call& call) { return Builtin(call, "List", "addAll"); }},
    {"List", "plus|copy", [](Call& call) { return Builtin(call, "List", "plus"); }},
    {"String", "lower|upper|startswith|endswith|replace", AsMethodOfText},
    {"String", "get", [](Call& call) { return call[0].IsScalar() ? GetFromUnknown(call) : ReturnUnknown(call); }},
    {"String", "get_secret_value", [](Call& call) { return call.receiver.IsNull() ? call.Unknown() : call.receiver; }},
    {"String", "format",
     [](Call& call) { return TextLike(FillBraces(call, call.receiver, call.arguments), call.receiver); }},
    {"String", "join",
     [](Call& call) {
       return call[0].As("List") != nullptr ? Builtin(call, "String::", "join", {}, {call.receiver, call[0]})
                                            : call.Unknown();
     }},
});

}  // namespace

const ApiTable& Rows() {
  static const ApiTable kTable(WithClientRows(
      kLanguage.name,
      {ContainerRows(), kPythonRows, TextRows(), SequenceRows(), ObjectRows(), FileRows(), ConfigParserRows(),
       VariableRows(), OptionRows(), PydanticRows(), WebSettingsRows(), PayloadRows()}));
  return kTable;
}

}  // namespace kafkalint::python
