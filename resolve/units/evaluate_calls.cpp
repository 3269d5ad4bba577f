#include <algorithm>
#include <ranges>
#include <utility>

#include "model/path.h"
#include "model/text.h"
#include "resolve/builtins/maps.h"
#include "resolve/code/operators.h"
#include "resolve/code/printers.h"
#include "resolve/code/waits.h"
#include "resolve/code/wrappers.h"
#include "resolve/units/unit_evaluator.h"

namespace kafkalint {
namespace {

using Kind = Expr::Kind;

constexpr std::size_t kStepsBeforeSparing = 60'000;
/// Leaves room below the evaluator's limit for the function that is running.
constexpr int kDeepestCall = 180;
/// Settings are read early. Past this, the rest of the application is followed only one call deep.
constexpr std::size_t kStepsFarFromKafka = 10'000;

constexpr std::size_t kMostReceivers = 16;

/// One datum for each parameter; unassigned where its default applies.
std::vector<Datum> Bind(ClassRef owner, std::span<const Variable> parameters, Call& call) {
  std::vector<Datum> bound;
  bound.reserve(parameters.size());
  std::size_t next = 0;
  for (const Variable& parameter : parameters) {
    if (parameter.takes_keywords) {
      Object& rest = *bound.emplace_back(NewMap(call.run, {}, call.span)).object;
      for (const Keyword& keyword : call.keywords) {
        if (std::ranges::find(parameters, keyword.name.value.text, &Variable::name) == parameters.end())
          PutEntry(call, rest, keyword.name, keyword.value);
      }
      rest.put_by.clear();
      if (call.more) rest.settings.Open(call.more->cause, call.more->span);
    } else if (parameter.is_variadic) {
      const std::span rest = std::span(call.arguments).subspan(std::min(std::exchange(next, call.size()), call.size()));
      bound.push_back(call.run.NewList({rest.begin(), rest.end()}, call.span));
      bound.back().object->incomplete = call.more.has_value();
    } else {
      Datum& argument = bound.emplace_back(call.Given(parameter.name, next++));
      const bool is_spread = call.more && argument.value.span == call.more->span && argument.object == nullptr;
      if (is_spread) argument = call.run.GuessInjected(owner, parameter).value_or(argument);
      if (is_spread && parameter.initial) argument = AsFallback(call.run.EvaluateIn(owner, parameter.initial));
      // A caller may give another map or list than the default one.
      if (is_spread && argument.object != nullptr && argument.object->items.empty() && !argument.object->owner)
        argument = {*call.more};
    }
  }
  return bound;
}

}  // namespace

UnitEvaluator::UnitEvaluator(Units& units, Recorder& recorder)
    : Evaluator(units, recorder,
                {.reuses_variables = true,
                 .returns_failures = true,
                 .empty_means_unset = true,
                 .defaults_choose_modes = true,
                 .steps_before_sparing = kStepsBeforeSparing}),
      units_(units) {}

void UnitEvaluator::AddArgument(const Expr& argument, Call& call) {
  Datum datum = Evaluate(argument, call.scope);
  if (argument.kind != Kind::kNamed) return call.arguments.push_back(std::move(datum));
  if (!argument.text.starts_with('*'))
    return call.keywords.push_back({KnownDatum(argument.text, argument.span), std::move(datum)});
  const Object* list = datum.As("List");
  const Object* map = datum.As("Map");
  if (list != nullptr) call.arguments.insert(call.arguments.end(), list->items.begin(), list->items.end());
  if (map != nullptr) {
    for (const Setting& setting : map->settings) {
      const Datum& object = (*map)[setting.key];
      call.keywords.push_back(
          {KnownDatum(setting.key, setting.key_span), object.object != nullptr ? object : Datum{setting.value}});
    }
  }
  const bool is_whole =
      list != nullptr ? !list->incomplete : map != nullptr && map->settings.visibility() != Visibility::kOpen;
  if (is_whole) return;
  call.more = Value::Unknown({Cause::kUnfollowedSource, "an argument"}, argument.span);
  // A test or a variable that decides it can still be asked about.
  NoteOrigin(*call.more, list != nullptr ? ItemsOf(datum).back().value : datum.value);
}

Datum UnitEvaluator::CallExpr(const Expr& expr, Scope& scope) {
  const bool is_new = expr.kind == Kind::kNew;
  Call call{*this, scope, expr.span,
            expr.kind == Kind::kIndex ? "<at>"
            : is_new                  ? expr.type.name
                                      : std::string_view(expr.text)};
  call.is_dropped = TakeDropped(expr);
  if (!IsSpawner(call.name)) return CallWritten(expr, call);
  // An argument may be a coroutine, whose call only runs in the new task.
  Datum result;
  const bool takes_coroutine = IsAmong(call.name, "create_task ensure_future gather");
  Concurrently(
      expr.span, [&] { result = CallWritten(expr, call); },
      takes_coroutine ? Frame::Kind::kTask : Frame::Kind::kBranch);
  return result;
}

Datum UnitEvaluator::CallWritten(const Expr& expr, Call& call) {
  Scope& scope = call.scope;
  if (expr.kind != Kind::kList) call.receiver = Evaluate(expr[0], scope);
  call.written = std::span(expr.operands).subspan(expr.kind == Kind::kList ? 0 : 1);
  call.arguments.reserve(call.written.size());
  for (const Expr& argument : call.written) AddArgument(argument, call);
  return TraceThrough(call, [&] { return CallPrepared(expr, call); });
}

Datum UnitEvaluator::CallPrepared(const Expr& expr, Call& call) {
  Scope& scope = call.scope;
  if (expr.kind == Kind::kList) {
    Datum list = NewList(call.arguments, expr.span);
    list.object->incomplete = call.more.has_value();
    return list;
  }
  if (expr.kind == Kind::kNew) {
    const Symbol type = units_.FindType(scope.owner, expr.span.file, expr.type.name);
    if (type.kind == Symbol::Kind::kClass && !type.owner->is_abstract) return Construct(type.owner, call);
    if (expr.text == "zero" && FindRow("::", type.name) == nullptr) return {.unassigned = true};
    return CallLibrary(type.name, call);
  }
  if (expr[0]) {
    const bool is_own = expr[0].kind == Kind::kName && (expr[0].text == "super" || expr.text == kConstructor);
    return is_own ? CallSuper(call, expr[0].text == "this") : Dispatch(call);
  }
  if (const Slot* local = scope.Find(call.name)) return CallValue(Datum(local->datum), call);
  return CallSymbol(units_.Find(scope.owner, expr.span.file, call.name), call);
}

Datum UnitEvaluator::CallSymbol(const Symbol& symbol, Call& call) {
  if (symbol.kind == Symbol::Kind::kLibrary) return CallLibrary(symbol.name, call);
  return CallValue(ValueOf(symbol, call.span), call);
}

MethodRef UnitEvaluator::MethodNamed(std::span<const ClassRef> lineage, const Call& call) {
  for (const ClassRef owner : lineage) {
    if (const auto found = owner->FunctionsNamed(call.name); !found.empty()) return {owner, found[0]};
  }
  return {};
}

Datum UnitEvaluator::CallValue(const Datum& callee, Call& call) {
  const Object* object = callee.object;
  if (callee.IsFunction() && object->function != nullptr) {
    call.name = object->function->name;
    return Follow({object->owner, object->function}, object->bound, call);
  }
  if (callee.IsFunction()) return CallLambda(callee, call);
  if (const ApiRow* row = object != nullptr && !object->owner ? FindRow(object->api, "operator()") : nullptr) {
    call.receiver = callee;
    return row->run(call);
  }
  if (object == nullptr || object->kind != Object::Kind::kStatics) return CallUnseen(call);
  if (!object->owner) return CallLibrary(object->api, call);
  return object->owner->is_file ? CallUnseen(call) : Construct(object->owner, call);
}

Datum UnitEvaluator::CallReference(const Datum& function, std::vector<Datum> arguments, Span span) {
  Call call{*this, NewScope({}), span, "", {}, std::move(arguments)};
  return CallValue(function, call);
}

Datum UnitEvaluator::CallLambda(const Datum& lambda, Call& call) {
  const Expr& code = *lambda.object->lambda;
  if (code.kind == Kind::kReference) {
    lambda.object->touched = true;
    if (call.size() == 0) return call.Unknown();
    call.name = code.text;
    call.receiver = call[0];
    call.arguments.erase(call.arguments.begin());
    return CallOnReceiver(call);
  }
  if (depth_ > kDeepestCall || (IsSparing() && lambda.object->touched)) return CallUnseen(call);
  std::vector<Datum> arguments;
  arguments.reserve(code.operands.size());
  for (std::size_t i = 1; i < code.operands.size(); ++i) {
    Datum& given = arguments.emplace_back(call.Given(code[i].text, i - 1));
    if (given.unassigned) given = Evaluate(code[i][0], *lambda.object->closure);
  }
  return Apply(lambda, std::move(arguments), call.span);
}

Datum UnitEvaluator::CallOnReceiver(Call& call) {
  Object* object = call.receiver.object;
  if (call.name == "operator()" && (object == nullptr || object->kind != Object::Kind::kInstance))
    return CallValue(Datum(call.receiver), call);
  if (object != nullptr && object->kind == Object::Kind::kStatics) {
    const Datum member = Attribute(call.receiver, call.name, call.scope, call.span);
    const bool is_class = object->owner && !object->owner->is_file;
    return is_class && member.object == nullptr ? CallRow(call) : CallValue(member, call);
  }
  if (object != nullptr && object->kind == Object::Kind::kInstance) {
    if (const MethodRef method = MethodNamed(units_.Lineage(object->owner), call); method.function != nullptr)
      return Follow(method, object, call);
    if ((*object)[call.name].object != nullptr) return CallValue(Datum((*object)[call.name]), call);
    for (const Datum& part : Embedded(*object)) {
      Call inner = call;
      inner.receiver = part;
      if (HasMethod(part, call, 0)) return CallOnReceiver(inner);
    }
    if (const Datum held = Attribute(call.receiver, call.name, call.scope, call.span); held.object != nullptr)
      return CallValue(held, call);
    return CallInherited(call);
  }
  return CallRow(call);
}

bool UnitEvaluator::HasMethod(const Datum& part, const Call& call, int depth) {
  if (!part.object->owner) return FindRow(part.object->api, call.name) != nullptr;
  if (MethodNamed(std::array{part.object->owner}, call).function != nullptr) return true;
  return depth < 4 &&
         std::ranges::any_of(
             Embedded(*part.object), [&](const Datum& inner) { return HasMethod(inner, call, depth + 1); });
}

Datum UnitEvaluator::CallRow(Call& call) {
  const Object* object = call.receiver.object;
  const std::string_view type = object == nullptr                         ? "String"
                                : !object->owner                          ? std::string_view(object->api)
                                : object->kind == Object::Kind::kInstance ? "Instance"
                                                                          : "Class";
  const ApiRow* row = FindRow(type, call.name);
  if (row == nullptr) row = FindRow("Any", call.name);
  if (row == nullptr) row = FindRow(type, "*");
  return row != nullptr ? row->run(call) : CallUnseen(call);
}

/// A method of a base class, or another constructor.
Datum UnitEvaluator::CallSuper(Call& call, bool delegates) {
  Object* self = call.scope.self;
  if (self == nullptr) return CallUnseen(call);
  const ClassRef owner = call.scope.owner;
  const MethodRef method = MethodNamed(std::span(units_.Lineage(owner)).subspan(delegates ? 0 : 1), call);
  if (method.function != nullptr) return Follow(method, self, call);
  call.receiver.object = self;
  if (call.name == kConstructor) return RunLibraryConstructor(call) ? Datum() : CallUnseen(call);
  call.receiver = (*self)["<base>"];
  return CallOnReceiver(call);
}

bool UnitEvaluator::RunLibraryConstructor(Call& call) {
  Object& self = call.self();
  for (const ClassRef type : std::vector(units_.Lineage(self.owner))) {
    for (const TypeName& above : type->supertypes) {
      const Symbol base = units_.FindType(type, type->span.file, above.name);
      if (base.kind != Symbol::Kind::kLibrary || FindRow("::", base.name) == nullptr) continue;
      const Datum part = CallLibrary(base.name, call);
      if (part.object != nullptr) self.fields["<base>"] = {part, self.born};
      return true;
    }
  }
  return false;
}

std::vector<Datum> UnitEvaluator::Embedded(Object& instance) {
  return instance["<base>"].object != nullptr ? std::vector{instance["<base>"]} : std::vector<Datum>();
}

Datum UnitEvaluator::CallLibrary(std::string_view path, Call& call) {
  call.name = path;
  const ApiRow* row = FindRow("::", path);
  if (row == nullptr) row = FindRow("::", "*");
  Datum result = row != nullptr ? row->run(call) : Datum{.unassigned = true};
  return result.unassigned ? CallUnseen(call) : result;
}

/// Without a constructor, as for a struct or a dataclass, the arguments are the fields.
Datum UnitEvaluator::Construct(ClassRef type, Call& call) {
  Datum instance = Blank(type, call.span);
  Object& object = *instance.object;
  call.name = kConstructor;
  if (RunConstructor(instance, call)) return instance;
  for (std::size_t i = 0; i < std::min(call.size(), type->fields.size()); ++i)
    object.fields[type->fields[i].name] = {call[i], object.born};
  for (const Keyword& keyword : call.keywords) object.fields[keyword.name.value.text] = {keyword.value, object.born};
  object.incomplete = call.more.has_value();
  return instance;
}

bool UnitEvaluator::RunConstructor(const Datum& instance, Call& call) {
  const MethodRef method = MethodNamed(units_.Lineage(instance.object->owner), call);
  if (method.function == nullptr) return false;
  call.receiver = instance;
  Follow(method, instance.object, call);
  return true;
}

/// Code that reads the settings is as near as the code that needs them.
int UnitEvaluator::DistanceTo(const Function& function) const {
  if (units_.LeadsToKafka(function.span.file)) return 0;
  const std::string_view path = units_.loader().Path(function.span.file);
  if (const SourceFile* file = units_.loader().Find(path); file != nullptr && file->mentions_kafka)
    return std::min(distance(), 1);
  const bool reads_settings = IsNamedForSettings(function.name) || IsNamedForSettings(FileName(path)) ||
                              IsNamedForSettings(FileName(Folder(path)));
  return reads_settings ? std::min(distance(), 1) : distance() + 1;
}

Datum UnitEvaluator::Follow(const MethodRef& method, Object* self, Call& call) {
  const Function& function = *method.function;
  const int away = DistanceTo(function);
  if (!function.body || away > kFarthestFromKafka || depth_ > kDeepestCall ||
      (IsSparing() && (away > 0 || HasRun(function))) || (away > 1 && steps() > kStepsFarFromKafka) ||
      IsRunning(&function.body)) {
    // What a method that is not followed does to the object's maps is not seen.
    if (self != nullptr && away == 0) Escape({.object = self}, call.span);
    return Typed(CallUnseen(call), method.owner, function.result);
  }
  // Python's `Base.method(self)` gives the instance as an argument.
  if (self == nullptr && !function.is_static && call.size() > 0) {
    self = call[0].object != nullptr && call[0].object->owner ? call[0].object : nullptr;
    call.arguments.erase(call.arguments.begin());
  }
  SupplyArguments(method, self, call);
  std::vector<Datum> arguments = Bind(method.owner, function.parameters, call);
  Datum result = InvokeAt(away, method, self, std::move(arguments), call);
  result.unassigned = false;
  return result;
}

std::vector<ClassRef> UnitEvaluator::ClassesMade() {
  std::vector<ClassRef> classes;
  std::set<const Class*> seen;
  for (const Object& object : objects()) {
    if (object.kind != Object::Kind::kInstance) continue;
    for (const ClassRef type : units_.Lineage(object.owner)) {
      if (seen.insert(type.decl).second) classes.push_back(type);
    }
  }
  return classes;
}

std::span<Object* const> UnitEvaluator::InstancesOf(ClassRef type) {
  for (; objects_sorted_ < objects().size(); ++objects_sorted_) {
    Object& object = objects()[objects_sorted_];
    if (object.kind != Object::Kind::kInstance) continue;
    for (const ClassRef each : units_.Lineage(object.owner)) instances_by_class_[each.decl].push_back(&object);
  }
  return instances_by_class_[type.decl];
}

bool UnitEvaluator::HasStepsToSpare() const { return steps() < 4 * kStepsBeforeSparing; }

Object& UnitEvaluator::MakeUnseen(ClassRef type) {
  Object& self = *Blank(type, type->span).object;
  Call call{*this, NewScope({.owner = type}), type->span, kConstructor};
  call.more = Value::Unknown({Cause::kCaller}, type->span);
  const MethodRef maker = MethodNamed(units_.Lineage(type), call);
  self.incomplete = maker.function == nullptr;
  if (maker.function != nullptr) Follow(maker, &self, call);
  return self;
}

void UnitEvaluator::Enter(ClassRef owner, const Function& function) {
  Statics(UnitOf(*owner.file));
  if (HasRun(function)) return;
  std::vector<Object*> receivers;
  for (Object* object : (function.is_static ? std::span<Object* const>() : InstancesOf(owner)) | std::views::reverse) {
    const auto is_like = [&](const Object* other) { return other->span == object->span || object->incomplete; };
    if (receivers.size() < kMostReceivers && std::ranges::none_of(receivers, is_like)) receivers.push_back(object);
  }
  if (receivers.empty() || function.name == kConstructor) receivers = {nullptr};
  for (Object* self : receivers)
    RunEntry({Frame::Kind::kEntry, function.span}, [&] { return EnterOn(self, {owner, &function}); });
}

Datum UnitEvaluator::EnterOn(Object* self, const MethodRef& method) {
  const Function& function = *method.function;
  Call call{*this, NewScope({.owner = method.owner}), function.span, function.name};
  call.more = Value::Unknown({Cause::kCaller}, function.span);
  if (function.name == kConstructor) {
    Follow(method, Blank(method.owner, method.owner->span).object, call);
    return {};
  }
  if (self == nullptr && !function.is_static) self = &MakeUnseen(method.owner);
  entered_ = ++clock_;
  Datum result = Follow(method, self, call);
  entered_ = 0;
  return result;
}

/// A library changes no list that it is handed, unless by its address; nor does one that prints change anything.
Datum UnitEvaluator::CallUnseen(Call& call) {
  const std::vector<Datum> with_keywords = call.keywords.empty() ? std::vector<Datum>() : call.AllArguments();
  const std::vector<Datum>& given = call.keywords.empty() ? call.arguments : with_keywords;
  const bool spawns = IsSpawner(call.name) || call.name == "emplace_back";
  auto function = std::ranges::find_if(given, &Datum::IsFunction);
  // A function that is not in view may be run in a thread too.
  const Object* target = spawns ? call.Given("target", call.name == "run_in_executor" ? 1 : 0).object : nullptr;
  if (function == given.end() && target != nullptr && target->kind == Object::Kind::kStatics && !target->owner)
    function = std::ranges::find(given, target, &Datum::object);
  if (function != given.end() && spawns) {
    const Datum packed = call.Given("args");
    Call inner{*this,     call.scope, call.span,
               call.name, {},         packed.unassigned ? std::vector(function + 1, given.end()) : ItemsOf(packed)};
    if (packed.unassigned) inner.arguments.resize(inner.size() - std::min(inner.size(), call.keywords.size()));
    if (!call.Given("kwargs").unassigned) inner.more = call.Unknown().value;
    const bool is_thread = IsAmong(AfterLast(call.name, '.'), "Thread thread jthread pthread_create emplace_back");
    Concurrently(
        call.span,
        [&] {
          const InFrame in_process(
              tracer(),
              {call.name == "multiprocessing.Process" ? Frame::Kind::kForked : Frame::Kind::kBody, call.span});
          CallValue(*function, inner);
        },
        is_thread ? Frame::Kind::kThread : Frame::Kind::kPool, FailureOfTask(call.name));
    return call.Unknown();
  }
  if (std::optional<Datum> described = CallStatedWrapper(call)) return *std::move(described);
  tracer().NotePassedToLibrary(given, call);
  NoteWait(call);
  if (IsPrinter(call.name) || IsSpawner(call.name)) return call.Unknown();
  for (const Datum& argument : given) {
    // A function of the project that has run needs no second run, which would count its consumers twice.
    const bool has_run =
        argument.IsFunction() && argument.object->function != nullptr && HasRun(*argument.object->function);
    if (!has_run && (argument.As("List") == nullptr || argument.place != nullptr)) Escape(argument, call.span);
  }
  // What is made of a value that a condition chose depends on that condition.
  const bool is_chosen = call.receiver.value.cause.kind == Cause::kCondition;
  if (std::optional<Datum> client = ProxiedClient(call, call.name)) return *std::move(client);
  return is_chosen ? call.UnknownFrom(call.receiver) : call.Unknown();
}

}  // namespace kafkalint
