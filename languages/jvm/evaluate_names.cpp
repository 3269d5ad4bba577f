#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "languages/jvm/evaluator.h"
#include "model/text.h"
#include "resolve/code/operators.h"
#include "resolve/code/overloads.h"

namespace kafkalint::jvm {
namespace {

using Kind = Expr::Kind;

std::string Accessor(std::string_view verb, std::string_view field) {
  return std::string(verb) + Upper(field.substr(0, 1)).append(field.substr(std::min<std::size_t>(1, field.size())));
}

/// "a.b.C" for an expression that is only names and dots.
std::string DottedPath(const Expr& expr) {
  if (expr.kind == Kind::kName) return expr.text;
  const std::string above = expr.kind == Kind::kField && !IsCapitalised(expr[0].text) ? DottedPath(expr[0]) : "";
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

bool CallsOwnMethod(ClassRef owner, const Expr& expr) {
  const auto is_called = [&](const Function& function) { return !function.is_static && function.name == expr.text; };
  return (expr.kind == Kind::kCall && std::ranges::any_of(owner->functions, is_called)) ||
         (expr.kind == Kind::kField && expr[0].text == "this");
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

}  // namespace

/// Some results of a library take their form from the type that they are declared as. Their row "<as>" gets it.
Datum JvmEvaluator::Adapted(Datum datum, ClassRef scope, const TypeName& type) {
  const ApiRow* row = datum.object != nullptr && type.name.size() > 1 ? FindRow(datum.object->api, "<as>") : nullptr;
  if (row == nullptr) return datum;
  Call call{*this, NewScope({.owner = scope}), datum.value.span, "<as>", datum};
  call.receiver.type = classes_.FullType(scope, type);
  Datum adapted = row->run(call);
  return adapted.object == datum.object ? datum : adapted;
}

Datum JvmEvaluator::Typed(Datum datum, ClassRef scope, const TypeName& type) {
  if (type.name.empty()) return datum;
  datum = Adapted(std::move(datum), scope, type);
  if (const auto scalar = ScalarTypeOf(type.name)) {
    // A cast to String does not convert.
    if (*scalar != ValueType::kText) datum = Convert(std::move(datum), *scalar);
    datum.type = type;
    return datum;
  }
  TypeName full = classes_.FullType(scope, type);
  const bool is_unknown = datum.object == nullptr && !datum.IsNull();
  if (const ApiRow* row = is_unknown ? FindRow("<type>", ApiNameOf(full.name)) : nullptr) {
    Call call{*this, NewScope({}), datum.value.span, full.name};
    if (Datum modelled = row->run(call); !modelled.unassigned) datum = std::move(modelled);
  }
  // A container can be asked for its objects in many ways, such as by a name or through a proxy.
  if (is_unknown && datum.object == nullptr && injector() != nullptr && !datum.result_of && !datum.unassigned &&
      ApiNameOf(full.name).empty())
    datum = injector()->OnlyOf(full).value_or(datum);
  // A type variable or Object says less than what is already known.
  if (datum.type.name.empty() || (full.name.size() > 1 && full.name != "Object" && full.name != "Any"))
    datum.type = std::move(full);
  return datum;
}

Datum JvmEvaluator::InitialValue(const FieldRef& field, Object& holder, bool made_unseen) {
  const Variable& variable = *field.variable;
  Datum unset = {.value = Value::Unknown({Cause::kUnfollowedSource, variable.name}, variable.span), .unassigned = true};
  if (std::optional<Datum> guessed = GuessInjected(field.owner, variable)) return *std::move(guessed);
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
  return IsReassigned(*field.owner.decl, variable) && !KeepsDefaults() ? Datum{.value = unset.value, .type = datum.type}
                                                                       : datum;
}

Datum JvmEvaluator::Allocate(ClassRef type, bool made_unseen) {
  Datum instance = NewInstance(type);
  Object& object = *instance.object;
  instance.type.name = classes_.FullName(type, type->name);
  if (IsRunning(type.decl)) return instance;
  running_.push_back(type.decl);
  const std::vector<ClassRef>& lineage = classes_.Lineage(type);
  for (auto owner = lineage.rbegin(); owner != lineage.rend(); ++owner) {
    const bool has_properties = std::ranges::any_of((*owner)->fields, &Variable::is_property);
    for (const Variable& field : (*owner)->fields) {
      if (field.is_static || !field.initial || field.is_property) continue;
      // One that depends on what the constructor or the container supplies waits until it is read.
      bool waits = !field.annotations.empty() && made_unseen;
      ForEachExpr(field.initial, [&](const Expr& part) {
        const Variable* other = part.kind == Kind::kName ? classes_.FindField(type, part.text).variable : nullptr;
        waits |= other != nullptr && !other->is_static && !object.fields.contains(other->name);
        waits |= has_properties && CallsOwnMethod(*owner, part);
      });
      if (!waits) object.fields[field.name] = {InitialValue({*owner, &field}, object, made_unseen), object.born};
    }
  }
  running_.pop_back();
  return instance;
}

Datum JvmEvaluator::Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) {
  Object* holder = target.object;
  const FieldRef field = holder != nullptr && holder->owner ? classes_.FindField(holder->owner, name) : FieldRef{};
  if (field.variable == nullptr) {
    if (holder != nullptr && holder->kind == Object::Kind::kStatics) {
      if (name == "Companion" || name == "INSTANCE") return target;
      if (auto constant = LibraryConstant(holder->api, name, scope, span)) return *std::move(constant);
      const std::string outer =
          holder->owner ? classes_.FullName(holder->owner, holder->owner->name) : holder->class_name;
      if (auto nested = name != Upper(name) || (holder->owner && InFile(*holder->owner.file,
                                                                        holder->owner->name + "." + std::string(name)))
                            ? ClassNamed(fmt::format("{}.{}", outer, name), scope, span)
                            : std::nullopt;
          nested && IsCapitalised(name)) {
        return *std::move(nested);
      }
      if (IsCapitalised(name)) return UnknownDatum({Cause::kNotFound, std::string(name)}, span);
    }
    // Kotlin and SpEL write a getter as a field.
    const std::string getter = name.starts_with("is") ? std::string(name) : Accessor("get", name);
    Call call{*this, scope, span, name, target};
    if (holder != nullptr && IsKotlin(scope) && FindRow(holder->api, getter) == nullptr) {
      if (const MethodRef property = FindExtension(call); property.function != nullptr)
        return CallMethod(property, scope.self, call);
    }
    call.name = getter;
    return Dispatch(call);
  }
  if (field.variable->is_static) holder = Statics(field.owner).object;
  const auto [slot, is_new] = holder->fields.try_emplace(std::string(name));
  if (is_new) {
    slot->second = {UnknownDatum({Cause::kCircular}, field.variable->span), holder->born};
    std::optional<Datum> supplied = (holder->is_bean || field.variable->is_static) && injector() != nullptr
                                        ? injector()->Supply(field.owner, *field.variable)
                                        : std::nullopt;
    slot->second.datum =
        supplied ? *std::move(supplied) : InitialValue(field, *holder, holder->is_bean || field.variable->is_static);
  }
  Datum datum = slot->second.datum;
  datum.unassigned = false;
  return Typed(std::move(datum), field.owner, field.variable->type);
}

std::optional<Datum> JvmEvaluator::ClassNamed(std::string_view name, Scope& scope, Span span) {
  if (!IsCapitalised(AfterLast(name, '.'))) return std::nullopt;
  if (const ClassRef type = classes_.FindClass(scope.owner, name)) return Statics(type);
  Datum statics = NewObject(classes_.ApiName(scope.owner, name), span);
  statics.object->kind = Object::Kind::kStatics;
  statics.object->class_name = classes_.FullName(scope.owner, name);
  return statics;
}

Datum JvmEvaluator::Name(const Expr& name, Scope& scope) {
  const auto unknown = [&] { return UnknownDatum({Cause::kNotFound, name.text}, name.span); };
  const Scope* with_receiver = &scope;
  while (with_receiver != nullptr && !with_receiver->receiver) with_receiver = with_receiver->parent;
  if (name.text == "this" || name.text == "super") {
    if (with_receiver != nullptr && name.text == "this") return *with_receiver->receiver;
    if (scope.self == nullptr && name.text == "this" && IsKotlin(scope) && !scope.owner->is_file)
      return Statics(scope.owner);
    return scope.self != nullptr ? Datum{.value = unknown().value, .object = scope.self} : unknown();
  }
  if (Object* holder = HolderOf(name.text, scope)) return Attribute({.object = holder}, name.text, scope, name.span);
  if (!scope.owner) return unknown();
  if (const ClassRef owner = classes_.FindStaticOwner(scope.owner, name.text)) {
    Call call{*this, scope, name.span, name.text};
    const MethodRef property =
        classes_.FindField(owner, name.text).variable == nullptr ? BestOverload(classes_, owner, call) : MethodRef{};
    if (property.function != nullptr && property.function->is_extension) return CallWithoutReceiver(property, call);
    return Attribute(Statics(owner), name.text, scope, name.span);
  }
  if (name.text != Upper(name.text) || classes_.FindClass(scope.owner, name.text)) {
    if (auto type = ClassNamed(name.text, scope, name.span)) return *std::move(type);
    const std::string getter = Accessor("get", name.text);
    for (const Scope* each = with_receiver; each != nullptr; each = each->parent) {
      const Object* receiver = each->receiver ? each->receiver->object : nullptr;
      if (receiver != nullptr && FindRow(receiver->api, getter) != nullptr)
        return Attribute(*each->receiver, name.text, scope, name.span);
    }
    if (scope.self != nullptr && InheritedRow(scope.self->owner, getter) != nullptr)
      return Attribute({.object = scope.self}, name.text, scope, name.span);
    // Reading a name changes no map.
    if (with_receiver == nullptr || with_receiver->receiver->As("Map") != nullptr) return unknown();
    return Attribute(*with_receiver->receiver, name.text, scope, name.span);
  }
  for (const Import& import : scope.owner.file->imports) {
    if (import.alias != name.text && import.alias != "*") continue;
    const std::string_view path = import.path;
    const std::string_view type = import.alias == "*" ? path : path.substr(0, path.rfind('.'));
    const std::string_view field = import.alias == "*" ? name.text : AfterLast(path, '.');
    if (auto constant = LibraryConstant(ApiNameOf(type), field, scope, name.span)) return *std::move(constant);
  }
  return unknown();
}

/// Only a library's row "<is>" can tell. It gets the simple name of the type.
Datum JvmEvaluator::TestType(const Expr& test, Scope& scope) {
  const Datum subject = Evaluate(test[0], scope);
  if (test[1]) scope.variables.emplace_back(test[1].text, Slot{Typed(subject, scope.owner, test.type), ++clock_});
  const bool is_instance = subject.object != nullptr && subject.object->kind == Object::Kind::kInstance;
  if (const ClassRef type = is_instance ? classes_.FindClass(scope.owner, test.type.name) : ClassRef{}) {
    // A bean may be of a subclass that was not seen.
    const bool is_of_it = std::ranges::count(classes_.Lineage(subject.object->owner), type) > 0;
    if (is_of_it || !subject.object->is_bean) return BoolDatum(is_of_it, test.span);
  }
  const ApiRow* row = subject.object != nullptr ? FindRow(subject.object->api, "<is>") : nullptr;
  if (row == nullptr) return UnknownDatum({Cause::kRunTime}, test.span);
  Call call{*this, scope, test.span, "<is>", subject, {KnownDatum(classes_.ApiName(scope.owner, test.type.name), {})}};
  return row->run(call);
}

std::string JvmEvaluator::QualifiedClass(const Expr& expr, Scope& scope) {
  if (!IsCapitalised(expr.text) || expr[0].kind != Kind::kField || expr.text == Upper(expr.text)) return "";
  const std::string package = IsCapitalised(expr[0].text) ? "" : DottedPath(expr[0]);
  const std::string_view first = std::string_view(package).substr(0, package.find('.'));
  const bool is_package = !package.empty() && scope.Find(first) == nullptr && HolderOf(first, scope) == nullptr;
  return is_package ? package + "." + expr.text : "";
}

Datum JvmEvaluator::Access(const Expr& expr, Scope& scope) {
  if (expr.kind == Kind::kUnary && expr.text == "is") return TestType(expr, scope);
  if (expr.kind == Kind::kUnary) return ApplyUnary(expr.text, Evaluate(expr[0], scope), expr.span);
  if (expr.kind == Kind::kClass) return ClassValue(expr, scope);
  if (expr.text == "this")
    return {.object = EnclosingInstance(scope.self, classes_.FindClass(scope.owner, expr[0].text))};
  if (const std::string type = QualifiedClass(expr, scope); !type.empty())
    return ClassNamed(type, scope, expr.span).value_or(Datum());
  const Datum owner = Evaluate(expr[0], scope);
  return UnlessNull(expr, owner, [&] { return Attribute(owner, expr.text, scope, expr.span); });
}

/// A static field of a library class, such as ProducerConfig.ACKS_CONFIG or AckMode.MANUAL.
std::optional<Datum> JvmEvaluator::LibraryConstant(std::string_view api, std::string_view field, Scope& scope,
                                                   Span span) {
  Call call{*this, scope, span, field, KnownDatum(std::string(api), span, ValueType::kClass)};
  for (const ApiRow* row : {FindRow("=", "*"), FindRow("=", api)}) {
    if (row == nullptr) continue;
    if (Datum constant = row->run(call); !constant.unassigned) return constant;
  }
  return std::nullopt;
}

Datum JvmEvaluator::ClassValue(const Expr& expr, Scope& scope) {
  std::string name = classes_.FullName(scope.owner, expr.type.name);
  if (ScalarTypeOf(name) || name == "Object") name.insert(0, "java.lang.");
  std::size_t top = 0;
  while (!IsCapitalised(name.substr(top)) && name.find('.', top) != std::string::npos) top = name.find('.', top) + 1;
  if (top == 0) return UnknownDatum({Cause::kUnknownPackage, std::string(name)}, expr.span);
  std::replace(name.begin() + static_cast<std::ptrdiff_t>(top), name.end(), '.', '$');
  return KnownDatum(name.substr(name.starts_with('.') ? 1 : 0), expr.span, ValueType::kClass);
}

void JvmEvaluator::Assign(const Expr& target, Datum datum, Scope& scope) {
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
             classes_.FindField(object.object->owner, target.text).variable != nullptr) {
    WriteField(*object.object, target.text, std::move(datum));
  } else {
    const bool is_flag = target.text.starts_with("is") && IsCapitalised(target.text.substr(2));
    const std::string setter = Accessor("set", std::string_view(target.text).substr(is_flag ? 2 : 0));
    Call call{*this, scope, target.span, setter, object, {std::move(datum)}};
    Dispatch(call);
  }
}

}  // namespace kafkalint::jvm
