#include <algorithm>

#include "languages/rust/forms.h"
#include "languages/rust/rows.h"
#include "languages/rust/sources.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/documents.h"
#include "resolve/builtins/maps.h"
#include "resolve/builtins/text_parts.h"
#include "resolve/builtins/variables.h"
#include "resolve/code/operators.h"

namespace kafkalint::rust {
namespace {

constexpr int kDeepestSetting = 8;
/// Structs that hold each other several times would otherwise multiply.
constexpr std::size_t kMostSettingsRead = 3'000;
/// Finding a value takes as long as making this many fields.
constexpr std::size_t kFieldsLikeOneSetting = 5;

const Expr& SerdeArgument(std::span<const Annotation> attributes, std::string_view key) {
  return AttributeArgument(attributes, "serde", key);
}

/// The first is the one that serde writes.
std::vector<std::string> KeysOf(const Class& type, const Variable& field) {
  const Expr& renamed = SerdeArgument(field.annotations, "rename");
  const Expr& style = SerdeArgument(type.annotations, "rename_all");
  const auto text = [](const Expr& given) { return given.kind == Expr::Kind::kAssign ? given[1].text : given.text; };
  const std::string name = field.name.starts_with("r#") ? field.name.substr(2) : field.name;
  std::vector<std::string> keys = {renamed ? text(renamed) : Restyled(name, text(style))};
  for (const Annotation& attribute : field.annotations) {
    for (const Expr& argument : attribute.arguments) {
      if (attribute.name == "serde" && argument.text == "alias") keys.push_back(argument[0].text);
    }
  }
  return keys;
}

bool IsStruct(const ResolvedType& type) { return type.own && !type.own->is_enum && !type.own->is_abstract; }

class Deserializer {
 public:
  Deserializer(Call& call, const Object& sources)
      : call_(call), run_(RustRun(call)), sources_(sources), path_(PathOfSources(sources)) {}

  Datum Read(const ResolvedType& declared, Datum fallback) {
    if (++settings_read_ > kMostSettingsRead || depth_ > kDeepestSetting || !run_.Affords(kFieldsLikeOneSetting))
      return UnknownDatum({Cause::kLimit, "the settings"}, call_.span);
    const ResolvedType type = WithoutOption(call_, declared);
    const bool is_optional = declared.type.name == "Option";
    if (!IsStruct(type) && type.type.name != "map") {
      if (is_optional && fallback.unassigned) fallback = NullDatum(call_.span);
      const Datum found = FindSetting(call_, sources_, path_, std::move(fallback));
      return found.unassigned ? UnknownDatum({Cause::kNotSet, Join(path_, ".")}, call_.span)
                              : WithType(call_, found, type);
    }
    const bool is_stated = !KeysBelow(call_, sources_, path_).empty();
    if (is_optional && !is_stated && fallback.object == nullptr && !MayHaveMoreKeys(sources_, path_))
      return AsFallback(NullDatum(call_.span));
    if (is_stated) fallback = {.unassigned = true};
    ++depth_;
    Datum made = IsStruct(type) ? Struct(type.own, fallback) : Map(type, fallback);
    --depth_;
    if (made.object != nullptr && is_optional && !is_stated) made.object->is_assumed = true;
    return made;
  }

 private:
  /// What `default` or `default = "function"` gives.
  Datum DefaultBy(const Expr& argument, ClassRef scope, const TypeName& type) {
    if (!argument) return {.unassigned = true};
    if (IsBareWord(argument)) return run_.DefaultOf(scope, type, call_);
    const Expr call = {.kind = Expr::Kind::kCall,
                       .span = argument.span,
                       .text = ReplaceAll(argument.text, "::", "."),
                       .operands = {{}}};
    return run_.Typed(run_.EvaluateIn(scope, call), scope, type);
  }

  bool HasKey(const std::string& key) {
    return std::ranges::any_of(KeysBelow(call_, sources_, path_),
                               [&](const Datum& each) { return each.value.Is(key); });
  }

  Datum Field(ClassRef type, const Variable& field, const Datum& whole) {
    const auto has = [&](std::string_view key) { return static_cast<bool>(SerdeArgument(field.annotations, key)); };
    Datum fallback = whole.object != nullptr ? (*whole.object)[field.name] : Datum{.unassigned = true};
    if (fallback.unassigned) fallback = DefaultBy(SerdeArgument(field.annotations, "default"), type, field.type);
    if (has("skip") || has("skip_deserializing"))
      return fallback.unassigned ? run_.DefaultOf(type, field.type, call_) : fallback;
    const ResolvedType declared = run_.rust().Resolve(type, field.type);
    const bool is_newtype = field.name == "0" && type->fields.size() == 1;
    if (has("flatten") && !IsStruct(WithoutOption(call_, declared))) return call_.Unknown();
    if (has("flatten") || is_newtype || SerdeArgument(type->annotations, "transparent"))
      return Read(declared, fallback);
    const std::vector<std::string> keys = KeysOf(*type.decl, field);
    const auto stated =
        keys.size() > 1 ? std::ranges::find_if(keys, [&](auto& key) { return HasKey(key); }) : keys.end();
    path_.push_back(stated != keys.end() ? *stated : keys[0]);
    // The program's own code converts it. A number is still that number.
    const bool is_custom = (has("with") || has("deserialize_with")) && declared.type.name != "int";
    Datum value = is_custom ? call_.Unknown() : Read(declared, std::move(fallback));
    path_.pop_back();
    return value;
  }

  Datum Struct(ClassRef type, Datum whole) {
    const auto is_derived = Derives(*type.decl, "Deserialize") && !SerdeArgument(type->annotations, "from") &&
                            !SerdeArgument(type->annotations, "try_from");
    if (!is_derived) return call_.Unknown();
    if (whole.object == nullptr) whole = DefaultBy(SerdeArgument(type->annotations, "default"), type, {type->name});
    Datum made = run_.Blank(type, call_.span);
    for (const Variable& field : type->fields) {
      if (!field.is_static) made.object->fields[field.name] = {Field(type, field, whole), made.object->born};
    }
    return made;
  }

  Datum Map(const ResolvedType& type, const Datum& fallback) {
    const ResolvedType key_type = run_.rust().Resolve(type.scope, type.type.arguments[0]);
    const ResolvedType value_type = run_.rust().Resolve(type.scope, type.type.arguments[1]);
    Datum map = fallback.As("Map") != nullptr ? run_.CopyOf(fallback) : NewMap(run_, {}, call_.span);
    for (const Datum& key : KeysBelow(call_, sources_, path_)) {
      path_.push_back(key.value.text);
      PutEntry(call_, *map.object, key_type.own ? WithType(call_, key, key_type) : key,
               Read(value_type, {.unassigned = true}));
      path_.pop_back();
    }
    map.object->put_by.clear();
    map.object->settings.MarkPartial();
    // A map of texts may well be the client's own settings.
    if (MayHaveMoreKeys(sources_, path_) && !IsStruct(value_type))
      map.object->settings.Open({Cause::kNotFound, "the settings file"}, call_.span);
    return map;
  }

  Call& call_;
  RustEvaluator& run_;
  const Object& sources_;
  KeyPath path_;
  int depth_ = 0;
  std::size_t settings_read_ = 0;
};

Datum AsList(Call& call, const Datum& setting, const ResolvedType& type) {
  Datum list = setting;
  if (setting.IsScalar()) {
    list = setting.value.text.starts_with('[') ? ReadAs(call, setting, Syntax::kYaml)
           : setting.value.text.empty()        ? call.run.NewList({}, call.span)
                                               : SplitAt(call, setting, KnownDatum(",", {}));
  }
  if (list.As("List") == nullptr) return list.object == nullptr ? list : call.Unknown();
  const ResolvedType item_type = RustRun(call).rust().Resolve(type.scope, type.type.arguments[0]);
  Datum converted = RustRun(call).CopyOf(list);
  for (Datum& item : converted.object->items) item = WithType(call, item, WithoutOption(call, item_type));
  return converted;
}

}  // namespace

ResolvedType WithoutOption(Call& call, const ResolvedType& type) {
  return type.type.name == "Option" && !type.type.arguments.empty()
             ? RustRun(call).rust().Resolve(type.scope, type.type.arguments[0])
             : type;
}

Datum SettingOr(Call& call, const Datum& given, const Datum& fallback) {
  if (!given.may_be_unset) return GivenOr(call, given, fallback);
  if (IsEnumValue(fallback) && fallback.object->fields.size() == 1) return GivenOr(call, given, NameOrValue(fallback));
  if (fallback.As("List") == nullptr) return GivenOr(call, given, fallback);
  // An empty list, like an empty text, only stands in until a deployment gives one.
  if (fallback.object->items.empty()) return given;
  Datum list = RustRun(call).CopyOf(fallback);
  for (Datum& item : list.object->items) item = AsFallback(item, given.value.cause);
  return list;
}

Datum WithType(Call& call, const Datum& setting, const ResolvedType& type) {
  if (setting.IsNull()) return setting;
  if (type.type.name == "[]") return AsList(call, setting, type);
  if (setting.As("Map") != nullptr && (IsStruct(type) || type.type.name == "map"))
    return Deserialize(call, *NewSources(call, {setting}).object, type);
  if (type.own && type.own->is_enum) return VariantNamed(call, type.own, setting);
  return Parsed(call, setting, type);
}

Datum Deserialize(Call& call, const Object& sources, const ResolvedType& type) {
  return Deserializer(call, sources).Read(type, {.unassigned = true});
}

Datum Serialize(Call& call, const Datum& value, int depth) {
  const Object* object = value.object;
  if (object == nullptr || object->kind != Object::Kind::kInstance || object->owner->is_enum) return value;
  if (depth > kDeepestSetting || object->incomplete || !RustRun(call).Affords(object->fields.size()))
    return call.Unknown();
  Datum map = NewMap(call.run, {}, call.span);
  for (const Variable& field : object->owner->fields) {
    if (field.is_static) continue;
    const Datum part = Serialize(call, (*object)[field.name], depth + 1);
    if (field.name == "0") return part;
    if (SerdeArgument(field.annotations, "flatten")) {
      PutEach(call, *map.object, part);
    } else {
      PutEntry(call, *map.object, KnownDatum(KeysOf(*object->owner.decl, field)[0], field.span), part);
    }
  }
  return map;
}

}  // namespace kafkalint::rust
