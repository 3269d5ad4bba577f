#include <algorithm>
#include <array>

#include "languages/javascript/properties.h"
#include "languages/javascript/rows.h"
#include "model/text.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/evaluator.h"

// zod, Joi, yup, envalid and env-var check a program's settings, fill in defaults and convert them. A "Schema" is one
// call of a chain: its `class_name` is the method, its items are the arguments, and "before" is the chain so far. The
// settings are taken to pass the checks, as the program would not start otherwise.
namespace kafkalint::javascript {
namespace {

constexpr int kDeepestSchema = 48;
constexpr std::string_view kSchemaLibraries = "zod zod/v3 zod/v4 joi @hapi/joi yup envalid";
/// These change a value in a way that is not followed.
constexpr std::string_view kOtherConversions =
    "custom when rename replace empty failover catch ensure lazy date overwrite codec alter fork strip asJson "
    "asJsonArray";

Datum Apply(Call& call, const Datum& schema, const Datum& value, int depth);

Datum NewSchema(Call& call, const Datum& before) {
  Datum schema = call.run.NewObject("Schema", call.span);
  schema.object->class_name = AfterLast(call.name, '.');
  schema.object->items = call.arguments;
  schema.object->fields["before"].datum = before;
  for (const Datum& argument : call.arguments) {
    if (argument.IsFunction()) argument.object->touched = true;
  }
  return schema;
}

/// The keys that the shape does not name stay readable, as the libraries differ on dropping them.
Datum ApplyShape(Call& call, const Datum& shape, const Datum& value, int depth) {
  const Object* keys = shape.As("Map");
  if (keys == nullptr || value.object == nullptr) return value;
  const Datum result = SpreadOf(call, {&value, 1});
  for (const Setting& key : keys->settings) {
    const Datum given = PropertyOf(call, value, key.key);
    const Datum checked = Apply(call, (*keys)[key.key], given, depth + 1);
    const bool is_same = checked.object == given.object && checked.value.type == given.value.type &&
                         checked.value.text == given.value.text && checked.value.certainty == given.value.certainty;
    if (is_same) continue;
    const Setting* written = result.object->settings.Find(key.key);
    result.object->put_by.clear();
    SetProperty(call, result, KnownDatum(key.key, written != nullptr ? written->key_span : key.key_span), checked);
  }
  return result;
}

Datum ApplyAny(Call& call, const std::vector<Datum>& options, const Datum& value, int depth) {
  Datum result = {.unassigned = true};
  for (const Datum& option : options) {
    const Datum made = Apply(call, option, value, depth + 1);
    // Only the option that fits adds its keys, and the program reads no others.
    result = result.As("Map") != nullptr && made.As("Map") != nullptr && value.object != nullptr
                 ? DeepMerge(call, made, result)
                 : call.run.Merge(result, made);
  }
  return result.unassigned ? value : result;
}

Datum ToSwitch(const Datum& value) {
  if (!value.IsScalar()) return value;
  const std::string word = Lower(value.value.text);
  Datum result = value;
  result.value.type = ValueType::kBool;
  result.value.text = IsAmong(word, "true t 1 yes on") ? "true" : "false";
  return result;
}

Datum ApplyStep(Call& call, const Object& step, const Datum& input, const Datum& value, int depth) {
  const std::string_view name = step.class_name;
  const Datum argument = step.items.empty() ? NullDatum(call.span) : step.items[0];
  if (IsAmong(name, "object strictObject looseObject keys shape extend append"))
    return ApplyShape(call, argument, value, depth);
  if (IsAmong(name, "pipe concat merge")) return Apply(call, argument, value, depth + 1);
  if (name == "and" && argument.object != nullptr)
    return SpreadOf(call, std::array{value, Apply(call, argument, input, depth + 1)});
  if (name == "intersection" && step.items.size() == 2) {
    return SpreadOf(call,
                    std::array{Apply(call, argument, input, depth + 1), Apply(call, step.items[1], input, depth + 1)});
  }
  if (IsAmong(name, "union discriminatedUnion") && !step.items.empty())
    return ApplyAny(call, ItemsOf(step.items.back()), value, depth);
  if (name == "transform") return CallWith(call, argument, {value, call.Unknown()});
  if (name == "preprocess" && step.items.size() == 2)
    return Apply(call, step.items[1], CallWith(call, argument, {value, call.Unknown()}), depth + 1);
  if (IsAmong(name, kOtherConversions)) return value.object != nullptr ? value : call.UnknownFrom(value);
  // envalid's validators take their default as an option.
  Datum given =
      step["library"].value.Is("envalid") ? OrElse(call, value, PropertyOf(call, argument, "default")) : value;
  if (IsAmong(name, "number num port int asInt asIntPositive asPortNumber asFloat")) return ToNumber(call, given);
  if (name == "boolean" && step["coerces"].value.Is("true")) return ToTruth(call, given);
  if (IsAmong(name, "boolean bool stringbool asBool asBoolStrict")) return ToSwitch(given);
  if (name == "json") return given.IsScalar() ? ReadAs(call, given, Syntax::kJson) : given;
  if (name == "asArray") return CallMethod(call, given, "split", {argument.IsNull() ? KnownDatum(",", {}) : argument});
  if (IsAmong(name, "trim toLowerCase toUpperCase")) return CallMethod(call, given, name, {});
  return given;
}

Datum Apply(Call& call, const Datum& schema, const Datum& value, int depth) {
  if (depth > kDeepestSchema || !call.run.TakeStep(call.span)) return call.Unknown();
  // Joi takes a plain object for a schema.
  if (schema.As("Map") != nullptr) return ApplyShape(call, schema, value, depth);
  const Object* step = schema.As("Schema");
  if (step == nullptr) return value;
  if (IsAmong(step->class_name, "optional nullish") && value.IsNull()) return value;
  if (!IsAmong(step->class_name, "default prefault") || step->items.empty())
    return ApplyStep(call, *step, value, Apply(call, (*step)["before"], value, depth + 1), depth);
  const Datum& fallback = step->items[0];
  const Datum filled = OrElse(call, value, fallback.IsFunction() ? CallWith(call, fallback, {}) : fallback);
  return Apply(call, (*step)["before"], filled, depth + 1);
}

Datum Outcome(Call& call, std::string_view key, const Datum& value) {
  const Datum outcome = NewMap(call.run, {}, call.span);
  SetProperty(call, outcome, KnownDatum(std::string(key), {}), value);
  SetProperty(call, outcome, KnownDatum("success", {}), BoolDatum(true, call.span));
  return value.object != nullptr ? outcome : call.Unknown();
}

Datum CallSchema(Call& call) {
  if (IsAmong(call.name, "parse parseAsync validateAsync validateSync cast"))
    return Validated(call, call.receiver, call[0]);
  if (call.name.starts_with("safeParse")) return Outcome(call, "data", Validated(call, call.receiver, call[0]));
  if (call.name == "validate") return Outcome(call, "value", Validated(call, call.receiver, call[0]));
  const Datum next = NewSchema(call, call.receiver);
  next.object->fields["variable"].datum = call.self()["variable"];
  // env-var's chain starts with the variable and ends with its type.
  const Datum& variable = call.self()["variable"];
  return !variable.unassigned && call.name.starts_with("as") ? Apply(call, next, variable, 0) : next;
}

Datum CallOfLibrary(Call& call) {
  const std::string_view library = call.name.substr(0, call.name.find('.'));
  if (!IsAmong(library, kSchemaLibraries)) return {.unassigned = true};
  const std::string_view name = AfterLast(call.name, '.');
  if (name == "attempt" || name == "cleanEnv") return Validated(call, call[1], call[0]);
  if (name == "validate") return Outcome(call, "value", Validated(call, call[1], call[0]));
  if (name == "assert") return call.Unknown();
  const Datum schema = NewSchema(call, {});
  schema.object->fields["library"].datum = KnownDatum(std::string(library), {});
  schema.object->fields["coerces"].datum = BoolDatum(Contains(call.name, ".coerce."), {});
  return schema;
}

constexpr auto kSchemaRows = std::to_array<ApiRow>({
    {"::", "*", CallOfLibrary},
    {"::", "env-var.get",
     [](Call& call) {
       const Datum chain = NewSchema(call, {});
       chain.object->fields["variable"].datum = EnvironmentVariable(call, call[0]);
       return chain;
     }},
    {"Schema", "*|catch", CallSchema},
});

}  // namespace

std::span<const ApiRow> SchemaRows() { return kSchemaRows; }

Datum Validated(Call& call, const Datum& schema, const Datum& value) {
  // What is made of a record is no setting, and its schema may be large.
  if (call.run.tracer().IsRecord(value)) return call.Unknown();
  return Apply(call, schema, value, 0);
}

}  // namespace kafkalint::javascript
