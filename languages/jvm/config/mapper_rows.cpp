#include <algorithm>
#include <array>
#include <cctype>

#include "languages/jvm/config/rows.h"
#include "languages/jvm/config/sources.h"
#include "languages/jvm/evaluator.h"
#include "languages/jvm/launch_options.h"
#include "model/text.h"
#include "resolve/builtins/builtins.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/operators.h"

// Libraries that turn a whole file into maps or into the program's objects: SnakeYAML, Jackson, Gson and Hoplite.
namespace kafkalint::jvm {
namespace {

constexpr std::string_view kBindable = "bindable";
constexpr int kDeepestMapping = 8;

/// Libraries can be told to read `group-id` or `group_id` for `groupId`.
std::string LettersOf(std::string_view key) {
  std::string letters = Lower(key);
  std::erase_if(letters, [](unsigned char c) { return std::isalnum(c) == 0; });
  return letters;
}

Datum EntryOf(const Object& map, const Setting& setting) {
  return map[setting.key].object != nullptr ? map[setting.key] : Datum{setting.value};
}

class Mapping {
 public:
  explicit Mapping(Call& call) : call_(call), run_(EvaluatorOf(call)) {}

  Datum To(Datum data, ClassRef scope, const TypeName& type, int depth) {
    if (depth > kDeepestMapping) return UnknownDatum({Cause::kLimit, "the object"}, data.value.span);
    if (data.IsNull()) return data;
    if (const ClassRef own = run_.classes().FindClass(scope, type.name)) return ToClass(data, own, depth);
    const std::string_view api = AfterLast(type.name, '.');
    const TypeName item = api == "Properties"      ? TypeName{"String"}
                          : type.arguments.empty() ? TypeName()
                                                   : type.arguments.back();
    if (const Object* map = data.As("Map")) {
      Datum copy = NewMap(run_, {}, map->span);
      Fill(*copy.object, *map, "", scope, item, depth);
      return copy;
    }
    if (data.As("List") != nullptr) {
      std::vector<Datum> items;
      for (const Datum& each : ItemsOf(data)) items.push_back(To(each, scope, item, depth + 1));
      return run_.NewList(std::move(items), data.value.span);
    }
    if (const std::optional<ValueType> scalar = ScalarTypeOf(api)) return Convert(std::move(data), *scalar);
    if (!api.empty() && api != "Object" && api != "Any" && api != "?") return call_.UnknownFrom(data);
    const Datum small = Convert(data, ValueType::kInt);
    return data.value.type == ValueType::kLong && small.IsScalar() ? small : data;
  }

 private:
  /// A map of texts has dotted keys in place of inner maps.
  void Fill(Object& copy, const Object& map, const std::string& above, ClassRef scope, const TypeName& item,
            int depth) {
    if (map.settings.visibility() == Visibility::kOpen)
      copy.settings.Open(map.settings.gap().cause, map.settings.gap().span);
    if (map.settings.visibility() == Visibility::kPartial) copy.settings.MarkPartial();
    for (Setting setting : map.settings) {
      const Datum entry = EntryOf(map, setting);
      setting.key.insert(0, above);
      if (entry.As("Map") != nullptr && item.name == "String" && depth < kDeepestMapping) {
        Fill(copy, *entry.object, setting.key + ".", scope, item, depth + 1);
        continue;
      }
      const Datum value = To(entry, scope, item, depth + 1);
      setting.value = SettingValue(value);
      if (value.object != nullptr) copy.fields[setting.key] = {value, copy.born};
      copy.settings.Set(std::move(setting));
    }
  }

  /// Unassigned where the file has no key for it, so that its default holds.
  Datum Member(const Object& map, ClassRef owner, const Variable& variable, int depth) {
    std::string name = variable.name;
    for (const Annotation& annotation : variable.annotations) {
      const std::string_view kind = AfterLast(annotation.name, '.');
      if (kind == "JsonDeserialize" || kind == "JsonUnwrapped" || kind == "JsonIgnore") return call_.Unknown();
      const Datum given = IsAmong(kind, "JsonProperty SerialName SerializedName")
                              ? run_.EvaluateIn(owner, annotation["value"])
                              : Datum();
      if (given.IsScalar()) name = given.value.text;
    }
    const Setting* found = map.settings.Find(name);
    for (const Setting& setting : map.settings) {
      if (found == nullptr && LettersOf(setting.key) == LettersOf(name)) found = &setting;
    }
    if (found != nullptr) return To(EntryOf(map, *found), owner, variable.type, depth + 1);
    const bool has_alias =
        std::ranges::any_of(variable.annotations, [](auto& each) { return each.name.ends_with("Alias"); });
    if (has_alias) return call_.Unknown();
    return map.settings.visibility() == Visibility::kOpen && !variable.initial ? Datum{map.settings.gap()}
                                                                               : Datum{.unassigned = true};
  }

  /// The one that a library picks: Kotlin's first, a marked one, or the one with the fewest parameters.
  static const Function* ConstructorOf(ClassRef type) {
    const Function* best = nullptr;
    for (const Function& function : type->functions) {
      if (function.name != kConstructor) continue;
      const bool is_marked = std::ranges::count(function.annotations, "JsonCreator", &Annotation::name) > 0;
      if (is_marked || (!function.parameters.empty() && function.parameters[0].is_property)) return &function;
      if (best == nullptr || function.parameters.size() < best->parameters.size()) best = &function;
    }
    return best;
  }

  Datum ToClass(const Datum& data, ClassRef type, int depth) {
    if (type->is_enum) {
      const bool is_constant = data.IsScalar() && run_.classes().FindField(type, data.value.text).variable != nullptr;
      return is_constant ? run_.Attribute(run_.Statics(type), data.value.text, call_.scope, call_.span)
                         : call_.UnknownFrom(data);
    }
    const Function* constructor = ConstructorOf(type);
    const Object* map = data.As("Map");
    const bool wraps_value =
        map == nullptr && data.IsScalar() && constructor != nullptr && constructor->parameters.size() == 1;
    if (type->is_abstract || (map == nullptr && !wraps_value)) return call_.UnknownFrom(data);
    Datum instance = run_.Allocate(type, false);
    std::vector<Datum> arguments;
    const std::span<const Variable> parameters =
        constructor != nullptr ? constructor->parameters : std::span<const Variable>();
    for (const Variable& parameter : parameters)
      arguments.push_back(wraps_value ? To(data, type, parameter.type, depth + 1)
                                      : Member(*map, type, parameter, depth));
    if (constructor != nullptr) run_.Invoke(type, *constructor, instance.object, std::move(arguments));
    if (wraps_value) return instance;
    for (const ClassRef owner : run_.classes().Lineage(type)) {
      for (const Variable& field : owner->fields) {
        if (field.is_static || (field.is_final && field.initial) ||
            std::ranges::count(parameters, field.name, &Variable::name) > 0)
          continue;
        Datum value = Member(*map, owner, field, depth);
        if (value.unassigned || field.name.empty()) continue;
        const std::string setter = "set" + Upper(field.name.substr(0, 1)) + field.name.substr(1);
        Call set{run_, call_.scope, call_.span, setter, instance, {std::move(value)}};
        run_.Dispatch(set);
      }
    }
    return instance;
  }

  Call& call_;
  JvmEvaluator& run_;
};

/// The row "<as>" gets the declared type, with full names, as that of its receiver.
Datum BindToDeclared(Call& call) {
  if (call.self().class_name != kBindable) return call.receiver;
  return Mapping(call).To(call.receiver, call.scope.owner, call.receiver.type, 0);
}

Datum DataOf(Call& call, const Datum& source, Syntax syntax) {
  const Document* document = ReadProgramFile(call, source, syntax);
  if (document == nullptr || document->problem || document->is_template || document->roots.size() != 1)
    return source.As("File") != nullptr ? UnknownDatum({Cause::kNotFound, "the settings file"}, call.span)
                                        : call.Unknown();
  return Mapping(call).To(DatumOf(call, document->roots[0], syntax), call.scope.owner, {}, 0);
}

Datum AsGivenType(Call& call, const Datum& data, const Datum& type) {
  if (type.value.type == ValueType::kClass) return BindToClass(call, data, type);
  const bool is_reference = type.type.name.ends_with("TypeReference") && type.type.arguments.size() == 1;
  return is_reference ? Mapping(call).To(data, call.scope.owner, type.type.arguments[0], 0) : Bindable(data);
}

/// JSON is also YAML, so a file's name tells its syntax well enough.
Datum ReadValue(Call& call) {
  const Object* file = call[0].As("File");
  if (file == nullptr) return ReturnUnknown(call);
  const std::string& name = file->fields.begin()->second.datum.value.text;
  const bool is_json =
      SyntaxOf(name) == Syntax::kJson || (SyntaxOf(name) != Syntax::kYaml && call.self().class_name != "yaml");
  return AsGivenType(call, DataOf(call, call[0], is_json ? Syntax::kJson : Syntax::kYaml),
                     call.size() > 1 ? call[1] : call.self()["type"]);
}

Datum NewMapper(Call& call) {
  Datum mapper = call.run.NewObject("Mapper", call.span);
  mapper.type.name = "ObjectMapper";
  const std::string_view made_of = call.receiver.object != nullptr ? std::string_view(call.self().api) : "";
  if (ContainsIgnoreCase(made_of, "yaml") || Contains(call[0].type.name, "YAML")) mapper.object->class_name = "yaml";
  if (call[0].As("Constructor") != nullptr) mapper.object->fields["type"].datum = (*call[0].object)["type"];
  return mapper;
}

Datum AddHopliteSource(Call& call, const Datum& name, bool on_class_path) {
  const bool is_yaml = SyntaxOf(name.value.text) == Syntax::kYaml;
  const Value path = on_class_path ? name.value : PathOf(name);
  const Document* document =
      is_yaml ? ReadProgramFile(call, NewFileAt(call, path, on_class_path), Syntax::kYaml) : nullptr;
  ConfigTree tree = document != nullptr ? ConfigOfDocument(call, *document, Syntax::kYaml)
                    : is_yaml           ? nullptr
                                        : ParseConfigFile(call, path, on_class_path);
  tree = tree && tree->IsObject() ? Resolved(call, tree)
         : path.IsKnown()         ? OrNotFound(call, tree)
                                  : HeldConfig(call, {path});
  if (!call.run.IsCertain(call.self().born)) tree = HeldConfig(call, UnknownDatum({Cause::kCondition}, call.span));
  EvaluatorOf(call).configs()[call.receiver.object] = WithFallback(HeldConfig(call, call.receiver), tree);
  return call.receiver;
}

Datum AddHopliteSource(Call& call) {
  const bool on_class_path =
      call.name != "addFileSource" && call.name != "addPathSource" &&
      (call.name == "addResourceSource" || ClassesOf(call).FindResource(call[0].value.text) != nullptr);
  return AddHopliteSource(call, call[0], on_class_path);
}

/// Which variables replace a key has changed between releases, so each that spells it leaves it unknown.
ConfigTree FillForHoplite(Call& call, const ConfigTree& tree, const std::string& letters,
                          const std::multimap<std::string, Setting>& overrides) {
  ConfigNode node = *tree;
  for (ConfigTree& item : node.items) item = FillForHoplite(call, item, letters + "0", overrides);
  for (auto& [key, entry] : node.entries)
    entry.tree = FillForHoplite(call, entry.tree, letters + LettersOf(key), overrides);
  if (node.IsObject()) return Share(std::move(node));
  node.value = WithVariables(call, node.value);
  const auto [first, end] = overrides.equal_range(letters);
  for (auto each = first; each != end; ++each) {
    const Setting& variable = each->second;
    if (!variable.value.Is(node.value.text))
      return ScalarConfig(Value::Unknown({Cause::kChangedBy, variable.key}, variable.value.span));
  }
  return Share(std::move(node));
}

Datum LoadWithHoplite(Call& call) {
  if (std::ranges::count(call.written, Expr::Kind::kNamed, &Expr::kind) > 0) return call.Unknown();
  call.receiver = HoldConfig(call, "Hoplite", HeldConfig(call, call.receiver));
  for (const Datum& argument : call.arguments) {
    for (const Datum& name : ItemsOf(argument))
      AddHopliteSource(call, name, ClassesOf(call).FindResource(name.value.text) != nullptr);
  }
  std::vector<Setting> given = LaunchOptions(call, "-Dconfig.override.");
  std::ranges::copy(Environment(call).object->settings, std::back_inserter(given));
  std::multimap<std::string, Setting> overrides;
  for (const Setting& each : given) overrides.emplace(ReplaceAll(LettersOf(each.key), "configoverride", ""), each);
  return Bindable(Unwrapped(call, FillForHoplite(call, HeldConfig(call, call.receiver), "", overrides)));
}

Datum NewHoplite(Call& call) { return HoldConfig(call, "Hoplite", EmptyConfig(call.span)); }

constexpr auto kMapperRows = std::to_array<ApiRow>({
    {"Map", "<as>", BindToDeclared},
    {"Yaml|ObjectMapper|YAMLMapper|JsonMapper|Gson|GsonBuilder", "<init>", NewMapper},
    {"YAMLMapper::|JsonMapper::", "builder", NewMapper},
    {"kotlin::", "jacksonObjectMapper", NewMapper},
    {"Constructor", "<init>",
     [](Call& call) {
       call.self().fields["type"].datum = call[0];
       return call.receiver;
     }},
    {"Mapper", "readValue|readTree|load|loadAs|fromJson", ReadValue},
    {"Mapper", "convertValue|treeToValue",
     [](Call& call) { return call[0].As("Map") != nullptr ? AsGivenType(call, call[0], call[1]) : call.Unknown(); }},
    {"Mapper",
     "registerModule|registerModules|registerKotlinModule|findAndRegisterModules|addModule|configure|enable|disable|"
     "setPropertyNamingStrategy|setSerializationInclusion|build|create|disableHtmlEscaping|setPrettyPrinting|"
     "serializeNulls|setLenient|excludeFieldsWithoutExposeAnnotation",
     ReturnReceiver},
    {"Mapper", "*", ReturnUnknown},
    {"Map", "path", [](Call& call) { return Builtin(call, "Map", "get"); }},
    {"String", "asText|textValue", [](Call& call) { return Convert(call.receiver, ValueType::kText); }},
    {"String", "asInt", [](Call& call) { return Convert(call.receiver, ValueType::kInt); }},
    {"ConfigLoader", "<init>", [](Call& call) { return call.size() == 0 ? NewHoplite(call) : call.Unknown(); }},
    {"ConfigLoader::|ConfigLoaderBuilder::", "builder|default", NewHoplite},
    {"Hoplite", "addResourceSource|addFileSource|addPathSource|addResourceOrFileSource", AddHopliteSource},
    {"Hoplite",
     "build|strict|withExplicitSealedTypes|addEnvironmentSource|addDecoder|withReport|allowEmptySources|"
     "allowUnresolvedSubstitutions",
     ReturnReceiver},
    {"Hoplite", "loadConfigOrThrow", LoadWithHoplite},
});

}  // namespace

std::span<const ApiRow> MapperRows() { return kMapperRows; }

Datum Bindable(Datum data) {
  if (Object* map = data.As("Map")) map->class_name = kBindable;
  return data;
}

Datum BindToClass(Call& call, const Datum& data, const Datum& type) {
  if (!type.IsScalar()) return call.Unknown();
  std::string name = ReplaceAll(type.value.text, "$", ".");
  return Mapping(call).To(data, call.scope.owner, {name}, 0);
}

}  // namespace kafkalint::jvm
