// IConfiguration, its sections and its builder, which are all one type here.

#include <algorithm>
#include <array>

#include "languages/csharp/evaluator.h"
#include "languages/csharp/host/binder.h"
#include "languages/csharp/language.h"
#include "model/text.h"
#include "resolve/builtins/maps.h"

namespace kafkalint::csharp {
namespace {

Section Own(Call& call) { return *Run(call).host().SectionOf(call.receiver); }

/// Nothing for a key that is not known, which may be any below its known start.
std::optional<Section> Below(Call& call, const Datum& key) {
  if (key.IsScalar()) return Own(call)[key.value.text];
  const std::string_view known = std::string_view(key.value.text).substr(0, key.value.text.find(kHole));
  const std::size_t colon = known.rfind(':');
  Own(call).configuration->NoteOpaque(colon == std::string_view::npos ? Own(call).path
                                                                      : Own(call)[known.substr(0, colon)].path);
  return std::nullopt;
}

Datum ReadAt(Call& call, const std::optional<Section>& section) {
  return section ? section->configuration->Read(call, section->path) : call.Unknown();
}

Datum GetSection(Call& call) {
  const std::optional<Section> section = Below(call, call[0]);
  return section ? Run(call).host().ValueOf(*section, call.span) : call.Unknown();
}

Datum GetValue(Call& call) {
  const std::optional<Section> section = Below(call, call.Given("key", 0));
  const Datum fallback = call.Given("defaultValue", 1);
  TypeName type = TypeArgument(call, 0);
  if (type.name.empty() && fallback.IsScalar() && fallback.value.type != ValueType::kText)
    type = {fallback.value.type == ValueType::kBool ? "bool" : "long"};
  if (type.name.empty()) type = fallback.type.name.empty() ? TypeName{"string"} : fallback.type;
  return section ? Bound(call, *section, type, fallback) : call.Unknown();
}

Datum Get(Call& call) {
  const TypeName type = call[0].As("Type") != nullptr ? call[0].type : TypeArgument(call, 0);
  if (!type.name.empty()) return Bound(call, Own(call), type, {.unassigned = true});
  Own(call).configuration->NoteOpaque(Own(call).path);
  return call.Unknown();
}

Datum Bind(Call& call) {
  const bool has_key = call.size() == 2 && !call[1].IsFunction();
  if (const std::optional<Section> section = has_key ? Below(call, call[0]) : Own(call)) {
    BindInto(call, *section, call[has_key ? 1 : 0]);
  } else {
    call.run.Escape(call[1], call.span);
  }
  return call.Unknown();
}

Datum GetChildren(Call& call) {
  const Section section = Own(call);
  Datum list = call.run.NewList({}, call.span);
  for (const std::string& child : section.Children())
    list.object->items.push_back(Run(call).host().ValueOf(section[child], call.span));
  list.object->incomplete = list.object->items.empty() || section.configuration->gap();
  section.configuration->NoteOpaque(section.path);
  return list;
}

/// The entries of a flat JSON file are commonly given to a client as they are.
Datum AsEnumerable(Call& call) {
  const Section section = Own(call);
  section.configuration->NoteOpaque(section.path);
  const bool is_relative = section.path.empty() || call.Given("makePathsRelative", 0).value.Is("true");
  const auto is_leaf = [&](const std::string& child) { return section[child].Children().empty(); };
  if (!is_relative || !std::ranges::all_of(section.Children(), is_leaf)) return call.Unknown();
  return Bound(call, section, {"map", {{"string"}, {"string"}}}, {.unassigned = true});
}

Datum PropertyOfSection(Call& call) {
  const Section section = Own(call);
  if (call.name == "Value") return ReadAt(call, section);
  if (call.name == "Path") return KnownDatum(section.path, call.span);
  if (call.name != "Key") return call.name == "Sources" ? call.receiver : call.Unknown();
  const Property* line = section.configuration->resolver().FindForPlaceholder(section.path);
  return KnownDatum(std::string(AfterLast(section.path, ':')), line != nullptr ? line->key_span : call.span);
}

Datum AddProvider(Call& call) {
  Configuration& configuration = *Own(call).configuration;
  const std::optional<Section> other = Run(call).host().SectionOf(call[0]);
  if (call.name == "AddJsonFile") {
    // Which of two files wins is not known where one is added under a condition.
    if (!call.run.IsCertain(call.self().born)) configuration.AddUnseen({Cause::kCondition}, call.span);
    configuration.AddJsonFile(call, call.Given("path", 0).value);
  } else if (call.name == "AddEnvironmentVariables") {
    const Datum prefix = call.Given("prefix", 0);
    configuration.AddVariables(call, prefix.unassigned ? Value::Known("") : prefix.value);
  } else if (call.name == "AddCommandLine") {
    configuration.AddCommandLine(call);
  } else if (call.name == "AddInMemoryCollection") {
    if (call.size() > 0) configuration.AddEntries(call[0]);
  } else if (call.name == "Clear" && call.run.IsCertain(call.self().born)) {
    configuration.Clear();
  } else if (call.name != "AddUserSecrets" && (!other || other->configuration != &configuration)) {
    configuration.AddUnseen({Cause::kAddedBy, std::string(call.name)}, call.span);
    if (other) other->configuration->NoteOpaque(other->path);
  }
  return call.receiver;
}

Datum SetKey(Call& call) {
  const std::optional<Section> section = Below(call, call[0]);
  const Datum entries = NewMap(call.run, {}, call.span);
  const Datum value = call.run.IsCertain(call.self().born) ? call[1] : UnknownDatum({Cause::kCondition}, call.span);
  PutEntry(call, *entries.object, section ? KnownDatum(section->path, call[0].value.span) : call[0], value);
  Own(call).configuration->AddEntries(entries);
  return call.Unknown();
}

/// A package's method adds a provider, or reads what it is given.
Datum OtherOfConfiguration(Call& call) {
  if (call.name.starts_with("Add") || call.name.starts_with("Use") ||
      IsAmong(call.name, "Insert Remove RemoveAt Clear"))
    return AddProvider(call);
  Own(call).configuration->NoteOpaque(call[0].IsScalar() ? Own(call)[call[0].value.text].path : Own(call).path);
  for (const Datum& argument : call.arguments) call.run.Escape(argument, call.span);
  return call.Unknown();
}

constexpr auto kConfigurationRows = std::to_array<ApiRow>({
    {"::", "ConfigurationBuilder|ConfigurationManager",
     [](Call& call) { return Run(call).host().ValueOf({&Run(call).host().NewConfiguration()}, call.span); }},
    {"Configuration", "Build|SetBasePath|SetFileProvider", ReturnReceiver},
    {"Configuration", "GetSection|GetRequiredSection", GetSection},
    {"Configuration", "<at>", [](Call& call) { return ReadAt(call, Below(call, call[0])); }},
    {"Configuration", "set", SetKey},
    {"Configuration", "GetConnectionString",
     [](Call& call) {
       return call[0].IsScalar() ? ReadAt(call, Own(call)["ConnectionStrings"][call[0].value.text]) : call.Unknown();
     }},
    {"Configuration", "GetValue", GetValue},
    {"Configuration", "Get", Get},
    {"Configuration", "Bind", Bind},
    {"Configuration", "GetChildren", GetChildren},
    {"Configuration", "AsEnumerable", AsEnumerable},
    {"Configuration", "Exists",
     [](Call& call) { return Own(call).Children().empty() ? call.Unknown() : BoolDatum(true, call.span); }},
    {"Configuration", "GetDebugView|Reload|GetReloadToken", ReturnUnknown},
    {"Configuration", "<attribute>", PropertyOfSection},
    {"Configuration", "*", OtherOfConfiguration},
});

}  // namespace

std::span<const ApiRow> ConfigurationRows() { return kConfigurationRows; }

}  // namespace kafkalint::csharp
