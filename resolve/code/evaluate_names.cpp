#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "model/text.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/operators.h"

namespace kafkalint {
namespace {

using Kind = Expr::Kind;

bool StartsCapital(std::string_view word) {
  return !word.empty() && std::isupper(static_cast<unsigned char>(word[0])) != 0;
}

std::string Accessor(std::string_view verb, std::string_view field) {
  return std::string(verb) + Upper(field.substr(0, 1)).append(field.substr(std::min<std::size_t>(1, field.size())));
}

/// "a.b.C" for an expression that is only names and dots.
std::string DottedPath(const Expr& expr) {
  if (expr.kind == Kind::kName) return expr.text;
  const std::string above = expr.kind == Kind::kField && !StartsCapital(expr[0].text) ? DottedPath(expr[0]) : "";
  return above.empty() ? "" : above + "." + expr.text;
}

/// Whether anything but a constructor may assign the field.
bool IsReassigned(const Class& owner, const Variable& field) {
  if (field.is_final) return false;
  bool assigned =
      std::ranges::any_of(owner.annotations, [](auto& a) { return a.name == "Data" || a.name == "Setter"; });
  for (const Function& function : owner.functions) {
    if (function.name == kConstructor) continue;
    ForEachExpr(function.body,
                [&](const Expr& expr) { assigned |= expr.kind == Kind::kAssign && expr[0].text == field.name; });
  }
  return assigned;
}

/// A static field that one function alone uses and fills, so it is null until that function first runs.
bool IsCache(const Class& owner, const Variable& field) {
  if (!field.is_static || !field.annotations.empty() || ScalarTypeOf(field.type.name)) return false;
  int users = 0;
  for (const Function& function : owner.functions) {
    bool uses = false;
    bool tests_for_null = false;
    ForEachExpr(function.body, [&](const Expr& expr) {
      uses |= (expr.kind == Kind::kName || expr.kind == Kind::kField) && expr.text == field.name;
      tests_for_null |= (expr.text == "==" || expr.text == "!=") && expr.kind == Kind::kBinary &&
                        (expr[0].text == field.name || expr[1].text == field.name);
    });
    if (uses && (!tests_for_null || ++users > 1)) return false;
  }
  return users == 1 && owner.static_blocks.empty() && IsReassigned(owner, field);
}

/// The library type under which the evaluator models an interface or its implementations.
std::string_view ModelledAs(std::string_view full_name) {
  const std::string_view api = ApiNameOf(full_name);
  const bool is_kafkas = full_name.starts_with("org.apache.kafka.");
  if (api == "KafkaProducer" || (api == "Producer" && (is_kafkas || api == full_name))) return "KafkaProducer";
  if (api == "KafkaConsumer" || (api == "Consumer" && is_kafkas)) return "KafkaConsumer";
  if (api == "AdminClient" || (api == "Admin" && is_kafkas)) return "AdminClient";
  if (api == "KafkaTemplate" || api == "KafkaOperations") return "KafkaTemplate";
  return api == "StreamsBuilder" || api == "KafkaProperties" || api == "KafkaAdmin" ? api : "";
}

}  // namespace

Datum Evaluator::NewObject(std::string api, Span span) {
  Object& object = objects_.emplace_back();
  object.api = std::move(api);
  object.span = span;
  object.born = ++clock_;
  return {.value = Value::Unknown({Cause::kObject}, span), .object = &object};
}

Datum Evaluator::NewList(std::vector<Datum> items, Span span) {
  Datum list = NewObject("List", span);
  list.object->items = std::move(items);
  return list;
}

Datum Evaluator::Typed(Datum datum, ClassRef scope, const TypeName& type) {
  if (type.name.empty()) return datum;
  if (units_ != nullptr) return TypedInUnit(std::move(datum), scope, type);
  if (const auto scalar = ScalarTypeOf(type.name)) {
    // A cast to String does not convert.
    if (*scalar != ValueType::kText) datum = Convert(std::move(datum), *scalar);
    datum.type = type;
    return datum;
  }
  TypeName full = program_.FullType(scope, type);
  const std::string_view api = ModelledAs(full.name);
  if (!api.empty() && datum.object == nullptr && !datum.IsNull()) {
    std::optional<Datum> only = framework_ != nullptr ? framework_->Only(api, datum.value.span) : std::nullopt;
    if (only) {
      datum = *std::move(only);
    } else {
      datum = NewObject(std::string(api), datum.value.span);
      datum.object->incomplete = true;
    }
  }
  // A type variable or Object says less than what is already known.
  if (datum.type.name.empty() || (full.name.size() > 1 && full.name != "Object" && full.name != "Any"))
    datum.type = std::move(full);
  return datum;
}

Datum Evaluator::Statics(ClassRef type) {
  Object*& statics = statics_[type.decl];
  if (statics == nullptr) {
    statics = NewObject("", type->span).object;
    statics->kind = Object::Kind::kStatics;
    statics->owner = type;
    for (const Expr& block : type->static_blocks) EvaluateIn(type, block);
  }
  return {.value = Value::Unknown({Cause::kObject}, type->span), .object = statics};
}

Evaluator::Field Evaluator::FindField(ClassRef type, std::string_view name) {
  const auto own = [name](ClassRef owner) {
    const auto found = std::ranges::find(owner->fields, name, &Variable::name);
    return found == owner->fields.end() ? Field{} : Field{owner, &*found};
  };
  if (const Field field = own(type); field.variable != nullptr || type->supertypes.empty()) return field;
  for (const ClassRef owner : program_.Lineage(type)) {
    if (const Field field = own(owner); field.variable != nullptr) return field;
  }
  return {};
}

Datum Evaluator::InitialValue(const Field& field, Object& holder, bool made_unseen) {
  const Variable& variable = *field.variable;
  Datum unset = {.value = Value::Unknown({Cause::kUnfollowedSource, variable.name}, variable.span), .unassigned = true};
  if (!variable.initial && IsCache(*field.owner.decl, variable)) return NullDatum(variable.span);
  if (!variable.initial || variable.is_property) return unset;
  // An instance's fields are made as often as the instance is.
  const bool with_instance = !variable.is_static && !running_.empty() && running_.back() == holder.owner.decl;
  Datum datum = Typed(with_instance ? Evaluate(variable.initial, NewScope({.owner = field.owner, .self = &holder}))
                                    : EvaluateIn(field.owner, variable.initial, variable.is_static ? nullptr : &holder),
                      field.owner, variable.type);
  if (datum.object != nullptr && datum.object->kind == Object::Kind::kInstance && datum.object->owner->is_enum &&
      (*datum.object)["<name>"].unassigned) {
    datum.object->fields["<name>"].datum = KnownDatum(variable.name, variable.span);
  }
  if (!made_unseen || datum.object != nullptr) return datum;
  if (datum.IsNull()) return variable.is_final || IsCache(*field.owner.decl, variable) ? datum : unset;
  return IsReassigned(*field.owner.decl, variable) ? Datum{.value = unset.value, .type = datum.type} : datum;
}

Datum Evaluator::Allocate(ClassRef type, bool made_unseen) {
  Datum instance = NewObject("", type->span);
  Object& object = *instance.object;
  object.kind = Object::Kind::kInstance;
  object.owner = type;
  object.class_name = type.BinaryName();
  instance.type.name = program_.FullName(type, type->name);
  // In a language of units a field gets its initial value when it is first read.
  if (units_ != nullptr || std::ranges::find(running_, type.decl) != running_.end()) return instance;
  running_.push_back(type.decl);
  const std::vector<ClassRef>& lineage = program_.Lineage(type);
  for (auto owner = lineage.rbegin(); owner != lineage.rend(); ++owner) {
    for (const Variable& field : (*owner)->fields) {
      if (field.is_static || !field.initial || field.is_property) continue;
      // One that depends on what the constructor or the container supplies waits until it is read.
      bool waits = !field.annotations.empty() && made_unseen;
      ForEachExpr(field.initial, [&](const Expr& part) {
        const Variable* other = part.kind == Kind::kName ? FindField(type, part.text).variable : nullptr;
        waits |= other != nullptr && !other->is_static && !object.fields.contains(other->name);
      });
      if (!waits) object.fields[field.name] = {InitialValue({*owner, &field}, object, made_unseen), object.born};
    }
  }
  running_.pop_back();
  return instance;
}

Datum Evaluator::ReadField(const Datum& target, std::string_view name, Scope& scope, Span span) {
  Object* holder = target.object;
  const Field field = holder != nullptr && holder->owner ? FindField(holder->owner, name) : Field{};
  if (field.variable == nullptr) {
    if (holder != nullptr && holder->kind == Object::Kind::kStatics) {
      if (name == "Companion" || name == "INSTANCE") return target;
      if (auto constant = LibraryConstant(*this, holder->api, name, span)) return *std::move(constant);
      const std::string outer =
          holder->owner ? program_.FullName(holder->owner, holder->owner->name) : holder->class_name;
      if (auto nested = name != Upper(name) ? ClassNamed(fmt::format("{}.{}", outer, name), scope, span) : std::nullopt;
          nested && StartsCapital(name)) {
        return *std::move(nested);
      }
      if (StartsCapital(name)) return UnknownDatum({Cause::kNotFound, std::string(name)}, span);
    }
    // Kotlin and SpEL write a getter as a field.
    const std::string getter = name.starts_with("is") ? std::string(name) : Accessor("get", name);
    Call call{*this, scope, span, getter, target};
    return Dispatch(call);
  }
  if (field.variable->is_static) holder = Statics(field.owner).object;
  const auto [slot, is_new] = holder->fields.try_emplace(std::string(name));
  if (is_new) {
    slot->second = {UnknownDatum({Cause::kCircular}, field.variable->span), holder->born};
    std::optional<Datum> supplied =
        holder->is_bean && framework_ != nullptr ? framework_->Supply(field.owner, *field.variable) : std::nullopt;
    slot->second.datum =
        supplied ? *std::move(supplied) : InitialValue(field, *holder, holder->is_bean || field.variable->is_static);
  }
  Datum datum = slot->second.datum;
  datum.unassigned = false;
  return Typed(std::move(datum), field.owner, field.variable->type);
}

Object* Evaluator::HolderOf(std::string_view name, Scope& scope) {
  for (const Scope* each = &scope; each != nullptr; each = each->parent) {
    Object* receiver = each->receiver ? each->receiver->object : nullptr;
    if (receiver != nullptr && receiver->owner && FindField(receiver->owner, name).variable != nullptr) return receiver;
  }
  for (ClassRef owner = scope.owner; owner; owner = owner.Outer()) {
    const Field field = FindField(owner, name);
    if (field.variable == nullptr) continue;
    if (field.variable->is_static) return Statics(field.owner).object;
    return owner == scope.owner ? scope.self : nullptr;
  }
  return nullptr;
}

std::optional<Datum> Evaluator::ClassNamed(std::string_view name, Scope& scope, Span span) {
  if (!StartsCapital(AfterLast(name, '.'))) return std::nullopt;
  if (const ClassRef type = program_.FindClass(scope.owner, name)) return Statics(type);
  Datum statics = NewObject(program_.ApiName(scope.owner, name), span);
  statics.object->kind = Object::Kind::kStatics;
  statics.object->class_name = program_.FullName(scope.owner, name);
  return statics;
}

Datum Evaluator::Name(const Expr& name, Scope& scope) {
  const auto unknown = [&] { return UnknownDatum({Cause::kNotFound, name.text}, name.span); };
  if (const Slot* slot = scope.Find(name.text)) return slot->datum.unassigned ? unknown() : slot->datum;
  if (units_ != nullptr) return UnitName(name, scope);
  const Scope* with_receiver = &scope;
  while (with_receiver != nullptr && !with_receiver->receiver) with_receiver = with_receiver->parent;
  if (name.text == "this" || name.text == "super") {
    if (with_receiver != nullptr && name.text == "this") return *with_receiver->receiver;
    return scope.self != nullptr ? Datum{.value = unknown().value, .object = scope.self} : unknown();
  }
  if (Object* holder = HolderOf(name.text, scope)) return ReadField({.object = holder}, name.text, scope, name.span);
  if (!scope.owner) return unknown();
  if (const ClassRef owner = program_.FindStaticOwner(scope.owner, name.text)) {
    return ReadField(Statics(owner), name.text, scope, name.span);
  }
  if (name.text != Upper(name.text) || program_.FindClass(scope.owner, name.text)) {
    if (auto type = ClassNamed(name.text, scope, name.span)) return *std::move(type);
    return with_receiver != nullptr ? ReadField(*with_receiver->receiver, name.text, scope, name.span) : unknown();
  }
  for (const Import& import : scope.owner.file->imports) {
    if (import.alias != name.text && import.alias != "*") continue;
    const std::string_view path = import.path;
    const std::string_view type = import.alias == "*" ? path : path.substr(0, path.rfind('.'));
    const std::string_view field = import.alias == "*" ? name.text : AfterLast(path, '.');
    if (auto constant = LibraryConstant(*this, ApiNameOf(type), field, name.span)) return *std::move(constant);
  }
  return unknown();
}

Datum Evaluator::Member(const Expr& expr, Scope& scope) {
  if (units_ != nullptr) return Attribute(Evaluate(expr[0], scope), expr.text, scope, expr.span);
  if (StartsCapital(expr.text) && expr[0].kind == Kind::kField && expr.text != Upper(expr.text)) {
    const std::string path = DottedPath(expr);
    const std::string_view first = std::string_view(path).substr(0, path.find('.'));
    if (!path.empty() && scope.Find(first) == nullptr && HolderOf(first, scope) == nullptr) {
      return ClassNamed(path, scope, expr.span).value_or(Datum());
    }
  }
  return ReadField(Evaluate(expr[0], scope), expr.text, scope, expr.span);
}

Datum Evaluator::ClassValue(const Expr& expr, Scope& scope) {
  std::string name = program_.FullName(scope.owner, expr.type.name);
  if (ScalarTypeOf(name) || name == "Object") name.insert(0, "java.lang.");
  std::size_t top = 0;
  while (!StartsCapital(name.substr(top)) && name.find('.', top) != std::string::npos) top = name.find('.', top) + 1;
  if (top == 0) return UnknownDatum({Cause::kUnknownPackage, std::string(name)}, expr.span);
  std::replace(name.begin() + static_cast<std::ptrdiff_t>(top), name.end(), '.', '$');
  return KnownDatum(name.substr(name.starts_with('.') ? 1 : 0), expr.span, ValueType::kClass);
}

void Evaluator::WriteField(Object& target, std::string_view name, Datum datum) {
  const Field field = target.owner ? FindField(target.owner, name) : Field{};
  Object& holder = field.variable != nullptr && field.variable->is_static ? *Statics(field.owner).object : target;
  // A library object's field has a default until it is set, so setting it under a condition leaves it unknown.
  const bool has_default = field.variable == nullptr || field.variable->initial;
  Write(holder.fields.try_emplace(std::string(name), Slot{{.unassigned = !has_default}, holder.born}).first->second,
        std::move(datum));
}

void Evaluator::Assign(const Expr& target, Datum datum, Scope& scope) {
  if (units_ != nullptr) return Store(target, std::move(datum), scope);
  Datum object;
  if (target.kind == Kind::kName) {
    if (Slot* slot = scope.Find(target.text)) return Write(*slot, std::move(datum));
    object.object = HolderOf(target.text, scope);
    if (object.object == nullptr) object = Name({.kind = Kind::kName, .text = "this"}, scope);
  } else {
    object = Evaluate(target[0], scope);
  }
  if (target.kind == Kind::kIndex) {
    Call call{*this, scope, target.span, "set", object, {Evaluate(target[1], scope), std::move(datum)}};
    Dispatch(call);
  } else if (object.object != nullptr && object.object->owner &&
             FindField(object.object->owner, target.text).variable != nullptr) {
    WriteField(*object.object, target.text, std::move(datum));
  } else {
    const bool is_flag = target.text.starts_with("is") && StartsCapital(target.text.substr(2));
    const std::string setter = Accessor("set", std::string_view(target.text).substr(is_flag ? 2 : 0));
    Call call{*this, scope, target.span, setter, object, {std::move(datum)}};
    Dispatch(call);
  }
}

}  // namespace kafkalint
