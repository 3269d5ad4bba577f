#include <algorithm>

#include "languages/rust/evaluator.h"
#include "languages/rust/forms.h"
#include "languages/rust/rows.h"
#include "languages/rust/sources.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/builtins/maps.h"

// What a declared type makes of a value.
namespace kafkalint::rust {
namespace {

constexpr int kMostAliases = 16;
constexpr int kDeepestCopy = 3;
constexpr std::size_t kMostFieldsMade = 100'000;
/// Structs may hold each other.
constexpr int kDeepestDefault = 200;

bool IsBuiltInType(std::string_view name) { return IsAmong(name, "string int float bool tuple Option [] map"); }

}  // namespace

ResolvedType RustUnits::Resolve(ClassRef scope, const TypeName& type) {
  ResolvedType resolved = {scope, type};
  for (int i = 0; i < kMostAliases && resolved.scope && !IsBuiltInType(resolved.type.name); ++i) {
    if (resolved.type.name.empty()) break;
    const Symbol symbol = Find(resolved.scope, resolved.scope->span.file, resolved.type.name);
    if (symbol.kind != Symbol::Kind::kClass) {
      resolved.type.name = symbol.name;
      break;
    }
    const std::vector<TypeName>& above = symbol.owner->supertypes;
    if (above.empty() || above[0].name != kAliasOf) {
      resolved.own = symbol.owner;
      break;
    }
    resolved = {symbol.owner, above[0].arguments[0]};
  }
  const std::size_t arguments = resolved.type.name == "map" ? 2 : resolved.type.name == "Option" ? 1 : 0;
  if (resolved.type.arguments.size() < arguments) resolved.type.name.clear();
  return resolved;
}

Datum RustEvaluator::NewVariant(ClassRef type, Datum name) {
  Datum made = NewInstance(type);
  made.object->fields[std::string(kVariantName)] = {std::move(name), made.object->born};
  return made;
}

bool RustEvaluator::Affords(std::size_t fields) {
  recorder().application().steps += fields;
  fields_made_ += fields;
  return fields_made_ <= kMostFieldsMade;
}

Datum RustEvaluator::CopyOf(const Datum& original, int depth) {
  const Object* source = original.object;
  const bool is_data =
      source != nullptr &&
      (source->kind == Object::Kind::kInstance ? !source->incomplete : IsAmong(source->api, "Map List"));
  Datum copy = original;
  copy.place = nullptr;
  if (!is_data || depth > kDeepestCopy) return copy;
  if (!Affords(source->fields.size() + source->items.size() + 1))
    return HoldsClient(source) ? copy : UnknownDatum({Cause::kLimit, "the code"}, original.value.span);
  copy.object = NewObject("", source->span).object;
  const std::size_t born = copy.object->born;
  *copy.object = *source;
  copy.object->born = born;
  copy.object->put_by.clear();

  for (auto& [name, slot] : copy.object->fields) slot = {CopyOf(slot.datum, depth + 1), born};
  return copy;
}

Datum RustEvaluator::DerivedDefault(ClassRef type, const Call& at) {
  if (!Derives(*type.decl, "Default") || depth_ > kDeepestDefault || !Affords(type->fields.size())) return at.Unknown();
  if (type->is_enum) {
    const auto marked = std::ranges::find_if(type->fields, [](const Variable& variant) {
      return static_cast<bool>(AttributeArgument(variant.annotations, "default", "value"));
    });
    return marked != type->fields.end() ? NewVariant(type, KnownDatum(marked->name, marked->span)) : at.Unknown();
  }
  Datum made = NewInstance(type);
  depth_ += kDeepestDefault / 6;
  for (const Variable& field : type->fields) {
    if (!field.is_static) made.object->fields[field.name] = {DefaultOf(type, field.type, at), made.object->born};
  }
  depth_ -= kDeepestDefault / 6;
  return made;
}

Datum RustEvaluator::DefaultOf(ClassRef scope, const TypeName& type, const Call& at) {
  const ResolvedType resolved = rust_.Resolve(scope, type);
  const std::string& name = resolved.type.name;
  if (resolved.own) {
    std::optional<Datum> own = CallMember(resolved.own, "default", nullptr, {}, at);
    return own ? *std::move(own) : DerivedDefault(resolved.own, at);
  }
  if (name == "string") return KnownDatum("", at.span);
  if (name == "int") return KnownDatum("0", at.span, ValueType::kLong);
  if (name == "bool") return BoolDatum(false, at.span);
  if (name == "Option") return NullDatum(at.span);
  if (name == "[]") return NewList({}, at.span);
  if (name == "map") return NewMap(*this, {}, at.span);
  Call call{*this, at.scope, at.span, "default"};
  const ApiRow* row = FindRow("::", name + ".default");
  return row != nullptr ? row->run(call) : call.Unknown();
}

std::optional<Datum> RustEvaluator::Converted(const Datum& instance, const ResolvedType& target, const Call& at) {
  const ClassRef from = instance.object != nullptr ? instance.object->owner : ClassRef{};
  if (!from) return std::nullopt;
  const Symbol type = {target.own ? Symbol::Kind::kClass : Symbol::Kind::kLibrary, target.own,
                       target.own ? target.own->name : target.type.name};
  std::vector<ClassRef> parts = rust_.ImplsOf(type, from.file->id);
  if (target.own) parts.push_back(target.own);
  for (const ClassRef part : parts) {
    for (const Function& function : part->functions) {
      if (!IsAmong(function.name, "from try_from") || function.parameters.size() != 1 ||
          rust_.Resolve(part, function.parameters[0].type).own != from)
        continue;
      Call call{*this, at.scope, at.span, function.name, {}, {instance}};
      return Follow({part, &function}, nullptr, call);
    }
  }
  return std::nullopt;
}

Datum RustEvaluator::Typed(Datum datum, ClassRef scope, const TypeName& type) {
  const Object* object = datum.object;
  const bool is_library = object != nullptr && object->kind == Object::Kind::kLibrary;
  if (type.name == kTypeHint) return is_library ? Typed(std::move(datum), scope, type.arguments[0]) : datum;
  if (type.name.empty() || (object == nullptr && datum.value.certainty != Certainty::kUnknown)) return datum;
  const bool is_stand_in = is_library && IsAmong(object->api, "Default Unparsed Sources");
  if (!is_stand_in && IsAmong(type.name, "string int bool")) return datum;
  if (type.name == "Option" && !type.arguments.empty() && datum.As("Default") == nullptr)
    return Typed(std::move(datum), scope, type.arguments[0]);
  const ResolvedType target = rust_.Resolve(scope, type);
  Call at{*this, NewScope({.owner = scope}), datum.value.span, "<convert>", {}, {datum}};
  if (datum.As("Default") != nullptr) return DefaultOf(scope, type, at);
  if (datum.As("Unparsed") != nullptr) return Parsed(at, (*object)["text"], target);
  if (datum.As("Sources") != nullptr && (target.own || IsBuiltInType(target.type.name)))
    return Deserialize(at, *object, target);
  if (datum.As("List") != nullptr && target.type.name == "map") return MapOfPairs(at, datum);
  if (object != nullptr && object->kind == Object::Kind::kInstance) {
    const bool differs = object->owner != target.own && !(target.own && target.own->is_abstract);
    return differs && !IsBuiltInType(target.type.name) ? Converted(datum, target, at).value_or(datum) : datum;
  }
  if (const ApiRow* row = target.own ? nullptr : FindRow("<convert>", target.type.name)) {
    at.name = target.type.name;
    return row->run(at);
  }
  if (!target.own || datum.may_be_unset) return datum;
  return UnitEvaluator::Typed(std::move(datum), target.own, {target.own->name});
}

/// The settings that a command line or the variables give are the same wherever they are read.
std::optional<Datum> RustEvaluator::MakeOnlyInstance(ClassRef type, const Datum& unknown) {
  Call call{*this, NewScope({.owner = type}), unknown.value.span, "<settings>"};
  if (!Derives(*type.decl, "Envconfig") && !Derives(*type.decl, "Parser")) return std::nullopt;
  Datum made = Derives(*type.decl, "Parser") ? ParseCommandLine(call, type) : ReadEnvconfig(call, type);
  // Whoever read them may have changed them.
  Escape(made, unknown.value.span);
  return made.object != nullptr ? std::optional(made) : std::nullopt;
}

}  // namespace kafkalint::rust
