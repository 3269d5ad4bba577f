#include <algorithm>
#include <array>

#include "languages/rust/forms.h"
#include "languages/rust/rows.h"
#include "languages/rust/sources.h"
#include "model/text.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/operators.h"

// The crates config, figment, envy and envconfig, and serde's formats.
namespace kafkalint::rust {
namespace {

constexpr int kDeepestEnvconfig = 4;

std::optional<Syntax> SyntaxNamedIn(std::string_view name) {
  if (ContainsIgnoreCase(name, "toml")) return Syntax::kToml;
  if (ContainsIgnoreCase(name, "json")) return Syntax::kJson;
  return ContainsIgnoreCase(name, "yaml") || Contains(name, "yml") ? std::optional(Syntax::kYaml) : std::nullopt;
}

/// Anything but a file or a literal, such as a record's value, is left to the unknown call.
Datum Decode(Call& call) {
  if (call[0].As("File") == nullptr && !call[0].IsScalar()) return {.unassigned = true};
  return NewSources(call, {ReadAs(call, call[0], SyntaxNamedIn(call.name).value_or(Syntax::kYaml))});
}

/// The config crate tries each format's extension on a name that is no file.
Datum SettingsFile(Call& call) {
  if (call.name.ends_with("from_str") || call.name.ends_with("string")) {
    const auto syntax = SyntaxNamedIn(call[1].object != nullptr ? call[1].object->api : call.name);
    return syntax ? ReadAs(call, call[0], *syntax) : call.Unknown();
  }
  Datum path = call[0];
  std::optional<Syntax> syntax = SyntaxNamedIn(call[1].object != nullptr ? call[1].object->api : call.name);
  const bool has_extension = SyntaxOfSample(path.value.text).has_value();
  for (const char* extension : {".toml", ".json", ".yaml", ".yml", ".ini"}) {
    const Datum longer = ApplyBinary("+", call[0], KnownDatum(extension, {}), call.span);
    if (!has_extension && !SyntaxOfSample(path.value.text) && FileExists(call, longer).IsScalar()) path = longer;
  }
  if (!syntax) syntax = SyntaxOfSample(path.value.text);
  if (syntax) return ReadAs(call, NewProgramFile(call, path), *syntax);
  for (const Syntax each : {Syntax::kToml, Syntax::kYaml, Syntax::kJson}) {
    Datum document = ReadAs(call, NewProgramFile(call, path), each);
    if (document.object != nullptr || each == Syntax::kJson) return document;
  }
  return call.Unknown();
}

Datum NewVariables(Call& call) {
  Datum variables = call.run.NewObject("Variables", call.span);
  variables.object->class_name = call.name.substr(0, call.name.find('.'));
  if (call.size() > 0) variables.object->fields["prefix"].datum = call[0];
  return variables;
}

Datum SetVariablesOption(Call& call) {
  call.self().fields[call.name == "split" ? "separator" : std::string(call.name)].datum = call[0];
  return call.receiver;
}

/// The config crate puts a separator after the prefix, where the others' prefixes have their own.
Datum Finished(Call& call, const Object& variables) {
  const auto is_open = [](const auto& field) { return !field.second.datum.IsScalar(); };
  if (std::ranges::any_of(variables.fields, is_open)) return call.Unknown();
  Datum layer = call.run.NewObject("Variables", call.span);
  layer.object->fields = variables.fields;
  if (variables.class_name != "config" || variables["prefix"].unassigned) return layer;
  const Datum& stated =
      variables["prefix_separator"].unassigned ? variables["separator"] : variables["prefix_separator"];
  layer.object->fields["prefix"].datum.value.text += stated.unassigned ? "_" : stated.value.text;
  return layer;
}

std::vector<Datum> LayersOf(Call& call, const Datum& source) {
  if (const Object* sources = source.As("Sources")) return sources->items;
  if (const Object* variables = source.As("Variables")) return {Finished(call, *variables)};
  const Datum document = Serialize(call, source);
  if (document.As("Map") != nullptr || document.may_be_unset) return {document};
  // What it has is not seen, so a default may as well hold.
  return {
      {.value = Value::Unknown({Cause::kUnfollowedSource, "a source of settings"}, call.span), .may_be_unset = true}};
}

/// Defaults lie below the sources and overrides above them, in whatever order they are added.
Datum AddLayers(Call& call) {
  const Object& before = call.self();
  const bool is_default = call.name == "set_default";
  const bool is_override = call.name.starts_with("set_override") || call.name == "set";
  if (call.name == "set_override_option" && call[1].IsNull()) return call.receiver;
  std::vector<Datum> added = LayersOf(call, call[0]);
  if (is_default || is_override) added = {DocumentWith(call, call[0], call[1])};
  if (const Object* pair = call[0].As("Tuple"); pair != nullptr && pair->items.size() == 2)
    added = {DocumentWith(call, pair->items[0], pair->items[1])};
  // A document keeps no note that its value may be missing, so the value is its own layer's last word.
  if (call.name == "set_override_option" && call[1].may_be_unset) added = LayersOf(call, call.Unknown());
  const std::int64_t overrides = before["overrides"].value.AsInteger().value_or(0);
  const bool is_weakest = is_default || call.name == "join" || call.name == "adjoin";
  std::vector<Datum> layers = before.items;
  layers.insert(is_weakest ? layers.begin() : layers.end() - (is_override ? 0 : overrides), added.begin(), added.end());
  Datum after = NewSources(call, std::move(layers));
  after.object->fields["overrides"].datum = {Value::Number(overrides + (is_override ? std::ssize(added) : 0))};
  // Before 0.12, the config crate changes the object itself.
  if (before.class_name == "mutable") {
    call.self().items = after.object->items;
    call.self().fields = after.object->fields;
    return call.receiver;
  }
  return after;
}

/// The layers that only one side has are there under the test.
Datum MergeSources(Call& call) {
  const bool is_longer = call.self().items.size() >= call[0].object->items.size();
  const Object& longer = is_longer ? call.self() : *call[0].object;
  const Object& shorter = is_longer ? *call[0].object : call.self();
  const auto has = [](const Object& sources, const Datum& layer) {
    return std::ranges::any_of(sources.items, [&](const Datum& each) { return each.value.span == layer.value.span; });
  };
  const auto perhaps = [&](const Datum& layer) {
    Datum wrapped = call.run.NewObject("Perhaps", layer.value.span);
    wrapped.object->fields = {{"layer", {layer}}, {"test", {UnknownDatum({}, call.run.OpenTest())}}};
    return wrapped;
  };
  std::vector<Datum> layers;
  layers.reserve(longer.items.size() + shorter.items.size());
  for (const Datum& layer : longer.items) layers.push_back(has(shorter, layer) ? layer : perhaps(layer));
  for (const Datum& layer : shorter.items) {
    if (!has(longer, layer)) layers.push_back(perhaps(layer));
  }
  return NewSources(call, std::move(layers), PathOfSources(longer));
}

Datum PartOfSources(Call& call) {
  if (!call[0].IsScalar()) return call.UnknownFrom(call[0]);
  KeyPath path = PathOfSources(call.self());
  for (const std::string_view key : Split(call[0].value.text, '.')) path.emplace_back(key);
  Datum part = NewSources(call, call.self().items, path);
  const std::string_view type = call.name == "get_int" ? "int" : call.name == "get_bool" ? "bool" : "string";
  const bool is_typed = call.name.starts_with("get_");
  if (!is_typed && (call.name == "focus" || !KeysBelow(call, *part.object, path).empty())) return part;
  const Datum found = FindSetting(call, *part.object, path, {.unassigned = true});
  if (found.unassigned)
    return {.value = Value::Unknown({Cause::kNotSet, call[0].value.text}, call.span), .may_be_unset = true};
  if (!is_typed && !found.value.IsKnown() && found.object == nullptr) return part;
  return is_typed ? Parsed(call, found, {.type = {std::string(type)}}) : found;
}

Datum NoSources(Call& call) {
  Datum sources = NewSources(call, {});
  if (IsAmong(call.name, "config.Config.new config.Config.default")) sources.object->class_name = "mutable";
  return sources;
}

Datum FromVariables(Call& call) {
  return NewSources(call,
                    LayersOf(call, call.receiver.As("Variables") != nullptr ? call.receiver : NewVariables(call)));
}

Datum ReadEnvconfigAt(Call& call, ClassRef type, int depth) {
  RustEvaluator& run = RustRun(call);
  if (!type || depth > kDeepestEnvconfig) return call.Unknown();
  Datum made = run.Blank(type, call.span);
  for (const Variable& field : type->fields) {
    const auto argument = [&](std::string_view key) -> const Expr& {
      return AttributeArgument(field.annotations, "envconfig", key);
    };
    if (field.is_static) continue;
    const ResolvedType declared = run.rust().Resolve(type, field.type);
    Datum value = argument("nested") ? ReadEnvconfigAt(call, declared.own, depth + 1) : Datum{.unassigned = true};
    if (value.unassigned) {
      const Datum name = KnownDatum(argument("from") ? argument("from").text : Upper(field.name), field.span);
      if (argument("default")) value = run.EvaluateIn(type, argument("default"));
      value = Parsed(call, VariableOr(call, name, value), WithoutOption(call, declared));
      if (declared.type.name != "Option") value = Unwrapped(call, value);
    }
    made.object->fields[field.name] = {value, made.object->born};
  }
  return made;
}

constexpr auto kSourceRows = std::to_array<ApiRow>({
    {"::",
     "toml.from_str|toml.from_slice|toml.de.from_str|serde_json.from_str|serde_json.from_slice|serde_json.from_reader|"
     "serde_yaml.from_str|serde_yaml.from_slice|serde_yaml.from_reader|serde_yml.from_str|serde_yml.from_reader|"
     "serde_yaml_ng.from_str|serde_yaml_ng.from_reader",
     Decode},
    {"::",
     "config.Config.builder|config.Config.new|config.Config.default|config.ConfigBuilder.default|figment.Figment.new",
     NoSources},
    {"::", "figment.Figment.from|config.Config.try_from",
     [](Call& call) { return NewSources(call, LayersOf(call, call[0])); }},
    {"::", "figment.Serialized.defaults|figment.Serialized.globals|figment.Serialized.from",
     [](Call& call) { return Serialize(call, call[0]); }},
    {"::", "figment.Serialized.default", [](Call& call) { return DocumentWith(call, call[0], call[1]); }},
    {"::",
     "config.File.with_name|config.File.from|config.File.new|config.File.from_str|figment.Toml.file|figment.Yaml.file|"
     "figment.Json.file|figment.Toml.file_exact|figment.Yaml.file_exact|figment.Toml.string|figment.Yaml.string",
     SettingsFile},
    {"Map|String", "required|format", ReturnReceiver},
    {"::",
     "config.Environment.with_prefix|config.Environment.default|config.Environment.new|figment.Env.prefixed|"
     "figment.Env.raw|envy.prefixed",
     NewVariables},
    {"Variables", "prefix|separator|prefix_separator|split|ignore_empty", SetVariablesOption},
    {"Variables", "try_parsing|list_separator|with_list_parse_key|global", ReturnReceiver},
    {"Variables", "from_env", FromVariables},
    {"::", "envy.from_env", FromVariables},
    {"Sources", "add_source|merge|admerge|join|adjoin|set_default|set_override|set_override_option|set", AddLayers},
    {"Sources", "<merge>", MergeSources},
    {"Sources", "build|build_cloned|try_deserialize|extract|extract_lossy", ReturnReceiver},
    {"Sources", "get|get_string|get_str|get_int|get_bool|extract_inner|focus", PartOfSources},
});

}  // namespace

std::span<const ApiRow> SourceRows() { return kSourceRows; }

Datum ReadEnvconfig(Call& call, ClassRef type) { return ReadEnvconfigAt(call, type, 0); }

}  // namespace kafkalint::rust
