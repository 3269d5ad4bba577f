// Types, and the making of objects.

#include <algorithm>

#include "languages/csharp/evaluator.h"
#include "languages/csharp/forms.h"

namespace kafkalint::csharp {
namespace {

/// A generic class may derive from one with ever longer type arguments.
constexpr int kDeepestBase = 6;
constexpr std::size_t kMostTypeNodes = 32;

/// The field in which an instance has a type argument of one of its classes.
std::string TypeField(ClassRef owner, std::string_view variable) {
  return "<" + owner->name + ">" + std::string(variable);
}

std::size_t NodesIn(const TypeName& type) {
  std::size_t count = 1;
  for (const TypeName& argument : type.arguments) count += NodesIn(argument);
  return count;
}

}  // namespace

TypeName CSharpEvaluator::Resolved(const TypeName& type, Scope& scope) {
  if (const Slot* variable = scope.Find("<" + type.name + ">")) return variable->datum.type;
  if (scope.owner && std::ranges::count(scope.owner->type_variables, type.name) > 0)
    return scope.self != nullptr ? (*scope.self)[TypeField(scope.owner, type.name)].type : TypeName();
  const ClassRef own = names_.FindClass(scope.owner, type.name);
  TypeName resolved = {own ? names_.FullName(own) : std::string(BareName(type.name))};
  for (const TypeName& argument : type.arguments) resolved.arguments.push_back(Resolved(argument, scope));
  if (NodesIn(resolved) > kMostTypeNodes) resolved.arguments.clear();
  return resolved;
}

TypeName CSharpEvaluator::Resolved(const TypeName& type, ClassRef owner, Object* self) {
  Scope scope = {.owner = owner, .self = self};
  return Resolved(type, scope);
}

std::vector<ClassRef> CSharpEvaluator::PartsOf(ClassRef type) {
  std::vector<ClassRef> parts = names_.Lineage(type);
  std::erase_if(parts,
                [&](ClassRef each) { return each->name != type->name || each.file->package != type.file->package; });
  return parts;
}

void CSharpEvaluator::BindTypeVariables(Object& instance, ClassRef type, const std::vector<TypeName>& arguments,
                                        int depth) {
  for (std::size_t i = 0; i < std::min(arguments.size(), type->type_variables.size()); ++i)
    instance.fields[TypeField(type, type->type_variables[i])].datum.type = arguments[i];
  for (const ClassRef part : depth < kDeepestBase ? PartsOf(type) : std::vector<ClassRef>()) {
    for (const TypeName& above : part->supertypes) {
      const ClassRef base = above.name != kNextPart ? names_.FindClass(part, above.name) : ClassRef();
      if (!base || base->is_interface) continue;
      BindTypeVariables(instance, base, Resolved(above, part, &instance).arguments, depth + 1);
      return;
    }
  }
}

Datum CSharpEvaluator::NewBound(const TypeName& type, Span span) {
  Datum instance = Blank(ClassOf(type), span);
  instance.type = type;
  BindTypeVariables(*instance.object, ClassOf(type), type.arguments, 0);
  return instance;
}

void CSharpEvaluator::Initialise(Object& self, ClassRef type, Call& call) {
  call.name = kConstructor;
  const MethodRef constructor = MethodNamed(PartsOf(type), call);
  if (constructor.function == nullptr) return InitialiseBase(self, type, call);
  Follow(constructor, &self, call);
  // A constructor that was passed over may have set any field.
  if (!HasRun(*constructor.function)) self.incomplete = true;
}

void CSharpEvaluator::InitialiseBase(Object& self, ClassRef type, Call& call) {
  // Broken code may derive a class from itself.
  if (IsRunning(type.decl)) return;
  running_.push_back(type.decl);
  for (const ClassRef part : PartsOf(type)) {
    const auto first =
        std::ranges::find_if(part->supertypes, [](const TypeName& each) { return each.name != kNextPart; });
    if (first == part->supertypes.end()) continue;
    const TypeName base = Resolved(*first, part, &self);
    if (const ClassRef own = ClassOf(base); own && !own->is_interface) {
      Initialise(self, own, call);
    } else if (!own && (base.name == "map" || base.name == "[]" || FindRow("::", base.name) != nullptr)) {
      self.fields["<base>"] = {Make(base, call), self.born};
    }
  }
  running_.pop_back();
}

Datum CSharpEvaluator::Make(const TypeName& type, Call& call) {
  if (const ClassRef own = ClassOf(type)) {
    if (own->is_enum) return call.Unknown();
    Datum instance = NewBound(type, call.span);
    Initialise(*instance.object, own, call);
    return instance;
  }
  for (std::size_t i = 0; i < type.arguments.size(); ++i)
    call.keywords.push_back({KnownDatum("<" + std::to_string(i) + ">", {}), {.type = type.arguments[i]}});
  Datum made = CallLibrary(type.name, call);
  made.type = type;
  return made;
}

Datum CSharpEvaluator::MakeWith(const TypeName& type, Span span,
                                const std::function<Datum(const Variable&, const TypeName&)>& supply) {
  const ClassRef own = ClassOf(type);
  Call call{*this, NewScope({.owner = own}), span, kConstructor};
  if (!own || own->is_enum) return FindRow("::", type.name) != nullptr ? Make(type, call) : call.Unknown();
  MethodRef longest;
  for (const ClassRef part : PartsOf(own)) {
    for (const Function& each : part->functions) {
      if (each.name == kConstructor &&
          (longest.function == nullptr || each.parameters.size() > longest.function->parameters.size()))
        longest = {part, &each};
    }
  }
  Datum instance = NewBound(type, span);
  if (longest.function == nullptr) {
    InitialiseBase(*instance.object, own, call);
    return instance;
  }
  for (const Variable& parameter : longest.function->parameters)
    call.arguments.push_back(supply(parameter, Resolved(parameter.type, longest.owner, instance.object)));
  Follow(longest, instance.object, call);
  if (!HasRun(*longest.function)) instance.object->incomplete = true;
  return instance;
}

Datum CSharpEvaluator::New(const Expr& expr, Call& call) {
  AddArguments(expr, call);
  const TypeName type = Resolved(expr.type, call.scope);
  Datum made = TraceThrough(call, [&] {
    if (!expr.type.name.empty()) return Make(type, call);
    Datum untyped = NewObject(std::string(kUntyped), expr.span);
    untyped.object->items = call.arguments;
    return untyped;
  });
  if (!expr[0]) return made;
  Scope& scope = NewScope({.parent = &call.scope, .owner = call.scope.owner, .self = call.scope.self});
  scope.variables.emplace_back("<new>", Slot{made, ++clock_});
  for (const Expr& step : expr[0].operands) {
    const Datum value = Evaluate(step, scope);
    // What holds a part of a record stands for the record.
    if (made.object == nullptr || made.object->carries || made.object->client || !tracer().IsRecord(value)) continue;
    made.object->carries = value.object != nullptr ? value.object->carries : value.result_of;
    if (made.object->carries) made.object->carries->own_offset = {};
  }
  // A later statement overrides a key; only the initializer itself can have one twice.
  if (made.object != nullptr) made.object->put_by.clear();
  return made;
}

Datum CSharpEvaluator::GiveType(const Object& untyped, const TypeName& type) {
  Call call{*this, NewScope({}), untyped.span, kConstructor, {}, untyped.items};
  Datum made = Make(type, call);
  for (const Setting& assigned : untyped.settings) {
    Call setting{*this, call.scope, assigned.key_span, assigned.key, made};
    SetMember(setting, untyped[assigned.key]);
  }
  // What was called on it, such as the `Add` of a collection's initializer.
  const Object* steps = untyped["<calls>"].object;
  for (const Datum& step : steps != nullptr ? steps->items : std::vector<Datum>()) {
    Call again{*this, call.scope, step.object->span, step.object->class_name, made, step.object->items};
    CallQualified(again);
  }
  return made;
}

}  // namespace kafkalint::csharp
