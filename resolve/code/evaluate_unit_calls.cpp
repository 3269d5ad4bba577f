#include <algorithm>
#include <utility>

#include "model/text.h"
#include "resolve/code/evaluator.h"
#include "resolve/code/library_maps.h"
#include "resolve/code/operators.h"

// Calls in the languages of units, where functions and classes are values.
namespace kafkalint {
namespace {

using Kind = Expr::Kind;

/// Leaves room below the evaluator's limit for the function that is running.
constexpr int kDeepestCall = 180;
/// Settings are read early. Past this, the rest of the application is followed only one call deep.
constexpr std::size_t kStepsFarFromKafka = 10'000;

bool IsFunction(const Datum& datum) { return datum.object != nullptr && datum.object->kind == Object::Kind::kLambda; }

/// One datum for each parameter; unassigned where its default applies.
std::vector<Datum> Bind(std::span<const Variable> parameters, Call& call) {
  std::vector<Datum> bound;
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
      if (is_spread && parameter.initial.kind == Kind::kLiteral)
        argument = AsFallback(KnownDatum(parameter.initial.text, parameter.initial.span, parameter.initial.literal));
    }
  }
  return bound;
}

}  // namespace

/// Notes the call whose result the expression only passes on or compares.
void Evaluator::NoteDropped(const Expr& expr) {
  const bool compares = expr.kind == Kind::kBinary && (expr.text == "==" || expr.text == "!=");
  if (compares || expr.kind == Kind::kUnary) return NoteDropped(expr[expr[0].kind == Kind::kLiteral ? 1 : 0]);
  dropped_ = &expr;
}

void Evaluator::AddArgument(const Expr& argument, Call& call) {
  const Datum datum = Evaluate(argument, call.scope);
  if (argument.kind != Kind::kNamed) return call.arguments.push_back(datum);
  if (!argument.text.starts_with('*'))
    return call.keywords.push_back({KnownDatum(argument.text, argument.span), datum});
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
  if (!is_whole) call.more = Value::Unknown({Cause::kUnfollowedSource, "an argument"}, argument.span);
}

Datum Evaluator::UnitCall(const Expr& expr, Scope& scope) {
  const bool is_new = expr.kind == Kind::kNew;
  Call call{*this, scope, expr.span,
            expr.kind == Kind::kIndex ? "<at>"
            : is_new                  ? expr.type.name
                                      : std::string_view(expr.text)};
  call.is_dropped = &expr == dropped_;
  if (call.is_dropped) dropped_ = nullptr;
  const bool was_spawned = std::exchange(state_.spawned, state_.spawned || IsSpawner(call.name));
  if (expr.kind != Kind::kList) call.receiver = Evaluate(expr[0], scope);
  call.written = std::span(expr.operands).subspan(expr.kind == Kind::kList ? 0 : 1);
  for (const Expr& argument : call.written) AddArgument(argument, call);
  Datum result;
  if (expr.kind == Kind::kList) {
    result = NewList(std::move(call.arguments), expr.span);
    result.object->incomplete = call.more.has_value();
    if (units_->language() == Language::kC) result.object->class_name = "array";
  } else if (is_new) {
    const Symbol type = units_->FindType(scope.owner, expr.span.file, expr.type.name);
    const bool is_struct = type.kind == Symbol::Kind::kClass && !type.owner->is_abstract;
    result = is_struct                                                    ? UnitConstruct(type.owner, call)
             : expr.text == "zero" && FindRow("::", type.name) == nullptr ? Datum{.unassigned = true}
                                                                          : CallLibrary(type.name, call);
  } else if (expr[0]) {
    const bool is_own = expr[0].kind == Kind::kName && (expr[0].text == "super" || expr.text == kConstructor);
    result = is_own ? CallSuper(call, expr[0].text == "this") : UnitDispatch(call);
  } else if (const Slot* local = scope.Find(call.name)) {
    result = CallValue(Datum(local->datum), call);
  } else {
    const Symbol symbol = units_->Find(scope.owner, expr.span.file, call.name);
    call.receiver.object = scope.self;
    const bool is_library = symbol.kind == Symbol::Kind::kLibrary;
    const bool is_method = is_library && units_->language() == Language::kC && scope.self != nullptr &&
                           (MethodNamed(program_.Lineage(scope.self->owner), call).function != nullptr ||
                            FindField(scope.owner, call.name).variable != nullptr);
    if (!is_method) call.receiver = {};
    result = is_method    ? UnitDispatch(call)
             : is_library ? CallLibrary(symbol.name, call)
                          : CallValue(ValueOf(symbol, expr.span), call);
  }
  state_.spawned = was_spawned;
  return result;
}

/// Only C++ has overloads, and of those that fit equally the first is taken.
Evaluator::Method Evaluator::MethodNamed(std::span<const ClassRef> lineage, const Call& call) {
  const bool has_overloads = units_->language() == Language::kC && !lineage.empty();
  if (const Method best = has_overloads ? FindMethod(lineage[0], call) : Method{}; best.function != nullptr)
    return best;
  for (const ClassRef owner : lineage) {
    const auto found = std::ranges::find(owner->functions, call.name, &Function::name);
    if (found != owner->functions.end()) return {owner, &*found};
    if (units_->language() == Language::kGo) break;
  }
  return {};
}

Datum Evaluator::CallValue(const Datum& callee, Call& call) {
  const Object* object = callee.object;
  if (IsFunction(callee) && object->function != nullptr) {
    call.name = object->function->name;
    const Method overload = units_->language() == Language::kC ? FindMethod(object->owner, call) : Method{};
    return Follow(overload.function != nullptr ? overload : Method{object->owner, object->function}, object->bound,
                  call);
  }
  if (IsFunction(callee)) return CallLambda(callee, call);
  if (object == nullptr || object->kind != Object::Kind::kStatics) return LoseSight(call);
  if (!object->owner) return CallLibrary(object->api, call);
  // In Go it is a conversion, and in Python the member of an enum with that value.
  const auto is_enum = [](const TypeName& above) { return above.name.ends_with("Enum"); };
  if (units_->language() == Language::kGo || std::ranges::any_of(object->owner->supertypes, is_enum)) return call[0];
  return object->owner->is_file ? LoseSight(call) : UnitConstruct(object->owner, call);
}

Datum Evaluator::CallLambda(const Datum& lambda, Call& call) {
  const Expr& code = *lambda.object->lambda;
  if (code.kind == Kind::kReference) {
    lambda.object->touched = true;
    if (call.size() == 0) return call.Unknown();
    call.name = code.text;
    call.receiver = call[0];
    call.arguments.erase(call.arguments.begin());
    return UnitDispatch(call);
  }
  if (depth_ > kDeepestCall || (IsSparing() && lambda.object->touched)) return LoseSight(call);
  std::vector<Datum> arguments;
  for (std::size_t i = 1; i < code.operands.size(); ++i) {
    const Datum given = call.Given(code[i].text, i - 1);
    arguments.push_back(given.unassigned ? Evaluate(code[i][0], *lambda.object->closure) : given);
  }
  return Apply(lambda, std::move(arguments), call.span);
}

Datum Evaluator::UnitDispatch(Call& call) {
  Object* object = call.receiver.object;
  if (call.name == "operator()" && (object == nullptr || object->kind != Object::Kind::kInstance))
    return CallValue(Datum(call.receiver), call);
  if (object != nullptr && object->kind == Object::Kind::kStatics)
    return CallValue(Attribute(call.receiver, call.name, call.scope, call.span), call);
  if (object != nullptr && object->kind == Object::Kind::kInstance) {
    if (const Method method = MethodNamed(program_.Lineage(object->owner), call); method.function != nullptr)
      return Follow(method, object, call);
    if ((*object)[call.name].object != nullptr) return CallValue(Datum((*object)[call.name]), call);
    for (const Datum& part : Embedded(*object)) {
      Call inner = call;
      inner.receiver = part;
      const bool has_it = part.object->owner ? MethodNamed(std::array{part.object->owner}, call).function != nullptr
                                             : FindRow(part.object->api, call.name) != nullptr;
      if (has_it) return UnitDispatch(inner);
    }
    if (call.name == "start" && units_->language() == Language::kPython) {
      call.name = "run";
      const bool was_spawned = std::exchange(state_.spawned, true);
      UnitDispatch(call);
      state_.spawned = was_spawned;
      return call.Unknown();
    }
  }
  const std::string_view type = object == nullptr ? "String" : std::string_view(object->api);
  const ApiRow* row = FindRow(type, call.name);
  if (row == nullptr) row = FindRow("Any", call.name);
  if (row == nullptr) row = FindRow(type, "*");
  return row != nullptr ? row->run(call) : LoseSight(call);
}

/// A method of a base class, or another constructor.
Datum Evaluator::CallSuper(Call& call, bool delegates) {
  Object* self = call.scope.self;
  if (self == nullptr) return LoseSight(call);
  const ClassRef owner = call.scope.owner;
  const Method method = MethodNamed(std::span(program_.Lineage(owner)).subspan(delegates ? 0 : 1), call);
  if (method.function != nullptr) return Follow(method, self, call);
  if (owner->supertypes.empty()) return LoseSight(call);
  const std::string& base = owner->supertypes[0].name;
  if (call.name == kConstructor) {
    self->fields[base] = {CallLibrary(units_->FindType(owner, call.span.file, base).name, call), self->born};
    return {};
  }
  call.receiver = (*self)[base];
  return UnitDispatch(call);
}

Datum Evaluator::CallLibrary(std::string_view path, Call& call) {
  call.name = path;
  const ApiRow* row = FindRow("::", path);
  if (row == nullptr) row = FindRow("::", "*");
  Datum result = row != nullptr ? row->run(call) : Datum{.unassigned = true};
  return result.unassigned ? LoseSight(call) : result;
}

/// Without a constructor, as for a struct or a dataclass, the arguments are the fields.
Datum Evaluator::UnitConstruct(ClassRef type, Call& call) {
  Statics(UnitOf(*type.file));
  Datum instance = Allocate(type, false);
  Object& object = *instance.object;
  instance.value.span = object.span = call.span;
  call.name = kConstructor;
  const std::vector<ClassRef>& lineage = program_.Lineage(type);
  if (const Method method = MethodNamed(lineage, call); method.function != nullptr) {
    // C++ may have a default constructor that the source does not show.
    if (units_->language() == Language::kC && call.size() == 0 && FindMethod(method.owner, call).function == nullptr)
      return instance;
    call.receiver = instance;
    Follow(method, &object, call);
    return instance;
  }
  const std::string_view base = type->supertypes.empty() ? "" : std::string_view(type->supertypes[0].name);
  const Symbol above = units_->language() == Language::kPython && !base.empty()
                           ? units_->FindType(type, type->span.file, base)
                           : Symbol();
  if (above.kind == Symbol::Kind::kLibrary && FindRow("::", above.name) != nullptr) {
    object.fields[std::string(base)] = {CallLibrary(above.name, call), object.born};
    return instance;
  }
  for (std::size_t i = 0; i < std::min(call.size(), type->fields.size()); ++i)
    object.fields[type->fields[i].name] = {call[i], object.born};
  for (const Keyword& keyword : call.keywords) object.fields[keyword.name.value.text] = {keyword.value, object.born};
  object.incomplete = call.more.has_value();
  return instance;
}

Datum Evaluator::Follow(const Method& method, Object* self, Call& call) {
  const Function& function = *method.function;
  const int distance = units_->LeadsToKafka(function.span.file) ? 0 : state_.distance + 1;
  if (!function.body || distance > kFarthestFromKafka || depth_ > kDeepestCall ||
      (IsSparing() && (distance > 0 || HasRun(function))) || (distance > 1 && steps_ > kStepsFarFromKafka) ||
      std::ranges::find(running_, &function.body) != running_.end()) {
    // What a method that is not followed does to the object's maps is not seen.
    if (self != nullptr && distance == 0) Escape({.object = self}, call.span);
    return Typed(LoseSight(call), method.owner, function.result);
  }
  // Python's `Base.method(self)` gives the instance as an argument.
  if (self == nullptr && !function.is_static && call.size() > 0) {
    self = call[0].object != nullptr && call[0].object->owner ? call[0].object : nullptr;
    call.arguments.erase(call.arguments.begin());
  }
  std::vector<Datum> arguments = Bind(function.parameters, call);
  const int before = std::exchange(state_.distance, distance);
  drops_result_ = call.is_dropped;
  Datum result = Invoke(method.owner, function, self, std::move(arguments));
  state_.distance = before;
  result.unassigned = false;
  return result;
}

std::vector<ClassRef> Evaluator::ClassesMade() {
  std::vector<ClassRef> classes;
  for (const Object& object : objects_) {
    if (object.kind != Object::Kind::kInstance) continue;
    for (const ClassRef type : program_.Lineage(object.owner)) {
      if (std::ranges::find(classes, type) == classes.end()) classes.push_back(type);
    }
  }
  return classes;
}

void Evaluator::Enter(ClassRef owner, const Function& function) {
  Statics(UnitOf(*owner.file));
  if (HasRun(function)) return;
  Object* self = nullptr;
  for (Object& object : objects_) {
    if (function.is_static || object.kind != Object::Kind::kInstance) continue;
    const std::vector<ClassRef>& lineage = program_.Lineage(object.owner);
    if (std::ranges::find(lineage, owner) != lineage.end()) self = &object;
  }
  Call call{*this, NewScope({.owner = owner}), function.span, function.name};
  call.more = Value::Unknown({Cause::kCaller}, function.span);
  if (function.name == kConstructor || (self == nullptr && !function.is_static)) {
    self = Allocate(owner, true).object;
    Call making = call;
    making.name = kConstructor;
    const Method maker =
        function.name == kConstructor ? Method{owner, &function} : MethodNamed(program_.Lineage(owner), making);
    self->incomplete = maker.function == nullptr;
    if (maker.function != nullptr) Follow(maker, self, making);
    if (function.name == kConstructor) return;
  }
  entered_ = ++clock_;
  Follow({owner, &function}, self, call);
  entered_ = 0;
}

/// A library changes no list that it is handed, unless by its address; nor does one that prints change anything.
Datum Evaluator::LoseSight(Call& call) {
  std::vector<Datum> given = call.arguments;
  for (const Keyword& keyword : call.keywords) given.push_back(keyword.value);
  const auto function = std::ranges::find_if(given, IsFunction);
  if (function != given.end() && (IsSpawner(call.name) || call.name == "emplace_back")) {
    const Datum packed = call.Given("args");
    Call inner{*this,     call.scope, call.span,
               call.name, {},         packed.unassigned ? std::vector(function + 1, given.end()) : ItemsOf(packed)};
    if (packed.unassigned) inner.arguments.resize(inner.size() - std::min(inner.size(), call.keywords.size()));
    if (!call.Given("kwargs").unassigned) inner.more = call.Unknown().value;
    const bool was_spawned = std::exchange(state_.spawned, true);
    CallValue(*function, inner);
    state_.spawned = was_spawned;
    return call.Unknown();
  }
  if (IsPrinter(call.name) || IsSpawner(call.name)) return call.Unknown();
  for (const Datum& argument : given) {
    // A function of the project that has run needs no second run, which would count its consumers twice.
    const bool has_run =
        IsFunction(argument) && argument.object->function != nullptr && HasRun(*argument.object->function);
    if (!has_run && (argument.As("List") == nullptr || argument.place != nullptr)) Escape(argument, call.span);
  }
  return call.Unknown();
}

}  // namespace kafkalint
