#include "languages/rust/evaluator.h"

#include <algorithm>

#include "languages/rust/forms.h"
#include "languages/rust/language.h"
#include "languages/rust/rows.h"
#include "model/text.h"
#include "resolve/builtins/containers.h"
#include "resolve/code/operators.h"

namespace kafkalint::rust {
namespace {

using Kind = Expr::Kind;

constexpr int kDeepestHolder = 3;
/// Methods that change a text or an Option. The row of each gives the new value.
constexpr std::string_view kReplacingMethods = "push_str write_str get_or_insert get_or_insert_with";
constexpr std::string_view kOtherChangingMethods =
    "push pop insert insert_str clear truncate retain remove extend clone_from make_ascii_lowercase "
    "make_ascii_uppercase set_extension set_file_name";
/// These wait for other tasks, or for a signal.
constexpr std::string_view kWaits =
    "join! try_join! join_all try_join_all join_next recv recv_timeout next try_next select select_all ctrl_c notified "
    "cancelled changed pending park for_each_concurrent buffer_unordered buffered acquire_many read_line";

bool IsVariant(const Symbol& symbol) {
  if (symbol.kind != Symbol::Kind::kVariable || !symbol.owner->is_enum) return false;
  return symbol.owner->FieldsNamed(symbol.name)[0]->type.name == kVariant;
}

bool IsLocalPlace(const Expr& place, Scope& scope) {
  if (place.kind == Kind::kField) return IsLocalPlace(place[0], scope);
  return place.kind == Kind::kName && (place.text == "this" || scope.Find(place.text) != nullptr);
}

}  // namespace

RustUnits::RustUnits(Loader& loader, const Module& module, const StatedFacts& stated, Crates& crates)
    : Units(loader, module, stated, Rows()), crates_(crates) {}

std::unique_ptr<UnitEvaluator> RustUnits::NewEvaluator(Recorder& recorder) {
  return std::make_unique<RustEvaluator>(*this, recorder);
}

const std::vector<ClassRef>& RustUnits::ImplsOf(const Symbol& type, FileId near) {
  const auto [entry, is_new] = impls_.try_emplace({type.owner.decl, type.name, near});
  if (is_new && near != kNoFile) entry->second = crates_.ImplsOf(type, near);
  return entry->second;
}

Symbol RustEvaluator::WithSelf(Symbol symbol, const Scope& scope) {
  const bool is_of_self = symbol.kind == Symbol::Kind::kLibrary && symbol.name.starts_with("Self.");
  if (!is_of_self || scope.self == nullptr || !scope.self->owner) return symbol;
  return rust_.crates().MemberOf(scope.self->owner, AfterLast(symbol.name, '.'));
}

Datum RustEvaluator::Name(const Expr& name, Scope& scope) {
  if (name.text == "this") return UnitEvaluator::Name(name, scope);
  const Symbol symbol = WithSelf(rust_.Find(scope.owner, name.span.file, name.text), scope);
  if (IsVariant(symbol)) return NewVariant(symbol.owner, KnownDatum(symbol.name, name.span));
  const bool is_unit_struct = symbol.kind == Symbol::Kind::kClass && !symbol.owner->is_enum &&
                              std::ranges::all_of(symbol.owner->fields, &Variable::is_static);
  return is_unit_struct ? Blank(symbol.owner, name.span) : ValueOf(symbol, name.span);
}

Datum RustEvaluator::Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) {
  const std::optional<std::int64_t> index = ParseInteger(name);
  if (const Object* tuple = target.As("Tuple"); tuple != nullptr && index && *index < std::ssize(tuple->items))
    return tuple->items[static_cast<std::size_t>(*index)];
  return UnitEvaluator::Attribute(target, name, scope, span);
}

Datum RustEvaluator::StructLiteral(const Expr& expr, Scope& scope) {
  const Symbol symbol = rust_.Find(scope.owner, expr.span.file, expr.type.name);
  const ResolvedType type = rust_.Resolve(scope.owner, expr.type);
  const bool is_variant = IsVariant(symbol);
  const ClassRef declared = is_variant ? InFile(*symbol.owner.file, symbol.owner->name + "." + symbol.name) : type.own;
  Call call{*this, scope, expr.span, type.type.name};
  Datum base;
  for (const Expr& field : std::span(expr.operands).subspan(1)) {
    const FieldRef own = declared ? rust_.FindField(declared, field.text) : FieldRef{};
    Datum value = Evaluate(field[0], scope);
    if (field.text == "..") {
      base = Typed(std::move(value), scope.owner, expr.type);
      call.more = base.value;
    } else {
      if (own.variable != nullptr) value = Typed(std::move(value), own.owner, own.variable->type);
      call.keywords.push_back({KnownDatum(field.text, field.span), std::move(value)});
    }
  }
  return TraceThrough(call, [&] {
    if (!declared) return CallLibrary(type.type.name, call);
    Datum made = is_variant ? NewVariant(symbol.owner, KnownDatum(symbol.name, expr.span)) : Blank(declared, expr.span);
    Object& object = *made.object;
    object.incomplete = call.more && (base.object == nullptr || base.object->incomplete);
    for (const auto& [name, slot] : base.object != nullptr ? base.object->fields : object.fields)
      object.fields[name] = {slot.datum, object.born};
    for (const auto& [name, value] : call.keywords)
      object.fields[is_variant ? symbol.name + "." + name.value.text : name.value.text] = {value, object.born};
    return made;
  });
}

/// A text or an Option is no object here, so a method that changes one writes the variable.
void RustEvaluator::ChangeInPlace(const Expr& call, const Datum& result, Scope& scope) {
  const bool replaces = IsAmong(call.text, kReplacingMethods);
  const bool takes = call.text == "take" && call.operands.size() == 1;
  if ((!replaces && !takes && !IsAmong(call.text, kOtherChangingMethods)) || !IsLocalPlace(call[0], scope)) return;
  const Datum before = Evaluate(call[0], scope);
  if (before.object != nullptr || (before.value.certainty == Certainty::kUnknown && result.object == nullptr)) return;
  if (Slot* slot = before.place != nullptr ? before.place : Place(call[0], scope))
    Write(*slot, replaces ? result : takes ? NullDatum(call.span) : UnknownDatum({Cause::kCall, call.text}, call.span));
}

Datum RustEvaluator::CallExpr(const Expr& expr, Scope& scope) {
  if (expr.kind == Kind::kNew) return StructLiteral(expr, scope);
  Datum result;
  const auto run = [&] { result = UnitEvaluator::CallExpr(expr, scope); };
  // The argument is a future, whose code runs only in the new task.
  if (IsSpawn(expr.text) && expr.operands.size() > 1) {
    Concurrently(expr.span, run, Contains(expr.text, "thread.") ? Frame::Kind::kThread : Frame::Kind::kPool);
  } else {
    run();
  }
  if (expr[0]) ChangeInPlace(expr, result, scope);
  return result;
}

/// A function that a type of the project derives.
Datum RustEvaluator::CallOfType(const Symbol& member, Call& call) {
  const std::string_view name = AfterLast(member.name, '.');
  const ClassRef type = member.owner;
  const TypeName self = {type->name};
  if (name == "default") return DefaultOf(type, self, call);
  if (IsAmong(name, "parse try_parse from_args") && call.size() == 0) return ParseCommandLine(call, type);
  if (name == "init_from_env") return ReadEnvconfig(call, type);
  if (name == "deserialize") return Typed(call[0], type, self);
  if (name == "from_str" && type->is_enum) return VariantNamed(call, type, call[0]);
  return CallUnseen(call);
}

Datum RustEvaluator::CallSymbol(const Symbol& symbol, Call& call) {
  const Symbol callee = WithSelf(symbol, call.scope);
  if (IsVariant(callee)) {
    Datum made = NewVariant(callee.owner, KnownDatum(callee.name, call.span));
    for (std::size_t i = 0; i < call.size(); ++i)
      made.object->fields[callee.name + "." + std::to_string(i)] = {call[i], made.object->born};
    return made;
  }
  if (callee.kind == Symbol::Kind::kLibrary && callee.owner) return CallOfType(callee, call);
  // Only the argument's type tells several apart.
  if (callee.function != nullptr && IsAmong(callee.name, "from try_from") &&
      callee.owner->FunctionsNamed(callee.name).size() > 1) {
    std::optional<Datum> made = Converted(call[0], {callee.owner, {callee.owner->name}, callee.owner}, call);
    return made ? *std::move(made) : CallUnseen(call);
  }
  return UnitEvaluator::CallSymbol(callee, call);
}

MethodRef RustEvaluator::MethodNamed(std::span<const ClassRef> lineage, const Call& call) {
  if (lineage.empty()) return {};
  const ClassRef type = lineage[0];
  if (const MethodRef own = UnitEvaluator::MethodNamed(lineage.first(1), call); own.function != nullptr) return own;
  std::vector<ClassRef> others;
  std::vector<ClassRef> traits(lineage.begin() + 1, lineage.end());
  for (const FileId near : {type.file->id, call.span.file}) {
    for (const ClassRef impl : rust_.ImplsOf({Symbol::Kind::kClass, type, type->name}, near)) {
      others.push_back(impl);
      std::ranges::copy(std::span(rust_.Lineage(impl)).subspan(1), std::back_inserter(traits));
    }
  }
  others.insert(others.end(), traits.begin(), traits.end());
  return UnitEvaluator::MethodNamed(others, call);
}

/// A struct with one field and a `Deref` has that field's methods.
std::vector<Datum> RustEvaluator::Embedded(Object& instance) {
  const Class& type = *instance.owner.decl;
  if (type.fields.size() != 1 || type.FunctionsNamed("deref").empty()) return {};
  const Datum& inner = instance[type.fields[0].name];
  return inner.object != nullptr && inner.object != &instance ? std::vector{inner} : std::vector<Datum>();
}

/// What a closure returns depends on the condition that chose the closure.
Datum RustEvaluator::CallValue(const Datum& callee, Call& call) {
  Datum result = UnitEvaluator::CallValue(callee, call);
  return callee.value.cause.kind == Cause::kCondition ? call.UnknownFrom(callee) : result;
}

Datum RustEvaluator::CallWith(const Datum& function, std::vector<Datum> arguments, const Call& at) {
  Call call{*this, at.scope, at.span, "<function>", {}, std::move(arguments)};
  return CallValue(function, call);
}

std::optional<Datum> RustEvaluator::CallMember(ClassRef type, std::string_view name, Object* receiver,
                                               std::vector<Datum> arguments, const Call& at) {
  Call call{*this, at.scope, at.span, name, {}, std::move(arguments)};
  const MethodRef method = MethodNamed(rust_.Lineage(type), call);
  if (method.function == nullptr) return std::nullopt;
  return Follow(method, receiver, call);
}

std::optional<Datum> RustEvaluator::CallExtension(std::string_view type, Call& call) {
  for (const ClassRef impl : rust_.ImplsOf({.name = std::string(type)}, call.span.file)) {
    const MethodRef method = UnitEvaluator::MethodNamed(rust_.Lineage(impl), call);
    if (method.function != nullptr) return Follow(method, call.receiver.object, call);
  }
  return std::nullopt;
}

void RustEvaluator::HandOnClients(const Object* holder, Span where, int depth) {
  if (holder == nullptr || depth > kDeepestHolder) return;
  tracer().Add(holder, Effect::Kind::kHandedOn, where);
  if (holder->kind != Object::Kind::kInstance) return;
  for (const auto& [name, slot] : holder->fields) HandOnClients(slot.datum.object, where, depth + 1);
}

/// Code that only borrows a value, or that takes a struct for its own, changes nothing that the caller sees.
Datum RustEvaluator::CallUnseen(Call& call) {
  if (IsAmong(AfterLast(call.name, '.'), kWaits)) tracer().Note(Effect::Kind::kWaited, call.span);
  if (IsSpawn(call.name) && call.size() > 0) {
    const Datum& task = call[call.size() - 1];
    if (task.IsFunction()) CallWith(task, {}, call);
    return call.Unknown();
  }
  Call reduced = call;
  for (std::size_t i = 0; i < call.size(); ++i) {
    Datum& argument = reduced.arguments[i];
    const Expr* written = i < call.written.size() ? &call.written[i] : nullptr;
    const bool is_borrowed = written != nullptr && written->kind == Kind::kCast && written->text == kSharedBorrow;
    const bool is_lent = written != nullptr && written->kind == Kind::kUnary && written->text == "&";
    const Object* object = argument.object;
    if (object == nullptr || object->client || is_lent || call.name.ends_with('!')) continue;
    if (object->kind != Object::Kind::kInstance && (!is_borrowed || object->api != "Map")) continue;
    HandOnClients(object, call.span, 0);
    argument = {.value = argument.value, .result_of = object->carries};
  }
  return UnitEvaluator::CallUnseen(reduced);
}

Datum RustEvaluator::Arithmetic(const Expr& expr, const Datum& left, const Datum& right) const {
  if (left.object == nullptr && right.object == nullptr) return UnitEvaluator::Arithmetic(expr, left, right);
  const auto is_plain_variant = [](const Datum& each) { return IsEnumValue(each) && each.object->fields.size() == 1; };
  if (is_plain_variant(left) || is_plain_variant(right))
    return ApplyBinary(expr.text, NameOrValue(left), NameOrValue(right), expr.span);
  return IsEnumValue(left) ? UnknownDatum({Cause::kRunTime}, expr.span) : UnitEvaluator::Arithmetic(expr, left, right);
}

bool RustEvaluator::StartsThreads(const Expr& body) const {
  bool spawns = false;
  ForEachExpr(body, [&](const Expr& part) { spawns |= part.kind == Kind::kCall && IsSpawn(part.text); });
  return spawns;
}

/// Actix and Rocket mark a handler as in `#[post("/orders")]`.
std::vector<Frame::Kind> RustEvaluator::FramesOf(const Function& function, Caller /*caller*/) const {
  const auto is_route = [](const Annotation& each) { return IsAmong(each.name, "get post put patch delete"); };
  return std::ranges::any_of(function.annotations, is_route) ? std::vector{Frame::Kind::kRequest}
                                                             : std::vector<Frame::Kind>();
}

}  // namespace kafkalint::rust
