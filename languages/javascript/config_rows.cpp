#include <array>

#include "languages/javascript/properties.h"
#include "languages/javascript/rows.h"
#include "model/text.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/operators.h"
#include "resolve/units/unit_evaluator.h"

// The packages `config` and `convict`, which lay files and variables over defaults. Both are a "Configuration" whose
// field "values" is the result.
namespace kafkalint::javascript {
namespace {

constexpr int kDeepestSettings = 12;

Datum NewConfiguration(Call& call, const Datum& values) {
  Datum configuration = call.run.NewObject("Configuration", call.span);
  configuration.object->fields["values"].datum = values;
  return configuration;
}

/// A file of the folder `config`, in any format that is read. Null where there is none.
Datum ReadLayer(Call& call, const std::string& stem) {
  for (const char* extension : {".json", ".yaml", ".yml", ".toml"}) {
    const Datum path = KnownDatum("config/" + stem + extension, call.span);
    if (FileExists(call, path).value.Is("true"))
      return ReadAs(call, NewProgramFile(call, path), *SyntaxOf(path.value.text));
  }
  Units& units = UnitRun(call).units();
  for (const char* extension : {".js", ".ts", ".cjs"}) {
    const std::string folder = units.module().folder.empty() ? "" : units.module().folder + "/";
    const SourceFile* file = units.loader().Find(std::string(folder).append("config/").append(stem).append(extension));
    if (file == nullptr) continue;
    const Datum module = call.run.Statics(UnitOf(units.loader().ReadCode(file->id)));
    return PropertyOf(call, module, "default");
  }
  return NullDatum(call.span);
}

/// Replaces each name of a variable with its value.
Datum WithNamedVariables(Call& call, const Datum& names, int depth) {
  if (names.IsScalar()) return EnvironmentVariable(call, names);
  const Object* map = names.As("Map");
  if (map == nullptr || depth > kDeepestSettings) return NullDatum(call.span);
  if (!call.run.TakeStep(call.span)) return call.Unknown();
  if (map->settings.Find("__name") != nullptr) {
    const Datum text = EnvironmentVariable(call, PropertyOf(call, names, "__name"));
    return text.IsScalar() ? ReadAs(call, text, Syntax::kJson) : text;
  }
  const Datum values = NewMap(call.run, {}, call.span);
  for (const Setting& entry : map->settings) {
    SetProperty(call, values, KnownDatum(entry.key, entry.key_span),
                WithNamedVariables(call, OwnProperty(call, names, entry.key), depth + 1));
  }
  return values;
}

/// Files for other stages may replace what the default one says.
void MarkReplaceable(Call& call, const Datum& values, const Cause& cause, int depth) {
  if (values.object == nullptr || depth > kDeepestSettings || !call.run.TakeStep(call.span)) return;
  for (Setting& setting : values.object->settings) {
    if (setting.value.IsKnown() && setting.value.type != ValueType::kNull)
      setting.value = AsFallback({setting.value}, cause).value;
  }
  for (const auto& [name, slot] : values.object->fields) {
    if (slot.datum.As("Map") != nullptr) MarkReplaceable(call, slot.datum, cause, depth + 1);
  }
}

Datum LoadConfig(Call& call) {
  Object& loaded = call.run.Global("config", "");
  if (!loaded["configuration"].unassigned) return loaded["configuration"];
  loaded.fields["configuration"].datum = call.Unknown();
  call.run.Detached([&] {
    Datum named = EnvironmentVariable(call, KnownDatum("NODE_CONFIG_ENV", call.span));
    if (!named.IsScalar()) named = EnvironmentVariable(call, KnownDatum("NODE_ENV", call.span));
    Datum values = ReadLayer(call, "default");
    if (values.IsNull()) return;
    values = DeepMerge(call, values, ReadLayer(call, named.IsScalar() ? named.value.text : "development"));
    values = DeepMerge(call, values, ReadLayer(call, "local"));
    if (!named.IsScalar()) MarkReplaceable(call, values, named.value.cause, 0);
    values = DeepMerge(call, values, WithNamedVariables(call, ReadLayer(call, "custom-environment-variables"), 0));
    loaded.fields["configuration"].datum = NewConfiguration(call, values);
  });
  return loaded["configuration"];
}

/// An entry of convict's schema has a `default`. Any other object is a group of entries.
Datum ValuesOfSchema(Call& call, const Datum& schema, bool of_variables, int depth) {
  const Object* map = schema.As("Map");
  if (map == nullptr || depth > kDeepestSettings) return of_variables ? NullDatum(call.span) : schema;
  if (!call.run.TakeStep(call.span)) return call.Unknown();
  if (map->settings.Find("default") == nullptr) {
    const Datum values = NewMap(call.run, {}, call.span);
    for (const Setting& entry : map->settings) {
      SetProperty(call, values, KnownDatum(entry.key, entry.key_span),
                  ValuesOfSchema(call, OwnProperty(call, schema, entry.key), of_variables, depth + 1));
    }
    return values;
  }
  Datum fallback = PropertyOf(call, schema, "default");
  if (!of_variables) return fallback;
  const Datum name = PropertyOf(call, schema, "env");
  Datum value = name.IsNull() ? name : EnvironmentVariable(call, name);
  if (!value.IsScalar()) return value;
  if (fallback.As("List") != nullptr) return CallMethod(call, value, "split", {KnownDatum(",", {})});
  return fallback.IsScalar() ? Convert(value, fallback.value.type) : value;
}

Datum NewConvict(Call& call) {
  Datum configuration = NewConfiguration(call, ValuesOfSchema(call, call[0], false, 0));
  configuration.object->fields["variables"].datum = ValuesOfSchema(call, call[0], true, 0);
  return configuration;
}

Datum ValuesOf(Call& call) { return DeepMerge(call, call.self()["values"], call.self()["variables"]); }

Datum Load(Call& call) {
  for (const Datum& source : ItemsOf(call[0])) {
    const Syntax syntax = SyntaxOf(PathOf(source).text).value_or(Syntax::kJson);
    const Datum layer = call.name == "load" ? source : ReadAs(call, NewProgramFile(call, source), syntax);
    Datum& values = call.self().fields["values"].datum;
    if (layer.As("Map") == nullptr) MarkReplaceable(call, values, layer.value.cause, 0);
    if (layer.As("Map") != nullptr) values = DeepMerge(call, values, layer);
  }
  return call.receiver;
}

constexpr auto kConfigRows = std::to_array<ApiRow>({
    {"=", "config", LoadConfig},
    {"::", "convict", NewConvict},
    {"Configuration", "get",
     [](Call& call) { return call.size() > 0 ? PropertyAtPath(call, ValuesOf(call), call[0]) : ValuesOf(call); }},
    {"Configuration", "has",
     [](Call& call) {
       const Datum found = PropertyAtPath(call, ValuesOf(call), call[0]);
       return found.object != nullptr || found.value.IsKnown() ? BoolDatum(!found.IsNull(), call.span) : call.Unknown();
     }},
    {"Configuration", "<attribute>", [](Call& call) { return PropertyOf(call, ValuesOf(call), call.name); }},
    {"Configuration", "getProperties", ValuesOf},
    {"Configuration", "load|loadFile", Load},
    {"Configuration", "validate", ReturnReceiver},
});

}  // namespace

std::span<const ApiRow> ConfigRows() { return kConfigRows; }

}  // namespace kafkalint::javascript
