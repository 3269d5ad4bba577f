#include "languages/csharp/evaluator.h"

#include <algorithm>

#include "languages/csharp/forms.h"
#include "resolve/code/operators.h"

namespace kafkalint::csharp {
namespace {

using Kind = Expr::Kind;

bool HasMember(Units& units, ClassRef type, std::string_view name) {
  return std::ranges::any_of(units.Lineage(type), [&](ClassRef each) {
    return !each->FieldsNamed(name).empty() || !each->FunctionsNamed(name).empty();
  });
}

/// A record's `TopicPartitionOffset` has its offset, and its `TopicPartition` has none.
void NoteOffset(const Datum& whole, std::string_view name, Span span, Datum& part) {
  if (!part.result_of || !whole.result_of) return;
  if (name == "TopicPartition") part.result_of->own_offset = {};
  if (name == "Value") part.result_of->own_offset = whole.result_of->own_offset;
  // It is no number, so no fix may add one to it in place.
  if (name == "TopicPartitionOffset")
    part.result_of->own_offset = {span.file, span.end - static_cast<std::uint32_t>(name.size()), span.end};
}

}  // namespace

MethodRef MainOf(const CodeFile& file) {
  for (const Class& type : file.classes) {
    for (const Function& function : type.functions) {
      if (function.name == kTopLevel || (function.name == "Main" && function.is_static))
        return {{&file, &type}, &function};
    }
  }
  return {};
}

void CSharpEvaluator::RunAsScript(ClassRef unit) {
  const MethodRef main = MainOf(*unit.file);
  RunMain(main.owner, *main.function);
  Detached([&] { host_.Serve(main.function->span); });
}

void CSharpEvaluator::Conclude() { host_.Conclude(); }

std::optional<Datum> CSharpEvaluator::OwnerOfMember(std::string_view name, Scope& scope) {
  if (!scope.owner) return std::nullopt;
  for (ClassRef owner = scope.owner; owner; owner = owner.Outer()) {
    if (!HasMember(names_, owner, name)) continue;
    const FieldRef field = names_.FindField(owner, name);
    if (field.variable != nullptr && field.variable->is_static) return Statics(field.owner);
    return owner == scope.owner && scope.self != nullptr ? Datum{.object = scope.self} : Statics(owner);
  }
  for (const ClassRef type : names_.StaticImports(scope.owner)) {
    if (HasMember(names_, type, name)) return Statics(type);
  }
  // A class that derives from a library's settings has their properties.
  const Object* base = scope.self != nullptr ? (*scope.self)["<base>"].object : nullptr;
  const bool is_inherited =
      base != nullptr && FindRow(base->api, name) == nullptr && FindRow("<property>", name) != nullptr;
  return is_inherited ? std::optional(Datum{.object = scope.self}) : std::nullopt;
}

Datum CSharpEvaluator::Name(const Expr& name, Scope& scope) {
  if (name.text == "this" || name.text == "super") return UnitEvaluator::Name(name, scope);
  if (const std::optional<Datum> owner = OwnerOfMember(name.text, scope))
    return Attribute(*owner, name.text, scope, name.span);
  return ValueOf(names_.Find(scope.owner, name.span.file, name.text), name.span);
}

std::optional<Datum> CSharpEvaluator::StaticMember(const Expr& field, Scope& scope) {
  const Expr& left = field[0];
  if ((left.kind != Kind::kName && left.kind != Kind::kField) || scope.Find(left.text) != nullptr) return std::nullopt;
  if (const ClassRef type = left.kind == Kind::kName ? names_.FindClass(scope.owner, left.text) : ClassRef()) {
    const FieldRef member = names_.FindField(type, field.text);
    if (member.variable == nullptr || !member.variable->is_static) return std::nullopt;
    Datum value = Attribute(Statics(member.owner), field.text, scope, field.span);
    if (type->is_enum) value = {.value = Value::Known(field.text, field.span), .type = {names_.FullName(type)}};
    return value;
  }
  // A library's enum has a row that takes the name of a member.
  const ApiRow* row = FindRow("<enum>", left.text);
  if (row == nullptr) return std::nullopt;
  Call call{*this, scope, field.span, left.text, {}, {KnownDatum(field.text, field.span)}};
  Datum member = row->run(call);
  return member.IsScalar() ? std::optional(std::move(member)) : std::nullopt;
}

Datum CSharpEvaluator::Access(const Expr& expr, Scope& scope) {
  if (expr.kind == Kind::kClass) {
    Datum type = NewObject("Type", expr.span);
    type.type = Resolved(expr.type, scope);
    return type;
  }
  if (expr.kind == Kind::kField) {
    if (std::optional<Datum> member = StaticMember(expr, scope)) return *std::move(member);
  }
  return UnitEvaluator::Access(expr, scope);
}

Datum CSharpEvaluator::Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) {
  const Object* object = target.object;
  if (name == "Result" && target.result_of && target.result_of->awaits > 0)
    return {.value = target.value, .result_of = tracer().Await(target)};
  // A nullable is its value, and a task its result.
  if (object == nullptr && name == "Value" && !target.result_of) return target;
  if (object == nullptr && name == "HasValue") {
    return ApplyBinary("!=", target, NullDatum(span), span);
  }
  if (object != nullptr && object->kind == Object::Kind::kStatics && object->owner) {
    for (const ClassRef part : PartsOf(object->owner)) {
      if (const ClassRef inner = InFile(*part.file, part->name + "." + std::string(name))) return Statics(inner);
    }
  }
  if (target.As("Map") != nullptr) {
    Call call{*this, scope, span, name, target};
    if (const ApiRow* row = FindRow("<property>", name)) return row->run(call);
  }
  Datum part = UnitEvaluator::Attribute(target, name, scope, span);
  NoteOffset(target, name, span, part);
  return part;
}

Datum CSharpEvaluator::Typed(Datum datum, ClassRef scope, const TypeName& type) {
  if (type.name.empty() || type.name == kTypeParameter) return datum;
  if (const Object* untyped = datum.As(kUntyped)) return GiveType(*untyped, Resolved(type, scope, nullptr));
  if (datum.IsScalar() && IsAmong(type.name, "int short long") && datum.value.type != ValueType::kDouble)
    return Convert(std::move(datum), type.name == "long" ? ValueType::kLong : ValueType::kInt);
  if (datum.object == nullptr && !datum.result_of && !datum.unassigned &&
      datum.value.certainty == Certainty::kUnknown && !IsScalarType(type)) {
    if (std::optional<Datum> supplied = host_.Supply(Resolved(type, scope, nullptr), datum))
      return *std::move(supplied);
  }
  datum = UnitEvaluator::Typed(std::move(datum), scope, type);
  // The host is one object under many types, and extension methods differ in them.
  if (datum.As("Host") != nullptr) datum.type = {std::string(BareName(type.name))};
  return datum;
}

Slot* CSharpEvaluator::Place(const Expr& target, Scope& scope) {
  if (target.kind != Kind::kName) return UnitEvaluator::Place(target, scope);
  if (Slot* local = scope.Find(target.text)) return local;
  Object* holder = HolderOf(target.text, scope);
  return holder != nullptr ? &FieldSlot(*holder, target.text, true) : nullptr;
}

void CSharpEvaluator::Assign(const Expr& target, Datum datum, Scope& scope) {
  if (Slot* local = target.kind == Kind::kName ? scope.Find(target.text) : nullptr) {
    if (datum.As(kUntyped) != nullptr) datum = Typed(std::move(datum), scope.owner, local->datum.type);
    return Write(*local, std::move(datum));
  }
  if (target.kind != Kind::kName && target.kind != Kind::kField)
    return UnitEvaluator::Assign(target, std::move(datum), scope);
  const auto length = std::min(static_cast<std::uint32_t>(target.text.size()), target.span.end - target.span.begin);
  Call call{
      *this,
      scope,
      {target.span.file, target.span.end - length, target.span.end},
      target.text,
      target.kind == Kind::kField ? Evaluate(target[0], scope) : OwnerOfMember(target.text, scope).value_or(Datum())};
  SetMember(call, std::move(datum));
}

void CSharpEvaluator::SetMember(Call& call, Datum value) {
  Object* holder = call.receiver.object;
  if (holder != nullptr && holder->owner && !call.receiver.IsFunction()) {
    const std::string setter = std::string(kSetter).append(call.name);
    Call setting{*this, call.scope, call.span, setter, call.receiver, {value}};
    if (const MethodRef method = MethodNamed(names_.Lineage(holder->owner), setting); method.function != nullptr) {
      Follow(method, holder, setting);
      return;
    }
    const FieldRef field = names_.FindField(holder->owner, call.name);
    if (field.variable == nullptr && (*holder)["<base>"].object != nullptr) {
      call.receiver = (*holder)["<base>"];
      return SetMember(call, std::move(value));
    }
    if (field.variable != nullptr && field.variable->is_static) holder = Statics(field.owner).object;
    if (field.variable != nullptr && value.As(kUntyped) != nullptr)
      value = Typed(std::move(value), field.owner, field.variable->type);
    return Write(FieldSlot(*holder, call.name, true), std::move(value));
  }
  if (holder == nullptr || holder->kind != Object::Kind::kLibrary) {
    if (value.As("Map") != nullptr || HoldsClient(value.object)) Escape(value, call.span);
    return;
  }
  if (const ApiRow* row = holder->api == "Map" ? FindRow("<property>", call.name) : nullptr) {
    call.arguments = {std::move(value)};
    row->run(call);
    return;
  }
  // A setting that a later release has may be any.
  if (holder->api == "Map") return holder->settings.Open({Cause::kUnsupportedForm, std::string(call.name)}, call.span);
  if (holder->api == kUntyped) holder->settings.Set({.key = std::string(call.name), .key_span = call.span});
  Write(FieldSlot(*holder, call.name, true), std::move(value));
}

bool CSharpEvaluator::IsGetter(const Function& method) const { return IsMarked(method.annotations, kGetter); }

std::vector<Frame::Kind> CSharpEvaluator::FramesOf(const Function& function, Caller caller) const {
  if (IsAmong(function.name, "Dispose DisposeAsync StopAsync CloseAsync")) return {Frame::Kind::kClosing};
  const auto is_route = [](const Annotation& attribute) { return attribute.name.starts_with("Http"); };
  if (caller == Caller::kUnknown && std::ranges::any_of(function.annotations, is_route)) return {Frame::Kind::kRequest};
  return {};
}

bool CSharpEvaluator::StartsThreads(const Expr& body) const {
  bool starts = false;
  ForEachExpr(body, [&](const Expr& part) {
    starts |=
        (part.kind == Kind::kCall && (part.text == "StartNew" || (part.text == "Run" && part[0].text == "Task"))) ||
        (part.kind == Kind::kNew && part.type.name == "Thread");
  });
  return starts;
}

}  // namespace kafkalint::csharp
