#include <algorithm>
#include <utility>

#include "model/text.h"
#include "resolve/code/operators.h"
#include "resolve/units/unit_evaluator.h"

// Names, fields and pointers.
namespace kafkalint {
namespace {

using Kind = Expr::Kind;

Datum NotFound(std::string_view name, Span span) {
  return UnknownDatum({Cause::kNotFound, std::string(PlainName(name))}, span);
}

}  // namespace

Datum UnitEvaluator::FunctionValue(ClassRef owner, const Function& function, Object* bound) {
  Datum value = NewObject("", function.span);
  value.object->kind = Object::Kind::kLambda;
  value.object->owner = owner;
  value.object->function = &function;
  value.object->bound = bound;
  // Whether anything calls it shows in the function itself.
  value.object->touched = true;
  return value;
}

Datum UnitEvaluator::ValueOf(const Symbol& symbol, Span span) {
  if (symbol.kind == Symbol::Kind::kFunction) {
    Statics(symbol.owner);
    return FunctionValue(symbol.owner, *symbol.function, nullptr);
  }
  if (symbol.kind == Symbol::Kind::kVariable) return Attribute(Statics(symbol.owner), symbol.name, no_scope_, span);
  if (symbol.kind != Symbol::Kind::kLibrary) return Statics(symbol.owner);
  if (const ApiRow* row = FindRow("=", symbol.name)) {
    Call call{*this, NewScope({}), span, symbol.name};
    return row->run(call);
  }
  Object*& name = library_names_[symbol.name];
  if (name == nullptr) {
    name = NewObject(symbol.name, span).object;
    name->kind = Object::Kind::kStatics;
    name->incomplete = true;
  }
  return {.value = NotFound(symbol.name, span).value, .object = name};
}

Datum UnitEvaluator::Name(const Expr& name, Scope& scope) {
  if (name.text == "this" || name.text == "super")
    return {.value = NotFound(name.text, name.span).value, .object = scope.self};
  const Symbol symbol = units_.Find(scope.owner, name.span.file, name.text);
  if (symbol.kind == Symbol::Kind::kLibrary && scope.owner) {
    const Datum top = Statics(UnitOf(*scope.owner.file));
    if (top.object->fields.contains(name.text)) return Attribute(top, name.text, scope, name.span);
  }
  return symbol.kind == Symbol::Kind::kLibrary ? LibraryName(symbol, name) : ValueOf(symbol, name.span);
}

/// The initial value is worked out when the field is first used. An object that a write replaces is never made.
Slot& UnitEvaluator::FieldSlot(Object& holder, std::string_view name, bool to_write) {
  const auto [entry, is_new] = holder.fields.try_emplace(std::string(name));
  Slot& slot = entry->second;
  if (!is_new) return slot;
  slot = {{.value = Value::Unknown({Cause::kUnfollowedSource, std::string(PlainName(name))}, holder.span),
           .unassigned = !holder.incomplete || to_write},
          holder.born};
  if (holder["<source>"].value.cause.kind == Cause::kCondition) slot.datum.value = holder["<source>"].value;
  const FieldRef field = holder.owner ? units_.FindField(holder.owner, name) : FieldRef{};
  if (field.variable == nullptr || !field.variable->initial) return slot;
  const Variable& variable = *field.variable;
  if (to_write && variable.initial.kind == Kind::kNew) return slot;
  const bool is_shared = variable.is_static && &holder != Statics(field.owner).object;
  running_.push_back(&variable);
  Datum initial = is_shared ? FieldSlot(*Statics(field.owner).object, name, false).datum
                            : EvaluateIn(field.owner, variable.initial, variable.is_static ? nullptr : &holder);
  running_.pop_back();
  const bool may_be_changed = holder.incomplete || (field.owner->is_file && !variable.is_final);
  if (may_be_changed && initial.object == nullptr && !initial.unassigned) {
    initial = initial.value.Is("") ? slot.datum : AsFallback(std::move(initial));
  }
  if (holder.incomplete && initial.object != nullptr) Escape(initial, holder.span);
  slot.datum = std::move(initial);
  if (const ApiRow* row = is_shared && holder.kind == Object::Kind::kInstance ? FindRow("::", "<field>") : nullptr) {
    Call call{*this, NewScope({.owner = field.owner}), variable.span, name, {.object = &holder}, {slot.datum}};
    slot.datum = row->run(call);
  }
  return slot;
}

Datum UnitEvaluator::Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) {
  Object* holder = target.object;
  if (holder == nullptr && target.value.cause.kind == Cause::kCondition) return {target.value};
  if (holder == nullptr || target.IsFunction())
    return {.value = NotFound(name, span).value, .result_of = tracer().PartOf(target, name, span)};
  if (holder->kind == Object::Kind::kLibrary) {
    Call call{*this, scope, span, name, target};
    if (const ApiRow* row = FindRow(holder->api, "<attribute>")) return row->run(call);
    return (*holder)[name].unassigned ? NotFound(name, span) : (*holder)[name];
  }
  if (!holder->owner) return ValueOf(units_.Member({.name = holder->api}, span.file, name), span);
  holder = &HolderOfField(*holder, name);
  const FieldRef field = units_.FindField(holder->owner, name);
  if (field.variable == nullptr && !holder->fields.contains(name)) {
    if (holder->owner->is_file)
      return ValueOf(units_.Member({Symbol::Kind::kUnit, holder->owner}, span.file, name), span);
    Call call{*this, scope, span, name, target};
    if (const MethodRef method = MethodNamed(units_.Lineage(holder->owner), call); method.function != nullptr) {
      Object* self = holder->kind == Object::Kind::kInstance || method.function->is_static ? holder : nullptr;
      return IsGetter(*method.function) ? Follow(method, self, call)
                                        : FunctionValue(method.owner, *method.function, self);
    }
    const std::vector<Datum> parts = Embedded(*holder);
    if (parts.size() != 1 || depth_ > 250) return NotFound(name, span);
    ++depth_;
    Datum promoted = Attribute(parts[0], name, scope, span);
    --depth_;
    return promoted;
  }
  Slot& slot = FieldSlot(*holder, name, false);
  if (field.variable != nullptr && !field.variable->type.name.empty())
    slot.datum = Typed(Datum(slot.datum), field.owner, field.variable->type);
  Datum datum = slot.datum;
  // Only code that was not followed can have set it.
  if (datum.object == nullptr && !datum.value.IsKnown() && holder->carries) datum.result_of = holder->carries;
  datum.may_be_unset |= std::exchange(datum.unassigned, false) && datum.object == nullptr;
  if (InLoop() && datum.IsScalar() && units_.IsCounter(*holder->owner.file, name))
    return UnknownDatum({Cause::kLoop}, span);
  return datum;
}

Slot* UnitEvaluator::Place(const Expr& target, Scope& scope) {
  if (target.kind == Kind::kUnary && target.text == "*") {
    Slot* pointee = Evaluate(target[0], scope).place;
    return pointee != nullptr ? pointee : Place(target[0], scope);
  }
  if (target.kind == Kind::kField) {
    Object* holder = Evaluate(target[0], scope).object;
    const bool has_fields = holder != nullptr && (holder->owner || holder->kind == Object::Kind::kLibrary);
    return has_fields ? &FieldSlot(HolderOfField(*holder, target.text), target.text, true) : nullptr;
  }
  if (target.kind != Kind::kName) return nullptr;
  if (Slot* local = scope.Find(target.text)) return local;
  const Symbol symbol = units_.Find(scope.owner, target.span.file, target.text);
  if (symbol.kind == Symbol::Kind::kVariable) return &FieldSlot(*Statics(symbol.owner).object, symbol.name, true);
  if (symbol.kind != Symbol::Kind::kLibrary || !scope.owner) return nullptr;
  // Python's `global` makes a variable, and C may have one in a missing header.
  Object& top = *Statics(UnitOf(*scope.owner.file)).object;
  return symbol.name == target.text ? &FieldSlot(top, target.text, true) : nullptr;
}

void UnitEvaluator::Assign(const Expr& target, Datum datum, Scope& scope) {
  if (target.kind == Kind::kIndex) {
    Call call{
        *this, scope, target.span, "set", Evaluate(target[0], scope), {Evaluate(target[1], scope), std::move(datum)}};
    Dispatch(call);
  } else if (Slot* slot = Place(target, scope)) {
    Write(*slot, std::move(datum));
  } else if (datum.As("Map") != nullptr || HoldsClient(datum.object)) {
    Escape(datum, target.span);
  } else if (Slot* holder = target.kind == Kind::kField ? scope.Find(target[0].text) : nullptr) {
    // As in `place.Offset++`, after which it is no longer the record's own.
    if (holder->datum.result_of) holder->datum.result_of->own_offset = {};
  }
}

Datum UnitEvaluator::Access(const Expr& expr, Scope& scope) {
  Datum operand = Evaluate(expr[0], scope);
  if (expr.kind == Kind::kField) return Attribute(operand, expr.text, scope, expr.span);
  if (expr.text == "?") return Truth(operand);
  if (expr.text == "<-") {
    if (tracer().IsRecord(operand)) return operand;
    // A context is done when the program is told to stop.
    tracer().Note(expr[0].text == "Done" ? Effect::Kind::kLingered : Effect::Kind::kWaited, expr.span);
  }
  if (expr.text == "&") {
    // The address of a struct is as good as the struct, and that of a pointer is needed only while it is unset.
    if (operand.object == nullptr || operand.As("List") != nullptr) operand.place = Place(expr[0], scope);
    return operand;
  }
  if (expr.text != "*") return ApplyUnary(expr.text, operand, expr.span);
  if (operand.place != nullptr) {
    operand = Datum(operand.place->datum);
    operand.unassigned = false;
  }
  const Object* list = operand.As("List");
  if (list == nullptr || list->class_name != "array") return operand;
  return list->items.empty() ? UnknownDatum({Cause::kRunTime}, expr.span) : list->items[0];
}

/// Unseen code may write through a pointer, and may change an instance's fields.
void UnitEvaluator::EscapeInstance(const Datum& datum, Span where) {
  if (datum.place != nullptr && datum.place->datum.object == nullptr)
    datum.place->datum = UnknownDatum({Cause::kUnfollowedChange}, where);
  Object* object = datum.object;
  if (object == nullptr || object->kind != Object::Kind::kInstance || std::exchange(object->incomplete, true)) return;
  for (auto& [name, slot] : object->fields) {
    if (slot.datum.object == nullptr) {
      if (name == "<source>") continue;
      slot.datum = slot.datum.value.Is("") ? UnknownDatum({Cause::kFilledLater}, where) : AsFallback(slot.datum);
    } else if (Object* list = slot.datum.As("List");
               list != nullptr && !list->items.empty() && list->items[0].IsScalar()) {
      for (Datum& item : list->items) item = AsFallback(item);
    } else if (slot.datum.object->kind != Object::Kind::kLambda) {
      Escape(slot.datum, where);
    }
  }
}

}  // namespace kafkalint
