#include <algorithm>
#include <array>

#include "languages/python/rows.h"
#include "model/text.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/variables.h"
#include "resolve/units/program_run.h"

// Command lines: argparse, optparse, Click and Typer.
namespace kafkalint::python {
namespace {

/// Without their dashes.
std::vector<std::string> FlagsIn(std::span<const Datum> arguments) {
  std::vector<std::string> names;
  for (const Datum& flag : arguments) {
    const std::string& text = flag.value.text;
    if (text.starts_with('-')) names.push_back(text.substr(std::min(text.find_first_not_of('-'), text.size())));
  }
  return names;
}

/// The last argument that is no flag, else the first long flag.
std::string ParameterName(const Call& call) {
  std::string name;
  for (const Datum& word : call.arguments) {
    const std::string& text = word.value.text;
    if (!text.starts_with('-')) name = text;
    if (name.empty() && (text.starts_with("--") || call.size() == 1))
      name = text.substr(std::min(text.find_first_not_of('-'), text.size()));
  }
  return ReplaceAll(name, "-", "_");
}

/// The command line, then the variable, then the default.
Datum OptionValue(Call& call, const std::vector<std::string>& flags, const Datum& variable, Datum fallback,
                  bool is_flag) {
  if (is_flag && fallback.unassigned) fallback = BoolDatum(false, call.span);
  for (const Datum& name : variable.unassigned ? std::vector<Datum>() : ItemsOf(variable))
    fallback = VariableOr(call, name, fallback);
  // A word without a flag cannot be told from the command's others.
  const bool has_command = call.run.recorder().application().workload != nullptr;
  if (flags.empty() && has_command && variable.unassigned) return UnknownDatum({Cause::kCommandLine}, call.span);
  const Datum given = CommandOption(call, flags, !is_flag);
  // A variable that the deployment may set says more than an option that it may give.
  return given.may_be_unset && !VariableBehind(fallback.value).empty() ? fallback : GivenOr(call, given, fallback);
}

Datum AddArgument(Call& call) {
  const Datum action = call.Given("action");
  const Datum destination = call.Given("dest");
  const bool is_flag = action.value.Is("store_true");
  Datum value = OptionValue(call, FlagsIn(call.arguments), call.Given("env_var"), call.Given("default"), is_flag);
  const bool makes_list = !call.Given("nargs").unassigned && !call.Given("nargs").value.Is("?");
  if ((!action.unassigned && !is_flag && !action.value.Is("store")) || makes_list) {
    if (value.object == nullptr) value = UnknownDatum({Cause::kCommandLine}, call.span);
  }
  if (value.IsNull() && call.Given("required").value.Is("true")) value = UnknownDatum({Cause::kCommandLine}, call.span);
  Datum type = call.Given("type");
  // optparse names a type by a text.
  if (type.IsScalar()) type = {.unassigned = true};
  if (type.object != nullptr && type.object->api.starts_with("argparse")) return call.Unknown();
  call.self().fields[destination.IsScalar() ? destination.value.text : ParameterName(call)].datum =
      Cast(call, type, value);
  return call.Unknown();
}

Datum SetDefaults(Call& call) {
  for (const Keyword& keyword : call.keywords) {
    const std::string option = ReplaceAll(keyword.name.value.text, "_", "-");
    call.self().fields[keyword.name.value.text].datum =
        keyword.value.IsFunction() ? keyword.value
                                   : GivenOr(call, CommandOption(call, std::array{option}), keyword.value);
  }
  if (call.more) DropFields(call, call.self());
  return call.Unknown();
}

/// A parser's items are the parsers of its subcommands.
Datum NewArgumentParser(Call& call) {
  Datum parser = call.run.NewObject("Options", call.span);
  for (const Datum& parent : ItemsOf(call.Given("parents"))) {
    if (parent.As("Options") != nullptr)
      parser.object->fields.insert(parent.object->fields.begin(), parent.object->fields.end());
  }
  if (call.receiver.As("Options") == nullptr) return parser;
  parser.object->class_name = call[0].value.text;
  call.self().items.push_back(parser);
  return parser;
}

/// One namespace for each subcommand that may run: the one that the workload names, else all.
void AddNamespaces(Call& call, const Object& parser, Object space, std::vector<Datum>& spaces) {
  for (const auto& [name, slot] : parser.fields) space.fields[name] = slot;
  const Workload* workload = call.run.recorder().application().workload;
  const auto named = std::ranges::find_if(parser.items, [&](const Datum& each) {
    return workload != nullptr && std::ranges::count(workload->command, each.object->class_name, &Value::text) > 0;
  });
  if (named != parser.items.end()) {
    call.run.Global(kChosenSubcommand, "").touched = true;
    return AddNamespaces(call, *named->object, std::move(space), spaces);
  }
  for (const Datum& each : parser.items) AddNamespaces(call, *each.object, space, spaces);
  if (parser.items.empty())
    spaces.emplace_back(call.run.NewObject("Options", call.span)).object->fields = std::move(space.fields);
}

/// It has what the subcommands agree on. A function that they choose becomes a call to each of them.
Datum ParseArguments(Call& call) {
  if (call.self().items.empty()) return call.receiver;
  std::vector<Datum> spaces;
  AddNamespaces(call, call.self(), {}, spaces);
  if (spaces.size() == 1) return spaces[0];
  Datum parsed = call.run.NewObject("Options", call.span);
  for (const Datum& space : spaces) {
    for (const auto& [name, slot] : space.object->fields) {
      Datum& field = parsed.object->fields.try_emplace(name, Slot{{.unassigned = true}}).first->second.datum;
      if (slot.datum.IsFunction() && field.As("Subcommands") == nullptr) {
        field = call.run.NewObject("Subcommands", call.span);
        field.object->class_name = name;
        field.object->items = spaces;
      } else if (field.As("Subcommands") == nullptr) {
        field = call.run.Merge(field, slot.datum);
      }
    }
  }
  return parsed;
}

Datum RunSubcommands(Call& call) {
  for (const Datum& space : call.self().items) {
    std::vector<Datum> arguments = call.arguments;
    std::ranges::replace_if(arguments, [](const Datum& each) { return each.As("Options") != nullptr; }, space);
    call.run.Perhaps([&] { call.run.Apply((*space.object)[call.self().class_name], arguments, call.span); });
  }
  return call.Unknown();
}

/// `args.func(args)`.
Datum CallAttribute(Call& call) {
  const Datum held = call.self()[call.name];
  return held.object != nullptr ? UnitRun(call).CallValue(held, call) : ReturnUnknown(call);
}

Datum NewClickOption(Call& call) {
  Datum fallback = call.Given("default");
  if (fallback.IsFunction()) fallback = call.run.Apply(fallback, {}, call.span);
  Datum value = OptionValue(call, FlagsIn(call.arguments), call.Given("envvar"), fallback,
                            call.Given("is_flag").value.Is("true"));
  if (call.Given("multiple").value.Is("true") && value.IsScalar()) value = call.Unknown();
  if (!call.Given("callback").unassigned) value = call.Unknown();
  Datum option = call.run.NewObject("Option", call.span);
  option.object->fields = {{"name", {KnownDatum(ParameterName(call), call.span)}}, {"value", {value}}};
  return option;
}

/// Typer names an option after its parameter, which a default does not know.
Datum TyperOption(Call& call) {
  Datum fallback = call.Given("default", 0);
  if (!fallback.value.IsKnown() && fallback.object == nullptr && !fallback.may_be_unset) fallback.unassigned = true;
  return OptionValue(call, FlagsIn(call.arguments), call.Given("envvar"), fallback, false);
}

constexpr auto kOptionRows = std::to_array<ApiRow>({
    {"::", "argparse.ArgumentParser|configargparse.ArgumentParser|configargparse.ArgParser", NewArgumentParser},
    {"=", "sys.argv", CommandLine},
    {"::", "optparse.OptionParser", [](Call& call) { return call.run.NewObject("OldOptions", call.span); }},
    {"OldOptions", "add_option", AddArgument},
    {"OldOptions", "parse_args",
     [](Call& call) { return call.run.NewList({call.receiver, call.Unknown()}, call.span); }},
    {"Options", "add_parser", NewArgumentParser},
    {"Options", "parse_args", ParseArguments},
    {"Options", "*", CallAttribute},
    {"Subcommands", "operator()", RunSubcommands},
    {"Options", "add_argument|add", AddArgument},
    {"Options", "add_subparsers|add_argument_group|add_mutually_exclusive_group", ReturnReceiver},
    {"Options", "parse_known_args",
     [](Call& call) { return call.run.NewList({ParseArguments(call), call.Unknown()}, call.span); }},
    {"Options", "set_defaults", SetDefaults},
    {"::", "click.option|click.argument|rich_click.option", NewClickOption},
    {"::", "typer.Option|typer.Argument", TyperOption},
});

}  // namespace

std::span<const ApiRow> OptionRows() { return kOptionRows; }

}  // namespace kafkalint::python
