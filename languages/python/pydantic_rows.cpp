#include <algorithm>
#include <array>

#include "languages/python/rows.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/operators.h"
#include "resolve/units/binding.h"
#include "resolve/units/unit_evaluator.h"

// pydantic's models and settings, in versions 1 and 2. A "Field" holds the arguments of `Field(...)`.
namespace kafkalint::python {
namespace {

const Datum kNothing = {.unassigned = true};

Datum NewField(Call& call) {
  Datum field = call.run.NewObject("Field", call.span);
  for (const Keyword& keyword : call.keywords) field.object->fields[keyword.name.value.text].datum = keyword.value;
  // `...` says that there is no default.
  if (call.size() > 0 && (call.written.empty() || call.written[0].kind != Expr::Kind::kOther))
    field.object->fields["default"].datum = call[0];
  return field;
}

/// What an instance has in a field that its class declares.
Datum DefaultOf(Call& call) {
  const Object* field = call[0].As("Field");
  if (field == nullptr) return call[0];
  for (const char* keyword : {"default_factory", "factory"}) {
    Call making{call.run, call.scope, call.span, call.name};
    if (!(*field)[keyword].unassigned) return UnitRun(call).CallValue((*field)[keyword], making);
  }
  return (*field)["default"];
}

Datum FieldArgument(Call& call, const FieldRef& field, std::string_view keyword) {
  std::vector<Datum> infos = {
      UnitRun(call).FieldSlot(*call.run.Statics(field.owner).object, field.variable->name, false).datum};
  for (const Annotation& hint : field.variable->annotations) {
    if (hint.name.ends_with("Field")) infos.push_back(call.run.EvaluateIn(field.owner, hint["value"]));
  }
  for (const Datum& info : infos) {
    if (info.As("Field") != nullptr && !(*info.object)[keyword].unassigned) return (*info.object)[keyword];
  }
  return kNothing;
}

/// Empty where the field has no other name. An alias that is not known is a hole.
std::vector<std::string> AliasesOf(Call& call, const FieldRef& field,
                                   std::initializer_list<std::string_view> keywords) {
  std::vector<std::string> names;
  for (const std::string_view keyword : keywords) {
    const Datum alias = FieldArgument(call, field, keyword);
    for (const Datum& name : alias.unassigned || !names.empty() ? std::vector<Datum>() : ItemsOf(alias))
      names.push_back(name.IsScalar() ? name.value.text : std::string{kHole});
  }
  return names;
}

/// From `model_config`, the inner class `Config` or the class's keywords, the nearest class first.
Datum ModelOption(Call& call, ClassRef model, std::string_view name) {
  for (const ClassRef type : std::vector(call.run.program().Lineage(model))) {
    for (const Annotation& keyword : type->annotations) {
      if (keyword[name]) return call.run.EvaluateIn(type, keyword[name]);
    }
    if (!type->FieldsNamed("model_config").empty()) {
      const Datum options = call.run.Attribute(call.run.Statics(type), "model_config", call.scope, call.span);
      if (Datum option = EntryOf(options, name, false); !option.unassigned) return option;
    }
    const ClassRef inner = InFile(*type.file, type->name + ".Config");
    if (inner && call.run.program().FindField(inner, name).variable != nullptr)
      return call.run.Attribute(call.run.Statics(inner), name, call.scope, call.span);
  }
  return kNothing;
}

Datum Validate(Call& call, Object& model, const FieldRef& field, Datum value, bool is_converted) {
  for (const ClassRef type : std::vector(call.run.program().Lineage(model.owner))) {
    for (const Function& method : type->functions) {
      for (const Annotation& decorator : method.annotations) {
        const std::string_view name = AfterLast(decorator.name, '.');
        const std::vector<Expr>& arguments = decorator["value"].operands;
        const auto has = [&](std::string_view keyword, std::string_view text) {
          return std::ranges::any_of(arguments, [&](const Expr& each) {
            return keyword.empty() ? each.text == text : each.text == keyword && each[0].text == text;
          });
        };
        if ((name != "field_validator" && name != "validator") || (!has("", field.variable->name) && !has("", "*")))
          continue;
        if ((has("mode", "before") || has("pre", "true")) == is_converted || value.may_be_unset) continue;
        Call validating{call.run, call.scope, call.span, method.name, call.run.Statics(model.owner), {value}};
        value = call.run.Dispatch(validating);
      }
    }
  }
  return value;
}

FieldRules RulesFor(Call& call) {
  return {
      .keys =
          [&call](const FieldRef& field) {
            std::vector<std::string> names = AliasesOf(call, field, {"validation_alias", "alias"});
            const bool takes_name = ModelOption(call, field.owner, "populate_by_name").value.Is("true") ||
                                    ModelOption(call, field.owner, "validate_by_name").value.Is("true") ||
                                    ModelOption(call, field.owner, "allow_population_by_field_name").value.Is("true");
            if (names.empty() || takes_name) names.push_back(field.variable->name);
            return names;
          },
      .lists_are_json = true,
      .remake =
          [&call](ClassRef type) {
            Call making{call.run, call.scope, call.span, kConstructor};
            return UnitRun(call).CallValue(call.run.Statics(type), making);
          },
      .refine = [&call](Object& model, const FieldRef& field, Datum value,
                        bool is_converted) { return Validate(call, model, field, std::move(value), is_converted); }};
}

/// The variables of one class of settings, and then those of its environment files.
class VariableSource {
 public:
  VariableSource(Call& call, const FieldRules& rules)
      : call_(call),
        rules_(rules),
        prefix_(Option("env_prefix")),
        delimiter_(Option("env_nested_delimiter").value.text),
        ignores_case_(!Option("case_sensitive").value.Is("true")),
        ignores_empty_(Option("env_ignore_empty").value.Is("true")),
        files_(NewMap(call.run, {}, call.span)) {
    const Datum paths = Option("env_file");
    for (const Datum& path : paths.unassigned || paths.IsNull() ? std::vector<Datum>() : ItemsOf(paths)) {
      for (const Setting& entry : EnvironmentFile(call, PathOf(path))) files_.object->settings.Set(entry);
    }
  }

  Datum Find(FieldPath path) const {
    std::vector<std::string> names = AliasesOf(call_, path[0], {"validation_alias", "env", "alias"});
    const bool has_prefix = !prefix_.unassigned && !prefix_.IsNull();
    if (names.empty() && has_prefix && !prefix_.IsScalar()) return {.value = prefix_.value, .may_be_unset = true};
    if (names.empty()) names = {prefix_.value.text + path[0].variable->name};
    Datum unset = kNothing;
    for (const bool in_files : {false, true}) {
      for (const std::string& name : names) {
        Datum found = Below(name, path.subspan(1), in_files);
        if (!found.unassigned && !found.may_be_unset) return in_files ? AsFallback(found) : found;
        if (unset.unassigned) unset = found;
      }
    }
    return unset;
  }

 private:
  Datum Option(const std::string& name) const {
    const auto given =
        std::ranges::find(call_.keywords, "_" + name, [](const Keyword& each) { return each.name.value.text; });
    return given != call_.keywords.end() ? given->value : ModelOption(call_, call_.self().owner, name);
  }

  Datum Variable(const std::string& name, bool in_files) const {
    const Datum all = in_files ? files_ : Environment(call_);
    std::string spelling = ignores_case_ ? Upper(name) : name;
    for (const Setting& entry : all.object->settings) {
      if (ignores_case_ && EqualsIgnoreCase(entry.key, name)) spelling = entry.key;
    }
    const Datum value = in_files ? EntryOf(all, spelling, false) : EnvironmentVariable(call_, KnownDatum(spelling, {}));
    return value.IsNull() || (ignores_empty_ && value.value.Is("")) ? kNothing : value;
  }

  /// A field of a nested model has a variable of its own, or is a part of the JSON in its holder's.
  Datum Below(const std::string& name, FieldPath rest, bool in_files) const {
    if (rest.empty()) return Variable(name, in_files);
    Datum own =
        delimiter_.empty() ? kNothing : Below(name + delimiter_ + rules_.keys(rest[0])[0], rest.subspan(1), in_files);
    const Datum whole = Variable(name, in_files);
    if ((!own.unassigned && !own.may_be_unset) || whole.unassigned || whole.may_be_unset) return own;
    return FindInDocument(ReadAs(call_, whole, Syntax::kJson), rest, rules_);
  }

  Call& call_;
  const FieldRules& rules_;
  Datum prefix_;
  std::string delimiter_;
  bool ignores_case_;
  bool ignores_empty_;
  Datum files_;
};

/// pydantic-settings reads these only where the class lists its sources itself.
Datum SettingsDocument(Call& call) {
  for (const auto& [option, syntax] : {std::pair("yaml_file", Syntax::kYaml), std::pair("toml_file", Syntax::kToml),
                                       std::pair("json_file", Syntax::kJson)}) {
    const Datum path = ModelOption(call, call.self().owner, option);
    if (!path.unassigned) return ReadAs(call, NewProgramFile(call, ItemsOf(path).back()), syntax);
  }
  return {.value = Value::Unknown({Cause::kAddedBy, "the class's own source of settings"}, call.span),
          .may_be_unset = true};
}

void RunModelHooks(Call& call) {
  for (const ClassRef type : std::vector(call.run.program().Lineage(call.self().owner))) {
    for (const Function& method : type->functions) {
      const auto is_validator = [](const Annotation& each) {
        return each.name.ends_with("model_validator") || each.name.ends_with("root_validator");
      };
      if (method.name != "model_post_init" && std::ranges::none_of(method.annotations, is_validator)) continue;
      // One that works on the raw values may replace any.
      Call hook{call.run, call.scope, call.span, method.name, call.receiver};
      method.is_static ? call.run.Escape(call.receiver, method.span) : static_cast<void>(call.run.Dispatch(hook));
    }
  }
}

bool HasOwnSources(Call& call) {
  return std::ranges::any_of(call.run.program().Lineage(call.self().owner),
                             [](ClassRef type) { return !type->FunctionsNamed("settings_customise_sources").empty(); });
}

/// The constructor of BaseModel and of BaseSettings.
Datum Initialise(Call& call) {
  if (call.receiver.object == nullptr || call.self().kind != Object::Kind::kInstance) return call.Unknown();
  // A model may hold itself.
  Object& making = call.run.Global("making " + call.self().class_name, "");
  if (std::exchange(making.touched, true)) return call.Unknown();
  const FieldRules rules = RulesFor(call);
  const Datum given = NewMap(call.run, {}, call.span);
  PutKeywords(call, *given.object);
  const bool is_settings = call.name.ends_with("Settings");
  const std::optional<VariableSource> variables =
      is_settings ? std::optional(VariableSource(call, rules)) : std::nullopt;
  const Datum document = is_settings && HasOwnSources(call) ? SettingsDocument(call) : kNothing;
  const auto lookup = [&](FieldPath path) {
    Datum unset = kNothing;
    if (path.back().variable->is_final &&
        (path.back().variable->name == "model_config" || !path.back().variable->initial))
      return unset;
    for (Datum found : {FindInDocument(given, path, rules), variables ? variables->Find(path) : kNothing,
                        document.unassigned ? kNothing : FindInDocument(document, path, rules)}) {
      if (!found.unassigned && !found.may_be_unset) return found;
      if (unset.unassigned || !VariableBehind(found.value).empty()) unset = std::move(found);
    }
    return unset;
  };
  BindFields(call, call.self(), lookup, rules);
  RunModelHooks(call);
  making.touched = false;
  return call.Unknown();
}

/// Calls the class with the entries of a map as its named arguments.
Datum FromMap(Call& call, const Datum& type, const Datum& data) {
  if (type.object == nullptr || !type.object->owner) return call.Unknown();
  if (data.As("Map") == nullptr && !data.may_be_unset) return data.object != nullptr ? data : call.Unknown();
  Call making{call.run, call.scope, call.span, kConstructor};
  for (const Setting& entry : data.object != nullptr ? data.object->settings : Settings())
    making.keywords.push_back({KnownDatum(entry.key, entry.key_span), EntryOf(data, entry.key, false)});
  if (data.object == nullptr || data.object->settings.visibility() == Visibility::kOpen)
    making.more = call.Unknown().value;
  return UnitRun(call).CallValue(type, making);
}

/// Other arguments choose, rename or drop fields.
Datum DumpModel(Call& call) {
  const auto is_harmless = [](const Keyword& each) {
    return each.name.value.Is("exclude_none") || each.name.value.Is("mode");
  };
  if (!std::ranges::all_of(call.keywords, is_harmless)) return call.Unknown();
  Datum map = MapOfFields(call, call.receiver, true);
  for (const Setting& entry : call.Given("exclude_none").unassigned ? Settings() : map.object->settings) {
    if (entry.value.IsKnown() && entry.value.type == ValueType::kNull) map.object->settings.Remove(entry.key);
  }
  return map;
}

constexpr auto kPydanticRows = std::to_array<ApiRow>({
    {"::", "pydantic.Field|pydantic.fields.Field|pydantic.v1.Field|dataclasses.field|attr.ib|attr.field|attrs.field",
     NewField},
    {"::", "<field>", DefaultOf},
    {"::", "pydantic.AliasChoices", [](Call& call) { return call.run.NewList(call.arguments, call.span); }},
    {"::", "pydantic.SecretStr", ReturnFirstArgument},
    {"::", "pydantic.ConfigDict|pydantic_settings.SettingsConfigDict",
     [](Call& call) {
       Datum map = NewMap(call.run, {}, call.span);
       PutKeywords(call, *map.object);
       return map;
     }},
    {"::",
     "pydantic.BaseModel|pydantic.BaseSettings|pydantic.v1.BaseModel|pydantic.v1.BaseSettings|"
     "pydantic_settings.BaseSettings",
     Initialise},
    {"Class", "model_validate|parse_obj", [](Call& call) { return FromMap(call, call.receiver, call[0]); }},
    {"Class", "model_validate_json|parse_raw",
     [](Call& call) { return FromMap(call, call.receiver, ReadAs(call, call[0], Syntax::kJson)); }},
    {"Class", "parse_file",
     [](Call& call) {
       return FromMap(call, call.receiver, ReadAs(call, NewProgramFile(call, call[0]), Syntax::kJson));
     }},
    {"::", "dacite.from_dict",
     [](Call& call) {
       const Datum type = call.Given("data_class", 0);
       if (type.object == nullptr || !type.object->owner) return call.Unknown();
       const FieldRules rules = {.keys = [](const FieldRef& field) { return std::vector{field.variable->name}; }};
       return ConvertSetting(call, call.Given("data", 1), type.object->owner, {type.object->owner->name}, rules);
     }},
    {"Instance", "model_dump|dict", DumpModel},
});

}  // namespace

std::span<const ApiRow> PydanticRows() { return kPydanticRows; }

}  // namespace kafkalint::python
