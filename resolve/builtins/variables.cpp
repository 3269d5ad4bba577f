#include "resolve/builtins/variables.h"

#include <algorithm>

#include "model/path.h"
#include "model/text.h"
#include "resolve/builtins/documents.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"
#include "resolve/plain/flat_settings.h"
#include "resolve/settings/injected_variables.h"

namespace kafkalint {
namespace {

constexpr std::string_view kEnvironment = "environment";

const Workload* WorkloadOf(const Call& call) { return call.run.recorder().application().workload; }

/// A name that a value refers to is looked up among the earlier entries, and then among the program's variables.
Settings EntriesOf(Call& call, const Node& file) {
  Settings entries;
  for (const Node& entry : file.children) {
    if (!entry.IsScalar()) continue;
    Value value = entry.ToValue();
    for (const Setting& earlier : entry.quoted || !Contains(value.text, "${") ? Settings() : entries) {
      if (earlier.value.IsKnown() && value.text.size() + earlier.value.text.size() < 4096)
        value.text = ReplaceAll(value.text, "${" + earlier.key + "}", earlier.value.text);
    }
    entries.Set(
        {.key = entry.key, .key_span = entry.key_span, .value = entry.quoted ? value : WithVariables(call, value)});
  }
  MarkBlanks(entries);
  return entries;
}

/// What the run assumes of a variable or an option.
std::optional<Datum> AssumedValue(Call& call, const Cause& unknown) {
  const Choice* choice = call.run.recorder().alternatives().Assumed(Choice::Kind::kVariable, unknown.name);
  if (choice == nullptr) return std::nullopt;
  if (choice->answer.empty()) return NullDatum(call.span);
  Datum value = KnownDatum(choice->answer, call.span);
  if (choice->answer[0] == kHole) value.value.certainty = Certainty::kHoles;
  if (choice->answer[0] == kHole) value.value.cause = unknown;
  return value;
}

}  // namespace

Datum Environment(Call& call) {
  Object& map = call.run.Global(kEnvironment, "Map");
  if (!IsEnvironment(map)) {
    map.class_name = kEnvironment;
    if (const Workload* workload = WorkloadOf(call)) map.settings = workload->variables;
    map.settings.Open({Cause::kAddedBy, "the environment"}, call.span);
  }
  return {.value = Value::Unknown({Cause::kObject}, call.span), .object = &map};
}

bool IsEnvironment(const Object& map) { return map.class_name == kEnvironment; }

Datum EnvironmentVariable(Call& call, const Datum& name) {
  const Cause unknown = {Cause::kVariable, Display(name.value)};
  if (const Setting* variable = name.IsScalar() ? Environment(call).object->settings.Find(name.value.text) : nullptr) {
    Datum value{variable->value};
    NoteOrigin(value.value, Value::Unknown({}, call.span));
    return value;
  }
  if (name.IsScalar()) call.run.recorder().application().unset_variables.push_back(name.value.text);
  if (const Workload* workload = WorkloadOf(call)) {
    const auto is_set = [&](std::string_view other) { return workload->variables.Find(other) != nullptr; };
    if (Cause cause = WhyItMayBeSet(name.value.text, workload->variables.gap().cause, is_set); !cause.empty())
      return UnknownDatum(std::move(cause), call.span);
  }
  return AssumedValue(call, unknown).value_or(Datum{.value = Value::Unknown(unknown, call.span), .may_be_unset = true});
}

Datum GivenOr(Call& call, const Datum& given, const Datum& fallback) {
  if (fallback.unassigned || (!given.IsNull() && !given.may_be_unset)) return given;
  if (given.IsNull() || fallback.object != nullptr) return fallback;
  if (fallback.value.type == ValueType::kBool) {
    call.run.recorder().alternatives().NoteComparison(given.value,
                                                      Value::Known(fallback.value.Is("true") ? "false" : "true"));
  }
  if (fallback.IsScalar() && fallback.value.Is("")) call.run.recorder().alternatives().NoteEmptyDefault(given.value);
  // Of two variables that may both be unset, the first is named.
  return fallback.value.Is("") || fallback.may_be_unset ? given : AsFallback(fallback, given.value.cause);
}

Datum VariableOr(Call& call, const Datum& name, const Datum& fallback) {
  return GivenOr(call, EnvironmentVariable(call, name), fallback);
}

Value WithVariables(Call& call, const Value& text) {
  if (!text.IsKnown() || !Contains(text.text, "${")) return text;
  Value filled = Value::Known("", text.span);
  std::string_view rest = text.text;
  for (std::size_t open = rest.find("${"); open != std::string_view::npos; open = rest.find("${")) {
    const std::size_t close = rest.find('}', open);
    const std::string_view inside = rest.substr(open + 2, close - open - 2);
    if (close == std::string_view::npos || Contains(inside, "{") || filled.text.size() > 4096)
      return Value::Unknown({Cause::kFilledLater}, text.span);
    const std::size_t colon = inside.find(':');
    Datum fallback = {.unassigned = true};
    if (colon != std::string_view::npos && !inside.substr(colon).starts_with(":?"))
      fallback =
          KnownDatum(std::string(inside.substr(colon + (inside.substr(colon).starts_with(":-") ? 2 : 1))), text.span);
    const Datum name = KnownDatum(std::string(inside.substr(0, colon)), text.span);
    // A name with dots is a reference to another setting, in a syntax that differs by library.
    const bool is_variable = name.value.text == Upper(name.value.text) && !Contains(name.value.text, ".");
    const Value piece = is_variable ? VariableOr(call, name, fallback).value : Value::Unknown({Cause::kFilledLater});
    filled =
        Concatenate(Concatenate(filled, Value::Known(std::string(rest.substr(0, open))), text.span), piece, text.span);
    rest.remove_prefix(close + 1);
  }
  return Concatenate(filled, Value::Known(std::string(rest)), text.span);
}

Settings EnvironmentFile(Call& call, const Value& path) {
  const Document* document = FindProgramFile(call, path, Syntax::kDotEnv, Guessing::kNever);
  if (document != nullptr && !document->roots.empty()) return EntriesOf(call, document->roots[0]);
  Settings unknown;
  unknown.Open({Cause::kNotFound, "the environment file"}, call.span);
  return unknown;
}

void LoadEnvironmentFile(Call& call, const Value& path, bool overrides) {
  Settings& variables = Environment(call).object->settings;
  for (const Setting& entry : EnvironmentFile(call, path)) {
    const Datum earlier = EnvironmentVariable(call, KnownDatum(entry.key, {}));
    if (!overrides && !earlier.may_be_unset && !earlier.IsNull()) continue;
    Setting loaded = entry;
    loaded.value = AsFallback({entry.value}).value;
    variables.Set(std::move(loaded));
  }
}

Datum CommandLine(Call& call) {
  const Workload* workload = WorkloadOf(call);
  const std::span<const Value> words = workload != nullptr ? workload->command : std::span<const Value>();
  const std::string_view program = FileName(call.run.recorder().application().name);
  const auto first =
      std::ranges::find_if(words, [&](const Value& word) { return word.IsKnown() && FileName(word.text) == program; });
  // A shell may fill a word in, or start something else after the program.
  const auto is_plain = [](const Value& word) {
    return word.IsKnown() && word.text.find_first_of("$&|;<>") == std::string::npos;
  };
  if (first == words.end() || !std::all_of(first, words.end(), is_plain))
    return UnknownDatum({Cause::kCommandLine}, call.span);
  std::vector<Datum> items;
  for (auto word = first; word != words.end(); ++word) items.push_back({*word});
  return call.run.NewList(std::move(items), call.span);
}

Datum CommandOption(Call& call, std::span<const std::string> names, bool takes_value) {
  const Cause unknown = {Cause::kCommandLine,
                         "--" + (names.empty() ? "" : std::ranges::max(names, {}, &std::string::size))};
  const Workload* workload = WorkloadOf(call);
  const std::span<const Value> words = workload != nullptr ? workload->command : std::span<const Value>();
  std::optional<Datum> given;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!words[i].IsKnown() && !words[i].text.starts_with('-') && (i == 0 || !words[i - 1].text.starts_with('-')))
      return UnknownDatum({Cause::kCommandLine}, call.span);
    const std::string& word = words[i].text;
    const std::size_t dashes = std::min(word.find_first_not_of('-'), word.size());
    const std::size_t equals = word.find('=');
    if (dashes == 0 || std::ranges::count(names, word.substr(dashes, equals - dashes)) == 0) continue;
    // An option that is repeated may make a list.
    if (given) return UnknownDatum({Cause::kGivenTwice, unknown.name}, words[i].span);
    given = {equals == std::string::npos && i + 1 < words.size() ? words[i + 1] : words[i]};
    if (equals != std::string::npos) given->value.text.erase(0, equals + 1);
    if (equals == std::string::npos && !takes_value) given = KnownDatum("true", words[i].span);
    if (Contains(given->value.text, "$") || given->value.text.starts_with('-'))
      given = UnknownDatum({Cause::kCommandLine}, call.span);
  }
  if (!given) given = AssumedValue(call, unknown);
  return given.value_or(Datum{.value = Value::Unknown(unknown, call.span), .may_be_unset = true});
}

}  // namespace kafkalint
