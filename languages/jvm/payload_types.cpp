#include "languages/jvm/payload_types.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "languages/jvm/evaluator.h"
#include "languages/jvm/library_types.h"
#include "languages/jvm/static_types.h"
#include "model/path.h"
#include "model/text.h"

namespace kafkalint::jvm {
namespace {

/// An alias lies in the folder of its package, or in the top one of a module that leaves the common folders out.
bool IsTypeAlias(ClassPath& classes, std::string_view name) {
  const std::string words = fmt::format("typealias {}", AfterLast(name, '.'));
  const std::string_view package = AfterLast(name.substr(0, name.rfind('.')), '.');
  return std::ranges::any_of(classes.sources(), [&](const SourceFile* file) {
    const std::string_view folder = FileName(Folder(file->path));
    return file->path.ends_with(".kt") && (folder == package || folder == "kotlin") &&
           classes.loader().Mentions(file->id, std::array<std::string_view, 1>{words});
  });
}

/// Whether no text, number or array of bytes is of this type. A name without a package may be a type variable.
bool IsLibraryObject(ClassPath& classes, std::string_view name) {
  static constexpr std::string_view kWithoutImport[] = {"Map",  "HashMap",   "MutableMap",
                                                        "List", "ArrayList", "MutableList"};
  if (!Contains(name, ".")) return std::ranges::count(kWithoutImport, name) > 0;
  if (name.starts_with("java") || name.starts_with("kotlin")) {
    return name.starts_with("java.time.") || name.starts_with("java.math.") || name == "java.util.Date" ||
           std::ranges::count(kWithoutImport, AfterLast(name, '.')) > 0;
  }
  return !name.ends_with("KafkaNull") && !IsTypeAlias(classes, name);
}

std::string BinaryNameOf(ClassPath& classes, ClassRef scope, const TypeName& type) {
  const ClassRef own = classes.FindClass(scope, type.name);
  return own ? own.BinaryName() : classes.FullName(scope, type.name);
}

/// Where the code tests types, a value may never reach the branch in which it is sent.
bool TestsTypes(const Call& call) {
  static constexpr auto kWords =
      std::to_array<std::string_view>({"instanceof", " is ", "isInstance", "isAssignableFrom"});
  return call.run.program().loader().Mentions(call.span.file, kWords);
}

/// The declared type, unless that says nothing and the value's own is known, as in a helper that takes any object.
Datum TypedArgument(const Call& call, std::size_t index) {
  const Datum& argument = call[index];
  if (index >= call.size() || argument.IsNull()) return {};
  ClassPath& classes = ClassesOf(call);
  Datum typed = UnknownDatum({}, call.SpanOf(index));
  if (index < call.written.size()) typed.type = StaticTypeOf(classes, call.scope.owner, call.written[index]);
  const Object* object = argument.object;
  const bool is_made = object != nullptr && object->kind == Object::Kind::kInstance && !object->is_bean;
  const ClassRef own = is_made ? object->owner : classes.FindClass(call.scope.owner, argument.type.name);
  const PayloadType declared = PayloadTypeOf(classes, typed.type, {});
  const ClassRef declared_class = classes.FindClass(call.scope.owner, typed.type.name);
  const bool is_subclass = is_made && declared_class && std::ranges::count(classes.Lineage(own), declared_class) > 0;
  // The evaluator takes an unknown's `get()` for that of an Optional, and keeps its type.
  const bool is_passed = !declared && own && index < call.written.size() &&
                         call.written[index].kind == Expr::Kind::kName && own->FunctionsNamed("get").empty() &&
                         !TestsTypes(call);
  if (!is_subclass && !is_passed) return typed;
  typed.type = {classes.FullName(own, own->name)};
  if (is_made) typed.object = argument.object;
  return typed;
}

std::string TypeField(RecordPart part) { return fmt::format("<{} type>", PartName(part)); }

}  // namespace

PayloadType PayloadTypeOf(ClassPath& classes, const TypeName& type, Span span) {
  using Kind = PayloadType::Kind;
  if (const std::string_view basic = BasicNameOf(type); !basic.empty())
    return {.kind = Kind::kBasic, .name = std::string(basic), .span = span, .is_exact = true};
  const ClassRef own = classes.FindClass({}, type.name);
  if (!own) return IsLibraryObject(classes, type.name) ? PayloadType{Kind::kLibrary, type.name, span} : PayloadType();
  // A record, and nearly every Kotlin class with properties, is final.
  const bool is_final = !own->is_abstract && (own->is_enum || std::ranges::any_of(own->fields, &Variable::is_property));
  PayloadType described = {.kind = Kind::kOwn, .name = own.BinaryName(), .span = span, .is_exact = is_final};
  for (const ClassRef each : std::vector(classes.Lineage(own))) {
    for (const TypeName& above : each->supertypes) described.supertypes.push_back(BinaryNameOf(classes, each, above));
  }
  return described;
}

Datum WithPayloadTypes(const Call& call, Datum record, std::size_t key, std::size_t value) {
  for (const auto& [part, index] : {std::pair(RecordPart::kKey, key), std::pair(RecordPart::kValue, value)}) {
    if (index < call.size() && !call[index].IsNull())
      record.object->fields[TypeField(part)].datum = TypedArgument(call, index);
  }
  return record;
}

std::vector<Payload> PayloadsOf(const Call& send, const Datum& record) {
  std::vector<Payload> payloads;
  if (record.As("ProducerRecord") == nullptr) return payloads;
  for (const RecordPart part : {RecordPart::kKey, RecordPart::kValue}) {
    const Datum& typed = (*record.object)[TypeField(part)];
    if (typed.unassigned) continue;
    PayloadType type = PayloadTypeOf(ClassesOf(send), typed.type, typed.value.span);
    if (typed.object != nullptr) type.is_exact = true;
    if (!type) {
      const TypeName declared = TypeArgumentOf(send.receiver.type, part == RecordPart::kKey ? 0 : 1);
      type = PayloadTypeOf(ClassesOf(send), declared, typed.value.span);
      type.may_be_absent = part == RecordPart::kKey;
    }
    if (type) payloads.push_back({part, std::move(type)});
  }
  return payloads;
}

}  // namespace kafkalint::jvm
