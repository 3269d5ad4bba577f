#include <algorithm>

#include "languages/jvm/evaluator.h"
#include "languages/jvm/runtime_rows.h"
#include "resolve/code/overloads.h"

namespace kafkalint::jvm {

Datum JvmEvaluator::New(std::string_view type, Call& call) {
  if (const ClassRef own = classes_.FindClass(call.scope.owner, type)) return Construct(own, call);
  const std::string full_name = classes_.FullName(call.scope.owner, type);
  const std::string api(ApiNameOf(full_name));
  call.receiver = NewObject(api, call.span);
  call.receiver.type.name = call.self().class_name = full_name;
  if (const ApiRow* row = FindRow(api, kConstructor)) return row->run(call);
  call.self().api.clear();
  const Datum proxied = CallUnseen(call);
  return proxied.object != nullptr ? proxied : call.receiver;
}

Datum JvmEvaluator::Construct(ClassRef type, Call& call) {
  Datum instance = Allocate(type, false);
  instance.value.span = call.span;
  if (Object* outer = type.Outer() ? EnclosingInstance(call.scope.self, type.Outer()) : nullptr)
    instance.object->fields[std::string(kOuterInstance)].datum.object = outer;
  RunConstructor(type, *instance.object, call);
  return instance;
}

void JvmEvaluator::RunConstructor(ClassRef type, Object& instance, Call& call) {
  for (const Expr& block : type->instance_blocks) RunBody(block, NewScope({.owner = type, .self = &instance}));
  if (const MethodRef method = BestOverload(classes_, type, call); method.function != nullptr) {
    CallMethod(method, &instance, call);
    return;
  }
  // Lombok's constructors take all the fields, or the final ones without a value.
  std::vector<const Variable*> fields;
  for (const Variable& field : type->fields) {
    if (!field.is_static && !(field.is_final && field.initial)) fields.push_back(&field);
  }
  if (fields.size() != call.size()) std::erase_if(fields, [](const Variable* field) { return !field->is_final; });
  if (fields.size() != call.size()) {
    CallUnseen(call);
    return;
  }
  for (std::size_t i = 0; i < fields.size(); ++i) instance.fields[fields[i]->name] = {call[i], instance.born};
}

Datum JvmEvaluator::Conjure(ClassRef type) {
  Datum instance = Allocate(type, true);
  for (const Expr& block : type->instance_blocks) EvaluateIn(type, block, instance.object);
  const auto constructors = std::ranges::count(type->functions, kConstructor, &Function::name);
  for (const Function& function : type->functions) {
    if (function.name != kConstructor || HasRun(function)) continue;
    const auto run = [&] { InvokeBlind(type, function, instance.object); };
    constructors == 1 ? run() : Perhaps(run);
  }
  // Its methods run in an order that cannot be told.
  for (const auto& [name, slot] : instance.object->fields) {
    if (slot.datum.As("Map") != nullptr || slot.datum.As("List") != nullptr) Escape(slot.datum, type->span);
  }
  return instance;
}

}  // namespace kafkalint::jvm
