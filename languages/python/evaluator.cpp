#include "languages/python/evaluator.h"

#include <algorithm>

#include "languages/python/payload_types.h"
#include "languages/python/rows.h"
#include "model/text.h"
#include "resolve/builtins/documents.h"
#include "resolve/code/operators.h"

namespace kafkalint::python {

namespace {

constexpr std::string_view kBeingMade = "being made";

/// A metaclass or `__new__` may answer each call of the class with the same instance.
bool MayBeSingleton(ClassRef type) {
  const auto is_metaclass = [](const Annotation& annotation) {
    bool is_abstract = false;
    for (const Expr& argument : annotation.arguments)
      ForEachExpr(argument, [&](const Expr& part) { is_abstract |= part.text == "ABCMeta"; });
    return annotation.name == "<keyword>" && !is_abstract;
  };
  return std::ranges::any_of(type->annotations, is_metaclass) || !type->FunctionsNamed("__new__").empty();
}

}  // namespace

Datum PythonEvaluator::CallUnseen(Call& call) {
  const Datum made = call.name == "__new__" ? Global(kBeingMade, "")["instance"] : Datum();
  return made.object != nullptr ? made : UnitEvaluator::CallUnseen(call);
}

void PythonEvaluator::RunAsScript(ClassRef unit) {
  script_ = unit;
  UnitEvaluator::RunAsScript(unit);
  for (const Expr& script : unit->static_blocks) {
    const auto last = std::ranges::find_if(script.operands.rbegin(), script.operands.rend(), &Expr::operator bool);
    if (last != script.operands.rend()) NoteEnd(*last);
  }
}

std::vector<Frame::Kind> PythonEvaluator::FramesOf(const Function& function, Caller caller) const {
  using enum Frame::Kind;
  for (const Annotation& decorator : function.annotations) {
    const std::string_view name = AfterLast(decorator.name, '.');
    // Its body runs only for the first call.
    if (Contains(name, "cache")) return {kCallback};
    if (caller != Caller::kUnknown) continue;
    if (IsAmong(name, "subscriber agent"))
      return function.suspends ? std::vector{kRecord, kEventLoop} : std::vector{kRecord};
    if (name == "shared_task" || IsAmong(decorator.name, "app.task celery.task celery_app.task"))
      return {kRequest, kWorker};
    if (IsAmong(name, "route get post put patch delete api_route api_view")) return {kRequest};
  }
  const std::vector<Variable>& parameters = function.parameters;
  if (caller != Caller::kUnknown || parameters.empty()) return {};
  const auto is_fixture = [](const Annotation& decorator) { return decorator.name.ends_with("fixture"); };
  if (parameters[0].name == "request" && std::ranges::none_of(function.annotations, is_fixture)) return {kRequest};
  // A serverless function, whose process is frozen when it returns.
  if (parameters.size() == 2 && parameters[0].name == "event" && parameters[1].name == "context") return {kMain};
  return {};
}

Datum PythonEvaluator::Name(const Expr& name, Scope& scope) {
  if (name.text == "__name__") return KnownDatum(scope.owner == script_ ? "__main__" : "module", name.span);
  if (name.text == "__file__")
    return KnownDatum(std::string(kRepositoryRoot).append(units().loader().Path(name.span.file)), name.span);
  // A class's own names are visible only in the class's body.
  const bool is_class_body =
      scope.owner && !scope.owner->is_file && scope.self == nullptr && scope.Frame().variables.empty();
  const Variable* member = is_class_body ? units().FindField(scope.owner, name.text).variable : nullptr;
  if (member != nullptr && !IsRunning(member)) return Attribute(Statics(scope.owner), name.text, scope, name.span);
  return UnitEvaluator::Name(name, scope);
}

std::optional<Datum> PythonEvaluator::SpecialAttribute(const Datum& target, std::string_view name, Span span) {
  Object* object = target.object;
  // A member of an enum is its value.
  if (object == nullptr && name == "value" && (target.IsScalar() || target.value.cause.kind == Cause::kCondition))
    return target;
  // Web frameworks hand what the program stores on its application back to it by paths that are not in view.
  if (object == nullptr && name == "config") return ApplicationConfig(*this, span);
  if (object == nullptr && name == "state") return Datum{.object = &Global("state", "Namespace")};
  if (object == nullptr || !object->owner || object->owner->is_file || target.IsFunction()) return std::nullopt;
  if (name == "__class__") return Statics(object->owner);
  if (name == "__name__") return KnownDatum(std::string(object->owner.SimpleName()), object->owner->span);
  if (name == "__dict__") {
    Datum fields = NewObject("Fields", span);
    fields.object->fields["owner"].datum = target;
    return fields;
  }
  const ClassRef inner = InFile(*object->owner.file, object->owner->name + "." + std::string(name));
  return inner ? std::optional(Statics(inner)) : std::nullopt;
}

Datum PythonEvaluator::Attribute(const Datum& target, std::string_view name, Scope& scope, Span span) {
  if (std::optional<Datum> special = SpecialAttribute(target, name, span)) return *std::move(special);
  Datum found = UnitEvaluator::Attribute(target, name, scope, span);
  if (found.value.cause.kind != Cause::kNotFound || found.object != nullptr) return found;
  Call call{*this, scope, span, "__getattr__", target, {KnownDatum(std::string(name), span)}};
  return CallSpecial(call).value_or(found);
}

/// `super().name` may be a property of a base class.
Datum PythonEvaluator::Access(const Expr& expr, Scope& scope) {
  if (expr.kind == Expr::Kind::kField && expr[0].text == "super" && scope.self != nullptr) {
    Call call{*this, scope, expr.span, expr.text};
    const MethodRef method = MethodNamed(std::span(units().Lineage(scope.owner)).subspan(1), call);
    if (method.function != nullptr && IsGetter(*method.function)) return Follow(method, scope.self, call);
  }
  return UnitEvaluator::Access(expr, scope);
}

std::optional<Datum> PythonEvaluator::CallSpecial(Call& call) {
  Object* self = call.receiver.object;
  if (self == nullptr || self->kind != Object::Kind::kInstance) return std::nullopt;
  const MethodRef method = MethodNamed(units().Lineage(self->owner), call);
  return method.function != nullptr ? std::optional(Follow(method, self, call)) : std::nullopt;
}

/// A class of settings that takes no arguments reads them itself.
std::optional<Datum> PythonEvaluator::MakeOnlyInstance(ClassRef type, const Datum& unknown) {
  Call call{*this, NewScope({.owner = type}), unknown.value.span, kConstructor};
  const MethodRef constructor = MethodNamed(units().Lineage(type), call);
  const auto is_optional = [](const Variable& each) { return each.initial || each.is_variadic || each.takes_keywords; };
  if (!IsNamedForSettings(type.SimpleName()) || type->is_enum ||
      (constructor.function != nullptr && !std::ranges::all_of(constructor.function->parameters, is_optional)))
    return std::nullopt;
  call.more = unknown.value;
  return CallValue(Statics(type), call);
}

/// Django gives a command's `handle` the options that its `add_arguments` declares.
void PythonEvaluator::SupplyCommandOptions(Object& command, Call& call) {
  const Datum parser = NewObject("Options", call.span);
  Call declaring{*this, call.scope, call.span, "add_arguments", {.object = &command}, {parser}};
  if (!CallSpecial(declaring)) return;
  for (const auto& [name, option] : parser.object->fields)
    call.keywords.push_back({KnownDatum(name, {}), option.datum});
  call.more.reset();
}

void PythonEvaluator::SupplyArguments(const MethodRef& method, Object* self, Call& call) {
  if (method.function->name == "handle" && self != nullptr && call.more) SupplyCommandOptions(*self, call);
  for (const Annotation& decorator : method.function->annotations) {
    if (decorator.name == "classmethod" && !method.owner->is_file)
      call.arguments.insert(call.arguments.begin(), Statics(self != nullptr ? self->owner : method.owner));
    if (!decorator.name.ends_with("option") && !decorator.name.ends_with("argument")) continue;
    const Object* option = EvaluateIn(method.owner, decorator["value"]).As("Option");
    if (option != nullptr) call.keywords.push_back({(*option)["name"], (*option)["value"]});
  }
}

Datum PythonEvaluator::Truth(const Datum& datum) const { return TruthOf(datum, true); }

Datum PythonEvaluator::Arithmetic(const Expr& expr, const Datum& left, const Datum& right) const {
  const Datum result = UnitEvaluator::Arithmetic(expr, left, right);
  return expr.text == "+" ? TextLike(result, left) : result;
}

bool PythonEvaluator::IsGetter(const Function& method) const {
  return std::ranges::any_of(method.annotations, [](const Annotation& a) {
    return a.name.ends_with("property") || a.name.ends_with("computed_field");
  });
}

Datum PythonEvaluator::CallValue(const Datum& callee, Call& call) {
  const Object* type = callee.object;
  const bool makes_member =
      type != nullptr && type->kind == Object::Kind::kStatics && type->owner && type->owner->is_enum;
  if (makes_member) return call[0];
  if (type != nullptr && type->kind == Object::Kind::kInstance) {
    Call special = call;
    special.name = "__call__";
    special.receiver = callee;
    if (std::optional<Datum> result = CallSpecial(special)) return *std::move(result);
  }
  return UnitEvaluator::CallValue(callee, call);
}

/// An operator calls its special method, and `start` of a Thread or a Process calls the subclass's `run`.
Datum PythonEvaluator::CallInherited(Call& call) {
  if (call.name == "<at>" || call.name == "set" || call.name == "operator()") {
    Call special = call;
    special.name = call.name == "<at>" ? "__getitem__" : call.name == "set" ? "__setitem__" : "__call__";
    if (std::optional<Datum> result = CallSpecial(special)) return *std::move(result);
  }
  if (call.name != "start") return CallRow(call);
  call.name = "run";
  Concurrently(call.span, [&] { Dispatch(call); }, Frame::Kind::kThread);
  return call.Unknown();
}

/// A subclass without `__init__` passes its arguments to the library's class above it, or is a dataclass.
bool PythonEvaluator::RunConstructor(const Datum& instance, Call& call) {
  const std::size_t clients = recorder().application().clients.size();
  Initialise(instance, call);
  if (std::ranges::none_of(units().Lineage(instance.object->owner), MayBeSingleton)) return true;
  for (std::size_t i = clients; i < recorder().application().clients.size(); ++i) {
    const Object holder = {.client = i};
    tracer().Add(&holder, Effect::Kind::kKept, call.span);
  }
  return true;
}

void PythonEvaluator::Initialise(const Datum& instance, Call& call) {
  // A singleton sets itself up in `__new__`. What the class gives it there is this very instance.
  Call making = call;
  making.name = "__new__";
  if (const MethodRef method = MethodNamed(units().Lineage(instance.object->owner), making);
      method.function != nullptr) {
    Datum& newest = Global(kBeingMade, "").fields["instance"].datum;
    const Datum outer = std::exchange(newest, instance);
    const Object* made = Follow(method, instance.object, making).object;
    newest = outer;
    if (made != nullptr && made->owner == instance.object->owner) instance.object->fields = std::map(made->fields);
  }
  if (UnitEvaluator::RunConstructor(instance, call)) return;
  call.receiver = instance;
  if (RunLibraryConstructor(call)) return;
  Object& object = *instance.object;
  const std::vector<ClassRef> lineage = units().Lineage(object.owner);
  std::vector<std::string_view> names;
  for (auto type = lineage.rbegin(); type != lineage.rend(); ++type) {
    for (const Variable& field : (*type)->fields) {
      if (!field.is_final && std::ranges::count(names, field.name) == 0) names.push_back(field.name);
    }
  }
  for (std::size_t i = 0; i < std::min(call.size(), names.size()); ++i)
    object.fields[std::string(names[i])] = {call[i], object.born};
  for (const Keyword& keyword : call.keywords) object.fields[keyword.name.value.text] = {keyword.value, object.born};
  object.incomplete = call.more.has_value();
  Call after{*this, call.scope, call.span, "__post_init__", instance};
  if (const MethodRef method = MethodNamed(lineage, after); method.function != nullptr) Follow(method, &object, after);
}

}  // namespace kafkalint::python
