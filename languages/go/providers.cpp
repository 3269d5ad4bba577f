#include <algorithm>

#include "languages/go/evaluator.h"
#include "languages/go/rows.h"
#include "model/text.h"

// Which object an unknown of a type must be, where only one function makes such objects.
namespace kafkalint::go {
namespace {

bool HasMethodsOf(ClassRef type, ClassRef interface) {
  return !type->is_abstract && !type->is_file && std::ranges::all_of(interface->functions, [&](const Function& method) {
    return !type->FunctionsNamed(method.name).empty();
  });
}

bool IsTestDouble(ClassRef type, std::string_view path) {
  return std::ranges::any_of(std::array{"mock", "fake", "stub", "noop", "dummy"}, [&](std::string_view word) {
    return ContainsIgnoreCase(type->name, word) || ContainsIgnoreCase(path, word);
  });
}

}  // namespace

void GoEvaluator::NoteProvider(const Datum& function) {
  if (!function.IsFunction() || function.object->function == nullptr) return;
  const MethodRef provider = {function.object->owner, function.object->function};
  if (const ClassRef type = units().FindClass(provider.owner, provider.function->result.name))
    providers_.emplace(type.decl, provider);
}

/// A function that reads the settings usually starts from the one that gives their defaults.
MethodRef GoEvaluator::OnlyMaker(ClassRef type, bool gives_defaults) {
  const ClassRef unit = UnitOf(*type.file);
  std::vector<const Function*> makers;
  for (const Function& function : unit->functions) {
    if (function.result.name == type->name && function.body) makers.push_back(&function);
  }
  const auto is_default = [](const Function* each) { return ContainsIgnoreCase(each->name, "default"); };
  if (gives_defaults || !std::ranges::all_of(makers, is_default))
    std::erase_if(makers, [&](const Function* each) { return is_default(each) != gives_defaults; });
  // Of several, the one that the others call does less.
  const std::vector<const Function*> all = makers;
  for (const Function* caller : all) {
    ForEachExpr(caller->body, [&](const Expr& part) {
      if (part.kind != Expr::Kind::kCall || part.text == caller->name) return;
      std::erase_if(makers, [&](const Function* each) { return each->name == part.text; });
    });
  }
  return makers.size() == 1 ? MethodRef{unit, makers[0]} : MethodRef{};
}

std::optional<Datum> GoEvaluator::RunMaker(const MethodRef& maker) {
  if (maker.function == nullptr || IsRunning(&maker.function->body)) return std::nullopt;
  Call call{*this, NewScope({.owner = maker.owner}), maker.function->span, maker.function->name};
  call.more = Value::Unknown({Cause::kCaller}, maker.function->span);
  Statics(maker.owner);
  Datum made = Follow(maker, nullptr, call);
  if (const Object* results = made.As("Tuple")) made = Datum(results->items[0]);
  return made.object != nullptr && made.object->owner ? std::optional(made) : std::nullopt;
}

std::optional<Datum> GoEvaluator::OnlyImplementation(ClassRef interface, const Datum& unknown) {
  ClassRef only;
  for (const ClassRef unit : interface->functions.empty() ? std::vector<ClassRef>() : units().KafkaUnits()) {
    for (const Class& each : unit.file->classes) {
      const ClassRef type = {unit.file, &each};
      if (!HasMethodsOf(type, interface) || !IsKafkaCode(type) ||
          IsTestDouble(type, units().loader().Path(each.span.file)))
        continue;
      if (only) return std::nullopt;
      only = type;
    }
  }
  if (!only) return std::nullopt;
  Datum made = Typed(UnknownDatum(unknown.value.cause, unknown.value.span), only, {only->name});
  return made.object != nullptr ? std::optional(made) : std::nullopt;
}

std::optional<Datum> GoEvaluator::MakeOnlyInstance(ClassRef type, const Datum& unknown) {
  if (const auto provider = providers_.find(type.decl); provider != providers_.end()) return RunMaker(provider->second);
  if (type->is_interface) return OnlyImplementation(type, unknown);
  if (type->is_abstract || !IsNamedForSettings(type->name)) return std::nullopt;
  const bool is_field = unknown.value.cause.kind == Cause::kUnfollowedSource;
  if (std::optional<Datum> made = RunMaker(OnlyMaker(type, is_field))) {
    // Whoever called it may have changed the result.
    Escape(*made, unknown.value.span);
    return made;
  }
  // It may be a part of the program's settings.
  for (const Class& whole : is_field ? std::span<const Class>() : type.file->classes) {
    const auto is_it = [&](const Variable& field) { return field.type.name == type->name; };
    if (whole.is_file || !IsNamedForSettings(whole.name) || std::ranges::count_if(whole.fields, is_it) != 1) continue;
    if (const std::optional<Datum> holder = OnlyInstance({type.file, &whole}, unknown))
      return Attribute(*holder, std::ranges::find_if(whole.fields, is_it)->name, NewScope({}), unknown.value.span);
  }
  if (is_field) return std::nullopt;
  Datum loaded = NewInstance(type);
  Call call{*this, NewScope({.owner = type}), unknown.value.span};
  if (!FillUnseen(call, *loaded.object)) return std::nullopt;
  Escape(loaded, unknown.value.span);
  return loaded;
}

}  // namespace kafkalint::go
