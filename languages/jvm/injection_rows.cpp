#include <algorithm>
#include <array>
#include <utility>

#include "languages/jvm/evaluator.h"
#include "languages/jvm/runtime_rows.h"
#include "model/text.h"

// Containers that are filled by code: Koin, and Ktor's own. A request is an "Injection" until its type is seen.
namespace kafkalint::jvm {
namespace {

Object& Definitions(const Call& call) { return call.run.Global("definitions", ""); }

Datum NewInjection(Call& call, const Datum& qualifier) {
  const Datum request = call.run.NewObject("Injection", call.span);
  request.object->incomplete = true;
  request.object->fields["qualifier"].datum = qualifier;
  return request;
}

/// A name, or null for none.
Datum QualifierOf(const Call& call) {
  for (const Datum& argument : call.arguments) {
    const ValueType type = argument.value.type;
    if (!argument.IsFunction() && type != ValueType::kBool && type != ValueType::kClass) return argument;
  }
  return NullDatum(call.span);
}

/// The class that the function makes by its last expression, or by a reference to a constructor.
std::string MadeBy(Call& call, const Datum& maker) {
  if (maker.value.type == ValueType::kClass) return ReplaceAll(maker.value.text, "$", ".");
  const Expr* lambda = maker.IsFunction() ? maker.object->lambda : nullptr;
  if (lambda == nullptr) return "";
  const Expr& body = (*lambda)[0];
  const Expr& last = lambda->kind == Expr::Kind::kReference || body.operands.empty() ? *lambda : body.operands.back();
  return IsCapitalised(last.text) && !last[0] ? ClassesOf(call).FullName(call.scope.owner, last.text) : "";
}

Datum Define(Call& call) {
  const Datum& maker = call[call.size() - 1];
  const Datum definition = call.run.NewObject("Definition", call.span);
  Object& made = *definition.object;
  const TypeName stated = EvaluatorOf(call).TypeArgument(call);
  made.class_name = stated.name.empty() ? MadeBy(call, maker) : stated.name;
  made.fields = {{"maker", {maker}}, {"qualifier", {QualifierOf(call)}}};
  if (maker.value.type == ValueType::kClass ||
      (maker.IsFunction() && maker.object->lambda->kind == Expr::Kind::kReference))
    made.owner = ClassesOf(call).FindClass(call.scope.owner, MadeBy(call, maker));
  if (call.name.starts_with("factory")) made.fields["is_factory"].datum = BoolDatum(true, call.span);
  Definitions(call).items.push_back(definition);
  // The lambda must not pass for the owner of members.
  if (made.owner) made.fields["class"].datum = call.run.Statics(std::exchange(made.owner, {}));
  return definition;
}

Datum Make(Call& call, Object& definition) {
  if (std::exchange(definition.touched, true) && definition["is_factory"].unassigned) return definition["made"];
  definition.fields["made"].datum = UnknownDatum({Cause::kCircular}, definition.span);
  Datum made;
  call.run.Detached([&] {
    const Object* type = definition["class"].object;
    if (type == nullptr) {
      made = call.run.Apply(definition["maker"], {}, call.span);
      return;
    }
    if (Object* maker = definition["maker"].object) maker->touched = true;
    Call construct{call.run, call.scope, definition.span, kConstructor};
    const auto constructor = std::ranges::find(type->owner->functions, kConstructor, &Function::name);
    const std::size_t count = constructor != type->owner->functions.end() ? constructor->parameters.size() : 0;
    for (std::size_t i = 0; i < count; ++i) {
      const bool is_named = !constructor->parameters[i].annotations.empty();
      construct.arguments.push_back(is_named ? call.Unknown() : NewInjection(call, NullDatum({})));
    }
    made = EvaluatorOf(call).Construct(type->owner, construct);
  });
  return definition.fields["made"].datum = made;
}

bool Provides(Call& call, const Object& definition, const std::string& type) {
  const auto is_bound = [&](const Datum& bound) { return ReplaceAll(bound.value.text, "$", ".") == type; };
  if (definition.class_name == type || std::ranges::any_of(definition.items, is_bound)) return true;
  const Datum& made = definition["made"];
  if (!definition.class_name.empty() || made.object == nullptr) return false;
  return made.type.name == type ||
         (made.object->owner && std::ranges::count(ClassesOf(call).Lineage(made.object->owner),
                                                   ClassesOf(call).FindClass(call.scope.owner, type)) > 0);
}

/// Of several definitions that fit, conditions or type arguments may pick any.
Datum Inject(Call& call) {
  const Datum qualifier = call.self()["qualifier"];
  const std::string& type = call.receiver.type.name;
  const auto fitting = [&] {
    std::vector<Object*> found;
    for (const Datum& each : Definitions(call).items) {
      const Value& name = (*each.object)["qualifier"].value;
      if (qualifier.value.Is(name.text) && name.IsKnown() && Provides(call, *each.object, type))
        found.push_back(each.object);
    }
    return found;
  };
  std::vector<Object*> found = fitting();
  for (std::size_t i = 0; found.empty() && i < Definitions(call).items.size(); ++i) {
    Object& untyped = *Definitions(call).items[i].object;
    if (!untyped.class_name.empty() || untyped.touched) continue;
    Make(call, untyped);
    found = fitting();
  }
  if (found.size() == 1) return Make(call, *found[0]);
  return UnknownDatum({Cause::kNoBean, std::string(AfterLast(type, '.'))}, call.span);
}

Datum Request(Call& call) {
  const bool has_function = std::ranges::any_of(call.arguments, &Datum::IsFunction);
  if (Definitions(call).items.empty() || has_function || call.size() > 1) return {.unassigned = true};
  return NewInjection(call, QualifierOf(call));
}

Datum RequestOrUnknown(Call& call) {
  const Datum request = Request(call);
  return request.unassigned ? ReturnUnknown(call) : request;
}

Datum LoadModules(Call& call) {
  bool has_loaded = false;
  for (const Datum& argument : call.arguments) {
    for (const Datum& item : ItemsOf(argument)) {
      Object* module = item.As("KoinModule");
      has_loaded |= module != nullptr;
      if (module != nullptr && !std::exchange(module->touched, true))
        call.run.Apply((*module)["body"], {}, call.span, &item);
    }
  }
  return has_loaded ? call.Unknown() : Datum{.unassigned = true};
}

/// `dependencies { ... }` fills Ktor's container, and `by dependencies` asks it.
Datum Dependencies(Call& call) {
  if (call.size() == 0) return NewInjection(call, NullDatum({}));
  const Datum registry = NewInjection(call, NullDatum({}));
  return call.run.Apply(call[0], {}, call.span, &registry);
}

constexpr auto kInjectionRows = std::to_array<ApiRow>({
    {"dsl::", "module",
     [](Call& call) {
       const Datum module = call.run.NewObject("KoinModule", call.span);
       module.object->fields["body"].datum = call[call.size() - 1];
       return module;
     }},
    {"qualifier::", "named", ReturnFirstArgument},
    {"<implicit>", "modules|loadKoinModules|includes", LoadModules},
    {"<implicit>", "get|inject|resolve", Request},
    {"Application|Injection", "get|inject|resolve", RequestOrUnknown},
    {"Application", "dependencies|getDependencies", Dependencies},
    {"KoinModule", "single|factory|singleOf|factoryOf", Define},
    {"Injection", "provide", Define},
    {"Definition", "bind",
     [](Call& call) {
       call.self().items.push_back(call[0]);
       return call.receiver;
     }},
    {"Injection", "<as>", Inject},
    // What a JakartaContainer injects for a Provider.
    {"BeanProvider", "get", [](Call& call) { return call.self()["bean"]; }},
    {"KoinModule|Definition", "*", ReturnUnknown},
});

}  // namespace

std::span<const ApiRow> InjectionRows() { return kInjectionRows; }

}  // namespace kafkalint::jvm
