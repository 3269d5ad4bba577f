#include <algorithm>
#include <array>

#include "languages/go/rows.h"
#include "languages/go/structs.h"
#include "model/text.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/evaluator.h"
#include "resolve/units/program_run.h"

// Command lines: flag, pflag, Cobra, urfave/cli, mow.cli and Kingpin. A "Flags" has a "Flag" for each name, and a
// "Flag" has what the command line gives and the resulting value.
namespace kafkalint::go {
namespace {

/// The flags of all sets, for code that asks a set which did not declare them.
Object& AllFlags(Call& call) { return call.run.Global("flags", "Flags"); }

Datum AllFlagsRow(Call& call) { return {.object = &AllFlags(call)}; }

/// By a word of the function's or the type's name, such as "StringSliceVarP".
TypeName TypeNamedIn(std::string_view name) {
  name = AfterLast(name, '.');
  if (Contains(name, "Slice") || Contains(name, "Array") || Contains(name, "Strings")) return {"[]"};
  if (Contains(name, "String")) return {"string"};
  if (Contains(name, "Bool")) return {"bool"};
  return {ContainsIgnoreCase(name, "int") ? "int" : "float"};
}

Datum Declare(Call& call, Object& set, const std::vector<std::string>& names, const Datum& fallback, const Datum& place,
              const TypeName& type) {
  const Datum given = CommandOption(call, names, type.name != "bool");
  // A variable that the deployment may set says more than an option that it may give.
  const bool keeps_fallback = given.may_be_unset && !VariableBehind(fallback.value).empty();
  Datum value = ConvertSetting(call, keeps_fallback ? fallback : GivenOr(call, given, fallback), {}, type, {});
  if (value.IsNull() && type.name == "string") value = KnownDatum("", call.span);
  const Datum flag = call.run.NewObject("Flag", call.span);
  flag.object->fields = {{"given", {given}}, {"value", {value}}};
  for (const std::string& name : names) {
    set.fields[name].datum = flag;
    // Two sets may have one name for different things.
    const auto [entry, is_new] = AllFlags(call).fields.try_emplace(name, Slot{flag});
    const Object* other = entry->second.datum.object;
    if (!is_new && other != nullptr && (*other)["value"].value.text != value.value.text) entry->second.datum = {};
  }
  if (place.place != nullptr) place.place->datum = value;
  return value;
}

/// `StringVarP(&place, "name", "n", "default", "usage")`, with or without the place and the letter.
Datum DeclareFlag(Call& call) {
  const bool has_place = Contains(AfterLast(call.name, '.'), "Var");
  const bool has_letter = call.name.ends_with('P');
  const std::size_t first = has_place ? 1 : 0;
  if (!call[first].IsScalar()) return {.unassigned = true};
  std::vector<std::string> names = {call[first].value.text};
  if (has_letter && !call[first + 1].value.text.empty()) names.push_back(call[first + 1].value.text);
  return Declare(call, call.receiver.As("Flags") != nullptr ? call.self() : AllFlags(call), names,
                 call[first + (has_letter ? 2 : 1)], has_place ? call[0] : Datum(), TypeNamedIn(call.name));
}

Datum FindFlag(Call& call) {
  const std::string& name = call[0].value.text;
  const bool is_own = call.receiver.As("Flags") != nullptr && call.self()[name].object != nullptr;
  const Datum flag = is_own ? call.self()[name] : AllFlags(call)[name];
  return flag.object != nullptr && call[0].IsScalar() ? flag : call.Unknown();
}

Datum FlagValue(Call& call) {
  const Datum flag = FindFlag(call);
  return flag.object != nullptr ? (*flag.object)["value"] : flag;
}

// Cobra.

Datum NewCommand(Call& call) {
  Datum command = NewStruct(call);
  command.object->api = "Command";
  command.object->fields["<flags>"].datum = call.run.NewObject("Flags", call.span);
  return command;
}

bool IsNamedByWorkload(Call& call, const Datum& command) {
  const Workload* workload = call.run.recorder().application().workload;
  const std::string& use = (*command.object)["Use"].value.text;
  return workload != nullptr && std::ranges::any_of(workload->command, [&](const Value& word) {
           return word.Is(std::string_view(use).substr(0, use.find(' ')));
         });
}

void RunHooks(Call& call, const Datum& command, std::initializer_list<std::string_view> hooks) {
  for (const std::string_view hook : hooks) {
    for (const Datum& function : {(*command.object)[hook], (*command.object)[std::string(hook) + "E"]}) {
      if (function.IsFunction()) call.run.Apply(function, {command, call.Unknown()}, call.span);
    }
  }
}

/// Runs the subcommand that the workload names, else each of them.
void RunCommand(Call& call, const Datum& command) {
  if (command.As("Command") == nullptr || std::exchange(command.object->touched, true)) return;
  RunHooks(call, command, {"PersistentPreRun"});
  const std::vector<Datum> below = command.object->items;
  const auto named = std::ranges::find_if(below, [&](const Datum& each) { return IsNamedByWorkload(call, each); });
  if (named != below.end()) {
    call.run.Global(kChosenSubcommand, "").touched = true;
    return RunCommand(call, *named);
  }
  const auto run_own = [&] { RunHooks(call, command, {"PreRun", "Run"}); };
  below.empty() ? run_own() : call.run.Perhaps(run_own);
  for (const Datum& each : below) call.run.Perhaps([&] { RunCommand(call, each); });
}

Datum Execute(Call& call) {
  for (const Datum& function : std::exchange(call.run.Global("cobra", "List").items, {}))
    call.run.Apply(function, {}, call.span);
  RunCommand(call, call.receiver);
  return call.Unknown();
}

// urfave/cli and Kingpin.

Datum DeclareByLiteral(Call& call) {
  if (!call.Given("Name").IsScalar()) return call.Unknown();
  std::vector<std::string> names;
  for (const Value& name : call.Given("Name").value.AsList()) names.push_back(name.text);
  for (const Datum& alias : ItemsOf(call.Given("Aliases"))) {
    if (alias.IsScalar()) names.push_back(alias.value.text);
  }
  Datum fallback = call.Given("Value");
  for (const char* field : {"EnvVar", "EnvVars", "Sources"}) {
    const std::vector<Value> variables =
        call.Given(field).unassigned ? std::vector<Value>() : SettingValue(call.Given(field)).AsList();
    for (auto name = variables.rbegin(); name != variables.rend(); ++name)
      fallback = VariableOr(call, {*name}, fallback);
  }
  Declare(call, AllFlags(call), names, fallback, call.Given("Destination"), TypeNamedIn(call.name));
  return call.Unknown();
}

/// `app.String(cli.StringOpt{...})` of mow.cli gives the value itself. Blanks separate its names, and its variables.
Datum DeclareByOption(Call& call) {
  const Object* option = call[0].object;
  if (option == nullptr || !(*option)["Name"].IsScalar()) return call.Unknown();
  const auto words = [&](const char* field) { return Split((*option)[field].value.text, ' '); };
  const TypeName type = TypeNamedIn(call.name);
  Datum fallback = (*option)["Value"];
  const std::vector<std::string_view> variables = words("EnvVar");
  for (auto name = variables.rbegin(); name != variables.rend(); ++name) {
    if (!name->empty()) fallback = VariableOr(call, KnownDatum(std::string(*name), call.span), fallback);
  }
  const std::vector<std::string_view> names = words("Name");
  Datum value = Declare(call, AllFlags(call), {names.begin(), names.end()}, fallback, {}, type);
  for (Datum& item : value.As("List") != nullptr ? std::span(value.object->items) : std::span<Datum>())
    item.value.text = std::string(Trim(item.value.text));
  return value;
}

Datum NewClause(Call& call) {
  Datum clause = call.run.NewObject("Clause", call.span);
  clause.object->fields["name"].datum = call[0];
  return clause;
}

Datum EndClause(Call& call) {
  const Object& clause = call.self();
  Datum fallback = clause["Default"];
  if (!clause["Envar"].unassigned) fallback = VariableOr(call, clause["Envar"], fallback);
  return Declare(call, AllFlags(call), {clause["name"].value.text}, fallback, call[0], TypeNamedIn(call.name));
}

#define KAFKALINT_FLAG_KINDS(before, after)                                                                   \
  before "String" after "|" before "StringSlice" after "|" before "StringArray" after "|" before "Bool" after \
         "|" before "Int" after "|" before "Int32" after "|" before "Int64" after "|" before "Uint" after
#define KAFKALINT_FLAG_FORMS(before)                                                                             \
  KAFKALINT_FLAG_KINDS(before, "")                                                                               \
  "|" KAFKALINT_FLAG_KINDS(before, "P") "|" KAFKALINT_FLAG_KINDS(before, "Var") "|" KAFKALINT_FLAG_KINDS(before, \
                                                                                                         "Var"   \
                                                                                                         "P")

constexpr auto kFlagRows = std::to_array<ApiRow>({
    {"::", KAFKALINT_FLAG_FORMS("flag.") "|" KAFKALINT_FLAG_FORMS("github.com/spf13/pflag."), DeclareFlag},
    {"Flags", KAFKALINT_FLAG_FORMS(""),
     [](Call& call) {
       const Datum value = DeclareFlag(call);
       return value.unassigned ? call.Unknown() : value;
     }},
    {"::", "flag.NewFlagSet|github.com/spf13/pflag.NewFlagSet",
     [](Call& call) { return call.run.NewObject("Flags", call.span); }},
    {"=", "flag.CommandLine|github.com/spf13/pflag.CommandLine", AllFlagsRow},
    {"<type>", "flag:FlagSet|github.com/spf13/pflag:FlagSet", AllFlagsRow},
    {"::", "flag.Lookup|github.com/spf13/pflag.Lookup", FindFlag},
    {"Flags|Command", "Lookup|Flag", FindFlag},
    {"Flags", KAFKALINT_FLAG_KINDS("Get", ""), [](Call& call) { return WithoutError(call, FlagValue(call)); }},
    {"::", "github.com/spf13/cobra.Command", NewCommand},
    {"<type>", "github.com/spf13/cobra:Command", NewCommand},
    {"::", "github.com/spf13/cobra.OnInitialize",
     [](Call& call) {
       std::ranges::copy(call.arguments, std::back_inserter(call.run.Global("cobra", "List").items));
       return call.Unknown();
     }},
    {"Command", "Flags|PersistentFlags|LocalFlags", [](Call& call) { return call.self()["<flags>"]; }},
    {"Command", "AddCommand",
     [](Call& call) {
       std::ranges::copy_if(call.arguments, std::back_inserter(call.self().items),
                            [](const Datum& each) { return each.As("Command") != nullptr; });
       return call.Unknown();
     }},
    {"Command", "Execute|ExecuteC|ExecuteContext", Execute},
    {"Flags|Command|Flag", "*", ReturnUnknown},
    {"::",
     KAFKALINT_FLAG_KINDS("github.com/urfave/cli.", "Flag") "|" KAFKALINT_FLAG_KINDS(
         "github.com/urfave/cli/v2.", "Flag") "|" KAFKALINT_FLAG_KINDS("github.com/urfave/cli/v3.", "Flag"),
     DeclareByLiteral},
    {"::", "github.com/urfave/cli/v2.NewStringSlice|github.com/urfave/cli/v3.EnvVars",
     [](Call& call) { return call.run.NewList(call.arguments, call.span); }},
    // urfave/cli's context is an unknown that is asked for a flag by its name.
    {"String", "String|StringSlice|Bool|Int|GlobalString",
     [](Call& call) { return call.size() == 0 ? TextOfNamedType(call) : FlagValue(call); }},
    {"::", "github.com/jawher/mow.cli.App", [](Call& call) { return call.run.NewObject("OptionApp", call.span); }},
    {"::",
     "github.com/jawher/mow.cli.StringOpt|github.com/jawher/mow.cli.StringsOpt|github.com/jawher/"
     "mow.cli.IntOpt|github.com/jawher/mow.cli.BoolOpt",
     NewStruct},
    {"OptionApp", "String|Strings|Int|Bool", DeclareByOption},
    {"OptionApp", "Run", [](Call& call) { return call.run.Apply(call.self()["Action"], {}, call.span); }},
    {"::", "github.com/alecthomas/kingpin/v2.Flag|gopkg.in/alecthomas/kingpin.v2.Flag", NewClause},
    {"::", "github.com/alecthomas/kingpin/v2.New|gopkg.in/alecthomas/kingpin.v2.New", NewClause},
    {"Clause", "Flag|Command", NewClause},
    {"Clause", "Default|Envar|OverrideDefaultFromEnvar",
     [](Call& call) {
       call.self().fields[call.name == "Default" ? "Default" : "Envar"].datum =
           call.size() == 1 ? call[0] : call.Unknown();
       return call.receiver;
     }},
    {"Clause", "Required|Short|Hidden|PlaceHolder", ReturnReceiver},
    {"Clause", "String|StringVar|Strings|StringsVar|Bool|BoolVar|Int|IntVar", EndClause},
});

#undef KAFKALINT_FLAG_FORMS
#undef KAFKALINT_FLAG_KINDS

}  // namespace

std::span<const ApiRow> FlagRows() { return kFlagRows; }

}  // namespace kafkalint::go
