#include <algorithm>
#include <utility>

#include "resolve/code/evaluator.h"

namespace kafkalint {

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

Datum Evaluator::NewInstance(ClassRef type) {
  Datum instance = NewObject("", type->span);
  instance.object->kind = Object::Kind::kInstance;
  instance.object->owner = type;
  instance.object->class_name = type.BinaryName();
  instance.type.name = type->name;
  return instance;
}

Datum Evaluator::Statics(ClassRef type) {
  Object*& statics = statics_[type.decl];
  if (statics == nullptr) {
    statics = NewObject("", type->span).object;
    statics->kind = Object::Kind::kStatics;
    statics->owner = type;
    tracer().NoteFile(type.file);
    for (const Expr& block : type->static_blocks) EvaluateIn(type, block);
  }
  return {.value = Value::Unknown({Cause::kObject}, type->span), .object = statics};
}

Object& Evaluator::Global(std::string_view name, std::string_view api) {
  Object*& global = globals_[std::string(name)];
  if (global == nullptr) {
    global = NewObject(std::string(api), {}).object;
    global->born = 0;
  }
  return *global;
}

Object* Evaluator::HolderOf(std::string_view name, Scope& scope) {
  for (const Scope* each = &scope; each != nullptr; each = each->parent) {
    Object* receiver = each->receiver ? each->receiver->object : nullptr;
    if (receiver != nullptr && receiver->owner && program_.FindField(receiver->owner, name).variable != nullptr)
      return receiver;
  }
  for (ClassRef owner = scope.owner; owner; owner = owner.Outer()) {
    const FieldRef field = program_.FindField(owner, name);
    if (field.variable == nullptr) continue;
    if (field.variable->is_static) return Statics(field.owner).object;
    return owner == scope.owner ? scope.self : EnclosingInstance(scope.self, owner);
  }
  return nullptr;
}

Object* Evaluator::EnclosingInstance(Object* inner, ClassRef outer) {
  while (inner != nullptr && (!inner->owner || std::ranges::count(program_.Lineage(inner->owner), outer) == 0))
    inner = (*inner)[kOuterInstance].object;
  return inner;
}

void Evaluator::WriteField(Object& target, std::string_view name, Datum datum) {
  const FieldRef field = target.owner ? program_.FindField(target.owner, name) : FieldRef{};
  Object& holder = field.variable != nullptr && field.variable->is_static ? *Statics(field.owner).object : target;
  // A library object's field has a default until it is set, so setting it under a condition leaves it unknown.
  const bool has_default = field.variable == nullptr || field.variable->initial;
  Write(holder.fields.try_emplace(std::string(name), Slot{{.unassigned = !has_default}, holder.born}).first->second,
        std::move(datum));
}

void Evaluator::Escape(const Datum& datum, Span where) {
  // The rest of a long chain of callbacks is left to RunLooseLambdas.
  constexpr int kDeepestCallback = 200;
  Object* object = datum.object;
  if (depth_ > kDeepestCallback && object != nullptr && object->kind == Object::Kind::kLambda) return;
  const bool is_instance = object != nullptr && object->kind == Object::Kind::kInstance;
  if (is_instance || datum.place != nullptr || datum.IsFunction()) {
    const std::vector<Frame>& path = tracer().path();
    const bool is_body = !path.empty() && path.back().span.Contains(where) &&
                         (path.back().IsSpawned() || path.back().kind == Frame::Kind::kRequest);
    const InFrame called_back(tracer(), {is_body ? Frame::Kind::kBody : Frame::Kind::kCallback, where});
    if (is_instance || datum.place != nullptr) EscapeInstance(datum, where);
    if (datum.IsFunction()) return Perhaps([&] { Apply(datum, {}, where); });
  }
  if (object == nullptr || is_instance || object->kind == Object::Kind::kStatics) return;
  tracer().Add(object, Effect::Kind::kHandedOn, where);
  if (std::exchange(object->incomplete, true)) return;
  object->settings.Open({Cause::kUnfollowedChange, "the map"}, where);
  recorder_.NoteEscape(*object);
  if (injector_ != nullptr) injector_->NoteEscape(*object, where);
  for (const Datum& item : std::vector(object->items)) Escape(item, where);
}

}  // namespace kafkalint
