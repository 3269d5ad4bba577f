#include <algorithm>
#include <array>

#include "languages/python/language.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/client_api.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"

// Python's built-ins, and the libraries that programs take their settings with.
namespace kafkalint::python {
namespace {

Datum Items(Call& call) {
  if (call[0].object != nullptr && call[0].object->client) return TraceCall(call, call[0], Effect::Kind::kPolled);
  if (call[0].As("Map") != nullptr) return Builtin(call, "Map", "keySet", call[0], {});
  return call[0].As("List") != nullptr || call[0].As("Range") != nullptr || call[0].result_of ? call[0]
                                                                                              : call.Unknown();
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
  return text;
}

Datum Holds(Call& call) {
  if (const Object* map = call[1].As("Map"); map != nullptr && call[0].IsScalar()) {
    const Setting* entry = map->settings.Find(call[0].value.text);
    const bool is_sure = entry != nullptr ? entry->value.certainty != Certainty::kUnknown
                                          : map->settings.visibility() == Visibility::kClosed;
    return is_sure ? BoolDatum(entry != nullptr, call.span) : call.Unknown();
  }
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
  for (const Datum& source : call.arguments) PutEach(call, *map.object, source);
  PutKeywords(call, *map.object);
  return map;
}

Datum Union(Call& call) {
  return call[0].As("Map") != nullptr || call[1].As("Map") != nullptr ? Dict(call) : call.Unknown();
}

Datum Update(Call& call) {
  for (const Datum& source : call.arguments) PutEach(call, call.self(), source);
  PutKeywords(call, call.self());
  return NullDatum(call.span);
}

Datum CopyObject(Call& call) {
  if (call[0].As("Map") != nullptr) return Dict(call);
  return call[0].As("List") != nullptr ? Builtin(call, "List::", "copyOf") : call.Unknown();
}

Datum GetFromDict(Call& call) {
  return call[0].IsScalar() ? Builtin(call, "Map", "get") : Rows().Find("Map", "<at>")->run(call);
}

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

Datum GetEnv(Call& call) {
  const Datum value = EnvironmentVariable(call, call[0]);
  const Datum fallback = call.Given("default", 1);
  return value.may_be_unset && fallback.IsScalar() && !fallback.value.Is("") ? AsFallback(fallback) : value;
}

/// The default of a dataclass's or a pydantic model's field.
Datum FieldDefault(Call& call) {
  const Datum factory = call.Given("default_factory");
  if (!factory.unassigned) return call.run.Apply(factory, {}, call.span);
  const bool has_other_name =
      !call.Given("env").unassigned || !call.Given("alias").unassigned || !call.Given("validation_alias").unassigned;
  Datum fallback = call.Given("default", 0);
  if (!has_other_name) return fallback;
  for (const std::string_view keyword : {"env", "alias", "validation_alias"}) {
    const Datum value = EnvironmentVariable(call, call.Given(keyword));
    if (!value.may_be_unset) return value;
  }
  return AsFallback(fallback);
}

/// pydantic's settings take each field from the variable of that name, which may have a prefix.
Datum InstanceField(Call& call) {
  const auto is_settings = [](ClassRef type) {
    return std::ranges::any_of(type->supertypes,
                               [](const TypeName& above) { return above.name.ends_with("BaseSettings"); });
  };
  if (std::ranges::none_of(call.run.program().Lineage(call.self().owner), is_settings) ||
      (call[0].object != nullptr && call[0].As("List") == nullptr))
    return call[0];
  if (const Workload* workload = call.run.recorder().application().workload) {
    const std::string name = Upper(call.name);
    for (const Setting& variable : workload->variables) {
      if (!Upper(variable.key).ends_with(name) || variable.key.starts_with("KUBERNETES_")) continue;
      if (variable.key.size() != name.size() || call[0].object != nullptr)
        return UnknownDatum({Cause::kChangedBy, "a variable of the deployment"}, variable.key_span);
      const bool converts = call[0].IsScalar() && call[0].value.type != ValueType::kText;
      return converts ? Convert({variable.value}, call[0].value.type) : Datum{variable.value};
    }
    if (const Value& gap = workload->variables.gap(); MaySetAnyVariable(gap.cause))
      return UnknownDatum(gap.cause, gap.span);
  }
  return AsFallback(call[0]);
}

Datum AddOption(Call& call) {
  std::string name = call.Given("dest").value.text;
  Datum value = call.Given("default");
  for (const Datum& flag : call.arguments) {
    const std::string& text = flag.value.text;
    const std::string bare = text.substr(std::min(text.find_first_not_of('-'), text.size()));
    if (name.empty() && (text.starts_with("--") || call.size() == 1)) name = ReplaceAll(bare, "-", "_");
    value = OptionDefault(call, bare, value);
  }
  // argparse puts a default that is a string through `type`.
  const bool is_converted = !call.Given("type").unassigned && value.value.type == ValueType::kText &&
                            call.Given("type").value.cause != Cause{Cause::kNotFound, "str"};
  if (!is_converted) call.self().fields[name].datum = value;
  return call.Unknown();
}

Datum AsMethodOfText(Call& call) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kJava = {{{"lower", "toLowerCase"},
                                                                                          {"upper", "toUpperCase"},
                                                                                          {"startswith", "startsWith"},
                                                                                          {"endswith", "endsWith"},
                                                                                          {"strip", "trim"}}};
  if (call.name == "strip" && call.size() > 0) return call.Unknown();
  const auto* other = std::ranges::find(kJava, call.name, &decltype(kJava)::value_type::first);
  return Builtin(call, "String", other != kJava.end() ? other->second : call.name);
}

constexpr auto kPythonRows = std::to_array<ApiRow>({
    {"::", "<items>", Items},
    {"::", "<exit>", [](Call& call) { return TraceCall(call, call[0], Effect::Kind::kClosed); }},
    {"::", "<text>", Text},
    {"::", "<in>", Holds},
    {"::", "<%>", Percent},
    {"::", "<**>", Power},
    {"::", "<union>", Union},
    {"::", "<field>", InstanceField},
    {"::", "dict|collections.OrderedDict", Dict},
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
       return call[0].As("List") != nullptr ? Builtin(call, "List", "size", call[0], {}) : call.Unknown();
     }},
    {"::", "str|bytes", TextOfFirstArgument},
    {"::", "int", IntegerOfFirstArgument},
    {"::", "random.randrange",
     [](Call& call) { return call.size() < 3 ? Builtin(call, "Any", "nextInt") : call.Unknown(); }},
    {"::", "random.randint",
     [](Call& call) {
       Datum number = call.Unknown();
       number.highest = call[1].value.AsInteger();
       return number;
     }},
    {"::", "</>|isinstance|hasattr|callable|type|id|repr|json.dumps|yaml.dump",
     [](Call& call) { return call.Unknown(); }},
    {"::", "os.getenv", GetEnv},
    {"=", "os.environ", [](Call& call) { return Builtin(call, "System::", "getenv"); }},
    {"::", "dataclasses.field|pydantic.Field", FieldDefault},
    {"::", "argparse.ArgumentParser", [](Call& call) { return call.run.NewObject("Options", call.span); }},
    {"Options", "add_argument", AddOption},
    {"Options", "parse_args", ReturnReceiver},
    {"Options", "set_defaults",
     [](Call& call) {
       call.self().fields.clear();
       return Datum(call.Unknown());
     }},
    {"Map", "get", GetFromDict},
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
    {"String", "lower|upper|startswith|endswith|strip|split|replace", AsMethodOfText},
    {"String", "encode|decode", [](Call& call) { return call.receiver.IsNull() ? call.Unknown() : call.receiver; }},
    {"String", "format", [](Call& call) { return FillBraces(call, call.receiver, call.arguments); }},
    {"String", "join",
     [](Call& call) {
       return call[0].As("List") != nullptr ? Builtin(call, "String::", "join", {}, {call.receiver, call[0]})
                                            : call.Unknown();
     }},
});

}  // namespace

const ApiTable& Rows() {
  static const ApiTable kTable(WithClientRows(kLanguage.name, {ContainerRows(), kPythonRows}));
  return kTable;
}

}  // namespace kafkalint::python
