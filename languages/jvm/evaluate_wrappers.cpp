#include <algorithm>

#include "languages/jvm/evaluator.h"
#include "model/text.h"

// The program's own classes around a client: subclasses of one, and interfaces in front of one.
namespace kafkalint::jvm {

bool JvmEvaluator::IsKafkaCode(ClassRef type) const {
  return std::ranges::any_of(classes_.Lineage(type), [&](ClassRef each) { return classes_.MentionsKafka(each); });
}

std::vector<Object*> JvmEvaluator::Instances() {
  std::vector<Object*> instances;
  for (Object& object : objects()) {
    if (object.kind == Object::Kind::kInstance) instances.push_back(&object);
  }
  return instances;
}

bool JvmEvaluator::RunClientConstructor(Call& call) {
  const ClassRef owner = call.scope.owner;
  for (const TypeName& above : owner->supertypes) {
    const std::string api = classes_.ApiName(owner, above.name);
    if (api != "KafkaConsumer" && api != "KafkaProducer" && api != "KafkaStreams") continue;
    Object& self = *call.scope.self;
    self.fields["<base>"] = {New(above.name, call), self.born};
    return true;
  }
  return false;
}

std::optional<Datum> JvmEvaluator::CallOnClient(const Object& instance, Call& call) {
  const Datum& client = instance["<base>"];
  if (client.object == nullptr || FindRow(client.object->api, call.name) == nullptr) return std::nullopt;
  call.receiver = client;
  return Dispatch(call);
}

/// A framework knows its own objects, so this is for a program without one.
Datum JvmEvaluator::OnlyImplementation(const Datum& unknown, ClassRef scope) {
  if (injector() != nullptr || unknown.value.IsKnown() || !Contains(unknown.type.name, ".")) return unknown;
  const ClassRef wanted = classes_.FindClass(scope, unknown.type.name);
  if (!wanted || wanted->is_enum || unknown.result_of) return unknown;
  // A program has one object of its settings, whoever makes it. Other classes are data.
  const bool is_open = wanted->is_interface || wanted->is_abstract;
  const std::string_view name = wanted.SimpleName();
  if (!is_open && !Contains(name, "Config") && !name.ends_with("Settings") && !name.ends_with("Factory"))
    return unknown;
  Object& known = Global("only " + unknown.type.name, "");
  if (std::exchange(known.touched, true)) return known["object"].unassigned ? unknown : known["object"];
  std::vector<ClassRef> found;
  std::ranges::copy_if(classes_.kafka_classes(), std::back_inserter(found), [&](ClassRef type) {
    return !type->is_abstract && !type->is_interface && std::ranges::count(classes_.Lineage(type), wanted) > 0;
  });
  if (!is_open) found = {wanted};
  if (found.size() != 1) return unknown;
  Datum only;
  for (Object& object : objects()) {
    if (object.kind != Object::Kind::kInstance || object.owner != found[0]) continue;
    if (only.object != nullptr && !is_open) return unknown;
    only.object = &object;
  }
  if (only.object == nullptr) Detached([&] { only = Conjure(found[0]); });
  return known.fields["object"].datum = only;
}

}  // namespace kafkalint::jvm
