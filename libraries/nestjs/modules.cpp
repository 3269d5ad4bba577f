#include "libraries/nestjs/modules.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "languages/javascript/forms.h"
#include "languages/javascript/packages.h"
#include "languages/javascript/properties.h"
#include "libraries/nestjs/providers.h"
#include "model/path.h"
#include "model/text.h"
#include "resolve/units/unit_evaluator.h"

namespace kafkalint::nestjs {
namespace {

using javascript::PropertyOf;

constexpr std::string_view kOwnModule = "<module>";
constexpr int kDeepestDynamicModule = 32;

/// A class from a file that has nothing to do with Kafka. It is not read unless something asks for it.
bool IsOfNoInterest(Call& call, const Expr& item) {
  if (item.kind != Expr::Kind::kName || item.text == Upper(item.text) || item.text[0] != Upper(item.text)[0] ||
      Contains(item.text, "Provider"))
    return false;
  Loader& loader = call.run.program().loader();
  const std::vector<Import>& imports = loader.ReadCode(item.span.file).imports;
  const auto import = std::ranges::find(imports, item.text, &Import::alias);
  if (import == imports.end()) return false;
  const SourceFile* file =
      loader.Shared<javascript::Packages>().Resolve(item.span.file, javascript::SpecifierOf(import->path));
  return file != nullptr && Stem(file->path) != "index" && !UnitRun(call).units().LeadsToKafka(file->id);
}

/// The metadata of `@Module`, without what is of no interest.
Datum EvaluateMetadata(Call& call, ClassRef type, const Expr& written) {
  if (written.text != "<object>") return call.run.EvaluateIn(type, written);
  const Datum metadata = javascript::SpreadOf(call, {});
  for (std::size_t i = 1; i + 1 < written.operands.size(); i += 2) {
    const Expr& list = written[i + 1];
    if (written[i].text == "exports") continue;
    Datum value;
    if (written[i].text == "imports" || list.kind != Expr::Kind::kList) {
      value = call.run.EvaluateIn(type, list);
    } else {
      value = call.run.NewList({}, list.span);
      for (const Expr& item : list.operands) {
        if (!IsOfNoInterest(call, item))
          std::ranges::copy(ItemsOf(call.run.EvaluateIn(type, item)), std::back_inserter(value.object->items));
      }
    }
    javascript::SetProperty(call, metadata, call.run.EvaluateIn(type, written[i]), value);
  }
  return metadata;
}

Object* ModuleAt(Call& call, const Datum& imported, int depth);

void Fill(Call& call, Object& module, const Datum& metadata, int depth) {
  for (const Datum& imported : ItemsOf(PropertyOf(call, metadata, "imports"))) {
    if (Object* other = ModuleAt(call, imported, depth + 1)) module.items.push_back({.object = other});
  }
  for (const std::string_view section : {"providers", "controllers"}) {
    for (const Datum& definition : ItemsOf(PropertyOf(call, metadata, section)))
      AddProvider(call, module, definition, section == "controllers");
  }
}

Object* ModuleAt(Call& call, const Datum& imported, int depth) {
  if (imported.As("NestModule") != nullptr) return imported.object;
  if (imported.object == nullptr || depth > kDeepestDynamicModule) return nullptr;
  if (imported.As("Map") == nullptr) return (*imported.object)[kOwnModule].object;
  Object& module = *call.run.NewObject("NestModule", imported.object->span).object;
  if (Object* own = ModuleAt(call, PropertyOf(call, imported, "module"), depth + 1)) {
    module.items.push_back({.object = own});
    // The providers of the class see those that its method adds.
    own->items.push_back({.object = &module});
  }
  Fill(call, module, imported, depth);
  return &module;
}

/// Modules import each other in long chains, so those that one names wait in a queue.
Datum DeclareModule(Call& call) {
  const Datum module = call.run.NewObject("NestModule", call.span);
  call.self().fields[std::string(kOwnModule)].datum = module;
  Object& queue = call.run.Global("NestJS's modules", "");
  queue.items.push_back(call.receiver);
  if (queue.items.size() > 1) return module;
  for (std::size_t i = 0; i < queue.items.size(); ++i) {  // NOLINT(modernize-loop-convert)
    const Object& statics = *queue.items[i].object;
    const Annotation* decorator = FindDecorator(call, statics.owner, statics.owner->annotations, "Module");
    if (decorator != nullptr)
      Fill(call, *statics[kOwnModule].object, EvaluateMetadata(call, statics.owner, (*decorator)["value"]), 0);
  }
  queue.items.clear();
  return module;
}

/// The builder stands for the class that it builds, and its place is the token of the options.
Datum TokenOf(const Object& builder) {
  return KnownDatum(fmt::format("options {} {}", builder.span.file, builder.span.begin), builder.span);
}

Datum Build(Call& call) {
  Datum parts = javascript::SpreadOf(call, {});
  javascript::SetProperty(call, parts, KnownDatum("ConfigurableModuleClass", {}), call.receiver);
  javascript::SetProperty(call, parts, KnownDatum("MODULE_OPTIONS_TOKEN", {}), TokenOf(call.self()));
  return parts;
}

/// A static method that a module has from the class of a builder.
Datum Configure(Call& call) {
  const ClassRef type = call.self().owner;
  const Expr base = {
      .kind = Expr::Kind::kName, .span = type->span, .text = type->supertypes.empty() ? "" : type->supertypes[0].name};
  const Object* builder = call.run.EvaluateIn(type, base).As("NestModuleBuilder");
  if (builder == nullptr) return UnitRun(call).CallValue({}, call);
  const bool is_async = call.name.ends_with("Async");
  const Datum options =
      javascript::SpreadOf(call, std::span(call.arguments).first(is_async && call.size() > 0 ? 1 : 0));
  javascript::SetProperty(call, options, KnownDatum("provide", {}), TokenOf(*builder));
  if (!is_async) javascript::SetProperty(call, options, KnownDatum("useValue", {}), call[0]);
  Datum module = javascript::SpreadOf(call, {&options, 1});
  javascript::SetProperty(call, module, KnownDatum("module", {}), call.receiver);
  javascript::SetProperty(call, module, KnownDatum("providers", {}), options);
  return module;
}

constexpr auto kModuleRows = std::to_array<ApiRow>({
    {"@", "@nestjs/common.Module", DeclareModule},
    {"::", "@nestjs/common.ConfigurableModuleBuilder",
     [](Call& call) { return call.run.NewObject("NestModuleBuilder", call.span); }},
    {"NestModuleBuilder", "*", ReturnReceiver},
    {"NestModuleBuilder", "build", Build},
    {"Class", "register|registerAsync|forRoot|forRootAsync", Configure},
    {"::", "@nestjs/common.forwardRef", [](Call& call) { return javascript::CallWith(call, call[0], {}); }},
});

}  // namespace

std::span<const ApiRow> ModuleRows() { return kModuleRows; }

Object* ModuleOf(Call& call, const Datum& imported) { return ModuleAt(call, imported, 0); }

std::vector<Object*> ModulesBelow(Object& root) {
  std::vector<Object*> modules = {&root};
  std::set<const Object*> seen = {&root};
  for (std::size_t i = 0; i < modules.size(); ++i) {
    for (const Datum& imported : modules[i]->items) {
      if (seen.insert(imported.object).second) modules.push_back(imported.object);
    }
  }
  return modules;
}

const Annotation* FindDecorator(Call& call, ClassRef scope, std::span<const Annotation> decorators,
                                std::string_view names) {
  const auto found = std::ranges::find_if(decorators, [&](const Annotation& decorator) {
    if (!IsAmong(AfterLast(decorator.name, '.'), names)) return false;
    return UnitRun(call).units().FindType(scope, scope.file->id, decorator.name).name.starts_with("@nestjs/");
  });
  return found == decorators.end() ? nullptr : &*found;
}

}  // namespace kafkalint::nestjs
