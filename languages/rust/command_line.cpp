#include <algorithm>
#include <array>

#include "languages/rust/forms.h"
#include "languages/rust/rows.h"
#include "languages/rust/sources.h"
#include "model/text.h"
#include "resolve/builtins/text_parts.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/operators.h"
#include "resolve/units/program_run.h"

// clap, by its attributes or its builder, and StructOpt.
namespace kafkalint::rust {
namespace {

constexpr int kDeepestCommand = 5;

const Expr& ClapArgument(std::span<const Annotation> attributes, std::string_view key) {
  return AttributeArgument(attributes, "arg clap command structopt", key);
}

/// A word of the workload's command that names a variant, and that is no option's value.
std::optional<Datum> VariantInCommand(Call& call, ClassRef type) {
  const Workload* workload = call.run.recorder().application().workload;
  const std::span<const Value> words = workload != nullptr ? workload->command : std::span<const Value>();
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool follows_option =
        i > 0 && words[i - 1].text.starts_with('-') && words[i - 1].text != "--" && !Contains(words[i - 1].text, "=");
    const auto is_named = [&](const Variable& variant) { return NamesVariant(variant, words[i].text); };
    if (words[i].IsKnown() && !follows_option && !words[i].text.starts_with('-') && !Contains(words[i].text, "/") &&
        std::ranges::any_of(type->fields, is_named))
      return Datum{words[i]};
  }
  return std::nullopt;
}

/// The option, else the variable, else the default. No names stand for an argument that is known by its place.
Datum OptionValue(Call& call, const std::vector<std::string>& names, const Datum& variable, Datum fallback,
                  bool takes_value) {
  if (!variable.unassigned) {
    const Datum given = EnvironmentVariable(call, variable);
    fallback = given.IsNull() ? fallback : SettingOr(call, given, fallback);
  }
  const Workload* workload = call.run.recorder().application().workload;
  const bool may_be_absent = workload == nullptr || workload->command.size() <= 1;
  const Datum given =
      !names.empty() ? CommandOption(call, names, takes_value)
                     : Datum{.value = Value::Unknown({Cause::kCommandLine}, call.span), .may_be_unset = may_be_absent};
  const bool is_whole = !may_be_absent && std::ranges::all_of(workload->command, &Value::IsKnown);
  if (given.may_be_unset && is_whole && fallback.IsNull()) return fallback;
  // A variable that the deployment may set says more than an option that it may give.
  if (given.may_be_unset && !VariableBehind(fallback.value).empty()) return fallback;
  return SettingOr(call, given, fallback);
}

class CommandLineReader {
 public:
  explicit CommandLineReader(Call& call) : call_(call), run_(RustRun(call)) {}

  Datum Parse(ClassRef type) {
    if (!type || depth_ > kDeepestCommand || !run_.Affords(type->fields.size())) return call_.Unknown();
    ++depth_;
    Datum made = type->is_enum ? Subcommand(type) : run_.Blank(type, call_.span);
    if (!type->is_enum) Fill(*made.object, type, "");
    --depth_;
    return made;
  }

 private:
  void Fill(Object& target, ClassRef type, const std::string& prefix) {
    for (const Variable& field : type->fields) {
      if (!field.is_static) target.fields[prefix + field.name] = {Argument(type, field), target.born};
    }
  }

  /// The one that the workload names. Otherwise it is any of them, and has the parts of all.
  Datum Subcommand(ClassRef type) {
    const std::optional<Datum> named = VariantInCommand(call_, type);
    if (named) run_.Global(kChosenSubcommand, "").touched = true;
    Datum made = VariantNamed(call_, type, named.value_or(UnknownDatum({Cause::kCommandLine}, call_.span)));
    for (const Variable& variant : type->fields) {
      if (named && !NameOrValue(made).value.Is(variant.name)) continue;
      if (const ClassRef parts = InFile(*type.file, type->name + "." + variant.name))
        Fill(*made.object, parts, variant.name + ".");
      if (variant.type.arguments.size() == 1)
        made.object->fields[variant.name + ".0"].datum =
            Parse(run_.rust().Resolve(type, variant.type.arguments[0]).own);
    }
    return made;
  }

  Datum DefaultOf(ClassRef type, const Variable& field) {
    for (const char* key : {"default_value", "default_value_t", "default_values", "default_values_t"}) {
      const Expr& stated = ClapArgument(field.annotations, key);
      if (stated) return IsBareWord(stated) ? run_.DefaultOf(type, field.type, call_) : run_.EvaluateIn(type, stated);
    }
    if (field.type.name == "bool") return BoolDatum(false, field.span);
    return field.type.name == "Option" ? NullDatum(field.span) : Datum{.unassigned = true};
  }

  /// The value of `long = "name"`, or for a bare `long` the field's name in a style.
  Datum NameBy(ClassRef type, const Variable& field, std::string_view key, std::string_view style) {
    const Expr& stated = ClapArgument(field.annotations, key);
    if (!stated) return {.unassigned = true};
    return IsBareWord(stated) ? KnownDatum(Restyled(field.name, style), field.span) : run_.EvaluateIn(type, stated);
  }

  Datum Argument(ClassRef type, const Variable& field) {
    const auto argument = [&](std::string_view key) -> const Expr& { return ClapArgument(field.annotations, key); };

    const ResolvedType declared = WithoutOption(call_, run_.rust().Resolve(type, field.type));
    if (argument("flatten") || argument("subcommand")) {
      Datum part = Parse(declared.own);
      if (part.object != nullptr && field.type.name == "Option")
        part.object->is_assumed = !NameOrValue(part).IsScalar();
      return part;
    }
    if (argument("skip"))
      return IsBareWord(argument("skip")) ? run_.DefaultOf(type, field.type, call_)
                                          : run_.EvaluateIn(type, argument("skip"));
    const Expr& style = ClapArgument(type->annotations, "rename_all");
    std::vector<std::string> names;
    if (const Datum name = NameBy(type, field, "long", style ? style.text : "kebab-case"); name.IsScalar())
      names.push_back(name.value.text);
    if (const Datum name = NameBy(type, field, "short", ""); name.IsScalar())
      names.push_back(name.value.text.substr(0, 1));
    const bool is_by_place = names.empty() && declared.own && declared.own->is_enum;
    const std::optional<Datum> word = is_by_place ? VariantInCommand(call_, declared.own) : std::nullopt;
    const bool takes_value = field.type.name != "bool" || argument("action").text.ends_with("Set");
    Datum value = word ? *word
                       : OptionValue(call_, names, NameBy(type, field, "env", "SCREAMING_SNAKE_CASE"),
                                     DefaultOf(type, field), takes_value);
    if (field.type.name != "Option") value = Unwrapped(call_, value);
    return Converted(value, type, field, declared);
  }

  Datum Converted(const Datum& value, ClassRef type, const Variable& field, const ResolvedType& declared) {
    if (!value.IsScalar()) return WithType(call_, value, declared);
    const Expr& parser = ClapArgument(field.annotations, "value_parser");
    if (declared.type.name == "[]") {
      const Expr& delimiter = ClapArgument(field.annotations, "value_delimiter");
      const Datum items =
          delimiter ? SplitAt(call_, value, KnownDatum(delimiter.text, {})) : run_.NewList({value}, call_.span);
      return parser.kind == Expr::Kind::kName ? call_.Unknown() : WithType(call_, items, declared);
    }
    if (parser.kind != Expr::Kind::kName || value.value.type != ValueType::kText) return Parsed(call_, value, declared);
    return run_.CallWith(run_.EvaluateIn(type, parser), {value}, call_);
  }

  Call& call_;
  RustEvaluator& run_;
  int depth_ = 0;
};

/// The builder's arguments by their ids. Two subcommands may have one id for different things.
Object& DeclaredArguments(Call& call) { return call.run.Global("clap", "Arguments"); }

Datum NewArgument(Call& call) {
  Datum argument = call.run.NewObject("Argument", call.span);
  const auto [entry, is_new] = DeclaredArguments(call).fields.try_emplace(call[0].value.text, Slot{argument});
  if (!is_new && entry->second.datum.value.span != call.span) entry->second.datum = {};
  return argument;
}

Datum SetArgumentOption(Call& call) {
  call.self().fields[std::string(call.name)].datum = call[0];
  return call.receiver;
}

Datum MatchedValue(Call& call) {
  const Object* argument = DeclaredArguments(call)[call[0].value.text].As("Argument");
  if (argument == nullptr || !call[0].IsScalar()) return UnknownDatum({Cause::kCommandLine}, call.span);
  std::vector<std::string> names;
  for (const char* key : {"long", "short"}) {
    if ((*argument)[key].IsScalar()) names.push_back((*argument)[key].value.text);
  }
  Datum value = OptionValue(call, names, (*argument)["env"], (*argument)["default_value"], true);
  if (!value.IsScalar() || IsAmong(call.name, "get_one value_of")) return value;
  const Datum& delimiter = (*argument)["value_delimiter"];
  Call walk{call.run, call.scope, call.span, "into_iter"};
  walk.receiver = delimiter.unassigned ? call.run.NewList({value}, call.span) : SplitAt(call, value, delimiter);
  return call.run.Dispatch(walk);
}

constexpr auto kClapRows = std::to_array<ApiRow>({
    {"::", "clap.Arg.new|clap.Arg.with_name", NewArgument},
    {"Argument", "long|short|env|default_value|value_delimiter", SetArgumentOption},
    {"Argument", "*", ReturnReceiver},
    {"::", "clap.Command.new|clap.App.new|command!",
     [](Call& call) { return call.run.NewObject("Command", call.span); }},
    {"Command", "get_one|value_of|get_many|values_of", MatchedValue},
    {"Command", "get_flag|is_present|contains_id|get_count|subcommand_name|subcommand_matches", ReturnUnknown},
    {"Command", "subcommand", [](Call& call) { return call.size() == 0 ? call.Unknown() : call.receiver; }},
    {"Command", "*", ReturnReceiver},
});

}  // namespace

std::span<const ApiRow> ClapRows() { return kClapRows; }

Datum ParseCommandLine(Call& call, ClassRef type) { return CommandLineReader(call).Parse(type); }

}  // namespace kafkalint::rust
